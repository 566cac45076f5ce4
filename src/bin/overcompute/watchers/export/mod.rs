//! `--export`: the history as a table or a chart, in memory that does not grow with the cycles.

mod chart;
mod csv;
mod series;

use std::path::Path;

use overcompute::cubes::AutomatonFile;

use self::chart::Chart;
use self::csv::Csv;
use super::{Request, Watcher};
use crate::cli::output::{Plan, Ready};
use crate::cli::{Failure, Result, files};

pub enum Export {
    Csv(Csv),
    Chart(Chart),
}

pub enum Kind {
    Csv,
    Chart,
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self> {
        match &*files::extension(path) {
            "csv" => Ok(Self::Csv),
            "svg" => Ok(Self::Chart),
            _ if files::is_dash(path) => Ok(Self::Csv),
            _ => Err(Failure::usage(format!(
                "--export {}: the name must end in .csv or .svg, or be - for CSV on stdout",
                path.display()
            ))),
        }
    }
}

impl Export {
    pub fn new(
        path: &Path,
        request: &Request<'_>,
        start: &AutomatonFile,
        dims: &[usize],
        plan: &mut Plan,
    ) -> Result<Self> {
        let target = plan.add("--export", path)?;
        match Kind::of(path)? {
            Kind::Csv => Csv::new(target, request.every.unwrap_or(1), start, dims).map(Self::Csv),
            Kind::Chart => Chart::new(target, request, start, dims).map(Self::Chart),
        }
    }

    pub fn watcher(&mut self) -> &mut dyn Watcher {
        match self {
            Self::Csv(csv) => csv,
            Self::Chart(chart) => chart,
        }
    }

    pub fn finish(self) -> Result<Option<Ready>> {
        match self {
            Self::Csv(csv) => csv.finish(),
            Self::Chart(chart) => Ok(chart.finish()),
        }
    }
}
