//! The report for a terminal of 80 columns. Styles add nothing that the text does not say.

use clap::builder::styling::{AnsiColor, Style};

use super::outline::{Block, outline};
use super::report::Report;
use crate::cli::prose::{WIDTH, wrap};
use crate::cli::table;
use crate::cli::terminal::{self, BOLD};

const WARNING: Style = AnsiColor::Yellow.on_default().bold();

pub fn render(report: &Report) -> String {
    let mut lines = bold(&report.title());
    lines
        .extend([report.settings(), report.provenance()].iter().flat_map(|text| wrap(text, WIDTH)));
    let mut follows_heading = false;
    for block in outline(report) {
        if !follows_heading {
            lines.push(String::new());
        }
        follows_heading = matches!(block, Block::Heading(_));
        lines.extend(match block {
            Block::Heading(text) => bold(&text),
            Block::Text(text) | Block::TableKey(text) => wrap(&text, WIDTH),
            Block::List(items) | Block::Notes(items) => {
                items.iter().map(|text| item(text)).collect()
            }
            Block::Results(results) => table::within_width(&results.table(report)),
        });
    }
    lines.join("\n") + "\n"
}

pub fn warn(text: &str) {
    terminal::tell_lines(WARNING, "warning", &wrap(text, WIDTH - "warning: ".len()));
}

fn item(text: &str) -> String {
    format!("- {}", wrap(text, WIDTH - 2).join("\n  "))
}

fn bold(text: &str) -> Vec<String> {
    wrap(text, WIDTH).iter().map(|line| format!("{BOLD}{line}{BOLD:#}")).collect()
}
