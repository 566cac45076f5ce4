use std::fs;

use crate::common::command::{run_in, scratch};

#[test]
fn a_line_with_no_right_subcommand_is_told_the_one_that_was_meant() {
    let folder = scratch();
    for (from, to) in [("cubes.txt", "day4"), ("bingo.txt", "input"), ("acorn.rle", "a b.rle")] {
        fs::copy(folder.path().join("inputs").join(from), folder.path().join(to)).unwrap();
    }
    for (typed, meant) in [
        ("glider.rle", &["cubes glider.rle"][..]),
        ("'a b.rle' --cycles 4", &["cubes 'a b.rle' --cycles 4"]),
        ("input", &["bingo input"]),
        ("day4", &["cubes day4"]),
        ("missing.txt", &["cubes missing.txt", "bingo missing.txt"]),
        ("a.rle b.rle", &["fate a.rle b.rle"]),
        ("life", &["cubes"]),
        ("Game of Life", &["cubes"]),
        ("2021 day 4 input", &["bingo input"]),
        ("run input --part 1", &["bingo input --part 1"]),
        ("play bingo input", &["bingo input"]),
        ("watch a.rle", &["cubes a.rle --watch"]),
        ("bench", &["compare cubes", "compare bingo"]),
        ("version", &["--version"]),
        ("help life", &["cubes --help"]),
        ("--dims 4", &["cubes --dims 4"]),
        ("--rule life a.rle", &["cubes --rule life a.rle"]),
        ("--ranking", &["bingo --ranking"]),
        ("input --part 1 --answer 7", &["check bingo input --part 1 --answer 7"]),
        ("--dims 3 cubes day4", &["cubes --dims 3 day4"]),
        ("cubes explain day4", &["explain cubes day4"]),
        ("compare input", &["compare bingo input"]),
        ("generate soup", &["generate cubes"]),
        ("a.rle 4", &[]),
        ("frobnicate", &[]),
        ("explain frobnicate", &[]),
        ("cubes a.rle out.png", &[]),
        ("bingo input --dims 3", &[]),
    ] {
        let ended = run_in(folder.path(), typed, "");
        let tips = ended.stderr.lines().filter_map(|line| line.split_once("try `overcompute "));
        let tips: Vec<&str> = tips.map(|(_, tip)| tip.trim_end_matches('`')).collect();
        assert_eq!(tips, meant, "{typed}");
        ended.fails(2, &["error:"]);
    }
}

#[test]
fn a_word_that_means_nothing_gets_the_list() {
    let folder = scratch();
    run_in(folder.path(), "frobnicate", "").fails(2, &["the subcommands are cubes, fate, bingo"]);
    run_in(folder.path(), "explain xyz", "").fails(2, &["the subcommands are cubes, bingo"]);
}
