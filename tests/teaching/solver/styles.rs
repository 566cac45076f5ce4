//! Which of the numbers that a program prints are its answers.

use serde_json::{Value, json};

use super::{check, judged, solver, styled};

/// Ways to print the answers, and the parts that each has.
const STYLES: &[(&str, &[u8])] = &[
    ("@a|@b", &[1, 2]),
    ("@a,@b", &[1, 2]),
    ("@a", &[1]),
    ("Day 17, answer @b.", &[2]),
    ("Part 1: 112|Part 2: 848|Part 1: @a|Part 2: @b", &[1, 2]),
    ("Part one:-@a.0 (1.5 ms) Part two = @b in @p us", &[1, 2]),
    ("@a|@p|took @m ms", &[1]),
    ("cells visited: @m|last seen: @n|Answer: @a", &[1]),
    ("@escape[1;32m@a@escape[0m|@escape[1;32m@b@escape[0m", &[1, 2]),
    ("stderr @a|stderr @b|done in @p", &[1, 2]),
    ("countdown @n|@a|input|@b", &[1, 2]),
    ("--- Part 1 ---|board @n wins|@a|--- Part 2 ---|@b", &[1, 2]),
    ("Part 2: @b (after @n draws)|Part 1: @a|visited @m", &[1, 2]),
    ("Part 1: @a|@b", &[1, 2]),
    ("@b @a", &[1, 2]),
    ("@a|part_two = @b", &[1, 2]),
    ("stderr warning: function part2 is never used|@a", &[1]),
    ("Running target/debug/part2|@a", &[1]),
];

#[track_caller]
fn bingo(verdict: &str, flags: &str, style: &str) -> Value {
    judged(verdict, &format!("bingo {flags}"), &styled("bingo", "none", style))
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
    let with_part_2 =
        STYLES.iter().filter(|(_, parts)| parts.contains(&2)).map(|(style, _)| *style);
    for style in with_part_2.chain(["B: @b|A: @a", "winner @a|loser @b"]) {
        let found = judged("wrong", "bingo", &styled("bingo", "scored-early", style));
        assert_eq!(
            found["mistakes"],
            json!(["the last board is scored before it wins"]),
            "{style}"
        );
    }
}

#[test]
fn an_unknown_bug_that_is_never_right_is_found() {
    for (style, part) in [
        ("@a+1 in @p ms", 1),
        ("sum @b+1, run @p", 2),
        ("so far @a|Part 1: @a+1", 1),
        ("Part 1|@far-a|Part 2|@b", 1),
    ] {
        assert_eq!(bingo("wrong", "", style)["part"], part, "{style}");
    }
    bingo("wrong", "", "@a+1 @b+1 in @p ms");
}

#[test]
fn a_number_beside_a_right_answer_may_be_a_wrong_part_or_a_statistic() {
    for (style, part) in [
        ("@a|@m", 2),
        ("@a|@b+1", 2),
        ("@a|@far-b", 2),
        ("@a|0", 2),
        ("winner @a|loser @b+1", 2),
        ("@far-a|@b", 1),
        ("-1|@b", 1),
        ("winner @a+1|loser @b", 1),
    ] {
        assert_eq!(bingo("unclear", "", style)["part"], part, "{style}");
        bingo("wrong", &format!("--part {part}"), style);
    }
}

#[test]
fn an_answer_that_is_often_right_is_judged_among_statistics() {
    for style in ["@a|@m", "@m * @n = @a|@m * @n = @b"] {
        let found = judged("wrong", "bingo", &styled("bingo", "diagonals", style));
        assert_eq!(found["mistakes"], json!(["diagonals count as lines"]), "{style}");
    }
}

#[test]
fn an_answer_before_a_varying_number_of_draws_is_unclear() {
    bingo("unclear", "", "countdown @n|@a|countdown @n");
    bingo("right", "--after =", "countdown @n|= @a|countdown @n");
}

#[test]
fn a_bare_timing_that_comes_twice_is_not_taken_for_part_2() {
    let folder = tempfile::tempdir().unwrap();
    // The first depends on the input alone, like a statistic. The second holds for one repeat only.
    bingo("unclear", "", "@a|@timing");
    bingo("right", "", &format!("@a|drift {}", folder.path().join("log").display()));
}

#[test]
fn a_label_with_no_answer_is_wrong_for_its_part() {
    for (style, got) in [
        ("Part 2: None", None),
        ("Part 2: NaN", None),
        ("Part 2: -1", Some("-1")),
        ("Part two:", None),
        ("Part 2: no winner (3 ms)", None),
        ("Part 2: None|visited @m", None),
        ("@b|Part 2: None", None),
    ] {
        let style = format!("Part 1: @a|{style}");
        for flags in ["", "--part 2", "--after 1:"] {
            let found = bingo("wrong", flags, &style);
            let found = [&found["part"], &found["got"], &found["mistakes"]];
            assert_eq!(found, [&json!(2), &json!(got), &json!([])], "{style} {flags}");
        }
        bingo("right", "--part 1", &style);
    }
}

