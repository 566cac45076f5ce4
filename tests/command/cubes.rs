use serde_json::json;

use crate::common::command::{Run, pipe, run, run_in, scratch};

fn example(flags: &str) -> Run {
    run(&format!("cubes inputs/cubes-example.txt {flags}"))
}

#[test]
fn answers_are_labelled_by_what_was_asked() {
    assert_eq!(example("").ok(), "Part 1: 112\nPart 2: 848\n");
    assert_eq!(example("--part 2").ok(), "848\n");
    assert_eq!(example("--dims 5,2-3,3").ok(), "5D: 5760\n2D: 5\n3D: 112\n");
    assert_eq!(example("--dims 3,20").ok(), "3D: 112\n20D: 72668282093568\n");
    assert_eq!(example("--cycles 1").ok(), "Part 1: 11\nPart 2: 29\n");
}

#[test]
fn every_engine_answers_the_full_size_input() {
    // By a separate NumPy program.
    for engine in ["auto", "dense", "packed", "tally", "sparse", "classes"] {
        assert_eq!(
            run(&format!("cubes inputs/cubes.txt --engine {engine}")).ok(),
            "Part 1: 372\nPart 2: 2500\n"
        );
    }
}

#[test]
fn stdin_is_read_with_a_dash_or_no_file() {
    for arguments in ["cubes - --part 1", "cubes --part 1"] {
        assert_eq!(pipe(arguments, ".#.\r\n..#\r\n###").ok(), "112\n");
    }
}

#[test]
fn history_starts_at_cycle_0_on_every_engine() {
    for engine in ["dense", "packed", "tally", "sparse", "classes"] {
        let flags = format!("--part 1 --cycles 3 --history --engine {engine}");
        assert_eq!(
            example(&flags).ok(),
            "cycle  3D\n    0   5\n    1  11\n    2  21\n    3  38\n\n38\n"
        );
        let result = json!({"dims": 3, "engine": engine, "population": "38", "history": ["5", "11", "21", "38"]});
        assert_eq!(
            example(&format!("{flags} --json")).json(),
            json!({"rule": "B3/S23", "cycles": 3, "results": [result]})
        );
    }
}

#[test]
fn a_rule_applies_on_every_engine() {
    // Under B1/S, one cell gives way to its 3^D − 1 neighbours.
    for engine in ["dense", "packed", "tally", "sparse", "classes"] {
        let arguments = format!("cubes --rule /1 --cycles 1 --dims 2,5 --engine {engine}");
        assert_eq!(pipe(&arguments, "#").ok(), "2D: 8\n5D: 242\n");
    }
    example("--rule B03/S23/3").fails(2, &["birth on 0"]);
}

#[test]
fn the_formula_comes_as_text_and_as_terms() {
    let arguments = "cubes --rule B1/S --cycles 1 --dims 4 --formula";
    let text = "The population at cycle 1, for every D from 2 up, with k = D - 2:\n    9 * 3^k\n  + (-1)\n\n4D: 80\n";
    assert_eq!(pipe(arguments, "#").ok(), text);
    let terms = json!([
        {"base": 3, "coefficients": ["9"], "denominator": "1"},
        {"base": 1, "coefficients": ["-1"], "denominator": "1"},
    ]);
    let formula = &pipe(&format!("{arguments} --json"), "#").json()["formula"];
    assert_eq!((&formula["from_dims"], &formula["terms"]), (&json!(2), &terms));
}

#[test]
fn the_most_dimensions_fit_in_a_table() {
    // 3^100000 − 1 has 47,713 digits.
    let table = pipe("cubes --rule B1/S --cycles 1 --dims 100000 --history", "#").ok();
    assert_eq!(table.lines().last().unwrap().len(), "100000D: ".len() + 47_713);
}

#[test]
fn notes_go_to_stderr_and_obey_quiet_and_verbose() {
    let stderr =
        |flag: &str| pipe(&format!("cubes --part 1 {flag}"), "Day 17\n.#.\n..#\n###").stderr;
    assert_eq!(stderr(""), "note: stdin: skipped line 1, a title: `Day 17`\n");
    assert_eq!(stderr("--quiet"), "");
    assert!(stderr("--verbose").contains("3D ran on packed, because the job is small"));
}

#[test]
fn no_note_is_told_twice() {
    let folder = scratch();
    let notes = |arguments: &str, stdin: &str| run_in(folder.path(), arguments, stdin).stderr;
    let pasted = "# Day 17\nMy input\n```\n.#.\n..#\n###\n```\n";
    let skipped = "note: in.md: skipped line 1, a title: `# Day 17`\n\
                   note: in.md: skipped line 2, a title: `My input`\n\
                   note: in.md: skipped line 3, a Markdown fence\n\
                   note: in.md: skipped line 7, a Markdown fence\n";
    std::fs::write(folder.path().join("in.md"), pasted).unwrap();
    assert_eq!(notes("fate in.md in.md", ""), skipped);

    let beside =
        notes("cubes --dims 2 --show --picture a.gif --view 50..52,50..52 -", ".#.\n..#\n###");
    assert_eq!(beside.matches("no cell lies in the view").count(), 1, "{beside}");

    let tie = notes("bingo", "1,2\n\n1 2\n3 4\n\n1 2\n5 6");
    assert!(tie.lines().count() == 1 && tie.contains("2 boards win first and last"), "{tie}");
}

