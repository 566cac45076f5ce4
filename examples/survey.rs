//! How much of a random start is left? A batch of worlds, with quartiles by ndarray-stats.
//!
//! `cargo run --release --example survey -- [RULE]`

use std::{env, error::Error};

use ndarray::{Array1, ArrayD, Axis, array};
use ndarray_stats::{QuantileExt, interpolate::Nearest};
use noisy_float::types::n64;
use overcompute::cubes::{Batch, Edge, Setup, generate};
use overcompute::limits::default_max_memory;

const TRIALS: usize = 101;
const SIDE: usize = 32;
const CYCLES: u64 = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let mut setup = Setup::new(2, CYCLES);
    setup.rule = env::args().nth(1).as_deref().unwrap_or("Life").parse()?;
    let densities = Array1::linspace(0.1, 0.9, 9);

    // The same number of trials at each density, stacked into [worlds, y, x].
    let frame = [TRIALS, SIDE, SIDE].map(|side| 0..side as i64);
    let mut worlds = ArrayD::zeros(vec![0, SIDE, SIDE]);
    for (&density, seed) in densities.iter().zip(1..) {
        let soups = generate::soup(&[TRIALS, SIDE, SIDE], density, seed, default_max_memory())?;
        worlds.append(Axis(0), soups.to_states_in(&frame)?.view())?;
    }
    let mut batch = Batch::new(worlds, Edge::Wrap, &setup)?;
    batch.run()?;

    // [worlds] → [densities, trials] → [densities, quartiles]
    let mut populations = batch.populations().into_shape_with_order((densities.len(), TRIALS))?;
    let quartiles =
        populations.quantiles_axis_mut(Axis(1), &array![0.25, 0.5, 0.75].mapv(n64), &Nearest)?;
    let shares = quartiles.mapv(|cells| 100.0 * cells as f64 / (SIDE * SIDE) as f64);

    println!(
        "{} on {TRIALS} tori of {SIDE} x {SIDE} for each start, after {CYCLES} cycles\n",
        setup.rule
    );
    println!("start  lower quartile  median  upper quartile");
    for (density, share) in densities.iter().zip(shares.rows()) {
        let (start, lower, median, upper) = (100.0 * density, share[0], share[1], share[2]);
        println!("{start:4.0}% {lower:14.1}% {median:6.1}% {upper:14.1}%");
    }
    Ok(())
}
