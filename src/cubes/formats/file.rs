//! A pattern together with what its file says about it.

use std::ops::Range;

use super::{AutomatonFile, Comment, Format, Saving};
use crate::cubes::{Automaton, Pattern, Rule};
use crate::{Note, Result, note};

/// A pattern, and what a file says along with it.
///
/// Two are equal whatever their frames and comments, which are only how the pattern was written down.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PatternFile {
    /// The live cells.
    pub pattern: Pattern,
    /// The rule: B3/S23 if the file names none, but for Golly's default in RLE3.
    pub rule: Rule,
    /// The cycles that lie behind this state: 0 if the file does not say.
    pub cycle: u64,
    /// The format that it was read from, or is to be written in.
    pub format: Format,
    /// The box as it was written, with its dead rows and columns, in the form of
    /// [`Pattern::bounds`]. It holds every live cell that was read. In a format that draws no box and
    /// states none, it is just their bounds.
    pub frame: Vec<Range<i64>>,
    /// The name, the author and other remarks, in order. A format that has room for them writes them.
    pub comments: Vec<Comment>,
    /// What a person should know about how it was read, such as a title that was skipped.
    pub notes: Vec<String>,
    /// The same notes as data.
    pub typed_notes: Vec<Note>,
}

impl PatternFile {
    /// A file of `pattern` at cycle 0 under B3/S23.
    pub fn new(pattern: Pattern, format: Format) -> Self {
        Self {
            frame: pattern.bounds().to_vec(),
            pattern,
            rule: Rule::LIFE,
            cycle: 0,
            format,
            comments: Vec::new(),
            notes: Vec::new(),
            typed_notes: Vec::new(),
        }
    }

    /// The file's contents.
    ///
    /// # Errors
    /// The format cannot hold the pattern, or [`read`](super::read) would refuse the result for its size.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.saving(&self.rule.into()).to_bytes()
    }

    /// What [`to_bytes`](Self::to_bytes) leaves out, and whether Golly can read the result.
    ///
    /// ```
    /// use overcompute::cubes::{self, Format, ReadOptions};
    /// use overcompute::{Loss, Note};
    /// let mut file = cubes::read(b"#N Blinker\n3o!", &ReadOptions::new())?;
    /// assert_eq!(file.notes_on_saving(), []);
    /// file.format = Format::Npy;
    /// assert_eq!(file.notes_on_saving(), [Note::Dropped { format: "npy", what: Loss::Comments }]);
    /// # Ok::<(), overcompute::Error>(())
    /// ```
    pub fn notes_on_saving(&self) -> Vec<Note> {
        self.saving(&self.rule.into()).notes()
    }

    fn saving<'a>(&'a self, automaton: &'a Automaton) -> Saving<'a> {
        let Self { pattern, frame, comments, .. } = self;
        Saving { pattern, automaton, cycle: self.cycle, format: self.format, frame, comments }
    }

    /// The same file, if its rule is Life-like.
    pub(super) fn narrowed(file: AutomatonFile) -> Result<Self> {
        let rule = Rule::of(&file.automaton)?;
        let AutomatonFile { pattern, cycle, format, frame, comments, notes: typed_notes, .. } =
            file;
        let notes = note::sentences(&typed_notes);
        Ok(Self { pattern, rule, cycle, format, frame, comments, notes, typed_notes })
    }
}

impl PartialEq for PatternFile {
    fn eq(&self, other: &Self) -> bool {
        (&self.pattern, self.rule, self.cycle, self.format, &self.notes)
            == (&other.pattern, other.rule, other.cycle, other.format, &other.notes)
    }
}

impl Eq for PatternFile {}

/// The smallest box that holds both `frame` and the live cells of `pattern`.
pub(super) fn widened(frame: &[Range<i64>], pattern: &Pattern) -> Vec<Range<i64>> {
    let is_empty = |sides: &[Range<i64>]| sides.iter().any(Range::is_empty);
    if frame.len() != pattern.dims() || is_empty(frame) {
        return pattern.bounds().to_vec();
    }
    if is_empty(pattern.bounds()) {
        return frame.to_vec();
    }
    let sides = frame.iter().zip(pattern.bounds());
    sides.map(|(a, b)| a.start.min(b.start)..a.end.max(b.end)).collect()
}
