//! Someone's solver, which the tests compile. It shares no code with the product.
//!
//! `solver PUZZLE BUG [STYLE [FILE]]` reads FILE or stdin. STYLE has the lines to print, with `|`
//! between them. In a line, `@a` and `@b` are the answers, `@n` and `@m` change with the input, and
//! `@p` changes with every run. A few lines are commands instead: see `main`.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::{fs, process, thread, time::Duration};

/// `[x, y, z, w]`
type Cell = [i32; 4];

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (puzzle, bug, file) = (&arguments[1], &arguments[2], arguments.get(4));
    let text = file.map_or_else(|| io::read_to_string(io::stdin()), fs::read_to_string).unwrap();
    let answers_with = |bug: &str| [1, 2].map(|part| solve(puzzle, bug, &text, part));
    let mut answers = answers_with(bug);
    let mut lines = arguments.get(3).map_or("Part 1: @a|Part 2: @b", |style| style).split('|');
    while let Some(line) = lines.next() {
        let line = filled(line, answers);
        match line.split_once(' ').unwrap_or((&line, "")) {
            // These two apply to the next line.
            (word @ ("if" | "unless"), condition) => {
                if holds(condition, &text) != (word == "if") {
                    lines.next();
                }
            }
            ("bug", other) => answers = answers_with(other),
            ("input", _) => print!("{text}"),
            ("stderr", line) => eprintln!("{line}"),
            ("bytes", hex) => {
                let bytes = hex.split(' ').map(|byte| u8::from_str_radix(byte, 16).unwrap());
                io::stdout().write_all(&Vec::from_iter(bytes)).unwrap();
            }
            ("countdown", from) => {
                (0..from.parse().unwrap()).rev().for_each(|i: usize| println!("{i}"))
            }
            ("cycles", last) => (1..=last.parse().unwrap())
                .for_each(|cycle| println!("cycle {cycle}: {}", cubes(&text, 3, cycle, bug))),
            // A number that depends on the input, and rises in every fifteenth run.
            ("drift", log) => {
                let runs = fs::read(log).unwrap_or_default().len() + 1;
                fs::write(log, vec![0; runs]).unwrap();
                println!("{}", 13 * answers[0].unwrap() + runs / 15);
            }
            ("endless", _) => loop {
                println!("{}", "1234567890".repeat(1000));
            },
            ("exit", status) => process::exit(status.parse().unwrap()),
            ("sleep", seconds) => thread::sleep(Duration::from_secs(seconds.parse().unwrap())),
            ("remove", path) => fs::remove_file(path).unwrap(),
            ("write", path) => fs::write(path, "scribbles").unwrap(),
            ("await", path) => {
                // The limit ends a program that has outlived its test.
                let polls = (0..6000).take_while(|_| !fs::exists(path).unwrap());
                polls.for_each(|_| thread::sleep(Duration::from_millis(10)));
            }
            _ => println!("{line}"),
        }
    }
}

/// A `line` of the style, with the value of each `@` name.
fn filled(line: &str, [a, b]: [Option<usize>; 2]) -> String {
    let seed = a.unwrap_or(0);
    let values = [
        ("@a+1", a.map(|a| a + 1)),
        ("@b+1", b.map(|b| b + 1)),
        ("@far-a", a.map(|a| 2 * a + 400)),
        ("@far-b", b.map(|b| 2 * b + 400)),
        ("@a", a),
        ("@b", b),
        ("@thousands", a.map(|a| a / 1000)),
        ("@timing", Some(1500 + seed % 2)),
        ("@n", Some(seed * 7 % 83)),
        ("@m", Some(seed * 13 + 5)),
        ("@p", Some(changing_number())),
    ];
    let line = line.replace("@units", &format!("{:03}", seed % 1000)).replace("@escape", "\x1b");
    values.iter().fold(line, |line, (name, value)| {
        line.replace(name, &value.map_or("None".into(), |value| value.to_string()))
    })
}

