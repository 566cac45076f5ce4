use std::fs;

use serde_json::Value;

use crate::QUICK;
use crate::common::command::{as_from_a_terminal, finish, program, run, run_in};

/// The CSV, JSON, Markdown and SVG of a comparison, in a folder that has a grid called `grid`.
fn exports(arguments: &str, grid: &str) -> [String; 4] {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(grid), ".#.\n..#\n###").unwrap();
    let names = ["out.csv", "out.json", "out.md", "out.SVG"];
    let flags = names.map(|name| format!("--export {name}")).join(" ");
    let stdout = run_in(folder.path(), &format!("compare {arguments} {flags} {QUICK}"), "").ok();
    assert!(!stdout.contains('\x1b'));
    names.map(|name| fs::read_to_string(folder.path().join(name)).unwrap())
}

#[test]
fn every_format_records_the_machine_and_the_seed() {
    for sweeps in ["", "--sweep boards=1,9", "--sweep boards=1,9 --sweep size=2,3"] {
        let [csv, json, markdown, svg] =
            exports(&format!("bingo --seed 77 --threads 1 {sweeps}"), "grid");
        let (simd, version) = (overcompute::simd_level(), env!("CARGO_PKG_VERSION"));
        let report: Value = serde_json::from_str(&json).unwrap();
        let cpu = report["cpu"].as_str().unwrap();
        assert!(report["seed"] == 77 && report["simd"] == simd && !cpu.is_empty());
        assert_eq!(csv.lines().count(), 1 + report["rows"].as_array().unwrap().len());
        assert!(
            csv.contains(",seed,cpu,simd,threads,version")
                && csv.contains(&format!(",{simd},1,{version}"))
        );
        for text in [&markdown, &svg] {
            let words = ["seed 77", "1 thread", simd, version, "scan", "sparse"];
            assert!(words.iter().all(|word| text.contains(word)), "{text}");
        }
        assert!(svg.contains(cpu) && !svg.contains("NaN") && !svg.contains("\"inf"), "{svg}");
    }
}

#[test]
fn a_chart_has_the_units_of_the_tables_and_no_place_for_0_cycles() {
    let [_, json, _, svg] = exports("cubes --sweep cycles=0,1,4 --engines dense,sparse", "grid");
    assert!(json.contains(r#""cycles":0"#));
    assert!(svg.contains(" KiB<") && !svg.contains(" kB<"), "{svg}");
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
}

#[test]
fn a_chart_leaves_out_a_lone_blinker_and_gives_each_note_a_line() {
    let arguments = "cubes --size 128 --sweep density=0.01%,1%,10%,50% --engines dense";
    let [.., svg] = exports(arguments, "grid");
    // Two points in each of two charts, and one in each key.
    assert_eq!(svg.matches("<path ").count(), 6, "{svg}");
    assert!(
        svg.contains(">• dense was skipped at density 50%") && svg.contains(">• Too few cells"),
        "{svg}"
    );
}

#[cfg(unix)] // Windows does not allow this name.
#[test]
fn a_file_name_stays_text() {
    let name = "=1,\"<b>&`|\n\x1b";
    let [csv, json, markdown, svg] =
        exports(&format!("cubes '{name}' --part 1 --engines dense"), name);
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["input"], name);
    assert!(csv.contains(r#","'=1,""<b>&`|\n\u{1b}","#), "{csv}");
    assert!(markdown.contains(r#"`` =1,"<b>&`|\n\u{1b} ``"#), "{markdown}");
    assert!(svg.contains(r#"=1,"&lt;b&gt;&amp;`|\n\u{1b}<"#) && !svg.contains("<b>"), "{svg}");
}

#[test]
fn a_bad_target_fails_before_any_measuring() {
    // Measuring would print a table, and `fails` checks that nothing is printed.
    run("compare bingo --export no/such/folder.csv").fails(1, &["cannot write no/such/folder.csv"]);
    run("compare cubes --export out.png").fails(2, &["out.png", ".csv, .json, .md, .svg"]);
}

#[test]
fn a_vector_level_that_cannot_be_used_gets_a_note() {
    let compare = |level: &str| {
        let mut command = as_from_a_terminal(program());
        command.args("compare bingo --engines turns --budget 1ms --json".split(' '));
        finish(command.env("OVERCOMPUTE_SIMD", level), "")
    };
    let (known, unknown) = (compare("Portable"), compare("mmx"));
    assert!(!known.stderr.contains("OVERCOMPUTE_SIMD"), "{known:?}");
    let note = "OVERCOMPUTE_SIMD=\"mmx\" is not a vector level";
    assert!(unknown.stderr.contains(note), "{unknown:?}");
    assert_eq!(known.json()["simd"], "portable");
}
