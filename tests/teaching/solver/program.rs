//! Someone's solver, which the tests compile: `program PUZZLE BUG` reads stdin, and prints both
//! answers. It shares no code with the product.

use std::collections::{BTreeSet, HashMap};

/// `[x, y, z, w]`
type Cell = [i32; 4];

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    for part in [1, 2] {
        if let Some(answer) = solve(&arguments[1], &arguments[2], &text, part) {
            println!("Part {part}: {answer}");
        }
    }
}

pub fn solve(puzzle: &str, bug: &str, text: &str, part: usize) -> Option<usize> {
    if puzzle == "cubes" { Some(cubes(text, part + 2, bug)) } else { bingo(text, bug)[part - 1] }
}

fn cubes(text: &str, dims: usize, bug: &str) -> usize {
    let mut live = BTreeSet::<Cell>::new();
    for (row, y) in text.lines().zip(0..if bug == "last-row-dropped" { 7 } else { 8 }) {
        let columns = row.chars().zip(0..if bug == "last-column-dropped" { 7 } else { 8 });
        live.extend(columns.filter(|&(symbol, _)| symbol == '#').map(|(_, x)| [x, y, 0, 0]));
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

    for _ in 0..6 {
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
    for number in draws.skip(usize::from(bug == "first-draw-dropped")) {
        let score = |board: &Board| {
            let cells = board.iter().take(if bug == "100-boards-and-sum" { 20 } else { 25 });
            let score = number * cells.filter(|cell| !cell.1).map(|cell| cell.0).sum::<usize>();
            if bug == "16-bits" { score % (1 << 16) } else { score }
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
