//! Formats the outline for a terminal of 80 columns, as Markdown, and as SVG.

use clap::builder::styling::AnsiColor;

use super::{Report, Section, notes, outline};
use crate::cli::prose::{WIDTH, join, wrap};
use crate::cli::table::{self, Table};
use crate::cli::terminal::{self, BOLD, printable};
use crate::render::chart::Svg;

/// The report for a terminal. It loses no information if the styles are stripped.
pub fn text(report: &Report) -> String {
    let bold = |text: &str| {
        Vec::from_iter(wrap(text, WIDTH).iter().map(|it| format!("{BOLD}{it}{BOLD:#}")))
    };
    let item = |text: &String| format!("- {}", wrap(text, WIDTH - 2).join("\n  "));
    let mut lines = bold(&report.title());
    lines.extend(report.settings().iter().flat_map(|text| wrap(text, WIDTH)));
    let mut follows_heading = false;
    for section in outline(report) {
        lines.extend((!follows_heading).then(String::new));
        follows_heading = matches!(section, Section::Heading(_));
        lines.extend(match section {
            Section::Heading(text) => bold(&text),
            Section::Verdict(text) | Section::Text(text) => wrap(&text, WIDTH),
            Section::List(items) | Section::Notes(items) => items.iter().map(item).collect(),
            Section::Figures(table, _) => table::within_width(&table),
        });
    }
    lines.join("\n") + "\n"
}

pub fn warn(report: &Report) {
    if let Some(text) = notes::warning(report) {
        let style = AnsiColor::Yellow.on_default().bold();
        terminal::tell_lines(style, "warning", &wrap(&text, WIDTH - "warning: ".len()));
    }
}

pub fn svg(report: &Report) -> String {
    let mut svg = Svg::new(&report.title());
    report.settings().iter().for_each(|text| svg.paragraph("soft", text));
    for section in outline(report) {
        svg.y += 8.0;
        match section {
            Section::Heading(text) => svg.paragraph("head", &text),
            Section::Verdict(text) => svg.paragraph("", &text),
            Section::Text(text) => svg.paragraph("soft", &text),
            Section::List(items) => items.iter().for_each(|text| svg.paragraph("", text)),
            Section::Notes(items) => {
                items.iter().for_each(|text| svg.paragraph("soft", &format!("• {text}")))
            }
            Section::Figures(_, draw) => draw(&mut svg),
        }
    }
    svg.finish()
}

/// The report as GitHub-flavoured Markdown.
pub fn markdown(report: &Report) -> String {
    let mut parts = vec![
        format!("## {}: {}", report.subject.puzzle, code(&report.subject.input)),
        escape(&report.settings().join("; ")),
    ];
    parts.extend(outline(report).into_iter().map(|section| match section {
        Section::Heading(text) => format!("### {}", escape(&text)),
        Section::Verdict(text) | Section::Text(text) => escape(&text),
        Section::List(items) | Section::Notes(items) => {
            join(items.iter().map(|text| format!("- {}", escape(text))), "\n")
        }
        Section::Figures(table, _) => markdown_table(&table),
    }));
    parts.extend(notes::warning(report).map(|text| format!("Warning: {text}")));
    parts.join("\n\n") + "\n"
}

fn markdown_table(table: &Table) -> String {
    let line = |row: &Vec<String>| {
        format!("| {} |", join(row.iter().map(|cell| escape(cell.trim_end())), " | "))
    };
    let rule = format!("|:--|{}", "--:|".repeat(table[0].len() - 1));
    join([line(&table[0]), rule].into_iter().chain(table[1..].iter().map(line)), "\n")
}

/// Puts `text` in a code span, the only place where Markdown does not turn a URL into a link. The
/// fence is longer than any run of backticks in the text.
fn code(text: &str) -> String {
    let text = printable(text);
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

fn escape(text: &str) -> String {
    let slash = |c: char| "\\`*_[]<>|&~$".contains(c).then_some('\\');
    text.chars().flat_map(|c| slash(c).into_iter().chain([c])).collect()
}
