//! One JSON object. `docs/compare.md` lists its fields.

use serde_json::{Map, Value, json};

use crate::cli::compare::crossovers::{self, Finding};
use crate::cli::compare::report::Report;
use crate::cli::compare::units::rounded;
use crate::compare::sweep::Parameter;
use crate::compare::{Cost, Figure, Point, Row, Stop, Variant};

pub type Fields = Map<String, Value>;

pub fn render(report: &Report) -> String {
    let (mut all, mut findings) = (context(report), crossovers::find(report));
    // Programs read these by index, and expect the pairs that end in `sparse` to come first.
    findings.sort_by_key(|finding| finding.pair[1].place);
    all.extend(fields(json!({
        "sweeps": report.sweeps.iter().map(|sweep| sweep.parameter.name()).collect::<Value>(),
        "rows": rows(report),
        "crossovers": findings.iter().map(finding).collect::<Value>(),
    })));
    format!("{}\n", Value::Object(all))
}

/// What was measured, on what and with which means.
pub fn context(report: &Report) -> Fields {
    let Report { subject, machine, budget, .. } = report;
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
        "core_share": report.core_share().map(short),
    }))
}

/// Every row. All have the same fields, and what was not measured is null.
pub fn rows(report: &Report) -> Vec<Fields> {
    let mut all = Vec::new();
    for point in &report.points {
        let mut rows = Vec::from_iter(&point.rows);
        rows.sort_by_key(|row| row.entrant.place);
        let ranking = point.ranking(&Vec::from_iter(point.contestants()), Cost::Time);
        for one in rows {
            let ratio = ranking.iter().find(|ranked| ranked.0 == one.entrant);
            all.push(row(report, point, one, ratio.map(|ranked| ranked.1)));
        }
    }
    all
}

fn row(report: &Report, point: &Point, row: &Row, ratio: Option<Figure>) -> Fields {
    let measured = row.result.as_ref().ok();
    let (facts, timing) = (measured.map(|it| &it.facts), measured.map(|it| it.timing));
    let whole = |nanoseconds: f64| nanoseconds.round() as u64;
    let mut all = fields(json!({
        "engine": facts.map_or(row.entrant.engine, |facts| facts.engine),
        "variant": match row.entrant.variant {
            Variant::Plain => "plain",
            Variant::Folded => "folded",
            Variant::Threaded => "threaded",
            Variant::Auto => "auto",
        },
    }));
    all.extend(point.values.iter().map(|(parameter, value)| field(parameter, value)));
    all.extend(fields(json!({
        "status": row.result.as_ref().map_or_else(Stop::word, |_| "ok").replace(' ', "_"),
        "reason": row.result.as_ref().err().map(Stop::reason),
        "answer": facts.and_then(|facts| facts.answer.as_deref()),
        "state_checked": measured.map(|measured| measured.state_checked),
        "parse_ns": whole(report.parse_ns),
        "min_ns": timing.map(|timing| whole(timing.min)),
        "median_ns": timing.map(|timing| whole(timing.median.value)),
        "spread_ns": timing.map(|timing| whole(timing.median.value * timing.median.spread)),
        "samples": timing.map(|timing| timing.samples),
        "noisy": timing.map(|timing| timing.median.is_noisy()),
        "ratio": ratio.map(|ratio| short(ratio.value)),
        "ratio_uncertainty": ratio.map(|ratio| short(ratio.value * ratio.spread)),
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
    let changes = finding.crossovers().iter().map(|crossover| {
        json!({
            "winner": crossover.then.engine,
            "at": crossover.at().map(short),
            "between": crossover.between.map(short),
            "range": crossover.range.map(|range| range.map(short)),
        })
    });
    json!({
        "engines": finding.pair.map(|entrant| entrant.engine),
        "along": match finding.along {
            Parameter::Density => "occupancy",
            along => along.name(),
        },
        "fixed": finding.fixed.map(|(parameter, value)| field(parameter, value)).into_iter().collect::<Fields>(),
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
