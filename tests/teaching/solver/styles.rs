//! However a program prints its answers, they are found.

use serde_json::json;

use super::{check, judged, quoted, solver};

/// Ways to print `$a` and `$b`, and the parts that each has. `$n` and `$m` change with the input,
/// and `$$` with every run.
const STYLES: &[(&str, &[u8])] = &[
    ("echo $a; echo $b", &[1, 2]),
    ("echo $b $a", &[1, 2]),
    ("printf $a,$b", &[1, 2]),
    ("echo $a", &[1]),
    ("echo Day 17, answer $b.", &[2]),
    ("echo Part 1: 112; echo Part 2: 848; echo Part 1: $a; echo Part 2: $b", &[1, 2]),
    ("echo \"Part one:-$a.0 (1.5 ms) Part two = $b in $$ us\"", &[1, 2]),
    ("echo $a; echo $$; echo took $m ms", &[1]),
    ("echo Answer: $a; echo cells visited: $m; echo last seen: $((n % 90))", &[1]),
    ("printf '\\033[1;32m%s\\033[0m\\r\\n' $a $b", &[1, 2]),
    ("echo $a >&2; echo $b >&2; echo done in $$", &[1, 2]),
    (
        "i=$((n % 9)); while [ $((i -= 1)) -ge 0 ]; do echo $i $n; done; echo $a; cat {}; echo $b",
        &[1, 2],
    ),
    ("echo {}: $a $b", &[1, 2]),
    ("echo $a/$m", &[1]),
    ("echo B: $b; echo A: $a", &[1, 2]),
];

/// A command that has a solver with this `bug` print in a `style`.
fn styled(puzzle: &str, bug: &str, style: &str) -> String {
    let solver = solver(puzzle, bug);
    let values = "read -r _ _ a; read -r _ _ b; n=$((a * 7 % 83)); m=$((a * 13 + 5))";
    format!("{solver} < {{}} | {{ {values}; {style}; }}")
}

#[test]
fn a_right_program_is_right_in_any_style() {
    for (puzzle, styles, runs) in [("cubes", &STYLES[..6], 14), ("bingo", STYLES, 13)] {
        for (style, parts) in styles {
            let found = judged("right", puzzle, &styled(puzzle, "none", style));
            assert_eq!((&found["parts"], &found["runs"]), (&json!(parts), &json!(runs)), "{style}");
        }
    }
}

#[test]
fn a_part_that_is_never_right_is_found_in_any_style() {
    for (style, _) in STYLES.iter().filter(|(_, parts)| parts.contains(&2)) {
        let found = judged("wrong", "bingo", &styled("bingo", "scored-early", style));
        assert_eq!(
            found["mistakes"],
            json!(["the last board is scored before it wins"]),
            "{style}"
        );
    }
}

#[test]
fn an_unknown_bug_that_is_never_right_is_found_by_its_wording() {
    for (style, part) in [
        ("echo $a; echo $((b + 1))", 2),
        ("echo $((a + 1)) $((b + 1)) in $$ ms", 1),
        ("echo winner $a; echo loser $((b + 1))", 2),
        ("echo a: $a; echo b: $((b + 1))", 2),
        ("echo sum $((b + 1)), run $$", 2),
        ("echo so far $a; echo Part 1: $((a + 1))", 1),
    ] {
        let found = judged("wrong", "cubes", &styled("cubes", "none", style));
        let number = |key: &str| found[key].as_str().unwrap().parse::<u32>().unwrap();
        assert_eq!(
            (&found["part"], number("got")),
            (&json!(part), number("expected") + 1),
            "{style}"
        );
    }
}

#[test]
fn a_bare_timing_that_comes_twice_is_not_taken_for_part_2() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let log = quoted(log.path().to_str().unwrap());
    // One timing only jitters. The other grows with the input, and holds for the first repeat.
    let drifting = format!("echo >> {log}; echo $((m + $(wc -l < {log}) / 14))");
    for timing in ["echo $((1500 + n % 2))", &drifting] {
        let command = styled("bingo", "none", &format!("echo $a; {timing}"));
        assert_eq!(judged("right", "bingo", &command)["parts"], json!([1]), "{timing}");
    }
}

#[test]
fn a_lone_number_from_an_overgrown_grid_is_still_part_1() {
    // Updating a whole array in place gives 400 to 900 cells, as part 2 mostly does.
    for (bug, style) in [("in-place", "echo $a"), ("none", "echo $((2 * a + 400))")] {
        assert_eq!(judged("wrong", "cubes", &styled("cubes", bug, style))["part"], 1, "{style}");
    }
}

#[test]
fn a_label_that_holds_another_answer_is_not_quoted() {
    let words = check("bingo", &styled("bingo", "none", "echo first $a, last $b")).ok();
    assert!(words.contains("Part 2 was taken from number 2 of the 2"), "{words}");
}

#[test]
fn an_answer_is_found_among_any_number_of_draws() {
    let draws = |count| format!("i=$(({count})); while [ $((i -= 1)) -ge 0 ]; do echo $i; done");
    let style = format!("{}; echo $a; {}", draws("n"), draws("m % 37"));
    assert_eq!(judged("right", "bingo", &styled("bingo", "none", &style))["parts"], json!([1]));
}

#[test]
fn thousands_may_be_set_off() {
    for separator in [",", ".", " ", "_", "\u{202f}"] {
        let style = format!("printf '%d{separator}%03d\\n' $((a / 1000)) $((a % 1000))");
        judged("right", "bingo", &styled("bingo", "none", &style));
    }
}

#[test]
fn grids_and_steps_on_the_way_are_not_taken_for_an_answer() {
    let each_cycle = "for n in 1 2 3 4 5 6; do overcompute cubes {} --part 2 --cycles $n; done";
    for (puzzle, command, parts) in [
        ("cubes", each_cycle, json!([2])),
        ("cubes", "overcompute cubes {} --part 1 --show --history", json!([1])),
        ("bingo", "overcompute bingo --part 1 --show", json!([1])),
        ("bingo", "overcompute bingo --json", json!([1, 2])),
    ] {
        assert_eq!(judged("right", puzzle, command)["parts"], parts, "{command}");
    }
}

#[test]
fn a_program_may_count_on_100_boards() {
    judged("right", "bingo inputs/bingo.txt", &solver("bingo", "100-boards"));
}

#[test]
fn it_says_which_numbers_it_took_and_which_part_it_left_out() {
    let words = check("cubes", &styled("cubes", "none", "echo Active: $a")).ok();
    assert!(words.contains("Part 1 was taken from the number after `Active:`."), "{words}");
    assert!(words.contains("Part 2 was not judged. If it prints that, add --part 2."), "{words}");

    let words = check("cubes", &styled("cubes", "none", "echo $((a + 1))")).stdout;
    assert!(words.contains("That is a guess. If it is not part 1, add --part 2."), "{words}");

    let odd = styled("cubes", "none", "echo Active: $a; echo More: $((b + 1))");
    assert_eq!(judged("wrong", "cubes --part 2", &odd)["part"], 2);
    judged("right", "cubes --part 1", &solver("cubes", "w-left-out"));
}
