//! Prints a failure: the arguments, and the expected result beside the actual one.

use crate::Value;

/// If the two results together are wider than this, one is printed above the other.
const PAGE_WIDTH: usize = 120;

/// `got` is `None` if the function panicked.
pub fn failure(names: &[&str], arguments: &[Value], expected: &Value, got: Option<&Value>) {
    let indent = names.iter().map(|name| name.len() + 2).max().unwrap_or(0);
    for (name, argument) in names.iter().zip(arguments) {
        let text = argument.to_string().replace('\n', &format!("\n{:indent$}", ""));
        println!("{name:indent$}{text}{}", shape_note(argument));
    }
    println!();

    let left = format!("expected{}\n{expected}", shape_note(expected));
    let right = match got {
        Some(got) => format!("got{}\n{got}", shape_note(got)),
        None => "got\na panic, whose message is above".to_owned(),
    };
    side_by_side(&left, &right);
    if let Some(difference) = got.and_then(|got| got.difference_from(expected)) {
        println!("\n{difference}");
    }
}

fn shape_note(value: &Value) -> String {
    value.shape().map_or(String::new(), |shape| format!("  (shape {shape:?})"))
}

fn side_by_side(left: &str, right: &str) {
    let width_of = |text: &str| text.lines().map(str::len).max().unwrap_or(0);
    let width = width_of(left) + 4;
    if width + width_of(right) > PAGE_WIDTH {
        println!("{left}\n\n{right}");
        return;
    }
    let height = left.lines().count().max(right.lines().count());
    let (mut left, mut right) = (left.lines(), right.lines());
    for _ in 0..height {
        let line = format!("{:width$}{}", left.next().unwrap_or(""), right.next().unwrap_or(""));
        println!("{}", line.trim_end());
    }
}
