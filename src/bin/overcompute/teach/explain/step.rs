//! How a step looks on the page.

use crate::cli::Result;
use crate::cli::prose::{self, WIDTH};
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
    let list = |shapes: &[&[usize]]| prose::join(shapes.iter().map(|s| format!("{s:?}")), ", ");
    format!("{} -> {}", list(before), list(after))
}
