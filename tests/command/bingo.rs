use serde_json::json;

use crate::common::command::{pipe, run};

#[test]
fn every_engine_answers_both_inputs() {
    for engine in ["auto", "scan", "turns", "sparse", "packed", "loop"] {
        let answers = |file| run(&format!("bingo inputs/{file} --engine {engine}")).ok();
        assert_eq!(answers("bingo-example.txt"), "Part 1: 4512\nPart 2: 1924\n");
        // By a separate Python program.
        assert_eq!(answers("bingo.txt"), "Part 1: 69420\nPart 2: 5198\n");
    }
    assert_eq!(run("bingo inputs/bingo-example.txt --part 2").ok(), "1924\n");
}

#[test]
fn json_counts_from_1_and_has_scores_as_strings() {
    let first = json!({"board": 3, "draw": 12, "number": 24, "unmarked": "188", "score": "4512", "tied": []});
    let last = json!({"board": 2, "draw": 15, "number": 13, "unmarked": "148", "score": "1924", "tied": []});
    let expected =
        json!({"engine": "scan", "boards": 3, "never_win": [], "first": first, "last": last});
    assert_eq!(run("bingo inputs/bingo-example.txt --json").json(), expected);
    let ranking = &run("bingo inputs/bingo-example.txt --json --ranking").json()["ranking"];
    assert_eq!((&ranking[0], &ranking[1]["board"], &ranking[2]), (&first, &json!(1), &last));
}

#[test]
fn ties_and_boards_that_never_win_get_notes() {
    let game = "1,2,3\n\n1 2\n5 6\n\n2 7\n1 8\n\n9 10\n11 12";
    let result = pipe("bingo --ranking", game);
    assert!(result.stderr.contains(
        "2 boards win first and last, on draw 2. The earliest counts, board 1; board 2 scores 30"
    ));
    assert!(result.stderr.contains("1 board never wins"));
    let table = "rank  board  draw  number  unmarked  score\n   1      1     2       2        11     22\n   2      2     2       2        15     30\n";
    assert_eq!(result.ok(), format!("{table}\nPart 1: 22\nPart 2: 22\n"));
    let json = pipe("bingo --json", game).json();
    assert_eq!((&json["first"]["tied"], &json["never_win"]), (&json!([2]), &json!([3])));
}

#[test]
fn no_winner_is_an_error() {
    pipe("bingo", "1,4\n\n1 2\n3 4").fails(1, &["no board wins in the 2 draws"]);
}

#[test]
fn a_generated_game_of_another_shape_needs_the_board_flag() {
    let game = run("generate bingo --boards 4 --size 3x9 --draws 90 --seed 3").ok();
    pipe("bingo", &game).fails(1, &["--board 3x9"]);
    assert_eq!(pipe("bingo --board 3x9 --json", &game).json()["boards"], 4);
}

#[test]
fn generate_defaults_to_the_shipped_inputs() {
    assert_eq!(run("generate bingo").ok(), include_str!("../../inputs/bingo.txt"));
    assert_eq!(run("generate cubes").ok(), include_str!("../../inputs/cubes.txt"));
    assert_eq!(run("generate cubes --size 3x2 --density 0").ok(), "...\n...\n");
    assert_eq!(run("generate cubes --kind oscillators").ok().matches('#').count(), 42);
    run("generate cubes --kind oscillators --size 8").fails(1, &["less than one oscillator"]);
    run("generate bingo --boards 999999999").fails(1, &["256 MiB"]);
}

#[test]
fn generating_boards_that_are_not_square_says_how_to_read_them() {
    assert!(run("generate bingo --size 10x5").stderr.contains("--board 10x5"));
    assert_eq!(run("generate bingo --size 4").stderr, "");
}
