use approx::assert_relative_eq;

use crate::common::command::run;
use crate::{assert_fits_a_terminal, column, compare, every_engine};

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

#[test]
fn every_engine_that_needs_no_symmetry_is_in_some_duel() {
    let flags = "--kind soup --size 40 --sweep dims=2,3 --json";
    let report = compare(&format!("cubes {flags} {}", every_engine())).json();
    let duels = report["crossovers"].as_array().unwrap();
    let met: Vec<_> = duels.iter().flat_map(|duel| duel["engines"].as_array().unwrap()).collect();
    for engine in overcompute::cubes::Engine::ALL {
        assert_eq!(met.contains(&&engine.name().into()), !engine.needs_flat_start(), "{engine}");
    }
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
