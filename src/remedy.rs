//! Remedies for errors, as data, so that a program can act on them or word them its own way.

use std::fmt;

/// A fix for an [`Error`](crate::Error). It displays as a clause, such as "raise `max_memory`".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Lower this setting.
    Lower(Setting),
    /// Raise this setting.
    Raise(Setting),
    /// Use the engine of this name, which supports the run and is expected to fit in memory.
    UseEngine(&'static str),
    /// Run in this many dimensions or more.
    UseDims(usize),
    /// Read the boards as these rows and columns.
    UseBoard(usize, usize),
    /// Say what shape the boards have.
    StateBoard,
    /// Read each row of numbers as a point in this many dimensions.
    ReadAsPoints(usize),
    /// Say whether the world wraps, or has no edge.
    StateEdge,
    /// Write the rule in a supported notation.
    SpellRule,
    /// The input is a game, so read it as one.
    ReadAsBingo,
    /// The input is a grid, so read it as one.
    ReadAsCubes,
    /// Give this rule when the file is read.
    UseRule(String),
    /// Edit the input as this text describes. It is for a person to read, and names no setting.
    Edit(String),
}

/// A quantity that the caller chooses: a field of a `Setup`, or an argument of a generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The number of dimensions.
    Dims,
    /// The number of cycles.
    Cycles,
    /// The memory limit.
    MaxMemory,
    /// The sides of a generated pattern or board.
    Size,
    /// The fraction of a generated pattern's cells that are live.
    Density,
    /// The number of boards in a generated game.
    Boards,
    /// The number of draws in a generated game.
    Draws,
}

impl Setting {
    /// The name of the field or the argument, such as `max_memory`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dims => "dims",
            Self::Cycles => "cycles",
            Self::MaxMemory => "max_memory",
            Self::Size => "size",
            Self::Density => "density",
            Self::Boards => "boards",
            Self::Draws => "draws",
        }
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lower(setting) => write!(f, "lower `{}`", setting.name()),
            Self::Raise(setting) => write!(f, "raise `{}`", setting.name()),
            Self::UseEngine(name) => write!(f, "try the engine `{name}`"),
            Self::UseDims(dims) => write!(f, "run it in {dims} dimensions or more"),
            Self::UseBoard(rows, columns) => write!(f, "set `board` to ({rows}, {columns})"),
            Self::StateBoard => f.write_str("set `board` to the shape of one board"),
            Self::ReadAsPoints(dims) => write!(f, "if each row is a point, set `dims` to {dims}"),
            Self::StateEdge => f.write_str("set `edge` to `Wrap` for a file from Golly, or to `Open` for one saved here"),
            Self::SpellRule => f.write_str(
                "a rule is spelled like B3/S23, B14..19/S13..26, 4-6/3/2/M, B3/S23:T30,20, 345/2/4, R5,C0,M1,S34..58,B34..45,NM or HighLife",
            ),
            Self::ReadAsBingo => f.write_str("read it with `bingo::read`"),
            Self::ReadAsCubes => f.write_str("read it with `cubes::read`"),
            Self::UseRule(rule) => write!(f, "read this one with the rule {rule}"),
            Self::Edit(advice) => f.write_str(advice),
        }
    }
}
