//! Pattern files: what each format means, what is refused, and what survives a save.

#![cfg(feature = "engines")]

mod automata;
#[cfg(feature = "cli")]
mod command;
#[path = "../common/mod.rs"]
mod common;
mod encodings;
#[cfg(feature = "cli")]
mod forms;
mod keeping;
mod limits;
mod macrocell;
mod npy;
mod pasted;
mod peers;
mod pictures;
mod properties;
mod reading;
mod refusals;
mod released;
mod samples;
#[cfg(feature = "cli")]
mod saving;
mod writing;

use std::io::Write;

use overcompute::Error;
use overcompute::cubes::{self, Automaton, AutomatonFile, Format, Pattern, ReadOptions, Rule};

fn read(bytes: impl AsRef<[u8]>) -> Result<AutomatonFile, Error> {
    cubes::read(bytes.as_ref(), &ReadOptions::new())
}

fn life_file(pattern: Pattern, format: Format) -> AutomatonFile {
    AutomatonFile::new(pattern, Automaton::default(), format)
}

fn write(pattern: &Pattern, format: Format, rule: Rule) -> Result<Vec<u8>, Error> {
    AutomatonFile::new(pattern.clone(), rule.into(), format).to_bytes()
}

/// The formats that are written in `dims` dimensions.
fn writable(dims: usize) -> impl Iterator<Item = Format> {
    Format::ALL.iter().copied().filter(move |format| format.check_dims(dims).is_ok())
}

fn points<const DIMS: usize>(points: impl IntoIterator<Item = [i64; DIMS]>) -> Pattern {
    Pattern::from_points(DIMS, points).unwrap()
}

fn moved(pattern: &Pattern, by: &[i64]) -> Pattern {
    let add = |point: Vec<i64>| point.iter().zip(by).map(|(at, by)| at + by).collect::<Vec<_>>();
    Pattern::from_points(pattern.dims(), pattern.points().map(add)).unwrap()
}

/// The pattern with the corner of its bounds at 0.
fn cornered(pattern: &Pattern) -> Pattern {
    moved(pattern, &pattern.bounds().iter().map(|bound| -bound.start).collect::<Vec<_>>())
}

/// The cells of a file after `cycles` under its rule.
fn after(file: &AutomatonFile, cycles: u64) -> Pattern {
    let mut simulation = file.simulation(cycles).unwrap();
    simulation.run().unwrap();
    simulation.cells().unwrap()
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

/// Checks that `bytes` are refused with `words`, at a line and column if `place` has them.
#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, place: Option<(usize, usize)>, words: &str) {
    let shown = String::from_utf8_lossy(&bytes.as_ref()[..bytes.as_ref().len().min(200)]);
    let error = read(&bytes).expect_err(&shown);
    assert!(format!("{error} {:?}", error.help()).contains(words), "{shown:?}: {error}");
    assert_eq!(error.place().map(|at| (at.line, at.column)), place, "{shown:?}: {error}");
}
