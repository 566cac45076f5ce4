//! `Grid` beside plain loops on a suite of rules, and the functions of `array`. It needs no feature.
//!
//! `cargo bench --bench grid -- WORDS` runs the rows whose names contain any of the words. Each row
//! first checks that both sides give the same cells. `benches/grid.py` times numba and NumPy.

mod loops;
mod race;
mod rules;
mod verbs;

fn main() {
    println!("Vectors: {}", overcompute::simd_level());
    rules::all();
    verbs::all();
}
