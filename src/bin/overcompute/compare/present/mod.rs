//! Formats a [`Report`] as text, Markdown, charts, JSON or CSV.
//!
//! [`outline`] orders the sections. [`standings`] makes the table and chart for one race,
//! [`curves`] those for one sweep, and [`maps`] those for two sweeps.

mod curves;
mod data;
mod maps;
mod notes;
mod outline;
mod pages;
mod report;
mod standings;
mod units;
mod verdict;

use std::path::Path;

pub use self::data::json;
pub use self::pages::{text, warn};
pub use self::report::{Machine, Report, Subject};
pub use self::units::describe;
use crate::cli::{Failure, Result, files, prose};

type Exporter = fn(&Report) -> String;

const FORMATS: &[(&str, Exporter)] =
    &[("csv", data::csv), ("json", data::json), ("md", pages::markdown), ("svg", pages::svg)];

/// The format that the extension of `path` names.
pub fn format_of(path: &Path) -> Result<Exporter> {
    let found = FORMATS.iter().find(|format| format.0 == files::extension(path));
    found.map(|format| format.1).ok_or_else(|| {
        let (path, known) = (path.display(), prose::join(FORMATS.iter().map(|it| it.0), ", ."));
        Failure::usage(format!("--export {path}: the name must end in one of .{known}"))
    })
}
