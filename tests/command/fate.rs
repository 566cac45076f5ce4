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
fn unknown_is_an_answer_and_says_how_the_population_went() {
    // Populations by bgolly.
    let line = pipe("fate --cycles 120", R_PENTOMINO).ok();
    assert_eq!(line, "stdin: unknown at cycle 120, 148 cells, up from 79 at cycle 60\n");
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
