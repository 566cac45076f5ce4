use std::fs;

use serde_json::{Value, json};

use super::program::solve;
use super::{LABELLED, check, judged, quoted, solver, styled};
use crate::common::command::pipe;

/// What the tests' solver prints for one part.
fn answer(puzzle: &str, bug: &str, input: &str, part: u64) -> String {
    solve(puzzle, bug, input, part as usize).unwrap().to_string()
}

/// Checks that `bug` is caught on a small input of the puzzle's form, and gets this name or none.
#[track_caller]
fn is_caught(arguments: &str, bug: &str, name: Option<&str>) -> Value {
    let puzzle = &arguments[..5];
    let found = judged("wrong", arguments, &solver(puzzle, bug));
    let (input, part) = (found["input"].as_str().unwrap(), found["part"].as_u64().unwrap());
    assert_eq!(found["expected"], answer(puzzle, "none", input, part), "{bug}");
    assert_eq!(found["got"], answer(puzzle, bug, input, part), "{bug}");
    assert_ne!(found["got"], found["expected"]);
    assert_eq!(found["mistakes"], json!(Vec::from_iter(name)), "{bug}");
    assert!(found["runs"].as_u64().unwrap() <= 110, "{bug}: {found}");
    if puzzle == "cubes" {
        assert_eq!(Vec::from_iter(input.lines().map(str::len)), [8; 8]);
        assert!(input.matches('#').count() <= 8, "{bug}:\n{input}");
    } else {
        let game = pipe("bingo -", input);
        assert_eq!((game.status, &*game.stderr), (0, ""), "a tie, or a board that never wins");
        assert!(input.lines().next().unwrap().split(',').count() <= 40, "{bug}:\n{input}");
        assert!((2..=4).contains(&input.matches("\n\n").count()), "{bug}:\n{input}");
    }
    found
}

/// Checks that each of `bugs` shows in both parts, on the inputs that a right program is given.
fn trials_trip(puzzle: &str, bugs: impl IntoIterator<Item = String>) {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let record = format!("{} {{}} >> \"{}\"", styled(puzzle, "none", ";|input"), log.display());
    judged("right", puzzle, &format!("{record} && {} < {{}}", solver(puzzle, "none")));
    let trials = fs::read_to_string(log).unwrap();
    for (bug, part) in bugs.into_iter().flat_map(|bug| [(bug.clone(), 1), (bug, 2)]) {
        let trips = |input| solve(puzzle, &bug, input, part) != solve(puzzle, "none", input, part);
        assert!(trials[2..].rsplit(";\n").any(trips), "{bug} in part {part}");
    }
}

#[test]
fn known_bugs_in_cubes_are_shrunk_and_named() {
    for (bug, name) in [
        ("offsets-sum-to-0", "offsets that sum to zero are skipped as the cell itself"),
        ("w-left-out", "w is left out of the test for the cell itself"),
        ("padding-5", "the padding is five cells where six are needed"),
        ("exclusive-bound", "an upper bound is exclusive"),
        ("z-from-0", "only one side of the starting layer is stepped"),
        ("live-only", "only live cells are updated"),
        ("in-place", "cells are updated in place"),
        ("newline-lives", "the line end is read as a live cell"),
        ("all-live", "every cell of the input is read as live"),
        ("loner-lives", "a cell with no neighbours never dies"),
    ] {
        is_caught("cubes", bug, Some(name));
    }
}

#[test]
fn other_bugs_in_cubes_are_shrunk_and_get_no_name() {
    let bugs = "last-row-dropped last-column-dropped offset-missing survives-on-4 \
                counted-in-3-bits born-on-19";
    bugs.split(' ').for_each(|bug| _ = is_caught("cubes", bug, None));
}

#[test]
fn the_trials_reach_the_sixth_layer_on_every_side() {
    let sides = ["left", "right", "top", "bottom", "depth"];
    trials_trip("cubes", sides.map(|side| format!("{side}-short")));
}

#[test]
fn known_bugs_in_bingo_are_shrunk_and_named() {
    for (bug, parts, name) in [
        ("no-columns", 1..=2, "only rows are checked"),
        ("diagonals", 1..=2, "diagonals count as lines"),
        ("zero-marked", 1..=2, "a zero on a board is taken as marked"),
        ("last-board-dropped", 1..=2, "the last board of the file is dropped"),
        ("scored-unmarked", 1..=2, "the board is scored before the winning number is marked"),
        ("skips-next", 2..=2, "removing a winner skips the next board"),
        ("skips-next-unmarked", 2..=2, "removing a winner skips the next board"),
        ("one-winner-per-draw", 2..=2, "only one winner is removed per draw"),
        ("wins-twice", 2..=2, "a board can win twice"),
        ("scored-early", 2..=2, "the last board is scored before it wins"),
    ] {
        assert_eq!(is_caught("bingo", bug, Some(name))["part"], *parts.start());
        if parts.count() == 2 {
            is_caught("bingo --part 2", bug, Some(name));
        }
    }
}

#[test]
fn other_bugs_in_bingo_are_shrunk_and_get_no_name() {
    let bugs = "first-board-dropped first-draw-dropped one-diagonal zero-never-marked 16-bits \
                wins-twice-to-the-end";
    bugs.split(' ').for_each(|bug| _ = is_caught("bingo", bug, None));
}

#[test]
fn a_wrong_number_that_equals_something_simple_is_called_that() {
    for (puzzle, bug, equals) in [
        ("cubes", "cycles-4", json!("the number of live cells after 4 cycles")),
        ("cubes", "cycles-8", json!("the number of live cells after 8 cycles")),
        ("bingo", "times-index", json!("the unmarked sum times the index of the draw")),
        ("bingo", "16-bits", Value::Null),
    ] {
        assert_eq!(is_caught(puzzle, bug, None)["equals"], equals, "{bug}");
    }
}

