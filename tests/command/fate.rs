use std::fs;

use serde_json::json;

use crate::common::command::{pipe, run, run_in, scratch};

const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!";

#[test]
fn json_has_the_verdict_and_what_escapes() {
    let results = pipe("fate --json", R_PENTOMINO).json();
    let result = &results["results"][0];
    let fields = ["file", "fate", "cycle", "period", "shift", "population"].map(|key| &result[key]);
    assert_eq!(json!(fields), json!(["stdin", "settles", 1103, 1, null, "116"]));
    let escaping = result["escaping"].as_array().unwrap();
    assert!(escaping.iter().all(|kind| kind["cells"] == 5 && kind["period"] == 4));
    assert_eq!(escaping.iter().map(|kind| kind["count"].as_u64().unwrap()).sum::<u64>(), 6);
}

#[test]
fn a_shift_has_x_first() {
    let line = pipe("fate", "x = 5, y = 4\nbo2bo$o$o3bo$4o!").ok();
    assert_eq!(line, "stdin: travels, period 4, shift (-2, 0), 9 cells\n");
}

#[test]
fn unknown_is_an_answer_and_gives_an_earlier_population() {
    // Populations by bgolly.
    let line = pipe("fate --cycles 120", R_PENTOMINO).ok();
    assert_eq!(line, "stdin: unknown at cycle 120, 148 cells; cycle 60 had 79 cells\n");
}

#[test]
fn each_count_says_whether_its_cells_are_dead() {
    let line = run("fate inputs/image.txt --cycles 1").ok();
    let cells = include_str!("../../inputs/image.txt").matches('#').count();
    let counts = format!("dead cells on a live background; cycle 0 had {cells} cells\n");
    assert!(line.ends_with(&counts), "{line}");
}

#[test]
fn a_pattern_that_settles_has_a_period_only_if_its_population_changes() {
    let line = pipe("fate", R_PENTOMINO).ok();
    assert!(line.contains("settles at cycle 1103, 116 cells from then on; escaping"), "{line}");
    // A beacon has 8 and 6 cells in turn, and a glider leaves it behind.
    let line = pipe("fate", "2o$2o$2b2o$2b2o7$11bo$12bo$10b3o!").ok();
    assert!(line.contains("settles at cycle 0, 13 cells then and every 2 cycles;"), "{line}");
}

#[test]
fn a_need_beyond_every_engine_names_none() {
    let cause = "this run in 100000 dimensions needs over 10^308 bytes of memory";
    run("fate inputs/cubes-example.txt --dims 100000").fails(1, &[cause]);
}

#[test]
fn a_search_without_cycles_gives_up_on_a_population_of_millions() {
    let results = pipe("fate --rule B12345678/S012345678 --json", "#").json();
    // The cell becomes a full square, whose side is 2t + 1. That passes 1,000 at cycle 500.
    let (result, cycles) = (&results["results"][0], 500..1000);
    assert!(result["fate"] == "unknown" && cycles.contains(&result["cycle"].as_u64().unwrap()));
}

#[test]
fn a_file_that_cannot_be_read_does_not_stop_the_others() {
    let folder = scratch();
    fs::write(folder.path().join("block.cells"), "OO\nOO\n").unwrap();
    let run = run_in(folder.path(), "fate missing.rle block.cells", "");
    assert_eq!((run.status, &*run.stdout), (1, "block.cells: still, 4 cells\n"));
    assert!(run.stderr.contains("cannot read missing.rle"), "{run:?}");
}

#[test]
fn a_flag_beyond_its_limit_is_refused_once_and_blames_no_file() {
    pipe("fate --cycles 2e9", R_PENTOMINO).fails(1, &["error: --cycles goes up to"]);
    pipe("fate --dims 1", R_PENTOMINO).fails(1, &["error: --dims goes from 2"]);
}

#[test]
fn whatever_needs_the_cells_of_100000_dimensions_is_refused() {
    for (arguments, cause) in [
        ("fate", "of memory"),
        ("cubes --show", "of memory"),
        ("cubes --engine sparse", "of memory"),
        ("cubes --engine classes", "at most 1000 dimensions"),
    ] {
        let rest = "inputs/cubes-example.txt --dims 100000 --max-memory 1T";
        run(&format!("{arguments} {rest}")).fails(1, &[cause]);
    }
}
