use approx::assert_relative_eq;
use overcompute::{bingo, cubes};

use crate::common::command::{pipe, run};
use crate::{QUICK, assert_fits_a_terminal, column, compare, every_engine};

#[test]
fn a_grid_is_compared_in_both_parts_with_the_headline_pair_first() {
    let report = compare("cubes inputs/cubes-example.txt --threads 1 --json").json();
    let rows = report["rows"].as_array().unwrap();
    for (dims, answer) in [(3, "112"), (4, "848")] {
        let rows: Vec<_> = rows.iter().filter(|row| row["dims"] == dims).collect();
        assert_eq!([&rows[0]["engine"], &rows[1]["engine"]], ["dense", "sparse"]);
        let (start, setup) = (".#.\n..#\n###".parse().unwrap(), cubes::Setup::new(dims, 6));
        for engine in cubes::Engine::ALL {
            let row = rows.iter().find(|row| row["engine"] == engine.name());
            assert_eq!(row.is_some(), engine.suits(&start, &setup), "{engine}");
            let Some(row) = row else { continue };
            assert_eq!([&row["variant"], &row["answer"]], ["plain", answer]);
            assert_eq!(row["state_checked"], engine.has_cells());
        }
    }
}

#[test]
fn hash_sets_are_last_in_json_and_first_in_a_table_that_says_what_each_engine_is() {
    let arguments = "cubes inputs/cubes-example.txt --part 1 --threads 1";
    let report = compare(&format!("{arguments} --json")).json();
    assert_eq!(column(&report, "engine"), "dense sparse packed packed tally hash fxhash");
    assert!((0.0..=1.0).contains(&report["core_share"].as_f64().unwrap()));
    let text = compare(arguments).ok();
    assert!(text.contains("log time\nhash "), "{text}");
    for engine in cubes::Engine::ALL {
        let has_row = text.contains(&format!("\n{engine} "));
        assert_eq!(text.replace('\n', " ").contains(engine.summary()), has_row, "{engine}: {text}");
    }
}

#[test]
fn hash_does_not_start_a_cycle_that_would_take_minutes() {
    // 588,000 cells have 6,560 neighbours each.
    let arguments =
        "compare cubes --kind soup --size 6 --dims 8 --engines hash --timeout 100ms --json";
    let row = &run(arguments).json()["rows"][0];
    assert!(row["status"] == "skipped" && row["reason"].as_str().unwrap().contains("smaller runs"));
}

#[test]
fn a_large_start_is_tried_in_parts_before_its_first_cycle() {
    // A cycle is 12 million look-ups.
    let flags = "--kind soup --size 2048 --cycles 2 --threads 1 --budget 1ms --timeout 150ms";
    let report = run(&format!("compare cubes {flags} --engines hash --json")).json();
    assert!(column(&report, "reason").contains("smaller runs"), "{report}");
}

#[test]
fn the_room_of_a_block_is_a_sum_of_even_squares() {
    // 2² + 4² + .. over n terms is 2n (n + 1) (2n + 1) / 3, and four cells live in each state.
    for cycles in [1, 6, 250_001, 1_000_000_000] {
        let flags = format!("--dims 2 --cycles {cycles} --engines tiles --json {QUICK}");
        let row = &pipe(&format!("compare cubes - {flags}"), "##\n##").json()["rows"][0];
        let (n, occupancy) = (f64::from(cycles), row["occupancy"].as_f64().unwrap());
        let room = 2.0 * n * (n + 1.0) * (2.0 * n + 1.0) / 3.0;
        assert_relative_eq!(occupancy, 4.0 * n / room, max_relative = 5e-6);
    }
}

#[test]
fn the_cycles_after_a_world_has_died_do_not_count_in_its_occupancy() {
    // Three cells on a diagonal of 3 × 3 leave one in 5 × 5, and then none.
    for cycles in [2, 60, 999_999_999] {
        let flags = format!("--dims 2 --cycles {cycles} --engines sparse --json {QUICK}");
        let row = &pipe(&format!("compare cubes - {flags}"), "#..\n.#.\n..#").json()["rows"][0];
        assert_eq!([&row["status"], &row["answer"]], ["ok", "0"]);
        assert_relative_eq!(row["mean_live_cells"].as_f64().unwrap(), 2.0);
        assert_relative_eq!(row["occupancy"].as_f64().unwrap(), 4.0 / 34.0, max_relative = 1e-5);
    }
}

