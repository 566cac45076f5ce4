//! Rules of every family and worlds with edges: their spellings, and their files.

mod files;
mod golly;
mod properties;
mod spellings;
mod strategies;

use overcompute::Error;
use overcompute::cubes::{Automaton, AutomatonFile, Pattern, ReadOptions};

use crate::read;

fn read_under(rule: &str, bytes: impl AsRef<[u8]>) -> Result<AutomatonFile, Error> {
    let mut options = ReadOptions::new();
    options.rule = Some(automaton(rule));
    overcompute::cubes::read(bytes.as_ref(), &options)
}

#[track_caller]
fn automaton(text: &str) -> Automaton {
    text.parse().unwrap()
}

/// The file as it would be saved `cycles` later.
pub fn after(file: &AutomatonFile, cycles: u64) -> AutomatonFile {
    file.after(cycles, crate::after(file, cycles)).unwrap()
}

/// Each cell with its state.
fn cells(pattern: &Pattern) -> Vec<(Vec<i64>, u8)> {
    pattern.points().zip(pattern.states()).collect()
}

/// `worlds.tsv` has the populations that bgolly 3.3 gives.
#[test]
fn one_pattern_has_bgollys_populations_under_every_family_and_world() {
    const RUNS: &str = "2obo2b2o$b3obo$o2b2ob2o$2b2o3bo$3obob2o$bo3b3o!";
    let rows: Vec<&str> = include_str!("worlds.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 31);
    for row in rows {
        let (rule, expected) = row.split_once('\t').unwrap();
        let own = read(format!("x = 8, y = 6, rule = {rule}\n{RUNS}")).unwrap();
        let given = read_under(rule, RUNS).unwrap();
        for file in [own, given] {
            let found =
                [1, 7, 40].map(|cycles| after(&file, cycles).pattern.population().to_string());
            assert_eq!(found.join("\t"), expected, "{rule}");
        }
    }
}
