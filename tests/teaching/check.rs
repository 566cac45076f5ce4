use crate::common::command::{pipe, run};

/// Checks that `wrong` is judged against `right` and blamed on `mistake`, with no number given away.
#[track_caller]
pub fn assert_blamed(
    puzzle: &str,
    input: &str,
    part: usize,
    (wrong, right): (u64, u64),
    mistake: &str,
) {
    assert_ne!(wrong, right, "the input must expose the mistake");
    let result = pipe(&format!("check {puzzle} - --part {part} --answer {wrong}"), input);
    assert_eq!((result.status, &*result.stderr), (1, ""));
    assert!(result.stdout.starts_with(if wrong > right { "Too high." } else { "Too low." }));
    assert!(
        result.stdout.contains(&format!("Possible mistake: {mistake}.\nConfirm: ")),
        "{result:#?}"
    );
    let words = result.stdout.replace("python3", "");
    assert!(!words.contains(|c: char| c.is_ascii_digit()), "{result:#?}");
    assert!(result.stdout.lines().all(|line| line.len() <= 80));
}

#[test]
fn the_right_answers_are_right() {
    for (puzzle, part, answer) in
        [("cubes", 1, 112), ("cubes", 2, 848), ("bingo", 1, 4512), ("bingo", 2, 1924)]
    {
        let line =
            format!("check {puzzle} inputs/{puzzle}-example.txt --part {part} --answer {answer}");
        assert_eq!(run(&line).ok(), "Right.\n");
    }
    assert_eq!(pipe("check bingo - --board 1x2 --part 1 --answer 2", "1\n\n1 2").ok(), "Right.\n");
}

#[test]
fn an_answer_of_any_size_is_judged() {
    for (answer, verdict) in
        [("111".into(), "low"), ("113".into(), "high"), ("9".repeat(60), "high")]
    {
        let result =
            run(&format!("check cubes inputs/cubes-example.txt --part 1 --answer {answer}"));
        let expected = format!("Too {verdict}. That number points to no known mistake.\n");
        assert!(
            result.stdout.starts_with(&expected) && result.stdout.contains("--run"),
            "{result:#?}"
        );
        assert_eq!(result.status, 1);
    }
}

#[test]
fn an_answer_must_be_a_whole_number() {
    let check = |answer| run(&format!("check bingo inputs/bingo.txt --part 1 --answer {answer}"));
    check("-5").fails(2, &["never negative"]);
    for answer in ["4,512", "1.5", "many", "1_0", "''"] {
        check(answer).fails(2, &["whole number"]);
    }
}

#[test]
fn every_mistake_that_fits_is_named() {
    // Board 1 wins by a column and board 2 later by a row, so two mistakes give its 15 × 6.
    let result = pipe("check bingo - --part 1 --answer 90", "1,3,5,6\n\n1 2\n3 4\n\n5 6\n7 8");
    let named: Vec<_> =
        result.stdout.lines().filter_map(|line| line.strip_prefix("Possible mistake: ")).collect();
    assert_eq!(named, ["only rows are checked.", "it is the other part's answer."]);
}

#[test]
fn a_match_that_is_likely_by_chance_is_not_offered() {
    // A lone cell that never dies gives 1, and a row of three gives 0 if no cell is born.
    for (grid, answer) in [("#", 1), ("###", 0)] {
        let result = pipe(&format!("check cubes - --part 1 --answer {answer}"), grid);
        assert!(result.stdout.contains("points to no known mistake"), "{result:#?}");
    }
}

#[test]
fn the_verdict_on_an_answer_comes_as_json_too() {
    let line =
        |answer| format!("check cubes inputs/cubes-example.txt --part 1 --json --answer {answer}");
    assert_eq!(run(&line(112)).ok(), "{\"verdict\":\"right\",\"part\":1}\n");
    let wrong = r#"{"verdict":"wrong","part":1,"got":"101","too":"low","possible_mistakes":["it runs a cycle too few"]}"#;
    assert_eq!(run(&line(101)).stdout.trim_end(), wrong);
}

#[test]
fn mistakes_that_do_not_fit_are_skipped_with_a_note() {
    let result = run("check bingo inputs/bingo.txt --part 1 --answer 5198 --max-memory 200K");
    assert!(result.stderr.contains("too large to try these mistakes on: only rows"), "{result:#?}");
    assert!(result.stdout.contains("the other part's answer"));

    let result = pipe("check cubes - --part 2 --answer 1 --max-memory 150K", "###");
    assert!(result.stderr.contains("the grid never grows sideways"), "{result:#?}");
    assert!(result.stdout.contains("points to no known mistake"));
}
