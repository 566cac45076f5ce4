//! Agreement with Golly and NumPy, which `.ci/run` installs. Run with `cargo test -- --ignored`.
//!
//! `golly.tsv` has the populations that bgolly 3.3 gives for the Life-like patterns it ships with,
//! and `golly-macrocell.tsv` for those among them that are macrocell files. `golly-wider.tsv` has
//! those of the other families and worlds. Two macrocell files need more than 4 GiB by generation 30,
//! and are compared only at 0.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use overcompute::Note;
use overcompute::cubes::{self, Format, Rule};

use crate::{after, automata, cornered, moved, points, read, write};

const POPULATIONS: &str = include_str!("golly.tsv");
const MACROCELLS: &str = include_str!("golly-macrocell.tsv");
const WIDER: &str = include_str!("golly-wider.tsv");

fn patterns_folder() -> PathBuf {
    env::var_os("GOLLY_PATTERNS").expect("GOLLY_PATTERNS names Golly's Patterns folder").into()
}

fn populations(table: &str) -> HashMap<PathBuf, [u64; 2]> {
    let (folder, rows) = (patterns_folder(), table.lines().skip(1));
    let rows = rows.map(|row| row.split('\t').collect::<Vec<_>>());
    rows.map(|row| (folder.join(row[0]), [row[1], row[2]].map(|it| it.parse().unwrap()))).collect()
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(&path) else { return vec![path] };
    entries.flat_map(|entry| files_under(entry.unwrap().path())).collect()
}