#[test]
fn hash_does_not_start_a_cycle_after_a_burst_of_births() {
    // A few cells have hundreds of children, each with 6,560 neighbours.
    let few = run("generate cubes --size 2 --dims 8 --density 3%").ok();
    let arguments = "compare cubes - --cycles 2 --engines hash --timeout 200ms --json";
    assert_ne!(column(&pipe(arguments, few).json(), "status"), "ok");
}

#[test]
fn states_that_were_not_seen_lie_on_a_line() {
    // `tiles` goes from 7 cells to 276 in one step, and the 500 states before that have a mean of 141.2.
    let text = compare("cubes inputs/acorn.rle --cycles 500 --engines tiles").ok();
    assert!(text.replace('\n', " ").contains("about 141 live cells"), "{text}");
}

#[test]
fn an_answer_says_when_it_counts_dead_cells() {
    // With birth on 0 alone, a lone cell and its eight neighbours are all that is dead next.
    let arguments = format!("compare cubes - --rule B0/S --cycles 1 --engines stencil {QUICK}");
    let text = pipe(&arguments, "o!").ok();
    assert!(text.contains("Dead cells on a live background: 9,"), "{text}");
}

#[test]
fn counts_and_shares_are_rounded_into_the_next_unit() {
    for (cells, cycles, said) in [
        ("848o", 0, "848 live cells on average: 100%"),
        ("12345o", 0, "12.3k live"),
        ("999999o", 0, "1M live"),
        // A block for 100,000 cycles: 4 × 10^5 cells in 2² + 4² + .., which is 1.33 × 10^15.
        ("2o$2o", 100_000, "3e-8% occupancy"),
    ] {
        let arguments = format!("compare cubes - --cycles {cycles} --engines sparse {QUICK}");
        let text = pipe(&arguments, format!("x = 0, y = 0\n{cells}!")).ok();
        assert!(text.replace('\n', " ").contains(said), "{text}");
    }
}

#[test]
fn no_ratio_is_surer_than_a_tenth() {
    let report = compare("bingo --json").json();
    for row in report["rows"].as_array().unwrap().iter().filter(|row| row["ratio"] != 1.0) {
        let [ratio, doubt] = ["ratio", "ratio_uncertainty"].map(|name| row[name].as_f64().unwrap());
        assert!(doubt > 0.0999 * ratio, "{row}");
    }
}

#[test]
fn the_rows_of_one_engine_are_no_check_on_each_other() {
    let said = |engines| compare(&format!("cubes --dims 3 --engines {engines}")).ok();
    assert!(said("packed").contains("no second engine"));
    assert!(said("packed,tally").contains("agree on it."));
}

#[test]
fn an_empty_start_has_no_verdict() {
    let text = pipe(&format!("compare cubes - --dims 2 {QUICK}"), "...").ok();
    assert!(text.contains("The start is empty"), "{text}");
    assert!(!text.contains("as fast as") && !text.contains("too close"), "{text}");
}

#[test]
fn an_engine_without_a_time_has_a_sentence_and_no_row() {
    let text = compare("cubes --size 16 --edge wrap --threads 1").ok();
    assert!(text.contains("\npacked ") && !text.contains("\ndense "), "{text}");
    assert!(
        text.contains("- hash, fxhash, dense, sparse, tiles, tally and classes were skipped"),
        "{text}"
    );
}

#[test]
fn every_row_has_its_times_and_its_ratio_to_the_fastest() {
    let report = compare("bingo inputs/bingo-example.txt --json").json();
    let rows = report["rows"].as_array().unwrap();
    assert_eq!(rows.len(), bingo::Engine::ALL.len());
    let best = rows.iter().filter_map(|row| row["median_ns"].as_u64()).min().unwrap();
    for row in rows {
        let [parse, min, median, samples] = ["parse_ns", "min_ns", "median_ns", "samples"]
            .map(|field| row[field].as_u64().unwrap());
        assert!(parse > 0 && min > 0 && min <= median && samples >= 3, "{row}");
        let ratio = row["ratio"].as_f64().unwrap();
        assert_relative_eq!(ratio, median as f64 / best as f64, max_relative = 0.02);
        assert_eq!((&row["answer"], row.get("dims")), (&"4512".into(), None));
    }
    let last = compare("bingo inputs/bingo-example.txt --part 2 --engines turns --json").json();
    assert_eq!(column(&last, "answer"), "1924");
}

