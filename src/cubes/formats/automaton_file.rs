//! A pattern file under any rule, in any world.

use std::ops::Range;

use super::saving::Saving;
use super::{Comment, Format, Reach, ReadOptions, detect, placing};
use crate::cubes::{Automaton, Pattern};
use crate::{Note, Result, limits};

/// A pattern with all its states, and what a file says along with it. It is to an [`Automaton`] what
/// a [`PatternFile`](super::PatternFile) is to a [`Rule`](crate::cubes::Rule).
///
/// ```
/// use overcompute::cubes::{AutomatonFile, Format, ReadOptions};
/// let mut file = AutomatonFile::read(b"x = 3, y = 1, rule = /2/3:T8,8\nABA!", &ReadOptions::new())?;
/// assert_eq!(file.pattern.states().collect::<Vec<_>>(), [1, 2, 1]);
/// file.format = Format::Layered;
/// assert_eq!(file.to_bytes()?, b"dims=2 rule=/2/3:T8,8 cycle=0 x=-1 y=0\n\n#2#\n");
/// # Ok::<(), overcompute::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AutomatonFile {
    /// The cells that differ from the background.
    pub pattern: Pattern,
    /// The rule and the world: B3/S23 with no edge if the file names none, but for Golly's default in RLE3.
    pub automaton: Automaton,
    /// The cycles that lie behind this state: 0 if the file does not say. A run under birth on 0 needs
    /// it as its [`first_cycle`](crate::cubes::Setup::first_cycle).
    pub cycle: u64,
    /// The format that it was read from, or is to be written in.
    pub format: Format,
    /// The box as it was written, as for [`PatternFile::frame`](super::PatternFile::frame).
    pub frame: Vec<Range<i64>>,
    /// The name, the author and other remarks, in order. A format that has room for them writes them.
    pub comments: Vec<Comment>,
    /// What a person should know about how it was read.
    pub notes: Vec<Note>,
}

impl AutomatonFile {
    /// A file of `pattern` at cycle 0.
    pub fn new(pattern: Pattern, automaton: Automaton, format: Format) -> Self {
        let (frame, comments, notes) = (pattern.bounds().to_vec(), Vec::new(), Vec::new());
        Self { pattern, automaton, cycle: 0, format, frame, comments, notes }
    }

    /// Reads a pattern in any [`Format`], which is told from the content. In a world with edges, one
    /// whose file gives it no position lies in the middle, as in Golly.
    ///
    /// # Errors
    /// Anything that cannot be read with certainty, with its place and cause. A pattern that does not
    /// fit in its world, or has a state that its rule lacks.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        detect::read_file(bytes, options, Reach::Any)
    }

    /// Moves the pattern so that its [`frame`](Self::frame) lies in the middle of its world. That is how
    /// a [generated](crate::cubes::generate) pattern gets into a world that was spelled. It does
    /// nothing in the open space.
    ///
    /// # Errors
    /// The pattern does not fit.
    pub fn centre(&mut self) -> Result<()> {
        let frame = std::mem::take(&mut self.frame);
        self.frame = super::file::widened(&frame, &self.pattern);
        let offset = placing::to_middle(&self.frame, self.automaton.space());
        placing::move_by(self, &offset, limits::default_max_memory())?;
        self.automaton.space().check_holds(&self.pattern)
    }

    /// The file's contents.
    ///
    /// # Errors
    /// The format cannot hold the pattern, or [`Self::read`] would refuse the result.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.saving().to_bytes()
    }

    /// What [`to_bytes`](Self::to_bytes) leaves out, and whether Golly can read the result.
    pub fn notes_on_saving(&self) -> Vec<Note> {
        self.saving().notes()
    }

    fn saving(&self) -> Saving<'_> {
        let Self { pattern, automaton, frame, comments, .. } = self;
        Saving { pattern, automaton, cycle: self.cycle, format: self.format, frame, comments }
    }
}