/// A number that differs between runs. Windows reuses the id of a process at once, so that will not do.
fn changing_number() -> usize {
    1_000_000 + RandomState::new().hash_one(0) as usize % 9_000_000
}

fn holds(condition: &str, text: &str) -> bool {
    match condition.split_once(' ').unwrap() {
        ("starts", start) => text.starts_with(start),
        ("lines", count) => text.lines().count().to_string() == count,
        ("equals", path) => text == fs::read_to_string(path).unwrap(),
        _ => panic!("no such condition: {condition}"),
    }
}

pub fn solve(puzzle: &str, bug: &str, text: &str, part: usize) -> Option<usize> {
    if bug == "last-board-scores-nothing" {
        let answer = bingo(text, "none")[part - 1];
        return answer.filter(|_| answer == bingo(text, "last-board-dropped")[part - 1]);
    }
    if bug == "unended-row-dropped" {
        return solve(puzzle, "none", text.rsplit_once('\n').unwrap().0, part);
    }
    let cycles = bug.strip_prefix("cycles-").map_or(6, |cycles| cycles.parse().unwrap());
    if puzzle == "cubes" {
        Some(cubes(text, part + 2, cycles, bug))
    } else {
        bingo(text, bug)[part - 1]
    }
}

fn cubes(text: &str, dims: usize, cycles: usize, bug: &str) -> usize {
    let mut live = BTreeSet::<Cell>::new();
    for (row, y) in text.lines().zip(0..if bug == "last-row-dropped" { 7 } else { 8 }) {
        let columns = row.chars().zip(0..if bug == "last-column-dropped" { 7 } else { 8 });
        let columns = columns.filter(|&(symbol, _)| symbol == '#' || bug == "all-live");
        live.extend(columns.map(|(_, x)| [x, y, 0, 0]));
        live.extend((bug == "newline-lives").then_some([row.len() as i32, y, 0, 0]));
    }
    let all = (0..3i32.pow(dims as u32))
        .map(|i| [1, 3, 9, 27].map(|unit| [0, 1, -1][(i / unit % 3) as usize]));
    let offsets: Vec<Cell> = all
        .filter(|&[x, y, z, w]| match bug {
            "offsets-sum-to-0" => x + y + z + w != 0,
            "w-left-out" => [x, y, z] != [0; 3],
            "offset-missing" => ![[0; 4], [1, -1, 1, 0]].contains(&[x, y, z, w]),
            _ => [x, y, z, w] != [0; 4],
        })
        .collect();
    let around = |cell: Cell| offsets.iter().map(move |by| [0, 1, 2, 3].map(|i| cell[i] + by[i]));

    for _ in 0..cycles {
        let mut counts = HashMap::<Cell, u32>::new();
        live.iter()
            .flat_map(|&cell| around(cell))
            .for_each(|it| *counts.entry(it).or_default() += 1);
        if bug == "in-place" {
            for cell in BTreeSet::from_iter(counts.into_keys().chain(live.clone())) {
                match around(cell).filter(|it| live.contains(it)).count() {
                    2 => false,
                    3 => live.insert(cell),
                    _ => live.remove(&cell),
                };
            }
            continue;
        }
        let most = [0, 1, 2, 3].map(|i| live.iter().map(|cell| cell[i]).max().unwrap_or(0));
        let is_stepped = |cell @ &[x, y, z, w]: &Cell| match bug {
            "padding-5" => x.min(y).min(z).min(w) >= -5 && x.max(y) < 13 && z.max(w) <= 5,
            "exclusive-bound" => (0..4).all(|i| cell[i] < most[i] + 1),
            "z-from-0" => z >= 0,
            "live-only" => live.contains(cell),
            "left-short" => x > -6,
            "right-short" => x < 13,
            "top-short" => y > -6,
            "bottom-short" => y < 13,
            "depth-short" => z < 6,
            _ => true,
        };
        let lives = |cell: &Cell, count: u32| match bug {
            "survives-on-4" if count == 4 => live.contains(cell),
            "born-on-19" if count == 19 => !live.contains(cell),
            "counted-in-3-bits" => count % 8 == 3 || (count % 8 == 2 && live.contains(cell)),
            _ => count == 3 || (count == 2 && live.contains(cell)),
        };
        let next = counts.iter().filter(|&(cell, &count)| is_stepped(cell) && lives(cell, count));
        let unvisited = live.iter().filter(|it| bug == "loner-lives" && !counts.contains_key(*it));
        live = next.map(|(cell, _)| cell).chain(unvisited).copied().collect();
    }
    live.len()
}

