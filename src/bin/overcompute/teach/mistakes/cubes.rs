//! Wrong ways to run Conway Cubes.

use std::ops::Range;

use overcompute::array::{pad, weighted_sum};
use overcompute::cubes::{self, Bounds, Pattern, Rule, Setup, Simulation, dense};
use overcompute::ndarray::{ArrayD, Axis, Dimension, IxDyn, RemoveAxis, Slice};
use overcompute::{ErrorKind, Result};

use super::{Answers, Mistake, check_size};

pub const ALL: &[Mistake<Puzzle>] = &[
    Mistake {
        name: "the grid never grows sideways",
        confirm: "Print the least and greatest x and y of your live cells after each cycle. They \
                  must be able to leave the input's rectangle: space is unbounded on every axis. \
                  The puzzle's pictures hide this, as their frame moves.",
        answers: |puzzle| {
            let dims = puzzle.setup.dims;
            puzzle.run_within(dims - 2..dims, |_, _| (1..-1).into())
        },
    },
    Mistake {
        name: "a cell counts itself as a neighbour",
        confirm: "Count the neighbours of a lone live cell. It must have none: skip the offset that \
                  is zero on every axis.",
        answers: counts_itself,
    },
    Mistake {
        name: "offsets that sum to zero are skipped as the cell itself",
        confirm: "Count your offsets: there must be twenty-six in three dimensions, and eighty in \
                  four. Skip only the one that is zero on every axis.",
        answers: |puzzle| puzzle.run_without(|offset| offset.iter().sum::<i64>() == 0),
    },
    Mistake {
        name: "w is left out of the test for the cell itself",
        confirm: "Count your offsets in four dimensions: there must be eighty. A cell that differs \
                  only in w is a neighbour.",
        answers: |puzzle| puzzle.run_without(|offset| offset.ends_with(&[0, 0, 0])),
    },
    Mistake {
        name: "the padding is five cells where six are needed",
        confirm: "Make your grid a cell larger on every side. The answer must not change. Life \
                  spreads a cell in each cycle, and a border that is never updated does not count.",
        answers: thin_padding,
    },
    Mistake {
        name: "an upper bound is exclusive",
        confirm: "Print the first and last value of each loop over cells or offsets. Each must reach \
                  as far above the live cells, or above zero, as it does below.",
        answers: exclusive_bound,
    },
    Mistake {
        name: "only one side of the starting layer is stepped",
        confirm: "Count the live cells on each side of the starting layer, along z and w. They must \
                  be as many. If you store one side, it is a neighbour from both, and counts twice.",
        answers: one_side,
    },
    Mistake {
        name: "a cell with no neighbours never dies",
        confirm: "Run one cycle on a lone live cell. It must die, though no neighbour has put it \
                  in your table of counts.",
        answers: |puzzle| {
            puzzle.run(|state| {
                let padded = pad(state);
                let is_alone = dense::totals(&padded).mapv(|total| u8::from(total == 1)) & padded;
                dense::step(state, &puzzle.rule) | is_alone
            })
        },
    },
    Mistake {
        name: "only live cells are updated",
        confirm: "Run one cycle on the row ###. Cells must be born beside it, so the dead \
                  neighbours of live cells need a visit too.",
        answers: |puzzle| puzzle.run(|state| dense::step(state, &puzzle.rule) & pad(state)),
    },
    Mistake {
        name: "cells are updated in place",
        confirm: "Run one cycle on the row ###. Nine cells must be alive in three dimensions. Count \
                  neighbours in the old state, and write to a new one. A shallow copy is not enough.",
        answers: in_place,
    },
    Mistake {
        name: "the line end is read as a live cell",
        confirm: "Print how many live cells you read. If you take anything but a dot for live, the \
                  newline counts too. Strip each line, or test for #.",
        answers: line_end_lives,
    },
    Mistake {
        name: "every cell of the input is read as live",
        confirm: "Print how many live cells you read. It must be the number of # in the input.",
        answers: |puzzle| {
            puzzle.run_from(|cells| cells.mapv(|_| 1), |it| dense::step(it, &puzzle.rule))
        },
    },
    Mistake {
        name: "it runs a cycle too few",
        confirm: "Print a line in each cycle and count them: there must be six. The input is the \
                  state before the first.",
        answers: |puzzle| puzzle.solve(|setup| setup.cycles -= 1),
    },
    Mistake {
        name: "it runs a cycle too many",
        confirm: "Print a line in each cycle and count them: there must be six. A range from zero \
                  that includes its end has seven.",
        answers: |puzzle| puzzle.solve(|setup| setup.cycles += 1),
    },
    Mistake {
        name: "it runs in the other part's dimension",
        confirm: "The first part has three dimensions, and the second has four. Check it again with \
                  the other --part.",
        answers: |puzzle| puzzle.solve(|setup| setup.dims = if setup.dims == 3 { 4 } else { 3 }),
    },
];

