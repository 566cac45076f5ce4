//! Generates seeded random starts for a comparison.

use overcompute::cubes::{Pattern, Space, generate};

use super::Budget;
use crate::compare::sweep::{Parameter, Values};
use crate::worlds;

/// The default volume of a start, in any dimension. It is enough to make fixed costs negligible.
const CELLS: f64 = (1 << 20) as f64;
/// Placing a single cell costs about as much as this many cells of a soup.
const PLACING: f64 = 10.0;
/// The default density of a soup.
const SOUP: f64 = 0.35;
/// The cells in a cluster's box, in any dimension.
const CLUSTER: f64 = 256.0;

/// Makes a start from a shape, a density, a seed and a memory limit.
type Generator = fn(&[usize], f64, u64, u64) -> overcompute::Result<Pattern>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Workload {
    /// A flat soup, as in the puzzle
    Grid,
    /// A soup that fills every dimension
    Soup,
    /// Scattered oscillators, which keep their density under B3/S23
    Oscillators,
    /// Scattered patches of soup, 16 cells wide in a plane
    Clusters,
}

impl Workload {
    /// Returns the start for a run with these `values`, and the shape that it fills. Records the
    /// default size and density in `values` if they are missing.
    pub fn generate(
        self,
        space: &Space,
        values: &mut Values,
        seed: u64,
        budget: &Budget,
    ) -> Result<(Pattern, Vec<usize>), String> {
        let dims = values.get(Parameter::Dims).expect("always given") as usize;
        let filling = CELLS.powf(1.0 / dims as f64).round().max(2.0);
        let axes = if self == Self::Grid { 2 } else { dims };
        let (size, density) = match self {
            Self::Grid => (8.0, 0.5),
            Self::Soup => (filling, SOUP),
            Self::Clusters => (filling, 0.01),
            // Each axis divides the highest possible density by 3, so 1% is too dense in 5-D.
            Self::Oscillators => (filling, 0.01 / 4f64.powi(dims.saturating_sub(4) as i32)),
        };
        let world_sides = (0..axes).filter_map(|axis| worlds::side(space, axes, axis));
        let fitting = world_sides.fold(size, |size: f64, side| size.min(side as f64));
        let size = values.or_set(Parameter::Size, fitting);
        let density = values.or_set(Parameter::Density, density);
        let (shape, cells) = (vec![size as usize; axes], size.powi(axes as i32));
        let (work, generate): (f64, Generator) = match self {
            Self::Grid | Self::Soup => (1.0, generate::soup),
            Self::Oscillators => (PLACING * density, generate::oscillators),
            Self::Clusters => (PLACING * density + 1.0 / CLUSTER, clusters),
        };
        budget.check_input(work * cells)?;
        // The library's generators check their own memory, but a patch is too small to be refused.
        let point_bytes = (axes * size_of::<i64>()) as f64;
        if self == Self::Clusters && point_bytes * cells * density > budget.max_memory as f64 {
            return Err("this many clusters would not fit in --max-memory".into());
        }
        let start = generate(&shape, density, seed, budget.max_memory);
        match start.map_err(|error| error.message().to_owned())? {
            // An empty start takes no work to time, and an occupancy of 0 is not on a log axis.
            start if start.population() == 0 => {
                Err("the start has no live cell: raise --size or --density".into())
            }
            start => Ok((start, shape)),
        }
    }
}

/// Makes a coarse soup, and replaces each of its live cells with a small patch of soup.
fn clusters(shape: &[usize], density: f64, seed: u64, memory: u64) -> overcompute::Result<Pattern> {
    let side = (CLUSTER.powf(1.0 / shape.len() as f64).round() as usize).max(2).min(shape[0]);
    let coarse: Vec<_> = shape.iter().map(|length| length / side).collect();
    // Above the usual density of a soup, the patches fill the box and grow denser.
    let inside = density.max(SOUP);
    let mut patches = Vec::new();
    for corner in generate::soup(&coarse, density / inside, seed, memory)?.points() {
        let own_seed = seed.wrapping_add(1 + patches.len() as u64);
        patches.push((corner, generate::soup(&vec![side; shape.len()], inside, own_seed, memory)?));
    }
    let moved = |corner: &[i64], point: Vec<i64>| {
        Vec::from_iter(corner.iter().zip(point).map(|(at, within)| at * side as i64 + within))
    };
    let all = patches.iter().flat_map(|(at, patch)| patch.points().map(|point| moved(at, point)));
    Pattern::from_points(shape.len(), all)
}
