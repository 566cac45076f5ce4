//! Today's code keeps the promises of each release. Each folder here is named for a released commit,
//! and holds what its binary printed and saved when `record` ran it. `.ci/released` checks the API.

#[cfg(feature = "cli")]
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod saved;

use std::fs;
use std::path::{Path, PathBuf};

use overcompute::cubes::{Pattern, Rule};
use overcompute::ndarray::{Axis, array};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

/// The public items of 80013d1 that its own command, tests and benchmarks do not use.
#[test]
fn the_rest_of_the_first_api_still_works() {
    let flags = array![[false, true], [false, false]];
    let scanned = overcompute::array::cumulative_or(flags, Axis(0));
    assert_eq!(Pattern::from_array(&scanned).unwrap().population(), 2);
    assert!(Rule::new([Rule::MAX_COUNT], []).is_ok());
}

fn paths_in(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn releases() -> Vec<PathBuf> {
    let folders: Vec<_> = paths_in(HERE).filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    folders
}
