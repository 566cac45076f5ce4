//! The seeded starts of a sweep.

use overcompute::cubes::{Pattern, Space, generate};

use crate::compare::Budget;
use crate::compare::sweep::{Parameter, Values};
use crate::worlds;

/// The cells that a start fills by default, in any dimension: enough for fixed costs not to matter.
const CELLS: f64 = (1 << 20) as f64;
/// Placing a cell of an oscillator costs about as much as this many cells of a soup.
const PLACING: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A flat soup, as in the puzzle.
    Grid,
    /// A soup that fills every dimension.
    Soup,
    /// Oscillators that fill every dimension, and keep their density under B3/S23.
    Oscillators,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Soup => "soup",
            Self::Oscillators => "oscillators",
        }
    }

    /// The axes that it fills in a run of `dims` dimensions.
    fn axes(self, dims: usize) -> usize {
        if self == Self::Grid { 2 } else { dims }
    }

    /// Two cells that spread along the same axes as a real start, for asking which engines suit one.
    pub(super) fn stand_in(self, dims: usize) -> Pattern {
        let axes = self.axes(dims);
        Pattern::from_points(axes, [vec![0; axes], vec![1; axes]])
            .expect("the dimensions are checked")
    }

    /// The start for a run in `dims` dimensions, and the shape that it fills. `values` gains the size
    /// and density that it lacks.
    pub(super) fn generate(
        self,
        dims: usize,
        space: &Space,
        values: &mut Values,
        seed: u64,
        budget: &Budget,
    ) -> Result<(Pattern, Vec<usize>), String> {
        let filling = CELLS.powf(1.0 / dims as f64).round().max(2.0);
        let axes = self.axes(dims);
        let (size, density) = match self {
            Self::Grid => (8.0, 0.5),
            Self::Soup => (filling, 0.35),
            // Oscillators fit a third as densely with each axis, and 1% no longer fits in 5-D.
            Self::Oscillators => (filling, 0.01 / 4f64.powi(dims.saturating_sub(4) as i32)),
        };
        let world_sides = (0..axes).filter_map(|axis| worlds::side(space, axes, axis));
        let fitting = world_sides.fold(size, |size: f64, side| size.min(side as f64));
        let size = values.settle(Parameter::Size, fitting);
        let density = values.settle(Parameter::Density, density);
        let (shape, cells) = (vec![size as usize; axes], size.powi(axes as i32));
        let start = match self {
            Self::Oscillators => {
                budget.check_input(PLACING * cells * density)?;
                generate::oscillators(&shape, density, seed, budget.max_memory)
            }
            _ => {
                budget.check_input(cells)?;
                generate::soup(&shape, density, seed, budget.max_memory)
            }
        };
        match start.map_err(|error| error.message().to_owned())? {
            // It would time nothing, and a log axis has no place for its occupancy.
            start if start.population() == 0 => {
                Err("the start has no live cell: raise --size or --density".into())
            }
            start => Ok((start, shape)),
        }
    }
}
