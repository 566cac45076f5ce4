//! A floor of hexagons (Advent of Code 2020, day 24): a mask as the neighbourhood, on a grid that grows.
//!
//! `cargo run --release --example hex_tiles -- FILE`

use std::{env, error::Error, fs};

use overcompute::grid::{Grid, Neighbourhood};
use overcompute::ndarray::{Array2, array};

/// Hexagons lie on a square grid if each row is pushed half a tile further right than the one above.
/// These are the six directions, as moves in `[y, x]`.
const MOVES: [(&str, [isize; 2]); 6] = [
    ("e", [0, 1]),
    ("w", [0, -1]),
    ("se", [1, 1]),
    ("sw", [1, 0]),
    ("ne", [-1, 0]),
    ("nw", [-1, -1]),
];

const SAMPLE: &str = "e w se sesw nwnw ene wsw ee nee sese swsw new";

fn main() -> Result<(), Box<dyn Error>> {
    let text = match env::args_os().nth(1) {
        Some(file) => fs::read_to_string(file)?,
        None => SAMPLE.into(),
    };
    let paths = text.trim_start_matches('\u{FEFF}').split_whitespace();
    let tiles = paths.map(walk).collect::<Result<Vec<_>, _>>()?;

    let furthest = tiles.as_flattened().iter().map(|at| at.unsigned_abs()).max();
    let middle = furthest.ok_or("the file is empty")?;
    let mut is_black = Array2::from_elem([2 * middle + 1; 2], false);
    for tile in tiles {
        is_black[tile.map(|at| middle.wrapping_add_signed(at))] ^= true;
    }
    println!("Part 1: {}", is_black.mapv(usize::from).sum());

    let six_sides =
        Neighbourhood::mask(&array![[true, true, false], [true, false, true], [false, true, true]]);
    let mut floor = Grid::growing(is_black, false);
    floor.run(100, &six_sides, u8::from, |is_black, n| (n == 2) | (is_black & (n == 1)))?;
    println!("Part 2: {}", floor.cells().mapv(usize::from).sum());
    Ok(())
}

/// The tile that a `path` from the middle leads to.
fn walk(path: &str) -> Result<[isize; 2], String> {
    path.split_inclusive(['e', 'w']).try_fold([0, 0], |[y, x], word| {
        let known = MOVES.iter().find(|(name, _)| *name == word);
        let (_, [down, right]) = known.ok_or(format!("{word:?} in {path:?} is not a direction"))?;
        Ok([y + down, x + right])
    })
}