#[test]
fn for_part_1_the_engines_that_can_stop_at_the_first_win_do_so() {
    let arguments = "bingo inputs/bingo-example.txt --engines scan,sparse,loop";
    let [whole, first] =
        ["", "--part 1"].map(|part| compare(&format!("{arguments} {part} --json")).json());
    assert_eq!(column(&first, "engine"), "scan sparse loop");
    assert_eq!(column(&first, "answer"), "4512 4512 4512");
    assert_eq!(column(&first, "state_checked"), "true true true");
    assert_eq!(column(&first, "stopped_early"), "false true true");
    assert_eq!(column(&whole, "stopped_early"), "false false false");
    let saves = |row: usize| {
        first["rows"][row]["cells_touched"].as_u64() < whole["rows"][row]["cells_touched"].as_u64()
    };
    assert_eq!([0, 1, 2].map(saves), [false, true, true]);
    let text = compare(&format!("{arguments} --part 1")).ok();
    assert!(text.contains("Stopped at the first win: loop and sparse."), "{text}");
}

#[test]
fn work_occupancy_and_memory_are_those_of_the_dense_array() {
    let arguments = format!("compare cubes - --dims 2 --cycles 2 --engines dense --json {QUICK}");
    // A blinker's array is 1 × 3, then 3 × 5, then 5 × 7. The cycles start from the first two.
    let row = &pipe(&arguments, "###").json()["rows"][0];
    assert_eq!((&row["cells_touched"], &row["mean_live_cells"]), (&50.into(), &3.0.into()));
    assert_relative_eq!(row["occupancy"].as_f64().unwrap(), 6.0 / 18.0, max_relative = 1e-5);

    // The last state has 13 × 13 × 15 × 15 bytes, and a cycle holds a few such arrays.
    let report = compare("cubes inputs/cubes-example.txt --part 2 --engines dense --json").json();
    let peak = report["rows"][0]["peak_bytes"].as_u64().unwrap();
    assert!((2 * 38_025..5 * 38_025).contains(&peak), "{peak}");
}

#[test]
fn an_engine_that_meets_classes_may_fold() {
    let text = compare("cubes --dims 5 --engines packed,classes --threads 1").ok();
    let verdict = text.split("\n\n").nth(1).unwrap();
    assert!(verdict.starts_with("packed + folding") && verdict.contains("classes"), "{text}");
}

#[test]
fn folding_and_tally_take_part_only_where_there_is_an_empty_axis() {
    let report = |dims| compare(&format!("cubes --dims {dims} --threads 1 --json")).json();
    let (flat, lifted) = (report(2), report(3));
    assert!(
        !column(&flat, "engine").contains("tally") && !column(&flat, "variant").contains("folded")
    );
    assert!(
        column(&lifted, "engine").contains("tally")
            && column(&lifted, "variant").contains("folded")
    );
    assert!(!column(&lifted, "variant").contains("threaded"));
}

#[test]
fn each_engine_brings_a_row_for_each_aid_that_it_has() {
    let flags = "--dims 2,3 --threads 2 --json";
    let report =
        compare(&format!("cubes inputs/cubes-example.txt {flags} {}", every_engine())).json();
    let rows = report["rows"].as_array().unwrap();
    for engine in cubes::Engine::ALL {
        let has = |variant: &str| {
            rows.iter().any(|row| row["engine"] == engine.name() && row["variant"] == variant)
        };
        assert!(has("plain"), "{engine}");
        assert_eq!(has("folded"), engine.folds(), "{engine}");
        assert_eq!(has("threaded"), engine.uses_threads() && report["threads"] == 2, "{engine}");
    }
}

#[test]
fn several_dimensions_share_one_short_table_unless_verbose() {
    let arguments = "cubes inputs/cubes-example.txt --dims 3-5 --cycles 3 --threads 1";
    let (short, full) = (compare(arguments).ok(), compare(&format!("{arguments} -v")).ok());
    assert_fits_a_terminal(&short);
    assert!(short.split("\n\n").nth(1).unwrap().starts_with("dense "), "{short}");
    assert!(short.matches("\ndense  ").count() == 1 && short.lines().count() < 36, "{short}");
    assert_eq!(full.matches("log time").count(), 3, "{full}");
}

#[test]
fn a_tensor_that_is_held_in_chunks_has_its_whole_size_beside_it() {
    // 512 boards × 128 draws × 16 cells are 1 MiB.
    let game = "bingo --size 4 --draws 128 --engines scan --max-memory 500K";
    let report = compare(&format!("{game} --sweep boards=1,512 --json")).json();
    assert_eq!(column(&report, "whole_tensor_bytes"), "null 1048576");
    for boards in ["--boards 512", "--sweep boards=1,512"] {
        let text = compare(&format!("{game} {boards}")).ok();
        let row = text.lines().find(|line| line.starts_with("scan's tensor")).unwrap();
        assert!(row.ends_with(" 1 MiB") && text.contains("one chunk"), "{text}");
    }
}

