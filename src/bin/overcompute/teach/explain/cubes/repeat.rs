//! The last step of every walk: run the remaining cycles, and list their populations.

use overcompute::cubes::Bounds;
use overcompute::ndarray::ArrayD;

use super::Walk;
use crate::cli::prose::counted;
use crate::cli::rule::Counted;
use crate::teach::explain::step::{Page, Step, shapes};
use crate::teach::explain::values::line;

/// The table lists this many cycles, and then only the last.
const LISTED: u64 = 10;

/// A summary of the state after a cycle.
pub struct Snapshot {
    pub population: u64,
    pub shape: Vec<usize>,
    /// The memory that the next cycle would need.
    pub next_bytes: f64,
}

impl Walk<'_> {
    /// Calls [`repeat`](Self::repeat) from the `state` at cycle 1. `advance` runs one cycle.
    pub fn repeat_on_array(
        &self,
        page: &mut Page,
        words: Step<'_>,
        mut state: ArrayD<u8>,
        advance: &dyn Fn(&ArrayD<u8>, u64) -> ArrayD<u8>,
    ) {
        self.repeat(page, words, &mut |cycle| {
            if cycle > 1 {
                state = advance(&state, cycle - 1);
            }
            let population = state.fold(0, |sum, &cell| sum + u64::from(cell != 0));
            Snapshot {
                population,
                shape: state.shape().into(),
                next_bytes: self.array_bytes(&Bounds::from_shape(state.shape())),
            }
        });
    }

    /// Calls `at` for each cycle from 1 up, until the cycles' total memory would pass the budget.
    pub fn repeat(&self, page: &mut Page, words: Step<'_>, at: &mut dyn FnMut(u64) -> Snapshot) {
        let (mut state, mut cycle, mut budget) = (at(1), 1, self.budget);
        let mut values = vec!["cycle  population  shape".into(), self.row(1, &state)];
        let first = state.shape.clone();
        while cycle < self.cycles && state.next_bytes <= budget {
            (budget, cycle) = (budget - state.next_bytes, cycle + 1);
            state = at(cycle);
            if cycle <= LISTED {
                values.push(self.row(cycle, &state));
            }
        }
        if cycle > LISTED + 1 {
            values.push("  ...".into());
        }
        if cycle > LISTED {
            values.push(self.row(cycle, &state));
        }
        let shape = shapes(&[&first], &[&state.shape]);
        page.step(Step { title: "Repeat, and count", shape, values, ..words });

        let (cycles, count) =
            (counted(cycle, "cycle"), self.counted(cycle).answer(state.population));
        let mut end = match self.counted(cycle) {
            Counted::Live => format!("The population after {cycles} is {count}."),
            Counted::Dead => format!("The count after {cycles} is {count}."),
        };
        if cycle < self.cycles {
            end += " The walk stops here at its size limit. Use `overcompute cubes` to go further.";
        }
        page.paragraph(&end);
    }

    fn counted(&self, cycle: u64) -> Counted {
        Counted::at(self.automaton, self.dims, self.first_cycle.wrapping_add(cycle))
    }

    fn row(&self, cycle: u64, state: &Snapshot) -> String {
        let count = self.counted(cycle).in_table(state.population);
        let sides = state.shape.iter().enumerate();
        let sides =
            sides.map(|(axis, side)| format!("{}{side}", if axis == 0 { "" } else { " x " }));
        line(&format!("{cycle:5}  {count:>10}  "), sides)
    }
}
