//! Worlds with edges and wider rules, through every subcommand.

use std::fs;

use serde_json::json;

use crate::common::command::{finish, pipe, run, run_in, scratch};
use crate::common::numpy::{numpy_of, python};

const CELLS: &str = "2obo2b2o$b3obo$o2b2ob2o$2b2o3bo$3obob2o$bo3b3o!";

fn rle(rule: &str) -> String {
    format!("x = 8, y = 6, rule = {rule}\n{CELLS}")
}

/// Each rule, with the populations that bgolly gives after 1, 7 and 40 cycles.
fn cases() -> Vec<(&'static str, [&'static str; 3])> {
    let lines = include_str!("../formats/automata/worlds.tsv").lines();
    let rows = lines.filter(|line| !line.starts_with('#') && !line.starts_with("rule"));
    let case = |row: &'static str| {
        let fields: Vec<&str> = row.split('\t').collect();
        (fields[0], [fields[1], fields[2], fields[3]])
    };
    let cases: Vec<_> = rows.map(case).collect();
    assert_eq!(cases.len(), 31);
    cases
}

#[test]
fn edge_says_what_world_it_made_if_the_run_adds_axes() {
    let note = |arguments: &str| run(&format!("{arguments} inputs/lights.txt")).stderr;
    for command in ["cubes", "explain cubes", "fate --dims 3 --cycles 1"] {
        let told = note(&format!("{command} --edge wrap"));
        assert!(told.contains("a torus of 8 x 6 cells") && told.contains("--dims 2"), "{told}");
    }
    assert!(note("cubes --edge dead --part 1").contains("a walled world of 8 x 6 cells"));
    for quiet in ["cubes --edge wrap --dims 2", "cubes --edge open", "fate --edge dead"] {
        assert_eq!(note(quiet), "", "{quiet}");
    }
}

#[test]
fn explain_says_when_it_counts_dead_cells() {
    // With birth on 0 alone, a lone cell and its eight neighbours are all that is dead next.
    let text = pipe("explain cubes - --rule B0/S --dims 2 --cycles 1", "#").ok();
    assert!(text.contains("1      9 dead  "), "{text}");
    assert!(
        text.contains("The count after 1 cycle is 9 dead cells on a live background."),
        "{text}"
    );
}

#[test]
fn a_rule_from_the_file_or_the_flag_gives_the_history_of_bgolly() {
    for (rule, populations) in cases() {
        for (flag, file) in [(String::new(), rle(rule)), (format!("--rule {rule}"), rle("B3/S23"))]
        {
            let report = pipe(&format!("cubes --cycles 40 --history --json {flag}"), file).json();
            let history = &report["results"][0]["history"];
            assert_eq!(json!([history[1], history[7], history[40]]), json!(populations), "{rule}");
        }
    }
}

#[test]
fn a_saved_run_goes_on_as_if_it_had_not_stopped() {
    let folder = scratch();
    for (rule, [.., at_40]) in cases() {
        for name in ["half.rle", "half.txt"] {
            run_in(folder.path(), &format!("cubes --cycles 7 --save {name}"), rle(rule)).ok();
            let rest = run_in(folder.path(), &format!("cubes {name} --cycles 33 --show"), "").ok();
            let answer = rest.lines().last().and_then(|line| line.split(' ').nth(1));
            assert_eq!(answer, Some(at_40), "{rule} in {name}: {rest}");
            assert_eq!(rest, pipe("cubes --cycles 40 --show", rle(rule)).ok(), "{rule} in {name}");
        }
    }
}

#[test]
fn explain_reaches_the_population_of_bgolly_within_80_columns() {
    for (rule, [_, at_7, _]) in cases() {
        let text = pipe("explain cubes - --cycles 7", rle(rule)).ok();
        let bare = text.replace(" dead cells on a live background.", ".");
        assert!(bare.ends_with(&format!("after 7 cycles is {at_7}.\n")), "{rule}: {text}");
        assert_eq!(text.lines().find(|line| line.len() > 80), None, "{rule}");
    }
}

