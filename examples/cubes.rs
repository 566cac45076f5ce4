//! Conway Cubes (Advent of Code 2020, day 17): the whole method, on ndarray alone.
//!
//! `cargo run --release --example cubes -- FILE`

use std::{env, error::Error, fs};

use ndarray::{Array2, ArrayD, Axis, Slice, Zip};

fn main() -> Result<(), Box<dyn Error>> {
    let text = match env::args_os().nth(1) {
        Some(file) => fs::read_to_string(file)?,
        None => include_str!("../inputs/cubes.txt").into(),
    };
    let grid = parse(&text)?;
    println!("Part 1: {}", boot(&grid, 3));
    println!("Part 2: {}", boot(&grid, 4));
    Ok(())
}

/// The live cells after six cycles in `dims` dimensions.
pub fn boot(grid: &Array2<u8>, dims: usize) -> usize {
    let lifted = (2..dims).fold(grid.clone().into_dyn(), |cells, _| cells.insert_axis(Axis(0)));
    (0..6).fold(lifted, |cells, _| cycle(&cells)).mapv(usize::from).sum()
}

/// `[z, y, x]` → `[z + 2, y + 2, x + 2]`, and likewise at any rank.
fn cycle(cells: &ArrayD<u8>) -> ArrayD<u8> {
    let mut padded = ArrayD::zeros(Vec::from_iter(cells.shape().iter().map(|side| side + 2)));
    padded.slice_each_axis_mut(|_| Slice::from(1..-1)).assign(cells);

    // A sum over a box is a sum along each axis in turn. In 4-D it is at most 81, and fits a byte.
    let mut totals = padded.clone();
    for axis in (0..padded.ndim()).map(Axis) {
        let (before, heads, tails) = (totals.clone(), Slice::from(..-1), Slice::from(1..));
        totals.slice_axis_mut(axis, tails).scaled_add(1, &before.slice_axis(axis, heads));
        totals.slice_axis_mut(axis, heads).scaled_add(1, &before.slice_axis(axis, tails));
    }
    // A total counts the cell itself.
    let lives = |&cell: &u8, &total: &u8| u8::from(total == 3 || (total == 4 && cell == 1));
    Zip::from(&padded).and(&totals).map_collect(lives)
}

fn parse(text: &str) -> Result<Array2<u8>, Box<dyn Error>> {
    let rows: Vec<&str> =
        text.trim_start_matches('\u{FEFF}').trim().lines().map(str::trim).collect();
    let width = rows.first().ok_or("the file is empty")?.len();
    let is_row = |row: &&str| row.len() == width && row.trim_matches(['#', '.']).is_empty();
    if let Some(y) = rows.iter().position(|row| !is_row(row)) {
        return Err(format!("row {} is not {width} cells of # and .", y + 1).into());
    }
    let symbols = Array2::from_shape_vec((rows.len(), width), rows.concat().into_bytes())?;
    Ok(symbols.mapv(|symbol| u8::from(symbol == b'#')))
}
