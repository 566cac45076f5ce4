//! The parts that a report is made of.

use crate::cli::table::Table;
use crate::render::chart::Svg;

/// A chart sets `Text` and `Notes` in small print.
pub enum Section<'a> {
    Heading(String),
    Verdict(String),
    Text(String),
    List(Vec<String>),
    Notes(Vec<String>),
    /// A table, and what a chart draws in its place.
    Figures(Table, Box<dyn Fn(&mut Svg) + 'a>),
}