#[test]
#[ignore = "needs NumPy"]
fn the_numpy_lines_of_explain_give_the_population_of_bgolly() {
    const GRID: &str = "np.array([[int(c) for c in row] for row in \
                        '11010011 01110100 10011011 00110001 11101011 01000111'.split()])";
    let mut script = format!("import numpy as np\ngrid = {GRID}\n");
    for (rule, [at_1, at_7, _]) in cases() {
        let walk = pipe("explain cubes -", rle(rule)).ok();
        // The lines are those of the first cycle, and under birth on 0 the second may have others.
        let (cycles, population) = if walk.contains("background") { (1, at_1) } else { (7, at_7) };
        script += &numpy_of(&walk, cycles);
        script += &format!("assert population == {population}, {rule:?}\n");
    }
    finish(&mut python(), script).ok();
}

#[test]
fn edges_bound_the_files_own_axes_and_leave_added_ones_open() {
    // By NumPy.
    assert_eq!(run("cubes inputs/lights.txt --edge wrap").ok(), "Part 1: 59\nPart 2: 608\n");
    assert_eq!(run("cubes inputs/lights.txt --edge dead").ok(), "Part 1: 96\nPart 2: 216\n");
}

#[test]
fn flags_take_the_place_of_what_the_file_says() {
    let after_40 = |flags: &str, rule| pipe(&format!("cubes --cycles 40 {flags}"), rle(rule));
    // These are the rows of worlds.tsv for :P11,9, 345/2/4:T11,9 and no edge.
    assert_eq!(after_40("--edge dead", "B3/S23:T11,9").ok(), "2D: 7\n");
    assert_eq!(after_40("--rule 345/2/4 --edge wrap", "B3/S23:T11,9").ok(), "2D: 0\n");
    assert_eq!(after_40("--edge open", "B3/S23:T11,9").ok(), "2D: 6\n");
    // A rule that names no world leaves the file's in place.
    assert_eq!(after_40("--rule B3/S23", "B36/S23:P11,9").ok(), "2D: 7\n");
    assert_eq!(after_40("--rule B3/S23:T11,9 --edge dead", "B3/S23").ok(), "2D: 7\n");
}

#[test]
fn a_grid_runs_in_the_dimensions_that_its_rule_or_world_has() {
    let dims = |flags: &str| {
        let report = run(&format!("cubes inputs/lights.txt --json {flags}")).json();
        json!(Vec::from_iter(report["results"].as_array().unwrap().iter().map(|it| &it["dims"])))
    };
    for rule in ["B2/S34H", "B3/S2-i34q", "B3/S23:K10*,9"] {
        assert_eq!(dims(&format!("--rule {rule}")), json!([2]));
        run(&format!("cubes inputs/lights.txt --rule {rule} --part 1")).fails(1, &["only 2 dim"]);
    }
    assert_eq!(dims("--rule B3/S23:T9,9,9"), json!([3]));
    assert_eq!(dims("--rule B13/S012V"), json!([3, 4]));
}

#[test]
fn an_answer_says_when_it_counts_dead_cells() {
    let printed = |arguments: &str| pipe(arguments, rle("B03/S23")).ok();
    assert!(printed("cubes --cycles 7").ends_with(" dead cells on a live background\n"));
    assert!(!printed("cubes --cycles 8").contains("dead"));
    assert_eq!(printed("cubes --cycles 8 --history").matches("dead").count(), 4);
    assert!(printed("fate --cycles 7").contains("dead cells on a live background"));
}

#[test]
fn a_rule_that_is_spelled_for_3d_runs_in_3d() {
    let printed = |flags: &str| pipe(&format!("cubes {flags}"), rle("B3/S23")).ok();
    assert_eq!(printed("--rule 3D4,5/5"), printed("--rule B5/S45 --dims 3"));
}

#[test]
fn show_has_every_state_and_all_of_a_small_world() {
    let show = |flags: &str| pipe(&format!("cubes --show {flags}"), "....\n.##.\n....").ok();
    let brain = show("--rule /2/3 --edge dead --dims 2 --cycles 1");
    assert!(brain.ends_with("\n\n.##.\n.22.\n.##.\n\n2D: 6\n"), "{brain}");
    let layers = show("--rule B3/S23:T4,3,2 --cycles 0");
    assert!(layers.contains("z=-1\n....\n....\n....\n\nz=0\n....\n.##.\n....\n"), "{layers}");
    assert!(show("--rule B3/S23:T9000,9000 --dims 2 --cycles 0").ends_with("\n\n##\n\n2D: 2\n"));
}