#[test]
fn an_input_error_shows_its_place() {
    let expected = "error: stdin:2:2: expected `.` or `#`, found `x`\n 2 | .x#\n   |  ^\n";
    pipe("cubes", ".#.\n.x#\n###").fails(1, &[expected]);
    run("cubes inputs").fails(1, &["inputs", "directory"]);
    run("cubes missing.txt").fails(1, &["cannot read missing.txt"]);
    run("cubes inputs/bingo.txt").fails(1, &["overcompute bingo"]);
}

#[test]
fn limits_are_refused_with_a_way_out() {
    example("--dims 30 --engine dense").fails(1, &["needs about", "--engine tally"]);
    example("--dims 6 --engine dense --max-memory 1M").fails(1, &["the limit is 1 MiB"]);
    example("--dims 100001").fails(1, &["100000"]);
    example("--cycles 1000000001").fails(1, &["1000000000"]);
    example("--dims 2 --cycles 1000000000 --history --max-memory 1G").fails(1, &["--history"]);
}

#[test]
fn a_list_of_dimensions_prints_what_fits_and_then_the_error() {
    let ended = example("--dims 4,9,3 --engine dense --max-memory 1M");
    assert_eq!((ended.status, &*ended.stdout), (1, "4D: 848\n3D: 112\n"));
    assert!(ended.stderr.starts_with("error: this run in 9 dimensions"), "{}", ended.stderr);
    let ended = example("--dims 9,4,3 --engine dense --max-memory 1M --json");
    let json: serde_json::Value = serde_json::from_str(&ended.stdout).unwrap();
    assert_eq!((&json["results"][0]["dims"], &json["results"][1]["dims"]), (&json!(4), &json!(3)));
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((256 << 20) + 1).unwrap();
    run(&format!("cubes '{}'", file.path().display())).fails(1, &["256 MiB"]);
}

#[test]
fn flags_that_make_no_sense_together_are_bad_usage() {
    example("--part 1 --dims 3").fails(2, &["--part", "--dims"]);
    example("--dims 1").fails(2, &["fewest"]);
    example("--dims 8-3").fails(2, &["backwards"]);
    example("--formula --engine dense").fails(2, &["dense gives no --formula"]);
    example("--quiet --verbose").fails(2, &["--quiet"]);
    example("--max-memory lots").fails(2, &["512M"]);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    use std::process::{Command, Stdio};
    let mut child = Command::new(crate::common::command::program())
        .args([
            "cubes",
            concat!(env!("CARGO_MANIFEST_DIR"), "/inputs/cubes-example.txt"),
            "--dims",
            "3-2000",
        ])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn a_single_layer_is_a_flat_start() {
    let layer = "z=7, w=-2\n.#.\n..#\n###";
    let flat = run("cubes inputs/cubes-example.txt --dims 4,30").ok();
    assert!(flat.starts_with("4D: 848\n"));
    assert_eq!(pipe("cubes --dims 4,30", layer).ok(), flat);
    assert_eq!(pipe("cubes --dims 30", "dims=3").ok(), "30D: 0\n");
    pipe("cubes --dims 3,30", layer).fails(1, &["4 dimensions cannot run in 3"]);
    pipe("cubes --formula", "z=0\n#\n\nz=1\n#").fails(1, &["several layers"]);
}

#[test]
fn generating_keeps_to_the_memory_limit() {
    for input in
        ["cubes --size 2000", "cubes --kind oscillators --size 2000", "bingo --boards 9999"]
    {
        run(&format!("generate {input} --max-memory 1M")).fails(1, &["the limit is 1 MiB"]);
    }
    run("compare bingo --boards 9999 --max-memory 1M").fails(1, &["the limit is 1 MiB"]);
}

#[test]
fn cycles_are_read_as_people_write_them() {
    let cycles = |flags: &str| pipe(&format!("cubes --dims 2 --json {flags}"), "##\n##");
    for text in ["1200", "+1200", "1_200", "1,200", "12e2", "1.2e3", "1.20E+3"] {
        assert_eq!(cycles(&format!("--cycles {text}")).json()["cycles"], 1200, "{text}");
    }
    assert_eq!(cycles("--generations 7").json()["cycles"], 7);
    for text in ["1,2", "1234,567", "1.200", "1.25e1", "1e-3", "1__0", "_1", "1,000_0", "e3", "''"]
    {
        cycles(&format!("--cycles {text}")).fails(2, &["expected a whole number"]);
    }
    for text in ["1e20", "18446744073709551616", "1e4000000000"] {
        cycles(&format!("--cycles {text}")).fails(2, &["too large"]);
    }
    assert!(run("explain cubes --dims 2 --generations 1e1").ok().contains("after 10 cycles is 5"));
}

#[test]
fn what_cannot_be_watched_is_refused_with_the_reason() {
    pipe("cubes --watch --part 1", crate::folder::GRID)
        .fails(1, &["needs a terminal", "a file or a pipe"]);
    for (flags, reason) in [
        ("", "--watch needs a single run"),
        ("--json", "cannot be used with"),
        ("--show", "cannot be used with"),
        ("--history", "cannot be used with"),
        ("--engine tally", "--watch needs cells"),
        ("--picture run.gif", "give --cycles"),
        ("--part 1 --export -", "a file goes there"),
    ] {
        pipe(&format!("cubes --watch {flags}"), crate::folder::GRID).fails(2, &[reason]);
    }
}
