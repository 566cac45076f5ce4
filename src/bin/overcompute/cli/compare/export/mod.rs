//! Writing a report to a file, in the format that its extension names.

mod csv;
pub mod json;
mod markdown;
mod svg;

use std::path::Path;

use super::report::Report;
use crate::cli::output::{Plan, Ready, Target};
use crate::cli::{Failure, Result, files, prose};

type Render = fn(&Report) -> String;

const FORMATS: &[(&str, Render)] =
    &[("csv", csv::render), ("json", json::render), ("md", markdown::render), ("svg", svg::render)];

/// A file that is known to be writable, before any time has gone on measuring.
pub struct Export {
    target: Target,
    render: Render,
}

impl Export {
    pub fn new(path: &Path, plan: &mut Plan) -> Result<Self> {
        let extension = files::extension(path);
        let Some(&(_, render)) = FORMATS.iter().find(|format| format.0 == extension) else {
            let known = prose::join(FORMATS.iter().map(|format| format.0), ", .");
            let path = path.display();
            return Err(Failure::usage(format!(
                "--export {path}: the name must end in one of .{known}"
            )));
        };
        Ok(Self { target: plan.add("--export", path)?, render })
    }

    pub fn finish(self, report: &Report) -> Ready {
        self.target.holding((self.render)(report))
    }
}
