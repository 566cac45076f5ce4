use approx::assert_relative_eq;
use serde_json::Value;

use crate::common::command::run;
use crate::{assert_fits_a_terminal, column, compare};

#[test]
fn a_list_takes_ranges_and_comes_out_in_order() {
    let report =
        compare("cubes inputs/cubes-example.txt --sweep dims=5,3-4,3 --engines tally --json")
            .json();
    assert_eq!([column(&report, "dims"), column(&report, "answer")], ["3 4 5", "112 848 5760"]);
}

#[test]
fn density_is_reported_against_the_occupancy_that_was_measured() {
    let report = compare(
        "cubes --sweep density=0.7%,0.1 --size 300 --cycles 1 --engines dense,sparse --json",
    )
    .json();
    assert_eq!(column(&report, "density"), "0.007 0.007 0.1 0.1");
    // Blinkers keep their population.
    assert_eq!(column(&report, "answer"), "630 630 9000 9000");
    assert_relative_eq!(report["rows"][2]["occupancy"].as_f64().unwrap(), 0.1, max_relative = 0.02);
    let duel = &report["crossovers"][0];
    assert_eq!(
        [&duel["engines"][0], &duel["engines"][1], &duel["along"]],
        ["dense", "sparse", "occupancy"]
    );
}

/// The pairs whose crossovers a sweep gives, sorted, as in `dense/sparse packed/tiles`.
fn pairs(flags: &str) -> String {
    let report = compare(&format!("cubes --sweep cycles=1,2 {flags} --json")).json();
    let name = |pair: &Value| [0, 1].map(|side| pair["engines"][side].as_str().unwrap()).join("/");
    let mut names = Vec::from_iter(report["crossovers"].as_array().unwrap().iter().map(name));
    names.sort();
    names.join(" ")
}

#[test]
fn dense_meets_both_sets_and_the_tuned_engines_meet_sparse_and_each_other() {
    assert_eq!(
        pairs("--dims 2"),
        "dense/fxhash dense/hash dense/sparse packed/sparse packed/tiles tiles/sparse"
    );
    assert_eq!(
        pairs("--dims 4"),
        "dense/fxhash dense/hash dense/sparse packed/classes packed/sparse packed/tally tally/classes"
    );
    assert_eq!(pairs("--edge wrap"), "packed/stencil");
    assert_eq!(
        pairs("--sweep dims=2,3 --engines dense,sparse,packed"),
        "dense/sparse dense/sparse packed/sparse packed/sparse"
    );
}

#[test]
fn an_engine_with_no_usual_opponent_meets_every_other() {
    assert_eq!(
        pairs("--dims 3 --engines hash,sparse,packed"),
        "hash/packed hash/sparse packed/sparse"
    );
    assert_eq!(
        pairs("--dims 2 --engines dense,packed,tiles"),
        "dense/packed dense/tiles packed/tiles"
    );
}

#[test]
fn the_arrays_of_bingo_meet_the_loop_and_sparse() {
    let report = compare("bingo --sweep boards=1,2 --json").json();
    let pairs = report["crossovers"].as_array().unwrap();
    for array in ["scan", "packed", "turns"] {
        for rival in ["loop", "sparse"] {
            assert!(pairs.iter().any(|it| it["engines"][0] == array && it["engines"][1] == rival));
        }
    }
}

#[test]
fn a_course_reads_as_one_sentence() {
    let duel = |flags: &str| {
        let arguments = format!("cubes --size 1024 --cycles 1 --engines dense,hash {flags} --json");
        compare(&arguments).json()["crossovers"][0].clone()
    };
    // Each wins many times over at one end.
    let found = duel("--sweep density=0.003%,10%");
    let percent = |share: &Value| -> f64 {
        format!("{:.1e}", 100.0 * share.as_f64().unwrap()).parse().unwrap()
    };
    let change = &found["changes"][0];
    let [at, low, high] = [&change["at"], &change["range"][0], &change["range"][1]].map(percent);
    assert_eq!(
        found["text"],
        format!(
            "At 2 dimensions, dense overtakes hash at about {at}% occupancy ({low}% to {high}%)."
        )
    );
    assert!(high > 2.0 * low, "points so far apart cannot tell more: {found}");

    let text = duel("--sweep density=0.003%,10% --max-memory 1M")["text"].to_string();
    assert!(text.contains("dense does not finish where hash does"), "{text}");
}

