//! Two herds of sea cucumbers (Advent of Code 2021, day 25): a rule that sees each neighbour.
//!
//! `cargo run --release --example cucumbers -- FILE`

use std::collections::HashSet;
use std::{env, error::Error, fs};

use overcompute::array::Border;
use overcompute::grid::{self, Grid, Neighbourhood};
use overcompute::ndarray::array;

const EMPTY: u8 = b'.';

const SAMPLE: &str = "
    >v.>>v.v>.>
    v>>.v..>vv.
    .v>v>>.v.>v
    >.v.>vv>>..
    v>.>v.>.v>v
    .>vv.>v>..>
";

fn main() -> Result<(), Box<dyn Error>> {
    let text = match env::args_os().nth(1) {
        Some(file) => fs::read_to_string(file)?,
        None => SAMPLE.into(),
    };
    let mut sea = Grid::new(grid::parse(&text, ".>v")?, Border::Wrap);
    // Each herd looks at the cell behind it and the cell ahead of it.
    let east = Neighbourhood::mask(&array![[true, false, true]]);
    let south = Neighbourhood::mask(&array![[true], [false], [true]]);

    let mut seen = HashSet::new();
    while seen.insert(sea.cells().to_owned()) {
        let before = sea.cells().to_owned();
        for (herd, line) in [(b'>', &east), (b'v', &south)] {
            sea.step_each(line, |cell, [behind, ahead]| match cell {
                EMPTY if behind == herd => herd,
                _ if cell == herd && ahead == EMPTY => EMPTY,
                _ => cell,
            })?;
        }
        if sea.cells() == before {
            println!("Part 1: {}", seen.len());
            return Ok(());
        }
    }
    Err("the herds never stop".into())
}
