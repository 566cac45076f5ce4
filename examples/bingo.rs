//! Bingo (Advent of Code 2021, day 4): the whole method, on ndarray and ndarray-stats alone.
//!
//! `cargo run --release --example bingo -- FILE`

use std::{env, error::Error, fs};

use ndarray::{Array1, Array3, Axis, NewAxis, s};
use ndarray_stats::QuantileExt;

fn main() -> Result<(), Box<dyn Error>> {
    let text = match env::args_os().nth(1) {
        Some(file) => fs::read_to_string(file)?,
        None => include_str!("../inputs/bingo.txt").into(),
    };
    let (draws, boards) = parse(&text)?;

    // Every draw against every cell, and then a cumulative OR: [draw, board, row, column].
    let gaps = &draws.slice(s![.., NewAxis, NewAxis, NewAxis]) - &boards;
    let mut marked = gaps.mapv(|gap| gap == 0);
    marked.accumulate_axis_inplace(Axis(0), |&before, now| *now |= before);

    // Whether each board has a full line after each draw: [draw, board].
    let has_full = |line: Axis| {
        let is_full = marked.fold_axis(line, true, |&all, &cell| all & cell);
        is_full.fold_axis(Axis(2), false, |&any, &line| any | line)
    };
    let has_won = has_full(Axis(3)) | has_full(Axis(2));

    // The draws before each board wins. `None`, for one that never does, is less than any `Some`.
    let waits = has_won.mapv(|won| usize::from(!won)).sum_axis(Axis(0));
    let wins = waits.mapv(|wait| (wait < draws.len()).then_some(wait));

    let least = *waits.min().map_err(|_| "the file has no boards")?;
    for (part, wait) in [(1, least), (2, wins.max()?.ok_or("no board wins")?)] {
        // The earliest board wins a tie, which ndarray-stats's `argmin` does not promise.
        let board = waits.iter().position(|&other| other == wait).expect("a board's wait");
        let is_left = marked.slice(s![wait, board, .., ..]).mapv(|marked| i64::from(!marked));
        let left = (is_left * boards.index_axis(Axis(0), board)).sum();
        println!("Part {part}: {}", left * draws[wait]);
    }
    Ok(())
}

/// The draws, and the boards × rows × columns.
fn parse(text: &str) -> Result<(Array1<i64>, Array3<i64>), Box<dyn Error>> {
    let mut lines = text.trim_start_matches('\u{FEFF}').trim().split(['\r', '\n']);
    let draws = numbers(lines.next().unwrap_or_default().split(','))?;
    let mut rows = Vec::new();
    for line in lines.filter(|line| !line.trim().is_empty()) {
        let row = numbers(line.split_whitespace())?;
        rows.push(<[i64; 5]>::try_from(row).map_err(|_| format!("`{line}` is not 5 numbers"))?);
    }
    let boards = Array3::from_shape_vec((rows.len().div_ceil(5), 5, 5), rows.concat());
    Ok((draws.into(), boards.map_err(|_| "a board has fewer than 5 rows")?))
}

/// They are read as `u16`, so that no score can overflow.
fn numbers<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<i64>, String> {
    let number =
        |word: &str| word.trim().parse::<u16>().map_err(|error| format!("`{word}`: {error}"));
    words.map(|word| number(word).map(i64::from)).collect()
}
