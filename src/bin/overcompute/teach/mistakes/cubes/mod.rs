//! Wrong ways to run Conway Cubes.

use overcompute::ErrorKind;
use overcompute::cubes::{self, Pattern, Setup, dense};
use overcompute::ndarray::{ArrayD, IxDyn};

use super::{TooLarge, afford};

type Mistake = super::Mistake<Case>;

register! {
    no_growth,
    counts_itself,
    live_only,
    cycle_too_few,
    cycle_too_many,
    other_dimension,
}

/// One part on one start.
pub struct Case {
    pub start: Pattern,
    /// The box of the grid as its file has it, with any dead rows and columns around the start.
    pub frame: Vec<std::ops::Range<i64>>,
    /// The right way to run it.
    pub setup: Setup,
}

impl Case {
    /// The answer of a sound program whose settings have this `change`.
    fn solve(&self, change: impl Fn(&mut Setup)) -> Result<Vec<u128>, TooLarge> {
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
    fn run(&self, step: impl Fn(&ArrayD<u8>) -> ArrayD<u8>) -> Result<Vec<u128>, TooLarge> {
        let Setup { dims, cycles, max_memory, .. } = self.setup;
        let cells = overcompute::cubes::grown_volume(&self.frame, dims, cycles);
        afford(cells, 6.0 * cells, max_memory)?;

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