#[test]
fn a_report_in_full_repeats_no_note() {
    let text = compare("bingo --part 1 --sweep boards=2,3 --engines loop,scan --verbose").ok();
    assert_eq!(text.matches("Stopped at the first win").count(), 1, "{text}");
}

#[test]
fn a_lone_blinker_decides_no_crossover() {
    let sweep = |list| format!("cubes --size 128 --sweep density={list} --engines dense,sparse");
    let text = compare(&sweep("0.01%,1%")).ok().replace("\n  ", " ");
    assert!(
        text.contains("at density 0.01%, so") && text.matches("raise --size").count() == 1,
        "{text}"
    );
    let twice = compare(&sweep("0.01%,0.02%,1%")).ok().replace("\n  ", " ");
    assert_eq!(twice.matches("raise --size").count(), 1, "{twice}");
    assert!(twice.contains("0.01% and density 0.02%, so"), "{twice}");
    let report = compare(&format!("{} --json", sweep("0.01%"))).json();
    assert_eq!(column(&report, "status"), "ok ok");
    assert!(report["crossovers"][0]["first_winner"].is_null(), "{report}");
}

#[test]
fn every_engine_of_a_sweep_of_dimensions_is_in_one_table() {
    let text = compare("cubes --sweep dims=2-4 --cycles 5 --threads 1").ok();
    assert_eq!(text.matches("\ndims ").count(), 2, "{text}");
    assert!(!text.contains("packed+folding"), "{text}");
}

#[test]
fn any_two_engines_are_the_pair() {
    for pair in ["dense/packed", "hash/sparse", "tally/classes", "packed/auto", "packed/sparse"] {
        assert_eq!(pairs(&format!("--dims 4 --engines {}", pair.replace('/', ","))), pair);
    }
}

#[test]
fn a_sweep_shows_memory_as_well_as_time() {
    let arguments = "cubes --sweep size=64,256 --dims 2 --engines dense,sparse --threads 1";
    let (text, report) = (compare(arguments).ok(), compare(&format!("{arguments} --json")).json());
    let (times, memory) = text.split_once("Peak memory").unwrap();
    assert!(times.contains("Median time"));
    for row in report["rows"].as_array().unwrap() {
        let bytes = overcompute::limits::format_bytes(row["peak_bytes"].as_f64().unwrap());
        assert!(memory.contains(&bytes), "no {bytes} in {text}");
    }
}

#[test]
fn a_map_has_no_row_without_a_contest() {
    let sweeps = "--sweep cycles=1,2 --sweep dims=2,3 --kind soup --size 16 --threads 1";
    let text = compare(&format!("cubes {sweeps} --engines packed,tiles")).ok();
    assert!(text.contains("The least memory") && text.contains("\n2 "), "{text}");
    assert!(!text.contains("\n3 ") && !text.contains("packed alone"), "{text}");
}

#[test]
fn clusters_have_their_density_and_lie_close_together() {
    let row = |kind: &str| {
        let flags = "--size 1024 --density 2% --cycles 1 --engines sparse --json";
        compare(&format!("cubes --kind {kind} {flags}")).json()["rows"][0].clone()
    };
    let (clusters, scattered) = (row("clusters"), row("soup"));
    assert_relative_eq!(clusters["occupancy"].as_f64().unwrap(), 0.02, max_relative = 0.2);
    // At 35%, a cell has two or three neighbours more often than not. At 2%, one in a hundred has.
    let alive = |row: &Value| row["answer"].as_str().unwrap().parse::<u64>().unwrap();
    assert!(alive(&clusters) > 10_000 && alive(&scattered) < 1_000);
}

