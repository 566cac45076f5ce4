//! Formats a [`Report`] as text, Markdown, charts, JSON or CSV.
//!
//! [`outline`] orders the sections. [`standings`] makes the table and chart for one race,
//! [`curves`] those for one sweep, and [`maps`] those for two sweeps.

mod curves;
mod data;
mod maps;
mod notes;
mod pages;
mod report;
mod standings;
mod units;
mod verdict;

use std::path::Path;
use std::slice;

pub use self::data::json;
pub use self::pages::{text, warn};
pub use self::report::{Report, Subject, processor};
pub use self::units::describe;
use crate::cli::table::Table;
use crate::cli::{Failure, Result, files, prose};
use crate::render::chart::Svg;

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

/// One part of a report. An SVG shows `Text` and `Notes` in a smaller font.
enum Section<'a> {
    Heading(String),
    Verdict(String),
    Text(String),
    List(Vec<String>),
    Notes(Vec<String>),
    /// A table, and a function that draws the same figures as a chart.
    Figures(Table, Box<dyn Fn(&mut Svg) + 'a>),
}

/// The sections that follow the title and the settings: the verdict, the figures, and the footnotes.
fn outline(report: &Report) -> Vec<Section<'_>> {
    let (races, mut sections) = (&report.races[..], Vec::new());
    let (answer, others) = verdict::verdict(report, races);
    sections.push(Section::Verdict(answer));
    match (&report.swept[..], races) {
        ([], [only]) => sections.extend(standings::sections(report, only)),
        ([], _) if !report.verbose => sections.extend(standings::side_by_side(report)),
        ([], _) => {}
        ([_], _) => sections.extend(curves::sections(report)),
        _ => sections.extend(maps::sections(report)),
    }
    sections.push(Section::List(others));
    let overall = notes::footnotes(report, races);
    sections.push(Section::Notes(overall.clone()));
    if report.verbose && !(report.swept.is_empty() && races.len() == 1) {
        for race in races {
            let (answer, others) = verdict::verdict(report, slice::from_ref(race));
            sections.extend([Section::Heading(report.place(race)), Section::Verdict(answer)]);
            sections.extend(standings::sections(report, race));
            sections.push(Section::List(others));
            let mut own = notes::footnotes(report, slice::from_ref(race));
            own.retain(|note| !overall.contains(note));
            sections.push(Section::Notes(own));
        }
    }
    let mut engines = report.shown(races);
    engines.dedup_by_key(|entrant| entrant.engine);
    let key = engines.iter().map(|entrant| format!("{}: {}.", entrant.engine, entrant.summary));
    let check = (races.len() > 1 && engines.len() > 1)
        .then(|| "Wherever two engines finished, they agree.".to_owned());
    sections.push(Section::Text(prose::join(key.chain(check), " ")));
    sections.retain(|section| match section {
        Section::Heading(text) | Section::Verdict(text) | Section::Text(text) => !text.is_empty(),
        Section::List(items) | Section::Notes(items) => !items.is_empty(),
        Section::Figures(table, _) => table.len() > 1,
    });
    sections
}