fn counts_itself(puzzle: &Puzzle) -> Answers {
    puzzle.run(|state| {
        let padded = pad(state);
        // `apply` subtracts the cell from its total, so add it a second time.
        dense::apply(&puzzle.rule, &padded, &(dense::totals(&padded) + &padded))
    })
}

/// The padding is a cell too thin on every axis, or only on x and y, or only on the others.
fn thin_padding(puzzle: &Puzzle) -> Answers {
    let dims = puzzle.setup.dims;
    variants([0..dims, dims - 2..dims, 0..dims - 2], |axes| {
        puzzle.run_within(axes, |_, cycle| if cycle < 6 { (..).into() } else { (1..-1).into() })
    })
}

/// The loops stop at the last live cell, on every axis or on x or y. Or the offsets stop at 0.
fn exclusive_bound(puzzle: &Puzzle) -> Answers {
    let dims = puzzle.setup.dims;
    let on_cells = variants([0..dims, dims - 1..dims, dims - 2..dims - 1], |axes| {
        puzzle.run_within(axes, |last_live, _| (..=last_live).into())
    });
    let on_offsets = |offset: &[i64]| offset.contains(&1) || offset.iter().all(|&step| step == 0);
    Some([on_cells?, puzzle.run_without(on_offsets)?].concat())
}

/// The cells below the starting layer stay dead, along z or along both z and w.
fn one_side(puzzle: &Puzzle) -> Answers {
    variants([0..1, 0..puzzle.setup.dims - 2], |axes| puzzle.run_within(axes, |_, _| (1..).into()))
}

/// Each row gains a live cell for its LF, or two for its CRLF. The last row may have no line end.
fn line_end_lives(puzzle: &Puzzle) -> Answers {
    let (y, x) = (Axis(puzzle.setup.dims - 2), Axis(puzzle.setup.dims - 1));
    variants([(1, 1), (1, 0), (2, 1), (2, 0)], |(width, last_row)| {
        let misread = |mut cells: ArrayD<u8>| {
            let mut ends = ArrayD::ones(cells.raw_dim().remove_axis(x));
            ends.slice_axis_mut(y, (-1..).into()).fill(last_row);
            (0..width).for_each(|_| cells.push(x, ends.view()).expect("one for each row"));
            cells
        };
        puzzle.run_from(misread, |cells| dense::step(cells, &puzzle.rule))
    })
}

/// The result depends on which cells are visited and in which order, so we try the usual loops: over
/// an array that grows in each cycle or over the live cells' neighbours, with z or x outermost.
fn in_place(puzzle: &Puzzle) -> Answers {
    let Setup { dims, cycles, .. } = puzzle.setup;
    // There are 4 variants to run.
    check_size(4.0 * cubes::grown_volume(&puzzle.frame, dims, cycles), 0.0, u64::MAX)?;
    let x_first = [dims - 1, dims - 2].into_iter().chain(0..dims - 2);
    variants([Vec::from_iter(0..dims), x_first.collect()], |order| {
        variants([true, false], |is_array| {
            let start = |cells: ArrayD<u8>| cells.permuted_axes(&order[..]);
            puzzle.run_from(start, |cells| update_in_order(&pad(cells), is_array, &puzzle.rule))
        })
    })
}

/// Updates the cells one by one in row-major order, so that each sees the new state of earlier ones.
fn update_in_order(cells: &ArrayD<u8>, visits_all: bool, rule: &Rule) -> ArrayD<u8> {
    let is_visited = dense::totals(cells).mapv(|total| visits_all || total > 0);
    // With a border, each neighbour lies at a fixed distance in memory.
    let mut cells = pad(cells).as_standard_layout().into_owned();
    let mut totals = Vec::from_iter(dense::totals(&cells).iter().copied());
    let offsets = cells.strides().iter().fold(vec![0], |offsets, &stride| {
        offsets.into_iter().flat_map(|it| [it - stride, it, it + stride]).collect()
    });
    for (at, (cell, &is_visited)) in cells.iter_mut().zip(&pad(&is_visited)).enumerate() {
        let next = u8::from(rule.next(*cell == 1, totals[at] - *cell));
        if is_visited && next != *cell {
            for neighbour in offsets.iter().map(|&offset| at.wrapping_add_signed(offset)) {
                totals[neighbour] = totals[neighbour] + next - *cell;
            }
            *cell = next;
        }
    }
    cells.slice_each_axis(|_| (1..-1).into()).to_owned()
}