pub fn run_in(folder: &Path, program: impl AsRef<OsStr>, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
#[ignore = "needs Golly"]
fn gollys_patterns_have_bgollys_populations() {
    let populations = populations(POPULATIONS);
    assert_eq!(populations.len(), 155);
    for (path, expected) in populations {
        let file = read(fs::read(&path).unwrap()).unwrap();
        let found = [file.pattern.population(), after(&file, 100).population()];
        // That file has a second pattern after its `!`.
        let notes = usize::from(path.ends_with("line-puffer-unstable.rle"));
        assert_eq!((found, file.notes.len()), (expected, notes), "{}", path.display());
    }
}

#[test]
#[ignore = "needs Golly"]
fn gollys_macrocell_files_have_bgollys_populations() {
    let populations = populations(MACROCELLS);
    assert_eq!(populations.len(), 24);
    for (path, expected) in populations {
        let file = read(fs::read(&path).unwrap()).unwrap();
        let mut setup = file.setup(30).unwrap();
        setup.max_memory = 4 << 30;
        assert_eq!((file.pattern.population(), file.notes), (expected[0], vec![]), "{path:?}");
        // The one with more cells than this does not run in that memory.
        if expected[0] < 120_000_000 {
            assert_eq!(cubes::solve(&file.pattern, &setup), Ok(expected[1].into()), "{path:?}");
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn gollys_patterns_of_other_families_and_worlds_have_bgollys_populations() {
    let populations = populations(WIDER);
    assert_eq!(populations.len(), 34);
    for (path, expected) in populations {
        let file = read(fs::read(&path).unwrap()).unwrap();
        let found = [&file, &automata::after(&file, 30)].map(|file| file.pattern.population());
        assert_eq!((found, file.notes), (expected, vec![]), "{}", path.display());
    }
}

/// Why a file must be refused, judged from its name and its rule.
fn cause(path: &Path) -> &'static str {
    match path.to_str().unwrap().trim_end_matches(".gz").rsplit('.').next().unwrap() {
        "mc" if path.ends_with("wolfram22.mc") => return "Wolfram",
        "mc" => return "rule tables",
        "mcl" => return "MCell",
        "zip" => return "zip",
        "lua" | "py" => return "script",
        _ => {}
    }
    let text = run_in(Path::new("."), "gzip", &["-cdf", path.to_str().unwrap()]);
    let header = text.split(['\n', '\r']).find(|line| line.starts_with('x')).unwrap();
    let rule = header.rsplit("= ").next().unwrap().split(':').next().unwrap().trim();
    let is_wolframs = rule.strip_prefix('W').is_some_and(|rest| rest.parse::<u8>().is_ok());
    if is_wolframs { "Wolfram" } else { "rule tables" }
}

#[test]
#[ignore = "needs Golly"]
fn gollys_other_files_are_refused_with_their_cause() {
    let mut known = populations(POPULATIONS);
    known.extend(populations(MACROCELLS));
    known.extend(populations(WIDER));
    let mut others = files_under(patterns_folder());
    others.retain(|path| !known.contains_key(path));
    assert!(others.len() > 130);
    for path in others {
        match read(fs::read(&path).unwrap()) {
            Err(error) => assert!(error.message().contains(cause(&path)), "{path:?}: {error}"),
            // These are under LifeHistory, where bgolly's populations count the marks too.
            Ok(file) => assert!(
                path.parent().unwrap().ends_with("Bounded-Grids")
                    && file.notes == [Note::MarksDropped],
                "{path:?}"
            ),
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn bgolly_runs_saved_files_to_the_same_cells() {
    let folder = tempfile::tempdir().unwrap();
    let soup = moved(&cubes::generate::soup(&[40, 150], 0.3, 1, u64::MAX).unwrap(), &[-7, -70]);
    let rules = ["Life", "B36/S23", "B2/S", "B/S012", "B3,14/S2,3,9..26"];
    let saves = rules.map(|rule| (Format::Rle, rule)).into_iter();
    let others = [(Format::Plaintext, "Life"), (Format::Life105, "HighLife")];
    for (format, rule) in saves.chain(others) {
        let saved = write(&soup, format, rule.parse().unwrap()).unwrap();
        fs::write(folder.path().join("in"), &saved).unwrap();
        run_in(folder.path(), "bgolly", &["-m", "3", "-o", "out.rle", "in"]);
        let theirs = read(fs::read(folder.path().join("out.rle")).unwrap()).unwrap().pattern;
        let ours = after(&read(saved).unwrap(), 3);
        assert_eq!(cornered(&theirs), cornered(&ours), "{format} under {rule}");
    }
}

#[test]
#[ignore = "needs NumPy"]
fn numpy_loads_a_saved_array_and_saves_ones_that_load() {
    const SCRIPT: &str = "
import numpy as np
cells = np.load('soup.npy')
assert cells.dtype == bool and np.load('empty.npy').shape == (0, 0, 0)
print(np.argwhere(cells).tolist())
for n, dtype in enumerate(['?', 'u1', 'i1', '<i2', '>u2', '<u4', '>i4', '<i8', '>u8', 'f2', '>f4', 'f8']):
    for order in 'CF':
        with open(f'{n}{order}.copy', 'wb') as file:
            np.lib.format.write_array(file, np.array(cells, dtype, order=order), (n % 3 + 1, 0))
";
    let folder = tempfile::tempdir().unwrap();
    let soup = cornered(&cubes::generate::soup(&[2, 3, 5, 70], 0.3, 1, u64::MAX).unwrap());
    for (name, pattern) in [("soup.npy", moved(&soup, &[-3; 4])), ("empty.npy", points::<3>([]))] {
        let bytes = write(&pattern, Format::Npy, Rule::LIFE).unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let python = env::var_os("PYTHON").unwrap_or("python3".into());
    let printed = run_in(folder.path(), python, &["-c", SCRIPT]);
    assert_eq!(printed.trim(), format!("{:?}", soup.points().collect::<Vec<_>>()));

    let mut copies = files_under(folder.path().into());
    copies.retain(|path| path.extension() == Some("copy".as_ref()));
    assert_eq!(copies.len(), 24);
    for path in copies {
        assert_eq!(read(fs::read(&path).unwrap()).unwrap().pattern, soup, "{}", path.display());
    }
}
