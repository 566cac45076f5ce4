//! Wrong ways to run Conway Cubes.

use overcompute::ErrorKind;
use overcompute::array::pad;
use overcompute::cubes::{self, Pattern, Setup, dense};
use overcompute::ndarray::{ArrayD, Axis, IxDyn, Slice};

use super::{Answers, Mistake, TooLarge, check_size};

pub const ALL: &[Mistake<Puzzle>] = &[
    Mistake {
        name: "the grid never grows sideways",
        confirm: "Print the least and greatest x and y of your live cells after each cycle. They \
                  must be able to leave the input's rectangle: space is unbounded on every axis. \
                  The puzzle's pictures hide this, as their frame moves.",
        answers: no_growth,
    },
    Mistake {
        name: "a cell counts itself as a neighbour",
        confirm: "Count the neighbours of a lone live cell. It must have none: skip the offset that \
                  is zero on every axis.",
        answers: counts_itself,
    },
    Mistake {
        name: "only live cells are updated",
        confirm: "Run one cycle on the row ###. Cells must be born beside it, so the dead \
                  neighbours of live cells need a visit too.",
        answers: |puzzle| puzzle.run(|state| dense::step(state, &puzzle.rule) & pad(state)),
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

fn no_growth(puzzle: &Puzzle) -> Answers {
    puzzle.run(|state| {
        let mut next = dense::step(state, &puzzle.rule);
        for axis in state.ndim() - 2..state.ndim() {
            next.slice_axis_inplace(Axis(axis), Slice::from(1..-1));
        }
        next
    })
}

fn counts_itself(puzzle: &Puzzle) -> Answers {
    puzzle.run(|state| {
        let padded = pad(state);
        // `apply` takes the cell out of its total once, so it goes in twice.
        dense::apply(&puzzle.rule, &padded, &(dense::totals(&padded) + &padded))
    })
}

/// One part on one start.
pub struct Puzzle {
    pub start: Pattern,
    /// The box of the grid as its file has it, with any dead rows and columns around the start.
    pub frame: Vec<std::ops::Range<i64>>,
    /// The right way to run it.
    pub setup: Setup,
    /// The rule of `setup`, as `dense` takes it.
    pub rule: cubes::Rule,
}

impl Puzzle {
    /// The answer of a sound program whose settings have this `change`.
    fn solve(&self, change: impl Fn(&mut Setup)) -> Answers {
        let mut setup = self.setup.clone();
        change(&mut setup);
        match cubes::solve(&self.start, &setup) {
            Ok(population) => Ok(Vec::from_iter(u128::try_from(population).ok())),
            Err(error) if error.kind() == ErrorKind::Limit => Err(TooLarge),
            // The start has more dimensions than the setup.
            Err(_) => Ok(Vec::new()),
        }
    }

    /// The answer of a program that takes this `step` in each cycle.
    fn run(&self, step: impl Fn(&ArrayD<u8>) -> ArrayD<u8>) -> Answers {
        let Setup { dims, cycles, max_memory, .. } = self.setup;
        let cells = overcompute::cubes::grown_volume(&self.frame, dims, cycles);
        check_size(cells, 6.0 * cells, max_memory)?;

        let sides = self.frame.iter().map(|side| (side.end - side.start) as usize);
        let mut grid = ArrayD::zeros(Vec::from_iter(sides));
        for point in self.start.points() {
            let index = point.iter().zip(&self.frame).map(|(at, side)| (at - side.start) as usize);
            grid[IxDyn(&Vec::from_iter(index))] = 1;
        }
        let mut state = dense::lift(grid, dims);
        for _ in 0..cycles {
            state = step(&state);
        }
        Ok(vec![dense::population(&state).into()])
    }
}
