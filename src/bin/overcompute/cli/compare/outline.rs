//! What a report says, in order. The terminal, Markdown and SVG each set it in their own way.

use std::slice;

use super::map::{self, Map};
use super::report::Report;
use super::{crossovers, findings, tables};
use crate::cli::table::Table;
use crate::compare::{Cost, Point};

pub enum Block<'a> {
    Heading(String),
    Text(String),
    List(Vec<String>),
    /// A list that a chart sets in small print.
    Notes(Vec<String>),
    Results(Results<'a>),
    /// What a table needs explained, and a chart does not.
    TableKey(String),
}

/// What text shows as a table, and SVG as a chart.
pub enum Results<'a> {
    /// All that was measured on one input.
    Point(&'a Point),
    /// One cost along the only sweep.
    Sweep(Cost),
    Map(Map),
}

impl Results<'_> {
    pub fn table(&self, report: &Report) -> Table {
        match self {
            Self::Point(point) => tables::point(report, point),
            Self::Sweep(cost) => tables::sweep(report, *cost),
            Self::Map(map) => tables::map(report, map),
        }
    }
}

/// All that follows the title and the settings.
pub fn outline(report: &Report) -> Vec<Block<'_>> {
    let mut engines = report.shown(&report.points);
    engines.dedup_by_key(|entrant| entrant.engine);
    let key = engines.iter().map(|entrant| format!("{}: {}.", entrant.engine, entrant.summary));
    let mut blocks = vec![Block::Notes(key.collect())];
    if report.sweeps.is_empty() || report.in_full {
        blocks.extend(report.points.iter().flat_map(|point| of_point(report, point)));
    }
    if !report.sweeps.is_empty() {
        blocks.extend(of_sweeps(report));
    }
    blocks.retain(|block| match block {
        Block::Heading(text) | Block::Text(text) | Block::TableKey(text) => !text.is_empty(),
        Block::List(items) | Block::Notes(items) => !items.is_empty(),
        Block::Results(results) => results.table(report).len() > 1,
    });
    blocks
}

fn of_point<'a>(report: &Report, point: &'a Point) -> [Block<'a>; 5] {
    [
        Block::Heading(report.place(point)),
        Block::Text(findings::summary(report, point).unwrap_or_default()),
        Block::Results(Results::Point(point)),
        Block::List(findings::verdicts(point)),
        Block::Notes(findings::omissions(report, slice::from_ref(point))),
    ]
}

fn of_sweeps(report: &Report) -> Vec<Block<'static>> {
    let (mut blocks, mut found) = (Vec::new(), crossovers::find(report));
    if report.sweeps.len() == 1 && !report.shown(&report.points).is_empty() {
        for (title, cost) in [("Median time", Cost::Time), ("Peak memory", Cost::Memory)] {
            blocks.extend([Block::Heading(title.into()), Block::Results(Results::Sweep(cost))]);
        }
        blocks.push(Block::TableKey("* is the least in its row.".into()));
    } else if report.sweeps.len() == 2 {
        let maps = map::all(report);
        let key = map::key(&maps);
        for map in maps {
            blocks.extend([Block::Heading(map.title.clone()), Block::Results(Results::Map(map))]);
        }
        blocks.push(Block::Text(key));
        found.retain(|finding| !finding.crossovers().is_empty());
    }
    let sentences = found.iter().map(|finding| finding.sentence()).chain(findings::auto(report));
    blocks.push(Block::List(sentences.collect()));
    blocks.push(Block::Notes(findings::omissions(report, &report.points)));
    blocks
}