/// The answers of a mistake that can be made in any of these `ways`.
fn variants<T, const N: usize>(ways: [T; N], answers: impl Fn(T) -> Answers) -> Answers {
    Some(ways.into_iter().map(answers).collect::<Option<Vec<_>>>()?.concat())
}

/// One part of the puzzle on one input, with its right populations.
pub struct Puzzle {
    pub start: Pattern,
    /// The box of the grid as its file has it, with any dead rows and columns around the start.
    pub frame: Bounds,
    /// The right settings for this part.
    pub setup: Setup,
    /// The rule of `setup`, as `dense` takes it.
    pub rule: Rule,
    /// The right population at the start, and after each cycle.
    pub populations: Vec<u128>,
}

impl Puzzle {
    pub fn new(start: Pattern, frame: Bounds, setup: Setup, rule: Rule) -> Result<Self> {
        let (mut simulation, mut populations) = (Simulation::new(&start, &setup)?, Vec::new());
        for cycle in 0..=setup.cycles {
            simulation.advance_to(cycle)?;
            populations.push(simulation.population().try_into().expect("it has few dimensions"));
        }
        Ok(Self { start, frame, setup, rule, populations })
    }

    /// The start as an array over `frame`.
    pub fn grid(&self) -> ArrayD<u8> {
        let mut grid = ArrayD::zeros(self.frame.shape());
        for point in self.start.points() {
            let index = point.iter().zip(&self.frame).map(|(at, side)| (at - side.start) as usize);
            grid[IxDyn(&Vec::from_iter(index))] = 1;
        }
        grid
    }

    /// The answer of a program that ignores the neighbours whose offsets, `[.., z, y, x]`, satisfy
    /// `skips`. A right program skips only the zero offset.
    fn run_without(&self, skips: impl Fn(&[i64]) -> bool) -> Answers {
        let weights = ArrayD::from_shape_fn(vec![3; self.setup.dims], |index| {
            u8::from(!skips(&Vec::from_iter(index.slice().iter().map(|&at| at as i64 - 1))))
        });
        self.run(|state| {
            let padded = pad(state);
            dense::apply(&self.rule, &padded, &(weighted_sum(&pad(&padded), &weights) + &padded))
        })
    }

    /// The answer of a program that updates only a slice of each of `axes`. `slice` computes that
    /// from the index of the last layer that had a live cell, and the number of the cycle.
    fn run_within(&self, axes: Range<usize>, slice: impl Fn(usize, u64) -> Slice) -> Answers {
        let mut cycle = 0;
        self.run(|state| {
            let mut next = dense::step(state, &self.rule);
            cycle += 1;
            for axis in axes.clone().map(Axis) {
                let last_live =
                    state.axis_iter(axis).rposition(|layer| layer.iter().any(|&c| c == 1));
                // The step has padded the axis, which moves each index up by one.
                next.slice_axis_inplace(axis, slice(last_live.map_or(0, |at| at + 1), cycle));
            }
            next
        })
    }

    /// The answer of an otherwise right program, after `change` is applied to its settings.
    fn solve(&self, change: impl Fn(&mut Setup)) -> Answers {
        let mut setup = self.setup.clone();
        change(&mut setup);
        match cubes::solve(&self.start, &setup) {
            Ok(population) => Some(Vec::from_iter(u128::try_from(population).ok())),
            Err(error) if error.kind() == ErrorKind::Limit => None,
            // The start has more dimensions than the setup.
            Err(_) => Some(Vec::new()),
        }
    }

    /// The answer of a program that takes this `step` in each cycle.
    fn run(&self, step: impl FnMut(&ArrayD<u8>) -> ArrayD<u8>) -> Answers {
        self.run_from(|cells| cells, step)
    }

    /// The same for a program that first turns the input into another `start`.
    fn run_from(
        &self,
        start: impl Fn(ArrayD<u8>) -> ArrayD<u8>,
        mut step: impl FnMut(&ArrayD<u8>) -> ArrayD<u8>,
    ) -> Answers {
        let Setup { dims, cycles, max_memory, .. } = self.setup;
        let cells = overcompute::cubes::grown_volume(&self.frame, dims, cycles);
        check_size(cells, 6.0 * cells, max_memory)?;

        let first = start(dense::lift(self.grid(), dims));
        let last = (0..cycles).fold(first, |state, _| step(&state));
        Some(vec![dense::population(&last).into()])
    }
}
