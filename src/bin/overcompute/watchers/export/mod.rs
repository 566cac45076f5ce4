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

/// Whether `path` names a chart, or else a table.
pub fn is_chart(path: &Path) -> Result<bool> {
    match &*files::extension(path) {
        "svg" => Ok(true),
        "csv" => Ok(false),
        _ if files::is_dash(path) => Ok(false),
        _ => Err(Failure::usage(format!(
            "--export {}: the name must end in .csv or .svg, or be - for CSV on stdout",
            path.display()
        ))),
    }
}

pub fn watcher(path: &Path, request: &Request<'_>, plan: &mut Plan) -> Result<Box<dyn Watcher>> {
    let (target, Request { start, dims, every, .. }) = (plan.add("--export", path)?, request);
    Ok(match is_chart(path)? {
        false => Box::new(Csv::new(target, every.unwrap_or(1), start, dims)?),
        true => Box::new(Chart::new(target, request, start, dims)?),
    })
}
