//! A waiting area (Advent of Code 2020, day 11): a rule as a `match`, and a line of sight as a scan.
//!
//! `cargo run --release --example seats -- FILE`

use std::{env, error::Error, fs};

use overcompute::array::{Border, pad_with, scan, shift};
use overcompute::grid::{self, Grid, Neighbourhood};
use overcompute::ndarray::{Array1, Array2, ArrayRef1, Axis, Zip, s};

const FLOOR: u8 = b'.';
const FREE: u8 = b'L';
const TAKEN: u8 = b'#';

const SAMPLE: &str = "
    LL.LLL.L.LL
    L.LLL.LLLL.
    .LLL.L..LLL
    LL..LLLL.LL
    L.LLLL.LL.L
    LLL.L.LLLLL
";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let text = match env::args_os().nth(1) {
        Some(file) => fs::read_to_string(file)?,
        None => SAMPLE.into(),
    };
    let seats = grid::parse(&text, ".L#")?;
    println!("Part 1: {}", settle(&seats, by_neighbours)?);
    println!("Part 2: {}", settle(&seats, by_sight)?);
    Ok(())
}

/// The seats that are taken once a `round` changes nothing.
fn settle(seats: &Array2<u8>, round: fn(&Array2<u8>) -> Result<Array2<u8>>) -> Result<usize> {
    // People see each other both ways, and such a rule comes to rest or to a period of 2.
    let (mut before, mut now) = (seats.clone(), round(seats)?);
    while now != before {
        let next = round(&now)?;
        if next == before {
            return Err("the seats never settle".into());
        }
        (before, now) = (now, next);
    }
    Ok(now.mapv(|seat| usize::from(seat == TAKEN)).sum())
}

fn by_neighbours(seats: &Array2<u8>) -> Result<Array2<u8>> {
    let mut hall = Grid::new(seats, Border::Constant(FLOOR));
    let is_taken = |seat| u8::from(seat == TAKEN);
    hall.step(&Neighbourhood::moore(1), is_taken, |seat, taken| match (seat, taken) {
        (FREE, 0) => TAKEN,
        (TAKEN, 4..) => FREE,
        _ => seat,
    })?;
    Ok(hall.into_cells())
}

fn by_sight(seats: &Array2<u8>) -> Result<Array2<u8>> {
    // In the flat array each direction is a fixed step. A rim of free seats ends every line of sight.
    let hall = pad_with(seats, 1, Border::Constant(FREE));
    let (flat, width) = (hall.flatten(), hall.ncols());
    let mut taken = Array1::<u8>::zeros(flat.len());
    for step in [1, width - 1, width, width + 1] {
        taken += &sees_taken(&flat, step)?;
        taken += &sees_taken(&flat.slice(s![..;-1]), step)?.slice(s![..;-1]);
    }
    let taken = taken.into_shape_with_order(hall.dim())?;
    let next = |&seat: &u8, &taken: &u8| match (seat, taken) {
        (FREE, 0) => TAKEN,
        (TAKEN, 5..) => FREE,
        _ => seat,
    };
    Ok(Zip::from(seats).and(taken.slice(s![1..-1, 1..-1])).map_collect(next))
}

/// 1 where the first seat that is seen is taken, looking back `step` cells at a time.
fn sees_taken(flat: &ArrayRef1<u8>, step: usize) -> Result<Array1<u8>> {
    // In rows of `step` cells, each line of sight is a column.
    let mut lines = Array1::from_elem(flat.len().next_multiple_of(step), FLOOR);
    lines.slice_mut(s![..flat.len()]).assign(flat);
    let lines = lines.into_shape_with_order((flat.len().div_ceil(step), step))?;
    // The scan carries each seat over the floor, and the shift keeps a seat from seeing itself.
    let last_seat = scan(&lines, Axis(0), |&seen, &cell| if cell == FLOOR { seen } else { cell });
    let seen = shift(&last_seat, Axis(0), 1, FLOOR).into_flat();
    Ok(seen.slice(s![..flat.len()]).mapv(|seat| u8::from(seat == TAKEN)))
}
