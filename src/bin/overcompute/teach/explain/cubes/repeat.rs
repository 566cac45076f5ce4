//! The last step of either walk: the same again, cycle after cycle.

use std::io;

use overcompute::ndarray::ArrayD;

use super::Walk;
use crate::cli::prose::counted;
use crate::teach::explain::step::{Page, Step, shapes};
use crate::teach::explain::values::line;

/// The cycles that each have a row.
const LISTED: u64 = 10;

impl Walk<'_> {
    /// Runs on from the `state` at cycle 1, for as long as the arrays of all cycles together stay
    /// within the budget. `advance` steps from a cycle to the next, and `words` say how.
    pub fn repeat(
        &self,
        page: &mut Page<'_>,
        words: Step<'_>,
        mut state: ArrayD<u8>,
        advance: impl Fn(&ArrayD<u8>, u64) -> ArrayD<u8>,
    ) -> io::Result<()> {
        let mut values = vec!["cycle  population  shape".into(), row(1, &state)];
        let (first, mut cycle, mut budget) = (state.shape().to_vec(), 1, self.budget);
        while cycle < self.cycles {
            let bounds: Vec<_> = state.shape().iter().map(|&side| 0..side as i64).collect();
            budget -= self.cycle_bytes(&bounds);
            if budget < 0.0 {
                break;
            }
            (state, cycle) = (advance(&state, cycle), cycle + 1);
            if cycle <= LISTED {
                values.push(row(cycle, &state));
            }
        }
        if cycle > LISTED + 1 {
            values.push("  ...".into());
        }
        if cycle > LISTED {
            values.push(row(cycle, &state));
        }
        let shape = shapes(&[&first], &[state.shape()]);
        page.step(Step { title: "Repeat, and count", shape, values, ..words })?;

        let (done, live) = (counted(cycle, "cycle"), population(&state));
        let rest = match cycle < self.cycles {
            false => "",
            true if first == state.shape() && cycle > 1 => {
                " The walk stops here, as it has run long enough. `overcompute cubes` goes on."
            }
            true => {
                " The walk stops here, as the array grows too large. `overcompute cubes` goes on."
            }
        };
        page.paragraph(&format!("The population after {done} is {live}.{rest}"))
    }
}

fn population(state: &ArrayD<u8>) -> u64 {
    state.fold(0, |sum, &cell| sum + u64::from(cell != 0))
}

fn row(cycle: u64, state: &ArrayD<u8>) -> String {
    let sides = state.shape().iter().enumerate();
    let sides = sides.map(|(axis, side)| format!("{}{side}", if axis == 0 { "" } else { " x " }));
    line(&format!("{cycle:5}  {:10}  ", population(state)), sides)
}
