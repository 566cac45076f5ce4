//! The programs in `examples/`, run as a user runs them, against loops that follow each puzzle's words.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::{Command, Output};

use overcompute::bingo;
use overcompute::cubes::generate;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::common::{oracle, programs};

type Cells = Vec<Vec<u8>>;

const EIGHT: [(i64, i64); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// `cargo test` has built it already, unless it was asked for these tests alone.
fn example(name: &str) -> Command {
    if let Some(program) = programs::prebuilt(name) {
        return Command::new(program);
    }
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--quiet", "--profile=test", "--example", name, "--"]);
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

fn run(name: &str, input: Option<&str>) -> Output {
    let (file, mut command) = (tempfile::NamedTempFile::new().unwrap(), example(name));
    if let Some(text) = input {
        fs::write(&file, text).unwrap();
        command.arg(file.path());
    }
    command.output().unwrap()
}

fn printed(name: &str, input: Option<&str>) -> String {
    let output = run(name, input);
    assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Checks the answers to `input`, also as Windows saves it, and that a damaged one is refused.
fn check(name: &str, input: &str, [first, second]: [usize; 2]) {
    let answers = format!("Part 1: {first}\nPart 2: {second}\n");
    assert!(first != 0 && second != 0 && first != second, "{answers}");
    assert_eq!(printed(name, Some(input)), answers);
    assert_eq!(
        printed(name, Some(&format!("\u{FEFF}{}\r\n", input.replace('\n', "\r\n")))),
        answers
    );
    for damaged in [format!("{input}?\n"), String::new()] {
        let output = run(name, Some(&damaged));
        assert_eq!((output.status.code(), &*output.stdout), (Some(1), &b""[..]), "{output:?}");
    }
    assert!(printed(name, None).contains("\nPart 2: "));
}

/// Rows of `symbols`, each by chance.
fn scatter(symbols: &str, height: usize, width: usize) -> Cells {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut symbol = || symbols.as_bytes()[random.next_u32() as usize % symbols.len()];
    (0..height).map(|_| (0..width).map(|_| symbol()).collect()).collect()
}

fn text(cells: &Cells) -> String {
    cells.iter().map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect()
}

fn at(cells: &Cells, y: i64, x: i64) -> Option<u8> {
    cells.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?).copied()
}

fn around(cells: &Cells, y: i64, x: i64, symbol: u8) -> usize {
    EIGHT.iter().filter(|(dy, dx)| at(cells, y + dy, x + dx) == Some(symbol)).count()
}

fn count(cells: &Cells, symbol: u8) -> usize {
    cells.iter().flatten().filter(|&&cell| cell == symbol).count()
}

fn each(cells: &Cells, next: impl Fn(i64, i64, u8) -> u8) -> Cells {
    let row = |(row, y): (&Vec<u8>, i64)| {
        row.iter().zip(0..).map(|(&cell, x)| next(y, x, cell)).collect()
    };
    cells.iter().zip(0..).map(row).collect()
}

#[test]
fn cubes() {
    let cells = scatter(".#", 3, 4);
    let live = (0..3).flat_map(|y| (0..4).map(move |x| vec![y, x]));
    let live: oracle::Cells =
        live.filter(|point| at(&cells, point[0], point[1]) == Some(b'#')).collect();
    let boot = |dims| {
        (0..6).fold(oracle::lift(&live, dims), |live, _| oracle::cycle(&live, &[3], &[2, 3]))
    };
    check("cubes", &text(&cells), [3, 4].map(|dims| boot(dims).len()));
}

#[test]
fn bingo() {
    let game = bingo::generate::game((20, 5, 5), 100, 4, u64::MAX).unwrap();
    // Without the later draws, some boards never win.
    let draws = game.draws().to_vec()[..60].to_vec();
    let boards: Vec<Vec<Vec<u32>>> = game
        .boards()
        .outer_iter()
        .map(|board| board.outer_iter().map(|row| row.to_vec()).collect())
        .collect();
    let wins = oracle::bingo(&draws, &boards);
    let last = wins.iter().find(|win| win.0 == wins[wins.len() - 1].0).unwrap();
    assert!(wins.len() < boards.len());
    let game = bingo::Game::new(draws.into(), game.boards().to_owned()).unwrap();
    check("bingo", &game.to_string(), [wins[0].2, last.2].map(|score| score as usize));
}

#[test]
fn lights() {
    let start = scatter(".#", 20, 33);
    let animate = |has_stuck_corners: bool| {
        let is_stuck = |y, x| has_stuck_corners && [0, 19].contains(&y) && [0, 32].contains(&x);
        let mut cells = each(&start, |y, x, cell| if is_stuck(y, x) { b'#' } else { cell });
        for _ in 0..100 {
            cells = each(&cells, |y, x, cell| match (cell, around(&cells, y, x, b'#')) {
                (b'#', 2) | (_, 3) => b'#',
                _ if is_stuck(y, x) => b'#',
                _ => b'.',
            });
        }
        count(&cells, b'#')
    };
    check("lights", &text(&start), [false, true].map(animate));
}

#[test]
fn lumber() {
    let minute = |cells: &Cells| {
        each(cells, |y, x, acre| {
            match (acre, around(cells, y, x, b'|'), around(cells, y, x, b'#')) {
                (b'.', 3.., _) => b'|',
                (b'|', _, 3..) | (b'#', 1.., 1..) => b'#',
                (b'#', _, _) => b'.',
                _ => acre,
            }
        })
    };
    let mut history = vec![scatter("...|#", 40, 45)];
    // By minute 1,000 it repeats, and 10^9 is a whole number of periods after some later minute.
    (0..1000).for_each(|now| history.push(minute(&history[now])));
    let period = (1..500).find(|period| history[1000 - period] == history[1000]).unwrap();
    let like_the_last = (500..1000).find(|now| (1_000_000_000 - now) % period == 0).unwrap();
    assert!(period > 1);
    let value = |now: usize| count(&history[now], b'|') * count(&history[now], b'#');
    check("lumber", &text(&history[0]), [10, like_the_last].map(value));
}

#[test]
fn seats() {
    let start = scatter("..LLLLL", 11, 16);
    let settle = |(sight, tolerance): (i64, usize)| {
        let mut cells = start.clone();
        loop {
            let next = each(&cells, |y, x, seat| {
                let first_seat = |(dy, dx): &(i64, i64)| {
                    (1..=sight)
                        .filter_map(|far| at(&cells, y + far * dy, x + far * dx))
                        .find(|&seen| seen != b'.')
                };
                match (seat, EIGHT.iter().filter(|way| first_seat(way) == Some(b'#')).count()) {
                    (b'L', 0) => b'#',
                    (b'#', taken) if taken >= tolerance => b'L',
                    _ => seat,
                }
            });
            if next == cells {
                return count(&cells, b'#');
            }
            cells = next;
        }
    };
    check("seats", &text(&start), [(1, 4), (16, 5)].map(settle));
    let restless = run("seats", Some(".LL.\nLLLL\nLLLL\n.LL.\n"));
    assert!(String::from_utf8_lossy(&restless.stderr).contains("never settle"), "{restless:?}");
}

#[test]
fn hex_tiles() {
    // In half tiles across, which is another grid than the example's.
    let ways =
        [("e", 0, 2), ("w", 0, -2), ("se", 1, 1), ("sw", 1, -1), ("ne", -1, 1), ("nw", -1, -1)];
    let (mut input, mut black) = (String::new(), BTreeSet::new());
    for path in scatter("012345", 30, 5) {
        let steps = path.iter().map(|digit| ways[usize::from(digit - b'0')]);
        input.extend(steps.clone().map(|step| step.0).chain(["\n"]));
        let tile = steps.fold((0, 0), |(y, x), (_, dy, dx)| (y + dy, x + dx));
        black = &black ^ &BTreeSet::from([tile]);
    }
    let at_first = black.len();
    for _ in 0..100 {
        let mut beside = BTreeMap::new();
        for (y, x) in &black {
            ways.iter().for_each(|(_, dy, dx)| *beside.entry((y + dy, x + dx)).or_insert(0) += 1);
        }
        beside.retain(|tile, count| *count == 2 || (*count == 1 && black.contains(tile)));
        black = beside.into_keys().collect();
    }
    check("hex_tiles", &input, [at_first, black.len()]);
}

#[test]
fn enhance() {
    let (mut table, image) = (scatter(".#", 1, 512), scatter(".#", 6, 9));
    (table[0][0], table[0][511]) = (b'#', b'.');
    // Each step loses the rim, whose neighbours are not known. So the margin is twice the steps.
    let lit_after = |steps: i64| {
        let canvas = vec![vec![b'.'; 9 + 4 * steps as usize]; 6 + 4 * steps as usize];
        let mut cells =
            each(&canvas, |y, x, dark| at(&image, y - 2 * steps, x - 2 * steps).unwrap_or(dark));
        for _ in 0..steps {
            cells = each(&vec![vec![0; cells[0].len() - 2]; cells.len() - 2], |y, x, _| {
                let nine = (0..9).map(|place| at(&cells, y + place / 3, x + place % 3));
                table[0][nine.fold(0, |index, pixel| 2 * index + usize::from(pixel == Some(b'#')))]
            });
        }
        count(&cells, b'#')
    };
    check("enhance", &format!("{}\n{}", text(&table), text(&image)), [2, 50].map(lit_after));
}

#[test]
fn cucumbers() {
    let start = scatter("..>>>vvv", 23, 31);
    let (mut cells, mut steps) = (start.clone(), 1);
    loop {
        let before = cells.clone();
        for (herd, dy, dx) in [(b'>', 0, 1), (b'v', 1, 0)] {
            let old = cells.clone();
            for (y, x) in (0..23).flat_map(|y| (0..31).map(move |x| (y, x))) {
                let (to_y, to_x) = ((y + dy) % 23, (x + dx) % 31);
                if old[y][x] == herd && old[to_y][to_x] == b'.' {
                    (cells[y][x], cells[to_y][to_x]) = (b'.', herd);
                }
            }
        }
        if cells == before {
            break;
        }
        steps += 1;
    }
    assert!(steps > 5);
    assert_eq!(printed("cucumbers", Some(&text(&start))), format!("Part 1: {steps}\n"));
    assert!(printed("cucumbers", None).starts_with("Part 1: "));
    let restless = run("cucumbers", Some(">..\n"));
    assert!(String::from_utf8_lossy(&restless.stderr).contains("never stop"), "{restless:?}");
}

#[test]
fn gray_scott() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("coral.png");
    assert!(example("gray_scott").arg(&path).output().unwrap().status.success());
    let bytes = fs::read(&path).unwrap();
    let mut picture = png::Decoder::new(std::io::Cursor::new(&bytes)).read_info().unwrap();
    let mut pixels = vec![0; picture.output_buffer_size().unwrap()];
    picture.next_frame(&mut pixels).unwrap();
    // The pattern has neither died out nor flooded the dish.
    let bright = pixels.chunks(3).filter(|pixel| pixel[0] > 150).count() as f64 / (400.0 * 400.0);
    assert!((0.2..0.7).contains(&bright), "{bright}");
    // A file that exists is not replaced.
    assert!(!example("gray_scott").arg(&path).output().unwrap().status.success());
}

#[test]
fn survey() {
    let soups = generate::soup(&[101, 32, 32], 0.1, 1, u64::MAX).unwrap();
    let mut worlds = vec![vec![vec![0; 32]; 32]; 101];
    soups.points().for_each(|at| worlds[at[0] as usize][at[1] as usize][at[2] as usize] = 1);
    let cycle = |cells: Cells, _| {
        let wrapped = |y: i64, x: i64| cells[y as usize % 32][x as usize % 32];
        each(&cells, |y, x, cell| {
            let neighbours: u8 =
                EIGHT.iter().map(|(dy, dx)| wrapped(y + dy + 32, x + dx + 32)).sum();
            u8::from(neighbours == 3 || (neighbours == 2 && cell == 1))
        })
    };
    let mut left: Vec<usize> =
        worlds.into_iter().map(|world| count(&(0..200).fold(world, cycle), 1)).collect();
    left.sort_unstable();
    let quartiles = [25, 50, 75].map(|place| format!("{:.1}%", left[place] as f64 / 10.24));
    let table = printed("survey", None);
    let row = table.lines().find(|line| line.trim_start().starts_with("10%")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace())[1..], quartiles);
}
