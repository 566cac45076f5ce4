//! Chooses an engine from a model of what each would cost.
//!
//! The constants are nanoseconds on one core, from the sweeps in `docs/dense-vs-sparse.md`. Only
//! their ratios matter, except in the bound for a small job.

use num_traits::ToPrimitive;

use super::World;
use super::{Engine, Pattern, Setup, packed};
use crate::cubes::growth::volume;
use crate::limits;

/// A job that `dense` finishes in this time stays with `dense`.
const SMALL_JOB_NS: f64 = 3e6;
/// `dense`, for each cell of its array and each axis.
const DENSE_NS: f64 = 0.8;
/// `packed`, for each cell of its array and each axis.
const PACKED_NS: f64 = 0.011;
/// A plane of `packed` costs as much as this many more cells.
const PLANE_CELLS: f64 = 750.0;
/// The first use of `packed`'s memory costs as much as this many cycles.
const PACKED_START: f64 = 3.0;
/// `sparse`, for each live cell, times [`SPARSE_REACH`] to the power of the dimensions. That is less
/// than 3, because the boxes of cells that live together overlap.
const SPARSE_NS: f64 = 5.5;
const SPARSE_REACH: f64 = 2.5;
/// `tally`, for each cell of a plane. Each cycle multiplies that by [`TALLY_GROWTH`] for every total
/// below the rule's cap, as far as the dimensions can reach them.
const TALLY_NS: f64 = 0.014;
const TALLY_GROWTH: f64 = 1.8;
/// Beyond this, `packed` fits for fewer cycles than `tally` does.
pub const MOST_PACKED_DIMS: usize = 12;
/// How many times cheaper another engine must be for a run to move to it.
const WORTH_MOVING: f64 = 1.5;

const THIN: &str = "the pattern is nearly empty";
const THICK: &str = "the pattern fills enough of its box for bits to pay";

/// The engine for a run, and the reason.
pub fn choose(start: &Pattern, setup: &Setup) -> (Engine, &'static str) {
    if setup.needs_formula {
        return (Engine::Tally, "the formula needs it");
    }
    let fits =
        |engine: Engine| limits::fits((engine.spec().memory)(start, setup), setup.max_memory);
    let (dims, cycles) = (setup.dims, setup.cycles);
    let dense = DENSE_NS * dims as f64 * mean_over(cycles, |t| start.grown_volume(dims, t));
    if dense * cycles.max(1) as f64 <= SMALL_JOB_NS && fits(Engine::Dense) {
        return (Engine::Dense, "the job is small");
    }

    let packed_over = |cycles| {
        let sides = |t: u64| {
            start.sides(dims).enumerate().map(move |(axis, side)| match side {
                1 if setup.fold && axis + 2 < dims => 1.0 + t as f64,
                _ => side as f64 + 2.0 * t as f64,
            })
        };
        mean_over(cycles, |t| packed_cost(setup, sides(t)))
    };
    if start.is_flat() && !setup.needs_cells && fits(Engine::Tally) {
        let growth = TALLY_GROWTH * usize::from(setup.rule.cap()).clamp(5, dims.max(5)) as f64;
        let tally = TALLY_NS * start.grown_area(cycles) * growth.powf(cycles as f64);
        if dims > MOST_PACKED_DIMS || (dims > 4 && tally < packed_over(cycles) * cycles as f64) {
            return (Engine::Tally, "the start is flat, and there are many dimensions");
        }
    }
    // How a pattern will spread is unknown, so this goes by the first cycle, and `review` follows up.
    let packed = packed_over(1) * (1.0 + PACKED_START / cycles.max(1) as f64);
    if sparse_cost(dims, start.population() as f64) < packed || !fits(Engine::Packed) {
        (Engine::Sparse, THIN)
    } else {
        (Engine::Packed, THICK)
    }
}

/// Whether to review the choice before this cycle. A review costs about as much as a cycle.
pub fn is_review_due(cycle: u64) -> bool {
    cycle > 0 && (cycle.is_power_of_two() || cycle.is_multiple_of(256))
}

/// The engine to move to for the `rest` of a run, if it is clearly cheaper or this one is out of room.
pub fn review(
    (engine, world): (Engine, &dyn World),
    rest: &Setup,
) -> Option<(Engine, &'static str)> {
    let bounds = world.bounds()?;
    let sides = || bounds.iter().map(|side| side.end.abs_diff(side.start) as f64 + 2.0);
    let folds = if rest.fold { rest.mirrored } else { 0 };
    let held = sides().enumerate().map(|(axis, side)| if axis < folds { side / 2.0 } else { side });
    let (packed, cells) = (packed_cost(rest, held), volume(sides()));
    let population = world.population().to_f64()?;
    let sparse = sparse_cost(rest.dims, population);
    let out_of_room = !limits::fits(world.memory(1), rest.max_memory);
    // Moving takes about a cycle of each engine.
    let pays = |now: f64, then: f64| WORTH_MOVING * then + (now + then) / rest.cycles as f64 <= now;
    match engine {
        Engine::Packed if pays(packed, sparse) || (out_of_room && 64.0 * population < cells) => {
            Some((Engine::Sparse, THIN))
        }
        Engine::Sparse if pays(sparse, packed) || out_of_room => Some((Engine::Packed, THICK)),
        _ => None,
    }
}

/// The mean of `cost` over the cycles from 1 to `cycles`, from a few samples.
fn mean_over(cycles: u64, cost: impl Fn(u64) -> f64) -> f64 {
    let samples = cycles.clamp(1, 8);
    (1..=samples).map(|sample| cost(cycles * sample / samples)).sum::<f64>() / samples as f64
}

/// A cycle of `packed` on a box. Threads share one memory, so they add less than they count.
fn packed_cost(setup: &Setup, mut sides: impl Iterator<Item = f64>) -> f64 {
    let planes = volume(sides.by_ref().take(setup.dims - 2));
    let cells = planes * (volume(sides) + PLANE_CELLS);
    let threads = packed::threads(setup.threads, cells / 64.0 * (setup.dims - 1) as f64);
    PACKED_NS * setup.dims as f64 * cells / (threads as f64).sqrt()
}

/// A cycle of `sparse`.
fn sparse_cost(dims: usize, population: f64) -> f64 {
    volume([SPARSE_NS, population, SPARSE_REACH.powi(dims as i32)].into_iter())
}
