//! Enhancing an image (Advent of Code 2021, day 20): weights as an index, and a background that flips.
//!
//! `cargo run --release --example enhance -- FILE`

use std::{env, error::Error, fs};

use overcompute::grid::{self, Grid, Neighbourhood};
use overcompute::ndarray::{Array1, Array2, array};

fn main() -> Result<(), Box<dyn Error>> {
    let text = match env::args_os().nth(1) {
        Some(file) => fs::read_to_string(file)?,
        None => sample(),
    };
    let (table, image) = parse(&text)?;

    // With these weights, the sum spells the nine pixels as a binary number.
    let digits = Neighbourhood::weights(&array![[256, 128, 64], [32, 16, 8], [4, 2, 1]]);
    let mut grid = Grid::growing(image, false);
    for (part, more_steps) in [(1, 2), (2, 48)] {
        grid.run(more_steps, &digits, u16::from, |_, index| table[usize::from(index)])?;
        if grid.background() == Some(true) {
            return Err("the lit pixels go on for ever".into());
        }
        println!("Part {part}: {}", grid.cells().mapv(usize::from).sum());
    }
    Ok(())
}

/// The table, which may take several lines, and after a blank line the image.
fn parse(text: &str) -> Result<(Array1<bool>, Array2<bool>), Box<dyn Error>> {
    let lines: Vec<&str> =
        text.trim_start_matches('\u{FEFF}').trim().lines().map(str::trim).collect();
    let blank =
        lines.iter().position(|line| line.is_empty()).ok_or("no blank line ends the table")?;
    let is_lit = |text: &str| grid::parse(text, ".#").map(|it| it.mapv(|symbol| symbol == b'#'));
    let table =
        is_lit(&lines[..blank].concat()).map_err(|error| format!("in the table, {error}"))?;
    let image =
        is_lit(&lines[blank..].join("\n")).map_err(|error| format!("in the image, {error}"))?;
    if table.len() != 512 {
        return Err(format!("the table needs 512 entries, and has {}", table.len()).into());
    }
    Ok((table.into_flat(), image))
}

/// A table that lights a pixel if 0, 3 or 4 of the nine are lit, and a small image.
fn sample() -> String {
    let entry = |index: u16| if matches!(index.count_ones(), 0 | 3 | 4) { '#' } else { '.' };
    String::from_iter((0..512).map(entry)) + "\n\n#.#..\n.##.#\n#...#\n..#..\n.#.##\n"
}