/// Each number, and whether it is marked.
type Board = Vec<(usize, bool)>;

fn bingo(text: &str, bug: &str) -> [Option<usize>; 2] {
    let (draws, cells) = text.split_once('\n').unwrap();
    assert!(bug != "100-draws-and-sum" || draws.split(',').count() == 100);
    let cell = |word: &str| (word.parse().unwrap(), bug == "zero-marked" && word == "0");
    let cells: Board = cells.split_whitespace().map(cell).collect();
    let mut boards: Vec<Board> = cells.chunks(25).map(<[_]>::to_vec).collect();
    match bug {
        "last-board-dropped" => _ = boards.pop(),
        "first-board-dropped" => _ = boards.remove(0),
        "100-boards" | "100-boards-and-sum" => boards.resize(100, vec![(0, false); 25]),
        _ => {}
    }
    let unchecked_line = bug.strip_prefix("line-").map(|line| line.parse().unwrap());
    let has_won = |board: &Board| {
        let is_full = |start: usize, step: usize| (0..5).all(|i| board[start + i * step].1);
        let line = |n: usize| if n < 5 { is_full(5 * n, 1) } else { is_full(n - 5, 5) };
        let is_checked = |n: usize| unchecked_line != Some(n) && (n < 5 || bug != "no-columns");
        (0..10).any(|n| line(n) && is_checked(n))
            || (bug == "diagonals" && (is_full(0, 6) || is_full(4, 4)))
            || (bug == "one-diagonal" && is_full(4, 4))
    };

    let (count, mut scores) = (boards.len(), Vec::new());
    let draws = draws.trim().split(',').map(|word| word.parse::<usize>().unwrap());
    for (index, number) in draws.enumerate().skip(usize::from(bug == "first-draw-dropped")) {
        let score = |board: &Board| {
            let cells = board.iter().take(if bug.ends_with("and-sum") { 20 } else { 25 });
            let sum = cells.filter(|cell| !cell.1).map(|cell| cell.0).sum::<usize>();
            match bug {
                "16-bits" => number * sum % (1 << 16),
                "times-index" => index * sum,
                "scored-unmarked" => number * (sum + number),
                _ => number * sum,
            }
        };
        let mark = |board: &mut Board| {
            let can_mark = number != 0 || bug != "zero-never-marked";
            board.iter_mut().for_each(|cell| cell.1 |= cell.0 == number && can_mark);
        };
        // With that bug, a board is marked only when the loop below comes to it.
        if bug != "skips-next-unmarked" {
            boards.iter_mut().for_each(mark);
        }
        let mut at = 0;
        while at < boards.len() {
            mark(&mut boards[at]);
            let wins = has_won(&boards[at]);
            scores.extend(wins.then(|| score(&boards[at])));
            if wins && !bug.starts_with("wins-twice") {
                boards.remove(at);
                match bug {
                    "skips-next" | "skips-next-unmarked" => {}
                    "one-winner-per-draw" => break,
                    _ => continue,
                }
            }
            at += 1;
        }
        if bug == "scored-early" && boards.len() == 1 {
            scores.push(score(&boards[0]));
            break;
        }
    }
    let last = if bug == "wins-twice" { scores.get(count - 1) } else { scores.last() };
    [scores.first().copied(), last.copied()]
}