#[test]
fn a_sweep_says_where_the_world_dies() {
    // A few cells far apart have no neighbours, and a crowded soup lives on.
    let text =
        compare("cubes --kind soup --size 64 --sweep density=0.2%,35% --engines sparse").ok();
    assert!(text.contains("The world dies at density 0.2%. "), "{text}");
}

#[test]
fn a_seed_fixes_the_input() {
    let answer = |seed| {
        let arguments =
            format!("cubes --kind soup --size 64 --seed {seed} --engines sparse --json");
        column(&compare(&arguments).json(), "answer")
    };
    let soup = run("generate cubes --size 64 --density 0.35 --seed 7").ok();
    let solved = crate::common::command::pipe("cubes --dims 2 --engine dense", soup).ok();
    assert_eq!(format!("2D: {}\n", answer(7)), solved);
    assert_ne!(answer(7), answer(8));
}

#[test]
fn two_sweeps_make_a_map_that_folds_to_fit() {
    let arguments = "bingo --sweep boards=1-9 --sweep size=2,3 --engines scan,sparse";
    let report = compare(&format!("{arguments} --json")).json();
    assert_eq!(report["rows"].as_array().unwrap().len(), 9 * 2 * 2);
    assert_eq!(report["crossovers"][1]["fixed"]["size"], 3);
    let text = compare(arguments).ok();
    assert_fits_a_terminal(&text);
    assert!(text.matches("size \\ boards").count() > 1, "{text}");
}

#[test]
fn a_game_that_nobody_wins_is_measured_like_any_other() {
    let report = compare("bingo --sweep draws=4,100 --engines scan,turns --json").json();
    assert_eq!(column(&report, "status"), "ok ok ok ok");
    assert_eq!(column(&report, "answer"), "null null 69420 69420");
}

#[test]
fn an_input_that_cannot_be_made_is_skipped_unless_none_can() {
    let report = compare("cubes --sweep density=1%,50% --size 40 --engines dense --json").json();
    assert_eq!(column(&report, "status"), "ok skipped");
    compare("cubes --sweep density=50%").fails(1, &["oscillators fill at most"]);
    compare("cubes --kind clusters --max-memory 100K").fails(1, &["this many clusters"]);
    run("compare cubes --sweep size=1000000").fails(1, &["too large to generate"]);
}

#[test]
fn sweeps_that_make_no_sense_are_refused_with_the_reason() {
    for (arguments, reason) in [
        ("cubes inputs/cubes.txt --sweep size=8,16", "cannot take a FILE"),
        ("bingo inputs/bingo.txt --sweep boards=1,2", "cannot take a FILE"),
        ("cubes --sweep boards=1", "density, size, dims, cycles"),
        ("cubes --sweep dims=1-3", "from 2 to"),
        ("cubes --sweep dims=5-3", "backwards"),
        ("cubes --sweep density=0", "above 0"),
        ("cubes --sweep cycles=1-999999999", "up to 100 values"),
        ("cubes --sweep dims=3 --sweep dims=4", "twice"),
        ("cubes --sweep dims=3 --sweep size=4 --sweep cycles=1", "two axes"),
        ("cubes --sweep dims=3 --part 2", "both swept and fixed"),
        ("cubes --sweep size=3 --dims 3,4", "--sweep dims="),
    ] {
        compare(arguments).fails(2, &[reason]);
    }
}

#[test]
fn an_empty_start_is_not_measured() {
    let sweep =
        |list| compare(&format!("cubes --kind grid --engines dense --sweep density={list} --json"));
    assert_eq!(column(&sweep("0.0001%,50%").json(), "status"), "skipped ok");
    sweep("0.0001%").fails(1, &["no live cell"]);
}
