//! What can be done about an error, as data. `flags.rs` puts it into the command's words.

/// One way out of an [`Error`](crate::Error).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Ask for less of this.
    Lower(Setting),
    /// Ask for more of this.
    Raise(Setting),
    /// Run the engine of this name, which takes the job and is expected to fit.
    UseEngine(&'static str),
    /// Run in this many dimensions or more.
    UseDims(usize),
    /// Read the boards as these rows and columns.
    UseBoard(usize, usize),
    /// Say what shape the boards have.
    StateBoard,
    /// Say what lies beyond the edges of the world.
    StateEdge,
    /// Give a rule in a spelling that is known.
    SpellRule,
    /// The input is a game, so read it as one.
    ReadAsBingo,
    /// The input is a grid, so read it as one.
    ReadAsCubes,
    /// Save the one state that is wanted, in place of copying a display of several.
    SaveOneState,
    /// Give this rule when the file is read.
    UseRule(String),
    /// Unpack the input with this program, which writes to its standard output.
    Unpack(&'static str),
    /// Do this with the input. It is a clause for a person to read, and names no setting.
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
    /// The share of a generated pattern that lives.
    Density,
    /// The boards of a generated game.
    Boards,
    /// The draws of a generated game.
    Draws,
}
