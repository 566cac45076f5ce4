//! How a step looks on the page.

use std::io::{self, Write};

use crate::cli::prose::{self, WIDTH};
use crate::cli::terminal::{BOLD, NOTE};

const INDENT: &str = "   ";

/// The columns that a line of values has.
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
    pub q: &'a str,
    /// Lines of at most [`ROOM`] columns.
    pub values: Vec<String>,
}

/// Numbers the steps as it writes them.
pub struct Page<'a> {
    out: &'a mut dyn Write,
    steps: usize,
}

impl<'a> Page<'a> {
    pub fn new(out: &'a mut dyn Write, introduction: &str) -> io::Result<Self> {
        prose::write(out, "", introduction)?;
        Ok(Self { out, steps: 0 })
    }

    pub fn paragraph(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out)?;
        prose::write(self.out, "", text)
    }

    pub fn step(&mut self, step: Step<'_>) -> io::Result<()> {
        let Step { title, sentence, shape, call, ndarray, numpy, q, values } = step;
        self.steps += 1;
        writeln!(self.out, "\n{BOLD}{}. {title}{BOLD:#}", self.steps)?;
        prose::write(self.out, INDENT, sentence)?;
        writeln!(self.out)?;
        prose::write(self.out, &format!("{INDENT}shape    "), &shape)?;
        for (label, code) in [("call", call), ("ndarray", ndarray), ("NumPy", numpy), ("q", q)] {
            for (index, line) in code.lines().enumerate() {
                let label = if index == 0 { label } else { "" };
                writeln!(self.out, "{INDENT}{label:9}{NOTE}{line}{NOTE:#}")?;
            }
        }
        writeln!(self.out)?;
        for line in values {
            writeln!(self.out, "{}", format!("{INDENT}{line}").trim_end())?;
        }
        Ok(())
    }
}

/// `[27], [3, 25] -> [3, 27, 25]`
pub fn shapes(before: &[&[usize]], after: &[&[usize]]) -> String {
    let list = |shapes: &[&[usize]]| prose::join(shapes.iter().map(|s| format!("{s:?}")), ", ");
    format!("{} -> {}", list(before), list(after))
}