#[test]
fn one_parts_label_is_not_held_against_the_other_part() {
    bingo("right", "--part 1", "@a|Part 2: None");
    bingo("unclear", "--part 2", "Part 1: @b");
    bingo("right", "--part 2 --after 1:", "Part 1: @b");
}

#[test]
fn a_label_that_comes_after_the_answer_is_not_held_against_it() {
    for style in ["@a|Part 1 took 3 ms|@b|Part 2: 0.25s", "@a is part 1|@b is part 2"] {
        bingo("unclear", "", style);
    }
}

#[test]
fn a_missing_number_is_not_replaced_by_the_other_parts() {
    let found = judged("wrong", "bingo", &styled("bingo", "last-board-scores-nothing", "@a|@b"));
    assert_eq!(found["got"], Value::Null);
}

#[test]
fn seven_cycles_do_not_pass_for_having_printed_the_sixth() {
    let command = styled("cubes", "cycles-7", "cycles 7|answer: @a");
    let found = judged("unclear", "cubes", &command);
    assert!(found["wrong_line"].as_str().unwrap().starts_with("answer: "), "{found}");
    assert!(found["right_line"].as_str().unwrap().starts_with("cycle 6: "), "{found}");
    let found = judged("wrong", "cubes --after answer:", &command);
    assert_eq!(found["mistakes"], json!(["it runs a cycle too many"]));
    judged("right", "cubes", &styled("cubes", "none", "cycles 6|answer: @a"));
}

#[test]
fn what_is_unclear_is_settled_by_after() {
    for (style, flags, verdict) in [
        ("Answer: @a|cells visited: @m", "--after Answer:", "right"),
        ("Answer: @a|cells visited: @m", "--after Answer: --after visited:", "wrong"),
        ("= @a/@m", "--after =", "right"),
        ("last @b|first @a|sum @m", "--after first --after last", "right"),
        ("Part 1: @a|Part 1: @b", "--after 'Part 1:' --after 'Part 1:'", "right"),
        ("Part 1: board @n scores @a", "--after scores", "right"),
        ("score: @a|last score: @b|sum @m", "--after score: --after 'last score:'", "right"),
        ("visited @far-a|answer|@b", "--after answer", "right"),
        ("visited @far-a|answer @b", "--part 1", "wrong"),
    ] {
        let words = check("bingo", &styled("bingo", "none", style));
        assert!(words.stdout.starts_with("Unclear.") && words.status == 1, "{style}: {words:#?}");
        assert!(words.stdout.contains("--after"));
        bingo(verdict, flags, style);
    }
    assert_eq!(bingo("wrong", "--after Answer:", "visited @m|Answer: None")["got"], Value::Null);
    check("bingo --after Anser", &solver("bingo", "none")).fails(1, &["never prints `Anser`"]);
}

#[test]
fn a_lone_number_from_an_overgrown_grid_is_still_part_1() {
    // Updating a whole array in place gives 400 to 900 cells, as part 2 mostly does.
    for (bug, style) in [("in-place", "@a"), ("none", "@far-a")] {
        assert_eq!(judged("wrong", "cubes", &styled("cubes", bug, style))["part"], 1, "{style}");
    }
}

#[test]
fn a_label_that_holds_another_answer_is_not_quoted() {
    let words = check("bingo", &styled("bingo", "none", "first @a, last @b")).ok();
    assert!(words.contains("Part 2 was taken from the last number"), "{words}");
}

#[test]
fn thousands_may_be_set_off() {
    for separator in [",", ".", " ", "_", "\u{202f}"] {
        bingo("right", "", &format!("@thousands{separator}@units"));
    }
}

#[test]
fn grids_and_steps_on_the_way_are_not_taken_for_an_answer() {
    let cycle = |cycles| format!("overcompute cubes {{}} --part 2 --cycles {cycles}");
    let each_cycle = Vec::from_iter((1..=6).map(cycle)).join(" && ");
    for (puzzle, command, parts) in [
        ("cubes", &*each_cycle, json!([2])),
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
    let words = check("cubes", &styled("cubes", "none", "Active: @a")).ok();
    assert!(words.contains("Part 1 was taken from the number after `Active:`."), "{words}");
    assert!(words.contains("Part 2 was not judged. If it prints that, add --part 2."), "{words}");

    let words = check("cubes", &styled("cubes", "none", "@far-a")).stdout;
    assert!(words.contains("neither part"), "{words}");

    let odd = styled("cubes", "none", "Active: @a|More: @far-b");
    assert_eq!(judged("wrong", "cubes --part 2", &odd)["part"], 2);
    judged("right", "cubes --part 1", &solver("cubes", "w-left-out"));
}
