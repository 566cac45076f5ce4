//! The rows of the JSON as CSV. Each line repeats the context, so files can be joined.

use serde_json::Value;

use super::json;
use crate::cli::compare::report::Report;
use crate::cli::compare::units::printable;
use crate::cli::prose::join;

pub fn render(report: &Report) -> String {
    let (context, mut text) = (json::context(report), String::new());
    for mut row in json::rows(report) {
        row.extend(context.clone());
        if text.is_empty() {
            text = join(row.keys(), ",") + "\n";
        }
        text += &(join(row.values().map(cell), ",") + "\n");
    }
    text
}

fn cell(value: &Value) -> String {
    let mut text = match value {
        Value::Null => return String::new(),
        Value::String(text) => printable(text),
        other => return other.to_string(),
    };
    // A spreadsheet runs what starts like a formula, quoted or not. An apostrophe keeps it text.
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        text.insert(0, '\'');
    }
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