#[test]
fn what_cannot_be_done_is_refused_before_the_run() {
    let brain = |arguments: &str| run_in(scratch().path(), arguments, rle("/2/3"));
    brain("cubes --save end.cells").fails(1, &["only two states"]);
    brain("cubes --formula").fails(1, &["--formula needs a Life-like rule"]);
    brain("cubes --engine dense").fails(1, &["more than two states", "--engine stencil"]);
    brain("check cubes - --part 1 --answer 5").fails(1, &["check is for the puzzle"]);
    brain("compare cubes - --rule B2/S34H --dims 3").fails(1, &["only 2 dimensions"]);
    brain("explain cubes - --rule /2/3:T99999,99999").fails(1, &["a stencil cycle", "memory"]);
}

#[test]
fn a_glider_on_a_torus_comes_back() {
    // It moves one cell in four cycles, and the sides are 5 and 6.
    let line = pipe("fate --edge wrap", ".#...\n..#..\n###..\n.....\n.....\n.....").ok();
    assert!(line.starts_with("stdin: oscillates, period 120, 5 cells"), "{line}");
}

#[test]
fn a_generated_file_runs_in_its_rule_and_world() {
    for (flags, rule, dims, cells) in [
        ("--rule 345/2/4:T11,9", "345/2/4:T11,9", 2, "99"),
        ("--rule B3/S23:P11,9 --size 4 --format rle", "B3/S23:P11,9", 2, "16"),
        ("--size 7x5 --edge dead", "B3/S23:P7,5", 2, "35"),
        ("--rule 4/4/5/M --size 4 --dims 3 --edge wrap", "4/4/5:T4,4,4", 3, "64"),
    ] {
        let file = run(&format!("generate cubes --density 1 {flags}")).ok();
        let report = pipe("cubes --cycles 0 --json", file).json();
        let result = &report["results"][0];
        assert_eq!(
            json!([report["rule"], result["dims"], result["population"]]),
            json!([rule, dims, cells])
        );
    }
    run("generate cubes --rule B3/S23:T5,5 --size 9").fails(1, &["does not fit"]);
    assert!(run("generate cubes --edge wrap --format grid").stderr.contains("--rule B3/S23:T8,8"));
}

#[test]
fn compare_races_the_engines_that_take_a_job_and_the_others_say_why() {
    let folder = scratch();
    fs::write(folder.path().join("in.rle"), rle("345/2/4:T11,9")).unwrap();
    let compare = |flags: &str| {
        let arguments =
            format!("compare cubes in.rle --cycles 7 --budget 1ms --timeout 10min {flags}");
        run_in(folder.path(), &arguments, "")
    };
    let report = compare("--json --threads 1").json();
    let rows = report["rows"].as_array().unwrap();
    assert_eq!(rows.len(), overcompute::cubes::Engine::ALL.len());
    for row in rows {
        match row["reason"].as_str() {
            Some(reason) => assert!(reason.contains("does not take more than two states")),
            None => assert_eq!([&row["engine"], &row["answer"]], ["stencil", "36"]),
        }
    }
    let text = compare("").ok();
    assert!(text.contains("Population 36") && !text.contains("wins"), "{text}");
}

#[test]
fn a_save_that_will_be_too_large_is_refused_before_the_run() {
    let folder = scratch();
    let vast = "cubes inputs/acorn.rle --rule B3/S23:T17000,17000 --cycles 0";
    run_in(folder.path(), &format!("{vast} --save a.cells"), "").fails(1, &["256 MiB", "RLE"]);
    assert_eq!(run_in(folder.path(), &format!("{vast} --save a.rle"), "").ok(), "2D: 7\n");

    // The box has 10^8 cells, which fit at a byte each and not at three.
    let corners = |states| format!("x = 10000, y = 10000, rule = /2/{states}\nA9999$9999.A!");
    for (states, is_refused) in [(10, false), (11, true)] {
        let ended = run_in(folder.path(), "cubes --max-memory 1M --save a.txt", corners(states));
        assert_eq!(ended.stderr.contains("286 MiB as layered"), is_refused, "{ended:?}");
    }
}
