//! The report as Markdown, with tables as GitHub reads them.

use crate::cli::compare::report::Report;
use crate::cli::compare::{findings, tables, units};
use crate::cli::table::Table;
use crate::compare::Point;

pub fn render(report: &Report) -> String {
    let mut blocks = vec![
        format!("## {}: {}", report.subject.puzzle, code(&report.subject.input)),
        [report.settings(), report.provenance()].map(|text| escape(&text)).join("; "),
    ];
    match &report.sweeps[..] {
        [] => blocks.extend(report.points.iter().flat_map(|point| details(report, point))),
        [sweep] => {
            blocks.push("Median times, with the fastest in bold.".into());
            blocks.push(table(&tables::medians(report, sweep, |time| format!("**{time}**"))));
        }
        [across, down, ..] => {
            for (title, field) in report.contests() {
                blocks.extend([
                    format!("### {title}"),
                    table(&tables::map(report, [across, down], &field)),
                ]);
            }
            blocks.push(tables::MAP_KEY.into());
        }
    }
    if !report.sweeps.is_empty() {
        blocks.push(list(findings::of_sweep(report)));
    }
    blocks.extend(findings::noise(report).map(|text| format!("Warning: {text}")));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn details(report: &Report, point: &Point) -> [String; 4] {
    let (place, stops) =
        (report.place(point), findings::stops(report, std::slice::from_ref(point)));
    [
        if place.is_empty() { place } else { format!("### {place}") },
        findings::summary(report, point).unwrap_or_default(),
        table(&tables::details(point)),
        list([findings::verdicts(report, point), stops].concat()),
    ]
}

fn table(table: &Table) -> String {
    let columns = table[0].len();
    let line =
        |row: &Vec<String>| format!("| {} |{}", row.join(" | "), " |".repeat(columns - row.len()));
    let rule = format!("|:--|{}", "--:|".repeat(columns - 1));
    let lines = [line(&table[0]), rule].into_iter().chain(table[1..].iter().map(line));
    lines.collect::<Vec<_>>().join("\n")
}

fn list(sentences: Vec<String>) -> String {
    sentences.iter().map(|text| format!("- {}", escape(text))).collect::<Vec<_>>().join("\n")
}

/// A code span, the one place where not even a bare address becomes a link. Its fence is longer
/// than any run of backticks within.
fn code(text: &str) -> String {
    let text = units::printable(text);
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

fn escape(text: &str) -> String {
    let slash = |c: char| "\\`*_[]<>|&~$".contains(c).then_some('\\');
    text.chars().flat_map(|c| slash(c).into_iter().chain([c])).collect()
}
