//! The report as Markdown, with tables as GitHub reads them.

use crate::cli::compare::outline::{Block, outline};
use crate::cli::compare::report::Report;
use crate::cli::compare::{findings, units};
use crate::cli::prose::join;
use crate::cli::table::Table;

pub fn render(report: &Report) -> String {
    let mut blocks = vec![
        format!("## {}: {}", report.subject.puzzle, code(&report.subject.input)),
        [report.settings(), report.provenance()].map(|text| escape(&text)).join("; "),
    ];
    blocks.extend(outline(report).into_iter().map(|block| match block {
        Block::Heading(text) => format!("### {text}"),
        Block::Text(text) | Block::TableKey(text) => escape(&text),
        Block::List(items) | Block::Notes(items) => {
            join(items.iter().map(|text| format!("- {}", escape(text))), "\n")
        }
        Block::Results(results) => table(&results.table(report)),
    }));
    blocks.extend(findings::warning(report).map(|text| format!("Warning: {text}")));
    blocks.join("\n\n") + "\n"
}

fn table(table: &Table) -> String {
    let line = |row: &Vec<String>| {
        format!("| {} |", join(row.iter().map(|cell| escape(cell.trim_end())), " | "))
    };
    let rule = format!("|:--|{}", "--:|".repeat(table[0].len() - 1));
    join([line(&table[0]), rule].into_iter().chain(table[1..].iter().map(line)), "\n")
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