#[test]
fn a_program_that_counts_on_100_draws_keeps_them() {
    let found = judged("wrong", "bingo", &solver("bingo", "100-draws-and-sum"));
    let input = found["input"].as_str().unwrap();
    assert_eq!((input.matches(',').count(), input.matches("\n\n").count()), (99, 2));
}

#[test]
fn the_trials_are_won_by_every_line() {
    trials_trip("bingo", (0..10).map(|line| format!("line-{line}")));
}

#[test]
fn shrinking_does_not_trip_a_program_that_counts_on_100_boards() {
    let found = judged("wrong", "bingo", &solver("bingo", "100-boards-and-sum"));
    let input = found["input"].as_str().unwrap();
    assert_eq!(found["expected"], answer("bingo", "100-boards", input, 1), "the sum is to blame");
}

#[test]
fn a_program_that_counts_on_100_boards_gets_a_few_and_copies() {
    let command = styled("bingo", "no-columns", &format!("unless lines 601|exit 1|{LABELLED}"));
    let found = judged("wrong", "bingo", &command);
    let input = found["input"].as_str().unwrap();
    let boards = Vec::from_iter(input.trim_end().split("\n\n").skip(1));
    assert_eq!((boards.len(), std::collections::BTreeSet::from_iter(&boards).len()), (100, 3));
    assert_eq!(found["expected"], answer("bingo", "none", input, 1));
    assert_eq!(found["got"], answer("bingo", "no-columns", input, 1));
    assert!(found["notes"][0].as_str().unwrap().contains("need exactly 100 boards"));
}

#[test]
fn a_small_input_may_be_given_as_the_file() {
    let file = format!("{}.......#\n", "........\n".repeat(7));
    let command = quoted(&solver("cubes", "loner-lives"));
    let words = pipe(&format!("check cubes - --run {command}"), file).stdout;
    assert!(words.contains("On this input") && !words.contains("answer is 0"), "{words}");
}

#[test]
fn an_answer_to_the_file_is_hidden_with_its_separators() {
    let found =
        judged("failed", "bingo inputs/bingo.txt", &styled("bingo", "none", "5,198|51,980|exit 1"));
    assert_eq!(found["last_lines"], json!(["?,???", "51,980"]));
}

#[test]
fn the_words_give_the_steps_and_a_command_that_shows_them() {
    let words = check("bingo", &solver("bingo", "no-columns")).stdout;
    let (input, rest) = words.split_once("\n\n").unwrap().1.split_once("\nboard ").unwrap();
    let command = rest.lines().find_map(|line| line.strip_prefix("  overcompute ")).unwrap();
    let shown = pipe(&command.replace("small.txt", "-"), input).ok();
    let first_win = Vec::from_iter(rest.lines().nth(1).unwrap().split_whitespace());
    let [board, draw, number, _, score] = first_win[..] else { panic!("{words}") };
    assert!(shown.contains(&format!("Board {board} wins first, on draw {draw}: number {number} ")));
    assert_eq!(score, answer("bingo", "none", input, 1));
}

#[test]
fn the_answer_to_the_file_is_never_shown() {
    for (puzzle, bug) in [("cubes", "z-from-0"), ("bingo", "scored-early")] {
        let file = format!("inputs/{puzzle}.txt");
        let text = fs::read_to_string(&file).unwrap();
        let secrets = [1, 2].map(|part| answer(puzzle, "none", &text, part));
        let right = solver(puzzle, "none");
        for (verdict, command) in [
            ("right", right.clone()),
            ("wrong", solver(puzzle, bug)),
            ("wrong", styled(puzzle, "none", &format!("if equals {file}|bug {bug}|{LABELLED}"))),
            ("failed", styled(puzzle, "none", &format!("{LABELLED}|if equals {file}|exit 1"))),
            ("failed", format!("{right} < {file}")),
        ] {
            let arguments = format!("{puzzle} {file}");
            let all = judged(verdict, &arguments, &command).to_string()
                + &check(&arguments, &command).stdout;
            let mut numbers = all.split(|symbol: char| !symbol.is_ascii_digit());
            assert!(!numbers.any(|number| secrets.contains(&number.into())), "{command}\n{all}");
        }
    }
}

#[test]
fn a_bug_that_only_the_file_trips_is_shrunk_from_it() {
    // No trial has a row that is all alive.
    let command = styled("cubes", "none", &format!("if starts ########|bug z-from-0|{LABELLED}"));
    let row = "########\n";
    let file = format!("{row}{}", "..#.#...\n".repeat(7));
    let found = pipe(&format!("check cubes - --json --run {}", quoted(&command)), file).stdout;
    let found: Value = serde_json::from_str(&found).unwrap();
    assert_eq!(found["right_on_file"], false);
    let input = found["input"].as_str().unwrap();
    assert!(input.starts_with(row) && input.matches('#').count() <= 10, "{input}");
}

#[test]
fn the_trials_end_their_lines_as_the_file_does() {
    let command = solver("cubes", "unended-row-dropped");
    judged("right", "cubes inputs/cubes.txt", &command);
    let file = fs::read_to_string("inputs/cubes.txt").unwrap().trim_end().replace('\n', "\r\n");
    let found = pipe(&format!("check cubes - --json --run {}", quoted(&command)), file).stdout;
    assert!(found.contains(r"\r\n") && found.contains("final newline is added"), "{found}");
}
