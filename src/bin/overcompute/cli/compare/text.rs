//! The report for a terminal of 80 columns. Styles add nothing that the text does not say.

use clap::builder::styling::{AnsiColor, Style};

use super::report::Report;
use super::{findings, tables};
use crate::cli::prose::{self, WIDTH};
use crate::cli::table;
use crate::cli::terminal::{self, BOLD};
use crate::compare::{Entrant, Point, Row};

const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// The whole report. With `in_full`, a sweep shows the table of every point too.
pub fn render(report: &Report, in_full: bool) -> String {
    let mut heading = bold(&report.title());
    heading.extend(prose([report.settings(), report.provenance()]));
    let mut blocks = vec![heading];
    if report.sweeps.is_empty() || in_full {
        blocks.extend(report.points.iter().map(|point| details(report, point)));
    }
    match &report.sweeps[..] {
        [] => {}
        [sweep] => {
            let table = tables::medians(report, sweep, |time| format!("*{time}"));
            blocks.push(
                [prose(["Median times. * is the fastest.".into()]), table::within_width(&table)]
                    .concat(),
            );
        }
        [across, down, ..] => {
            for (title, field) in report.contests() {
                let table = tables::map(report, [across, down], &field);
                blocks.push([bold(&title), table::within_width(&table)].concat());
            }
            blocks.push(prose([tables::MAP_KEY.into()]));
        }
    }
    if !report.sweeps.is_empty() {
        blocks.push(list(findings::of_sweep(report)));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

pub fn warn(text: &str) {
    let lines = prose::wrap(text, WIDTH - "warning: ".len());
    terminal::tell_lines(WARNING, "warning", &lines);
}

fn details(report: &Report, point: &Point) -> Vec<String> {
    let mut lines = [bold(&report.place(point)), prose(findings::summary(report, point))].concat();
    let table = table::narrow(&tables::details(point));
    let used = table.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let room = WIDTH.saturating_sub(used + 1);
    let heading = if room >= 8 { " log time" } else { "" };
    lines.extend([String::new(), format!("{BOLD}{}{heading}{BOLD:#}", table[0])]);
    for (index, (line, row)) in table[1..].iter().zip(&point.rows).enumerate() {
        // The headline pair stands apart from the tuned engines.
        if index == 2 && point.rows[1].entrant == Entrant::RIVAL {
            lines.push(String::new());
        }
        lines.push(format!("{line} {}", bar(point, row, room)).trim_end().into());
    }
    let stops = findings::stops(report, std::slice::from_ref(point));
    let said = prose([findings::verdicts(report, point), stops].concat());
    if !said.is_empty() {
        lines.push(String::new());
        lines.extend(said);
    }
    lines.into_iter().skip_while(String::is_empty).collect()
}

/// The time on a log scale, as engines lie powers of ten apart. The fastest has one character, and
/// the whole `room` stands for tenfold at least, so that a close race looks close.
fn bar(point: &Point, row: &Row, room: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let decades = |row: &Row| point.ratio(row).map(|ratio| ratio.value.log10());
    let Some(own) = decades(row).filter(|_| room > 0) else { return String::new() };
    let longest = point.rows.iter().filter_map(decades).fold(1.0, f64::max);
    let eighths = 8 + (own / longest * 8.0 * (room - 1) as f64).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

fn prose(paragraphs: impl IntoIterator<Item = String>) -> Vec<String> {
    paragraphs.into_iter().flat_map(|text| prose::wrap(&text, WIDTH)).collect()
}

fn list(sentences: Vec<String>) -> Vec<String> {
    let item = |text: &String| format!("- {}", prose::wrap(text, WIDTH - 2).join("\n  "));
    sentences.iter().map(item).collect()
}

fn bold(text: &str) -> Vec<String> {
    prose::wrap(text, WIDTH).iter().map(|line| format!("{BOLD}{line}{BOLD:#}")).collect()
}
