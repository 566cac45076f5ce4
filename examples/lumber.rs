//! A lumber collection area (Advent of Code 2018, day 18): two sums at once, and finding a cycle.
//!
//! `cargo run --release --example lumber -- FILE`

use std::collections::HashMap;
use std::{env, error::Error, fs};

use overcompute::array::Border;
use overcompute::grid::{self, Grid, Neighbourhood};
use overcompute::ndarray::Array2;

const OPEN: u8 = b'.';
const TREES: u8 = b'|';
const YARD: u8 = b'#';

const SAMPLE: &str = "
    |..|#|.|||....#|#...#.|.
    #....|#.#|..|..|.|.....|
    .|#..|..###|..|#..|.#..|
    ..#....||....##..##|.|..
    #.|.#...##...####.......
    .##..|..........|.#..#..
    ###......|#...||#....|..
    ..|..|.###..#.#....##|..
    .|...#..##..#|#.....|#..
    #.|.|#..###..##|.#.#|#|.
";

fn main() -> Result<(), Box<dyn Error>> {
    let text = match env::args_os().nth(1) {
        Some(file) => fs::read_to_string(file)?,
        None => SAMPLE.into(),
    };
    let acres = grid::parse(&text, ".|#")?;
    println!("Part 1: {}", value_after(&acres, 10)?);
    println!("Part 2: {}", value_after(&acres, 1_000_000_000)?);
    Ok(())
}

/// The wooded acres times the lumberyards, after so many `minutes`.
fn value_after(acres: &Array2<u8>, minutes: usize) -> overcompute::Result<usize> {
    let mut area = Grid::new(acres, Border::Constant(OPEN));
    // An array can be hashed, so a map tells when each was first seen.
    let (mut first_seen, mut values) = (HashMap::new(), Vec::new());
    loop {
        let now = values.len();
        let count = |kind| area.cells().mapv(|acre| usize::from(acre == kind)).sum();
        values.push(count(TREES) * count(YARD));
        if now == minutes {
            return Ok(values[now]);
        }
        if let Some(then) = first_seen.insert(area.cells().to_owned(), now) {
            return Ok(values[then + (minutes - then) % (now - then)]);
        }
        // A cell that measures as an array of two gives two sums.
        let measure = |acre| [u8::from(acre == TREES), u8::from(acre == YARD)];
        area.step(&Neighbourhood::moore(1), measure, |acre, [trees, yards]| match acre {
            OPEN if trees >= 3 => TREES,
            TREES if yards >= 3 => YARD,
            YARD if trees == 0 || yards == 0 => OPEN,
            _ => acre,
        })?;
    }
}
