//! Files as people really have them, through the command.

use crate::common::command::{pipe, run};
use crate::gzip;

/// Each row of `cases/answers.tsv` has the right answer, with `; ` between its lines, and says where
/// that comes from. A file that cannot be read with certainty also has words of its error.
#[test]
fn each_case_gets_its_answer_or_an_error_that_names_the_cause() {
    for row in include_str!("cases/answers.tsv").lines().skip(1) {
        let [file, arguments, answer, error, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let run = run(&format!("{arguments} tests/formats/cases/{file}"));
        match error {
            "" => assert_eq!(run.ok().trim_end().replace('\n', "; "), answer, "{row}"),
            _ => run.fails(1, &[error]),
        }
    }
}

#[test]
fn a_rule_for_three_dimensions_lifts_a_flat_pattern_unless_two_are_stated() {
    let file = |rule: &str| format!("x = 3, y = 3, rule = {rule}\nb2o$2o$bo!");
    assert_eq!(pipe("cubes", file("4-6/3/2/M")).ok(), "3D: 122\n");
    assert_eq!(pipe("cubes --rule 4-6/3/2/M", file("Life")).ok(), "3D: 122\n");
    for (flags, text) in [
        ("--dims 2", file("4555")),
        ("--rule B5/S4-5", file("4555")),
        ("", "dims=2 rule=4555\n\n##".into()),
        ("", "!Cycle 1 under B5..7,12/S9..26\nO".into()),
    ] {
        assert!(pipe(&format!("cubes {flags}"), &text).ok().starts_with("2D: "), "{text}");
    }
}

/// With one live cell, B0/S leaves its 3 x 3 square dead and brings all else to life.
#[test]
fn a_count_of_dead_cells_says_so() {
    let cubes = |flags: &str| pipe(&format!("cubes -q --dims 2 --rule B0/S {flags}"), "#");
    assert_eq!(cubes("--cycles 1").ok(), "2D: 9 dead cells on a live background\n");
    assert_eq!(cubes("--cycles 2").ok(), "2D: 1\n");
    assert!(cubes("--cycles 2 --history").ok().contains("1  9 dead\n"));
    let result = &cubes("--cycles 1 --history --json").json()["results"][0];
    assert_eq!((&result["population"], &result["counts"]), (&"9".into(), &"dead".into()));
    assert_eq!(result["history_counts"], serde_json::json!(["live", "dead"]));
    let shown = cubes("--cycles 1 --show").ok();
    assert_eq!(pipe("cubes --cycles 1", shown).ok(), "2D: 1\n");
}

#[test]
fn a_full_world_does_not_die() {
    let fate = |rule: &str| pipe(&format!("fate --json --rule {rule}"), "...").json();
    assert_eq!(fate("B0/S8")["results"][0]["fate"], "fills");
    assert_eq!(fate("B0/S")["results"][0]["fate"], "flashes");
    assert_eq!(fate("B3/S23")["results"][0]["fate"], "dies");
}

/// The populations are those of `cases/wrapped-grid.rle3`.
#[test]
fn an_rle3_file_that_may_or_may_not_wrap_runs_only_where_that_cannot_matter() {
    let file = |top: &str| format!("3D version=1 {top}\nx=4 y=1 z=1 rule=3D2/1\n4o!");
    let later = file("size=4 pos=0,0,0 gen=5");
    pipe("cubes --cycles 3", &later).fails(1, &["--edge wrap", "--edge open"]);
    pipe("fate", &later).fails(1, &["--edge wrap", "--edge open"]);
    assert_eq!(pipe("cubes --cycles 0", &later).ok(), "3D: 4\n");
    for (flags, text, population) in [
        ("--edge wrap", later.clone(), 4),
        ("--edge open", later, 152),
        ("", file("size=30 pos=9,9,9 gen=5"), 152),
        ("", file("size=4 gen=0"), 152),
        ("", file("size=4 origin=0,0,0 gen=5"), 152),
        ("--rule B1/S2", file("size=4"), 4),
    ] {
        let answer = pipe(&format!("cubes --cycles 3 {flags}"), &text).ok();
        assert_eq!(answer, format!("3D: {population}\n"), "{flags} {text}");
    }
}

#[test]
fn other_archives_are_refused() {
    let tar = gzip([&[b'a'; 257][..], b"ustar  \0"].concat());
    for start in
        [&b"\xFD7zXZ\0\0"[..], b"BZh91AY&SY", b"\x28\xB5\x2F\xFD\x04", b"PK\x03\x04\x14\0", &tar]
    {
        pipe("bingo", start).fails(1, &["an archive", "unpack it"]);
        pipe("cubes", start).fails(1, &["an archive", "unpack it"]);
    }
    pipe("cubes", "#MCell 4.20\n#L .A$..A$3A").fails(1, &["MCell", "bgolly -m 0 -o"]);
}

#[test]
fn check_knows_the_dead_edges_of_a_packed_grid() {
    // A glider with a dead row below it and a dead column to its right, which never grows sideways.
    let mut live = crate::common::oracle::lift(&crate::samples::glider().points().collect(), 3);
    for _ in 0..6 {
        live = crate::common::oracle::cycle(&live, &[3], &[2, 3]);
        live.retain(|cell| cell[1..].iter().all(|at| (0..4).contains(at)));
    }
    let grid = ".#..\n..#.\n###.\n....";
    let utf16 = format!("\u{FEFF}{grid}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [gzip(grid), utf16, "x = 4, y = 4\nbo$2bo$3o!".into()] {
        let run = pipe(&format!("check cubes --part 1 --answer {}", live.len()), file);
        assert!(run.stdout.contains("never grows sideways"), "{run:#?}");
    }
}
