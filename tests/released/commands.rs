//! Each released command line ends as it did, writes the same files and prints the same answers.

use std::fs;

use serde_json::Value;

use crate::common::command::{run_in, scratch};
use crate::{HERE, releases};

/// The fields of `compare` that depend on the machine, on tuning or on wording. Only their types
/// must stay.
const VARYING: &[&str] = &[
    "cpu",
    "simd",
    "threads",
    "version",
    "parse_ns",
    "min_ns",
    "median_ns",
    "spread_ns",
    "samples",
    "noisy",
    "ratio",
    "ratio_uncertainty",
    "peak_bytes",
    "cells_touched",
    "reason",
    "first_winner",
    "changes",
    "text",
];
/// Those of them that a close race makes null.
const MAY_BE_NULL: &[&str] = &["first_winner", "at"];
/// The lists to which a new engine adds items.
const GROWING: &[&str] = &["rows", "crossovers"];

/// How a command line ended in a release.
#[derive(Default)]
struct Recorded<'a> {
    arguments: &'a str,
    /// It is not kept where it is for people to read.
    stdout: Option<String>,
    wrote: Vec<&'a str>,
    status: i32,
}

fn parse(entry: &str) -> Recorded<'_> {
    let (line, rest) = entry.split_once('\n').unwrap();
    let mut recorded = match line.strip_suffix(" > /dev/null") {
        Some(arguments) => Recorded { arguments, ..Recorded::default() },
        None => Recorded { arguments: line, stdout: Some(String::new()), ..Recorded::default() },
    };
    for line in rest.lines() {
        if let Some(file) = line.strip_prefix("? wrote ") {
            recorded.wrote.push(file);
        } else if let Some(status) = line.strip_prefix("? status ") {
            recorded.status = status.parse().unwrap();
        } else {
            *recorded.stdout.as_mut().unwrap() += &format!("{line}\n");
        }
    }
    recorded
}

#[test]
fn every_released_flag_and_json_field_still_works() {
    for release in releases() {
        let folder = scratch();
        fs::copy(format!("{HERE}/start.rle"), folder.path().join("start.rle")).unwrap();
        fs::create_dir(folder.path().join("saved")).unwrap();
        let transcript = fs::read_to_string(release.join("transcript.txt")).unwrap();
        for then in transcript.strip_prefix("$ ").unwrap().split("\n$ ").map(parse) {
            let now = run_in(folder.path(), then.arguments, "");
            let place = format!("{}: {}\n{now:#?}", release.display(), then.arguments);
            assert_eq!(now.status, then.status, "the exit status, in {place}");
            for file in then.wrote {
                assert!(folder.path().join(file).is_file(), "{file} is not written, in {place}");
            }
            match then.stdout {
                None => assert!(!now.stdout.is_empty(), "{place}"),
                Some(json) if json.starts_with('{') => {
                    let [then_json, now_json] = [&json, &now.stdout].map(|text| text.parse());
                    let judge = Judge { arguments: then.arguments };
                    let kept = judge.keeps("", &then_json.unwrap(), &now_json.unwrap(), false);
                    kept.unwrap_or_else(|loss| panic!("{loss}, in {place}"));
                }
                Some(text) => assert_eq!(now.stdout, text, "{place}"),
            }
        }
    }
}

/// Compares the JSON that these arguments gave then with what they give now.
struct Judge<'a> {
    arguments: &'a str,
}

impl Judge<'_> {
    /// Finds what `field` has lost. It may gain fields, and if it `varies` its values may change.
    fn keeps(&self, field: &str, then: &Value, now: &Value, varies: bool) -> Result<(), String> {
        match (then, now) {
            (Value::Object(fields), Value::Object(_)) => {
                for (name, value) in fields {
                    let found = now.get(name).ok_or(format!("`{name}` is gone"))?;
                    self.keeps(name, value, found, varies || self.varies(then, name))?;
                }
                Ok(())
            }
            (Value::Array(then), Value::Array(now)) if GROWING.contains(&field) => {
                let mut later = now.iter();
                for item in then {
                    if !later.any(|found| self.keeps(field, item, found, varies).is_ok()) {
                        return Err(format!("`{field}` no longer has {item}"));
                    }
                }
                Ok(())
            }
            (Value::Array(then), Value::Array(now)) if varies || then.len() == now.len() => then
                .iter()
                .zip(now)
                .try_for_each(|(then, now)| self.keeps(field, then, now, varies)),
            _ if then == now => Ok(()),
            _ if varies && std::mem::discriminant(then) == std::mem::discriminant(now) => Ok(()),
            (Value::Null, _) | (_, Value::Null) if MAY_BE_NULL.contains(&field) => Ok(()),
            _ => Err(format!("`{field}` was {then} and is {now}")),
        }
    }

    fn varies(&self, object: &Value, field: &str) -> bool {
        // `auto` is free to choose another engine.
        if self.arguments.starts_with("compare") {
            VARYING.contains(&field) || (field == "engine" && object["variant"] == "auto")
        } else {
            field == "engine" && !self.arguments.contains("--engine")
        }
    }
}

#[test]
fn json_may_gain_but_not_lose() {
    let keeps = |now: &str| {
        let then = r#"{"rows":[{"answer":"5","min_ns":7}],"sweeps":["dims"]}"#;
        let judge = Judge { arguments: "compare cubes" };
        judge.keeps("", &then.parse().unwrap(), &now.parse().unwrap(), false).is_ok()
    };
    assert!(keeps(r#"{"rows":[{},{"answer":"5","min_ns":9,"new":1}],"sweeps":["dims"]}"#));
    for lossy in [
        r#"{"rows":[{"answer":"5","min_ns":7}]}"#,
        r#"{"rows":[{"answer":"5","min_ns":7}],"sweeps":[]}"#,
        r#"{"rows":[{"answer":"6","min_ns":7}],"sweeps":["dims"]}"#,
        r#"{"rows":[{"answer":5,"min_ns":7}],"sweeps":["dims"]}"#,
        r#"{"rows":[{"answer":"5","min_ns":"7"}],"sweeps":["dims"]}"#,
        r#"{"rows":[{"answer":"5","min_ns":null}],"sweeps":["dims"]}"#,
        r#"{"rows":[],"sweeps":["dims"]}"#,
    ] {
        assert!(!keeps(lossy), "{lossy}");
    }
}
