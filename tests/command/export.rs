//! `--every` and `--export`.

use std::fs;

use serde_json::json;

use crate::common::command::{pipe, run, run_in, scratch};

const BLINKER: &str = "x = 3, y = 1\n3o!";
const EXAMPLE: &str = "cubes inputs/cubes-example.txt";

#[test]
fn every_thins_the_history_and_keeps_the_last_cycle() {
    let arguments = format!("{EXAMPLE} --part 1 --cycles 3 --history --every 2");
    assert_eq!(run(&arguments).ok(), "cycle  3D\n    0   5\n    2  21\n    3  38\n\n38\n");
    let json = run(&format!("{arguments} --json")).json();
    assert_eq!(json["every"], 2);
    assert_eq!(json["results"][0]["history"], json!(["5", "21", "38"]));
    run(&format!("{EXAMPLE} --every 2")).fails(2, &["--history"]);
    run(&format!("{EXAMPLE} --history --every 0")).fails(2, &["from 1 up"]);
}

#[test]
fn every_spaces_out_frames() {
    let shown = pipe("cubes --cycles 7 --every 3 --show", BLINKER).ok();
    let cycles: Vec<_> = shown.split(' ').filter_map(|word| word.strip_prefix("cycle=")).collect();
    assert_eq!(cycles, ["0", "3", "6", "7"]);

    let folder = scratch();
    let film = |flags| run_in(folder.path(), &format!("cubes --picture a.gif {flags}"), BLINKER);
    film("--cycles 7 --every 3").ok();
    let gif = gif::Decoder::new(fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    assert_eq!(gif.into_iter().count(), 4);
    film("--cycles 1e4 --every 1").fails(2, &["--every 5 or more"]);
}

#[test]
fn a_film_is_the_same_when_its_frames_are_too_large_to_keep() {
    let folder = scratch();
    let film = |flags| {
        let arguments =
            format!("cubes inputs/cubes.txt --dims 3 --cycles 20 --picture a.gif {flags}");
        run_in(folder.path(), &arguments, "").ok();
        fs::read(folder.path().join("a.gif")).unwrap()
    };
    assert!(film("--engine dense --max-memory 1M") == film(""));
}

#[test]
fn csv_has_the_population_and_the_box_on_every_engine_with_cells() {
    let expected = "cycle,dims,population,x_min,x_max,y_min,y_max\n\
                    0,2,3,0,2,0,0\n3,2,3,1,1,-1,1\n4,2,3,0,2,0,0\n";
    for engine in ["auto", "dense", "packed", "sparse", "classes"] {
        let arguments = format!("cubes --cycles 4 --every 3 --export - --engine {engine}");
        assert_eq!(pipe(&arguments, BLINKER).ok(), expected);
    }
}

#[test]
fn a_side_is_blank_where_there_is_none() {
    // Under B1/S, one cell gives way to its 3^D − 1 neighbours.
    let rows = |flags| pipe(&format!("cubes --cycles 1 --export - {flags}"), "#").ok();
    let expected = "cycle,dims,population,x_min,x_max,y_min,y_max,z_min,z_max,w_min,w_max\n\
                    0,2,1,0,0,0,0,,,,\n1,2,8,-1,1,-1,1,,,,\n\
                    0,5,1,0,0,0,0,0,0,0,0\n1,5,242,-1,1,-1,1,-1,1,-1,1\n";
    assert_eq!(rows("--rule B1/S --dims 2,5 --engine packed"), expected);
    assert!(
        rows("--rule B1/S --dims 50 --engine tally")
            .ends_with("\n1,50,717897987691852588770248,,,,,,,,\n")
    );
    assert!(rows("--dims 2").ends_with("\n1,2,0,,,,\n"));
}

#[test]
fn a_list_that_fits_in_part_is_exported_under_a_new_name_with_each_row_once() {
    let folder = scratch();
    let flags = "--dims 2,3,30 --cycles 10 --max-memory 8M --export a.csv";
    let ended = run_in(folder.path(), &format!("{EXAMPLE} {flags}"), "");
    assert!(ended.status == 1 && ended.stdout.starts_with("2D: 5\n3D: "), "{ended:?}");
    assert!(!folder.path().join("a.csv").exists());
    let rows = fs::read_to_string(folder.path().join("a.partial.csv")).unwrap();
    for cycle in 0..=10 {
        assert_eq!(rows.matches(&format!("\n{cycle},2,5,")).count(), 1, "{rows}");
    }
}

#[test]
fn stdout_holds_the_csv_and_nothing_else() {
    for flag in ["--json", "--history", "--show", "--formula"] {
        run(&format!("{EXAMPLE} --export - {flag}")).fails(2, &[flag, "stdout"]);
    }
    run(&format!("{EXAMPLE} --export a.json")).fails(2, &[".csv, .svg or .npy"]);
    run(&format!("{EXAMPLE} --export - --cycles 2e9")).fails(1, &["cycles go up to"]);
}

#[test]
fn a_resumed_run_counts_on_from_its_file_except_in_json() {
    let resumed = |flags| {
        let state = "dims=2 rule=B3/S23 cycle=99 x=0 y=0\n\n###\n";
        pipe(&format!("cubes --cycles 1 {flags}"), state)
    };
    assert_eq!(resumed("--history").ok(), "cycle  2D\n   99   3\n  100   3\n\n2D: 3\n");
    assert!(resumed("--export -").ok().ends_with("\n99,2,3,0,2,0,0\n100,2,3,1,1,-1,1\n"));
    let result = json!({"dims": 2, "engine": "dense", "population": "3", "history": ["3", "3"]});
    assert_eq!(
        resumed("--history --json --engine dense").json(),
        json!({"rule": "B3/S23", "cycles": 1, "results": [result]})
    );
}

/// The chart of a run of the example.
fn chart(flags: &str) -> String {
    let folder = scratch();
    run_in(folder.path(), &format!("{EXAMPLE} --export a.svg {flags}"), "").ok();
    fs::read_to_string(folder.path().join("a.svg")).unwrap()
}

/// How far the first line of a chart rises from its start, at each point.
fn rises(chart: &str) -> Vec<f64> {
    let line = chart.lines().find(|line| line.contains("stroke-linejoin")).unwrap();
    let points = line.split("points=\"").nth(1).unwrap().trim_end_matches("\"/>").split(' ');
    let depths: Vec<f64> =
        points.map(|at| at.split(',').nth(1).unwrap().parse().unwrap()).collect();
    depths.iter().map(|depth| depths[0] - depth).collect()
}

#[test]
fn a_chart_draws_the_populations_to_scale() {
    let in_proportion = |chart: &str, values: [f64; 4]| {
        let rises = rises(chart);
        assert_eq!(rises.len(), 4);
        for (rise, value) in rises.iter().zip(values) {
            let expected = (value - values[0]) / (values[3] - values[0]);
            approx::assert_abs_diff_eq!(rise / rises[3], expected, epsilon = 0.01);
        }
    };
    let populations = [5.0, 11.0, 21.0, 38.0];
    in_proportion(&chart("--part 1 --cycles 3"), populations);
    let far_apart = chart("--dims 3,12 --cycles 3");
    assert!(far_apart.contains("log scale") && far_apart.contains(">12D<"));
    in_proportion(&far_apart, populations.map(f64::log10));
}

#[test]
fn a_long_chart_keeps_a_brief_peak() {
    // The R-pentomino starts with 5 cells, peaks at 319 in cycle 821, and ends with 116.
    let folder = scratch();
    run_in(folder.path(), "cubes --cycles 1e5 --export a.svg", "b2o$2o$bo!").ok();
    let rises = rises(&fs::read_to_string(folder.path().join("a.svg")).unwrap());
    let peak = rises.iter().copied().fold(0.0, f64::max) / rises[rises.len() - 1];
    approx::assert_abs_diff_eq!(peak, (319.0 - 5.0) / (116.0 - 5.0), epsilon = 0.005);
}

#[test]
fn a_chart_stays_small_and_finite() {
    assert!(chart("--dims 2 --cycles 1e5").len() < 60_000);
    for flags in ["--dims 5000 --cycles 2", "--cycles 0", "--dims 2,20 --rule B1/S --cycles 2"] {
        let chart = chart(flags);
        assert!(!chart.contains("NaN") && !chart.contains("inf"), "{flags}");
    }
    run(&format!("{EXAMPLE} --dims 3-17 --export a.svg")).fails(2, &["up to 14 lines"]);
}
