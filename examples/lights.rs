//! A grid of lights (Advent of Code 2015, day 18): Life within walls, and with cells that never change.
//!
//! `cargo run --release --example lights -- FILE`

use std::{env, error::Error, fs};

use overcompute::array::Border;
use overcompute::grid::{self, Grid, Neighbourhood};
use overcompute::ndarray::{Array2, s};

fn main() -> Result<(), Box<dyn Error>> {
    let text = match env::args_os().nth(1) {
        Some(file) => fs::read_to_string(file)?,
        None => include_str!("../inputs/lights.txt").into(),
    };
    let lights = grid::parse(&text, ".#")?.mapv(|symbol| symbol == b'#');

    // A slice whose step is one less than the side takes just the two ends.
    let (down, across) = (lights.nrows().max(2) - 1, lights.ncols().max(2) - 1);
    let none = Array2::from_elem(lights.dim(), false);
    let mut corners = none.clone();
    corners.slice_mut(s![..;down, ..;across]).fill(true);

    println!("Part 1: {}", animate(&lights, &none)?);
    println!("Part 2: {}", animate(&lights, &corners)?);
    Ok(())
}

/// The lights that are on after 100 steps, if those that are `stuck` always are.
fn animate(lights: &Array2<bool>, stuck: &Array2<bool>) -> overcompute::Result<usize> {
    // Beyond the walls all is dark.
    let mut grid = Grid::new(lights | stuck, Border::Constant(false));
    for _ in 0..100 {
        grid.step(&Neighbourhood::moore(1), u8::from, |is_on, lit| {
            (lit == 3) | (is_on & (lit == 2))
        })?;
        let mut lights = grid.cells_mut();
        lights |= stuck;
    }
    Ok(grid.cells().mapv(usize::from).sum())
}
