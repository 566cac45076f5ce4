//! `--export`: the history as a table or a chart, or the whole run as an array.

mod array;
mod chart;
mod csv;

use std::path::{Path, PathBuf};

use super::{Request, Watchers};
use crate::cli::output::Plan;
use crate::cli::{Failure, Result, files};

/// Refuses a file name whose extension is no kind of export.
pub fn check_name(path: &Path) -> Result {
    if ["csv", "svg", "npy"].contains(&&*files::extension(path)) || files::is_dash(path) {
        return Ok(());
    }
    let expected = "the name must end in .csv, .svg or .npy, or be - for CSV on stdout";
    Err(Failure::usage(format!("--export {}: {expected}", path.display())))
}

/// A watcher for each of `paths`.
pub fn all<'a>(paths: &[PathBuf], request: &'a Request, plan: &mut Plan) -> Result<Watchers<'a>> {
    let mut watchers: Watchers = Vec::new();
    for path in paths {
        let target = plan.add("--export", path)?;
        watchers.push(match &*files::extension(path) {
            "svg" => Box::new(chart::Chart::new(target, request)?),
            "npy" => Box::new(array::Array::new(target, request)?),
            _ => Box::new(csv::Csv::new(target, request)?),
        });
    }
    Ok(watchers)
}