#[test]
fn a_pattern_file_runs_in_its_own_dimensions_under_its_own_rule() {
    // Under Seeds, a domino's only children are the two cells above it and the two below.
    let arguments = format!("compare cubes - --cycles 1 --engines dense,sparse --json {QUICK}");
    let report = pipe(&arguments, "x = 2, y = 1, rule = B2/S\n2o!").json();
    assert_eq!([column(&report, "dims"), column(&report, "answer")], ["2 2", "4 4"]);

    let solid = run("generate cubes --size 4 --dims 3").ok();
    pipe("compare cubes - --sweep dims=2-4", solid).fails(1, &["3 dimensions cannot run in 2"]);
}

#[test]
fn auto_says_what_it_took() {
    let arguments = "cubes inputs/cubes-example.txt --part 1 --engines auto,sparse";
    let report = compare(&format!("{arguments} --json")).json();
    assert_eq!(
        [column(&report, "engine"), column(&report, "variant")],
        ["sparse packed", "plain auto"]
    );
    assert!(compare(arguments).ok().contains("auto: packed"));
}

#[test]
fn the_table_fits_80_columns_and_has_bars() {
    for (arguments, said) in [("cubes --part 1", "agree on every cell"), ("bingo", "Score 69420")] {
        let text = compare(arguments).ok();
        assert_fits_a_terminal(&text);
        assert!(text.contains(said) && text.contains('█') && !text.contains('\x1b'), "{text}");
    }
}

#[test]
fn an_engine_over_the_memory_limit_is_skipped_and_loses() {
    let arguments =
        "cubes inputs/cubes-example.txt --part 2 --engines dense,packed --max-memory 10K";
    let row = &compare(&format!("{arguments} --json")).json()["rows"][0];
    assert!(row["status"] == "skipped" && row["median_ns"].is_null(), "{row}");
    assert!(row["reason"].as_str().unwrap().contains("--max-memory"));

    let far_apart =
        format!("#{0}\n{1}{0}#", ".".repeat(499), format!("{}\n", ".".repeat(500)).repeat(498));
    let text = pipe(&format!("compare cubes - --dims 2 --max-memory 200K {QUICK}"), far_apart).ok();
    assert!(text.replace('\n', " ").contains("does not finish where sparse does"), "{text}");
}

#[test]
fn no_engine_holds_more_than_the_memory_limit() {
    // With few dimensions and a wide grid, `tally` is nearly all planes.
    let mut finished = Vec::new();
    for limit in (3..20).step_by(2).map(|step| step * step * 8_000) {
        let flags = "--size 100 --dims 2,3 --cycles 3 --threads 1 --json";
        let report =
            compare(&format!("cubes {flags} --max-memory {limit} {}", every_engine())).json();
        for row in report["rows"].as_array().unwrap().iter().filter(|row| row["status"] == "ok") {
            assert!(row["peak_bytes"].as_u64().unwrap() <= limit, "{limit}: {row}");
            finished.push(row["engine"].clone());
        }
    }
    assert!(cubes::Engine::ALL.iter().all(|engine| finished.contains(&engine.name().into())));
}

#[test]
fn a_run_that_would_take_hours_is_cut_off() {
    // Not even `auto` may skip ahead, though a glider's future is plain to see.
    let arguments = "compare cubes - --dims 2 --cycles 1000000000 --timeout 20ms --json";
    let report = pipe(&format!("{arguments} --engines sparse,auto"), ".#.\n..#\n###").json();
    assert_eq!(column(&report, "status"), "cut_off cut_off");
    let row = &report["rows"][0];
    assert!(row["reason"].as_str().unwrap().contains("--timeout of 20ms"));
    assert!(row["median_ns"].is_null() && row["at_least_ns"].as_u64().unwrap() > 0, "{row}");

    let report =
        run("compare cubes --dims 30 --cycles 12 --threads 1 --timeout 20ms --json").json();
    assert!(!column(&report, "status").contains("ok"), "{report}");
}

#[test]
fn bad_input_is_refused_with_its_place() {
    pipe("compare cubes -", "#.#\n#?#").fails(1, &["stdin:2:2"]);
    compare("cubes --cycles 1000000001").fails(1, &["cycles go up to"]);
    compare("cubes --engines dense,turns").fails(2, &["turns", "packed"]);
    run("compare bingo --budget 0").fails(2, &["--budget", "50ms"]);
}

#[test]
fn a_usage_error_shows_the_usage_of_the_puzzle() {
    compare("bingo --export out.doc").fails(2, &["Usage: overcompute compare bingo "]);
    compare("cubes --sweep size=1 --sweep size=2").fails(2, &["Usage: overcompute compare cubes "]);
}
