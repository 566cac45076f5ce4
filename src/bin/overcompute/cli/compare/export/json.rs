//! One JSON object. `docs/compare.md` lists its fields.

use serde_json::{Map, Value, json};

use crate::cli::compare::findings::{self, Finding};
use crate::cli::compare::report::Report;
use crate::cli::compare::units::rounded;
use crate::compare::sweep::Parameter;
use crate::compare::{Point, Row, Stop};

pub type Fields = Map<String, Value>;

pub fn render(report: &Report) -> String {
    let mut all = context(report);
    all.extend(fields(json!({
        "sweeps": report.sweeps.iter().map(|sweep| sweep.parameter.name()).collect::<Value>(),
        "rows": rows(report).collect::<Value>(),
        "crossovers": findings::crossovers(report).iter().map(finding).collect::<Value>(),
    })));
    format!("{}\n", Value::Object(all))
}

/// What was measured, on what and with which means.
pub fn context(Report { subject, machine, budget, .. }: &Report) -> Fields {
    fields(json!({
        "puzzle": subject.puzzle,
        "input": subject.input,
        "rule": subject.rule,
        "seed": subject.seed,
        "cpu": machine.cpu,
        "simd": machine.simd,
        "threads": machine.threads,
        "version": machine.version,
        "budget_ns": budget.sampling.as_nanos() as u64,
        "timeout_ns": budget.timeout.as_nanos() as u64,
    }))
}

/// Every row. All have the same fields, and what was not measured is null.
pub fn rows(report: &Report) -> impl Iterator<Item = Fields> {
    report
        .points
        .iter()
        .flat_map(move |point| point.rows.iter().map(move |one| row(report, point, one)))
}

fn row(report: &Report, point: &Point, row: &Row) -> Fields {
    let (facts, timing) = (row.measured().map(|measured| &measured.facts), row.timing());
    let (ratio, whole) = (point.ratio(row), |nanoseconds: f64| nanoseconds.round() as u64);
    let mut all = fields(json!({
        "engine": facts.map_or(row.entrant.engine, |facts| facts.engine),
        "variant": row.entrant.variant.name(),
    }));
    all.extend(point.values.iter().map(|(parameter, value)| field(parameter, value)));
    all.extend(fields(json!({
        "status": match row.result {
            Ok(_) => "ok",
            Err(Stop::NoInput(_) | Stop::Unsuited(_) | Stop::Skipped(_)) => "skipped",
            Err(Stop::CutOff(_)) => "cut_off",
        },
        "reason": row.result.as_ref().err().map(Stop::reason),
        "answer": facts.and_then(|facts| facts.answer.as_deref()),
        "state_checked": row.measured().map(|measured| measured.state_checked),
        "parse_ns": whole(report.parse_ns),
        "min_ns": timing.map(|timing| whole(timing.min)),
        "median_ns": timing.map(|timing| whole(timing.median)),
        "spread_ns": timing.map(|timing| whole(timing.spread)),
        "samples": timing.map(|timing| timing.samples),
        "noisy": timing.map(|timing| timing.is_noisy()),
        "ratio": ratio.map(|ratio| short(ratio.value)),
        "ratio_uncertainty": ratio.map(|ratio| short(ratio.uncertainty)),
        "peak_bytes": facts.map(|facts| facts.peak_bytes),
        "cells_touched": facts.map(|facts| facts.cells_touched),
    })));
    if point.values.get(Parameter::Cycles).is_some() {
        // These belong to the input, so a row that was cut off has them from one that finished.
        all.extend(fields(json!({
            "mean_live_cells": point.facts().and_then(|facts| facts.live_cells).map(short),
            "occupancy": point.facts().and_then(|facts| facts.occupancy).map(short),
        })));
    }
    all
}

fn finding(finding: &Finding) -> Value {
    let crossovers = finding.course.iter().flat_map(|course| &course.crossovers);
    let changes = crossovers.map(|crossover| {
        let (at, between) = (crossover.at.map(short), crossover.between.map(short));
        json!({"winner": crossover.then.engine, "at": at, "between": between})
    });
    json!({
        "engines": finding.duel.map(|entrant| entrant.engine),
        "along": match finding.along {
            Parameter::Density => "occupancy",
            along => along.name(),
        },
        "fixed": finding.at.map(|(parameter, value)| field(parameter, value)).into_iter().collect::<Fields>(),
        "first_winner": finding.course.as_ref().map(|course| course.first.engine),
        "changes": changes.collect::<Value>(),
        "text": finding.sentence(),
    })
}

fn field(parameter: Parameter, value: f64) -> (String, Value) {
    let value = if parameter == Parameter::Density { json!(value) } else { json!(value as u64) };
    (parameter.name().into(), value)
}

/// More digits than any measurement has, and no more.
fn short(value: f64) -> f64 {
    rounded(value, 6)
}

fn fields(object: Value) -> Fields {
    let Value::Object(fields) = object else { unreachable!("only objects are passed") };
    fields
}
