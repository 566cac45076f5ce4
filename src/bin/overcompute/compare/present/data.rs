//! Every row, as JSON or CSV. `docs/compare.md` lists the fields.

use serde_json::{Map, Value, json};

use super::units::rounded;
use super::{Report, verdict};
use crate::cli::terminal::printable;
use crate::compare::measure::{Cost, Duel, Entrant, Race, Stop, entrants};
use crate::compare::sweep::Parameter;

type Fields = Map<String, Value>;

pub fn json(report: &Report) -> String {
    let lines = report.lines().filter(|_| !report.swept.is_empty());
    let with_duels = |line| Duel::all(line, report.along()).into_iter().map(move |it| (line, it));
    let duels = lines.flat_map(with_duels);
    let mut all = context(report);
    all.extend(fields(json!({
        "sweeps": Value::from_iter(report.swept.iter().map(|parameter| parameter.name())),
        "rows": Value::from(rows(report)),
        "crossovers": Value::from_iter(duels.map(|(line, it)| duel(report, line, it))),
    })));
    let mut line = Vec::new();
    crate::cli::json::write(&mut line, &all).expect("memory takes any text");
    String::from_utf8(line).expect("JSON is UTF-8")
}

/// Each line repeats the context, so that files can be concatenated.
pub fn csv(report: &Report) -> String {
    // Some spreadsheets split at `;`. Naming it as the comment mark quotes each field that has one.
    let mut writer = csv::WriterBuilder::new().comment(Some(b';')).from_writer(Vec::new());
    for (index, mut row) in rows(report).into_iter().enumerate() {
        row.extend(context(report));
        if index == 0 {
            writer.write_record(row.keys()).expect("memory takes any text");
        }
        writer.write_record(row.values().map(cell)).expect("all rows have the same fields");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any text")).into()
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet evaluates even a quoted formula, unless an apostrophe precedes it.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{}", printable(text))
        }
        Value::String(text) => printable(text),
        other => other.to_string(),
    }
}

/// The fields that all rows share: the input, the machine and the budget.
fn context(report: &Report) -> Fields {
    let Report { subject, cpu, threads, budget, .. } = report;
    fields(json!({
        "puzzle": subject.puzzle,
        "input": subject.input,
        "rule": subject.rule,
        "seed": subject.seed,
        "cpu": cpu,
        "simd": overcompute::simd_level(),
        "threads": threads,
        "version": env!("CARGO_PKG_VERSION"),
        "budget_ns": budget.sampling.as_nanos() as u64,
        "timeout_ns": budget.timeout.as_nanos() as u64,
        "core_share": report.core_share().map(short),
    }))
}

fn rows(report: &Report) -> Vec<Fields> {
    report.races.iter().flat_map(|race| race.rows.keys().map(|&it| row(report, race, it))).collect()
}

/// All rows of a report have the same fields, and what was not measured is null.
fn row(report: &Report, race: &Race, entrant: Entrant) -> Fields {
    let (result, measured) = (&race.rows[&entrant], race.measured(entrant));
    let facts = measured.map(|measured| &measured.facts);
    let best = race.best(&entrants(std::slice::from_ref(race)), Cost::Time);
    let time = race.cost(entrant, Cost::Time);
    let ratio = best.and_then(|best| race.ratio(entrant, best, Cost::Time));
    let [time_bound, ratio_bound] = [time, ratio].map(|figure| figure.filter(|it| it.is_bound));
    let [median, ratio] = [time, ratio].map(|figure| figure.filter(|it| !it.is_bound));
    let states = race.finished().filter(|(_, row)| row.facts.state.is_some()).count();
    let whole = |number: f64| number.round() as u64;
    let mut all = fields(json!({
        "engine": facts.map_or(entrant.engine, |facts| facts.engine),
        "variant": format!("{:?}", entrant.variant).to_lowercase(),
    }));
    all.extend(race.values.iter().map(|(parameter, value)| field(parameter, value)));
    all.extend(fields(json!({
        "status": result.as_ref().map_or_else(Stop::word, |_| "ok").replace(' ', "_"),
        "reason": result.as_ref().err().map(|stop| &*stop.reason),
        "answer": facts.and_then(|facts| facts.answer.as_deref()),
        "state_checked": facts.map(|facts| facts.state.is_some() && states > 1),
        "parse_ns": whole(report.parse_ns),
        "min_ns": measured.map(|measured| whole(measured.min)),
        "median_ns": median.map(|median| whole(median.value)),
        "spread_ns": median.map(|median| whole(median.value * median.spread)),
        "samples": measured.map(|measured| measured.samples as u64),
        "noisy": median.map(|median| median.is_noisy()),
        "ratio": ratio.map(|ratio| short(ratio.value)),
        "ratio_uncertainty": ratio.map(|ratio| short(ratio.value * ratio.spread)),
        "peak_bytes": facts.map(|facts| facts.peak_bytes),
        "cells_touched": facts.map(|facts| facts.cells_touched),
    })));
    all.extend(fields(match report.subject.puzzle {
        // These describe the input, so a row that was cut off copies them from one that finished.
        "cubes" => json!({
            "mean_live_cells": race.fullness().map(|it| short(it.live_cells)),
            "occupancy": race.fullness().and_then(|it| it.occupancy).map(short),
        }),
        _ => json!({
            "whole_tensor_bytes": facts.and_then(|facts| facts.whole_tensor).map(whole),
            "stopped_early": facts.map(|facts| facts.stopped_early),
        }),
    }));
    all.extend(fields(json!({
        "at_least_ns": time_bound.map(|bound| whole(bound.value)),
        "at_least_ratio": ratio_bound.map(|bound| short(bound.value)),
    })));
    all
}

fn duel(report: &Report, line: &[Race], duel: Duel) -> Value {
    let changes = duel.crossovers().into_iter().map(|crossover| {
        json!({
            "winner": crossover.then.engine,
            "at": crossover.at().map(short),
            "between": crossover.between.map(short),
            "range": crossover.range.map(|range| range.map(short)),
        })
    });
    let fixed = line[0].values.iter().filter(|value| report.swept.get(1) == Some(&value.0));
    json!({
        "engines": duel.pair.map(|entrant| entrant.engine),
        "along": if duel.along == Parameter::Density { "occupancy".into() } else { duel.along.name() },
        "fixed": Value::from_iter(fixed.map(|(parameter, value)| field(parameter, value))),
        "first_winner": duel.clear_wins().first().map(|(_, win)| win.winner.engine),
        "changes": Value::from_iter(changes),
        "text": verdict::sentence(report, line, &[duel]),
    })
}

fn field(parameter: Parameter, value: f64) -> (String, Value) {
    let value = if parameter == Parameter::Density { json!(value) } else { json!(value as u64) };
    (parameter.name(), value)
}

/// Rounds to six significant digits, which is more than any measurement has.
fn short(value: f64) -> f64 {
    rounded(value, 6)
}

fn fields(object: Value) -> Fields {
    let Value::Object(fields) = object else { unreachable!("only objects are passed") };
    fields
}
