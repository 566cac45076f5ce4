//! How a step and its values look on the page. `...` stands for values that do not fit.

use std::fmt::Display;

use overcompute::ndarray::{ArrayRef, ArrayView2, Dimension, IxDyn, indices, s};

use crate::cli::Result;
use crate::cli::prose::{self, WIDTH, counted, join};
use crate::cli::terminal::{self, BOLD, NOTE};

const INDENT: &str = "   ";
/// The width of the column of labels, such as `NumPy`.
const LABEL: usize = 9;

/// The maximum width of a line of values.
pub const ROOM: usize = WIDTH - INDENT.len();

/// One array operation in words, in code and in numbers.
#[derive(Default)]
pub struct Step<'a> {
    pub title: &'a str,
    pub sentence: &'a str,
    /// The shapes that go in and come out.
    pub shape: String,
    /// The library's function that gave the values.
    pub call: &'a str,
    /// What that function does. This and the other languages may have several lines.
    pub ndarray: &'a str,
    pub numpy: &'a str,
    pub python: &'a str,
    pub q: &'a str,
    /// Lines of at most [`ROOM`] columns.
    pub values: Vec<String>,
}

/// The output so far, with numbered steps.
pub struct Page {
    lines: Vec<String>,
    steps: usize,
}

impl Page {
    pub fn new(introduction: &str) -> Self {
        Self { lines: prose::wrap(introduction, WIDTH), steps: 0 }
    }

    pub fn paragraph(&mut self, text: &str) {
        self.lines.push(String::new());
        self.lines.extend(prose::wrap(text, WIDTH));
    }

    pub fn step(&mut self, step: Step<'_>) {
        let Step { title, sentence, shape, call, ndarray, numpy, python, q, values } = step;
        let mut lines = prose::wrap(sentence, ROOM);
        lines.push(String::new());
        let code = |text: &str| text.lines().map(|line| format!("{NOTE}{line}{NOTE:#}")).collect();
        for (label, text) in [
            ("shape", prose::wrap(&shape, ROOM - LABEL)),
            ("call", code(call)),
            ("ndarray", code(ndarray)),
            ("NumPy", code(numpy)),
            ("Python", code(python)),
            ("q", code(q)),
        ] {
            let labels = std::iter::once(label).chain(std::iter::repeat(""));
            lines.extend(labels.zip(text).map(|(label, line)| format!("{label:LABEL$}{line}")));
        }
        lines.push(String::new());
        lines.extend(values);
        self.steps += 1;
        self.lines.push(format!("\n{BOLD}{}. {title}{BOLD:#}", self.steps));
        self.lines.extend(lines.iter().map(|line| format!("{INDENT}{line}").trim_end().into()));
    }

    pub fn print(self) -> Result {
        terminal::print(|out| Ok(writeln!(out, "{}", self.lines.join("\n"))?))
    }
}

/// `[27], [3, 25] -> [3, 27, 25]`
pub fn shapes(before: &[&[usize]], after: &[&[usize]]) -> String {
    let list = |shapes: &[&[usize]]| join(shapes.iter().map(|s| format!("{s:?}")), ", ");
    format!("{} -> {}", list(before), list(after))
}

/// `label`, then as many of `items` as fit in a line.
pub fn line(label: &str, items: impl IntoIterator<Item = impl Display>) -> String {
    const MORE: &str = " ...";
    let (mut line, mut with_room) = (label.to_owned(), label.len());
    for item in items {
        line += &item.to_string();
        if line.len() > ROOM {
            return [line[..with_room].trim_end(), MORE].concat();
        }
        if line.len() + MORE.len() <= ROOM {
            with_room = line.len();
        }
    }
    line
}

/// `label`, then numbers that are each at least `width` wide.
pub fn numbers(label: &str, all: impl IntoIterator<Item = impl Display>, width: usize) -> String {
    line(label, all.into_iter().map(|number| format!(" {number:>width$}")))
}

/// `label`, then `1` for true and `.` for false, with a space before every `group` of them.
pub fn flags<'a>(label: &str, all: impl IntoIterator<Item = &'a bool>, group: usize) -> String {
    let text = |(index, &flag): (usize, &bool)| {
        let gap = if index % group == 0 { " " } else { "" };
        format!("{gap}{}", if flag { '1' } else { '.' })
    };
    line(label, all.into_iter().enumerate().map(text))
}

/// The middle layers of an array side by side, each under its index, with `.` for 0.
pub fn layers<A: Copy + Into<u64>>(array: &ArrayRef<A, IxDyn>) -> Vec<String> {
    const ROWS: usize = 12;
    const GAP: &str = "    ";
    if array.is_empty() {
        return vec!["(no cells)".into()];
    }
    let (outer, plane) = array.shape().split_at(array.ndim() - 2);
    let count: usize = outer.iter().product();
    let digits = array.fold(0, |most, &value| value.into().max(most)).to_string().len();
    // Limit a layer's width so that three layers fit side by side.
    let widest = (ROOM + GAP.len()) / count.min(3) - GAP.len();
    let (rows, columns) = (plane[0].min(ROWS), plane[1].min((widest + 1) / (digits + 1)));
    let last = Vec::from_iter(outer.iter().map(|side| side - 1));
    let width = format!("{last:?}").len().max(columns * (digits + 1) - 1);
    let shown = count.min((ROOM + GAP.len()) / (width + GAP.len()));

    let stack = array.to_shape((count, plane[0], plane[1])).expect("the same cells");
    let all = indices(outer).into_iter().zip(stack.outer_iter());
    let mut blocks = Vec::new();
    for (index, layer) in all.skip((count - shown) / 2).take(shown) {
        let label = (!outer.is_empty()).then(|| format!("{:?}", index.slice()));
        let lines = grid(layer.slice(s![..rows, ..columns]), digits);
        blocks.push(Vec::from_iter(label.into_iter().chain(lines)));
    }
    let across =
        |row: usize| join(blocks.iter().map(|block| format!("{:width$}", block[row])), GAP);
    let mut lines: Vec<String> = (0..blocks[0].len()).map(across).collect();
    if shown < count {
        lines.push(format!("... the middle {shown} of {}", counted(count, "layer")));
    }
    if [rows, columns] != plane {
        lines.push(format!("... the top left {rows} x {columns} of {} x {}", plane[0], plane[1]));
    }
    lines
}

fn grid<A: Copy + Into<u64>>(layer: ArrayView2<'_, A>, digits: usize) -> Vec<String> {
    let cell = |&value: &A| {
        let value: u64 = value.into();
        format!("{:>digits$}", if value == 0 { ".".into() } else { value.to_string() })
    };
    layer.rows().into_iter().map(|row| join(row.iter().map(cell), " ")).collect()
}
