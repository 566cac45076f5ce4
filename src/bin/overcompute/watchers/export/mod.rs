//! `--export`: the history as a table or a chart, in memory that does not grow with the cycles.

mod chart;
mod csv;
mod series;

use std::path::Path;

use self::chart::Chart;
use self::csv::Csv;
use super::{Request, Watcher};
use crate::cli::output::Plan;
use crate::cli::{Failure, Result, files};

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

pub fn watcher(path: &Path, request: &Request<'_>, plan: &mut Plan) -> Result<Box<dyn Watcher>> {
    let (target, Request { start, dims, every, .. }) = (plan.add("--export", path)?, request);
    Ok(match Kind::of(path)? {
        Kind::Csv => Box::new(Csv::new(target, every.unwrap_or(1), start, dims)?),
        Kind::Chart => Box::new(Chart::new(target, request, start, dims)?),
    })
}
