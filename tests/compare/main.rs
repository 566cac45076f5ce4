//! `overcompute compare`, run as a user runs it. No test depends on which engine is faster.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
mod exports;
mod rows;
mod sweeps;

use common::command::{Run, run};
use serde_json::Value;

/// The fewest samples, and so much time that a busy machine cuts nothing off.
const QUICK: &str = "--budget 1ms --timeout 10min";

fn compare(arguments: &str) -> Run {
    run(&format!("compare {arguments} {QUICK}"))
}

/// Asks for every cubes engine, even those that were not made for the run.
fn every_engine() -> String {
    let names: Vec<_> = overcompute::cubes::Engine::ALL.iter().map(|it| it.name()).collect();
    format!("--engines {}", names.join(","))
}

/// One field of every row, with spaces between.
fn column(report: &Value, field: &str) -> String {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let rows = report["rows"].as_array().expect("rows");
    rows.iter().map(|row| text(&row[field])).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_fits_a_terminal(text: &str) {
    assert!(text.lines().all(|line| line.chars().count() <= 80), "too wide:\n{text}");
}
