//! `--export`: the history as a table or a chart, or the whole run as an array.

mod array;
mod chart;
mod csv;

use std::path::Path;

use super::{Request, Watcher};
use crate::cli::output::Plan;
use crate::cli::{Failure, Result, files};

#[derive(PartialEq)]
pub enum Export {
    Table,
    Chart,
    Array,
}

impl Export {
    /// The kind of export that the file name's extension asks for.
    pub fn of(path: &Path) -> Result<Self> {
        match &*files::extension(path) {
            "svg" => Ok(Self::Chart),
            "npy" => Ok(Self::Array),
            "csv" => Ok(Self::Table),
            _ if files::is_dash(path) => Ok(Self::Table),
            _ => Err(Failure::usage(format!(
                "--export {}: the name must end in .csv, .svg or .npy, or be - for CSV on stdout",
                path.display()
            ))),
        }
    }
}

pub fn watcher<'a>(
    path: &Path,
    request: &'a Request<'a>,
    plan: &mut Plan,
) -> Result<Box<dyn Watcher + 'a>> {
    let (target, Request { start, dims, every, .. }) = (plan.add("--export", path)?, request);
    Ok(match Export::of(path)? {
        Export::Table => Box::new(csv::Csv::new(target, every.unwrap_or(1), start, dims)?),
        Export::Chart => Box::new(chart::Chart::new(target, request)?),
        Export::Array => Box::new(array::Array::new(target, request)?),
    })
}
