//! The state that all formats share while reading: the text, the options, and what the header says.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};

use super::file::would_lose;
use super::named_rules::{NamedRule, labelled_rule};
use super::{AutomatonFile, Comment, Format, ReadOptions, fields};
use crate::cubes::{Automaton, Bounds, Builder, Pattern, Space, check_coordinate};
use crate::limits::MAX_COORDINATE;
use crate::{Error, Note, Result, Skipped, error, text};

/// The most bytes of header lines that are read, and of comments that are kept.
const MOST_BYTES: usize = 1 << 20;

/// Collects all that a file says besides its cells. Every `&str` passed to it must be a slice of `text`.
pub(super) struct Reader<'a> {
    /// The whole input, or nothing if it is binary.
    pub text: &'a str,
    /// The result so far. Its pattern and its rule are set only at the end.
    pub file: AutomatonFile,
    pub options: &'a ReadOptions,
    pub header_rule: Option<NamedRule<'a>>,
    pub comment_rule: Option<NamedRule<'a>>,
    /// The format's rule for a file that names none.
    pub usual_rule: Automaton,
    /// The format's world for a rule that names none.
    pub usual_world: Space,
    /// The centre of the world, with x first, if the file gives it.
    pub centre: Option<Vec<i64>>,
    /// Whether the file gives the cells their coordinates.
    pub is_placed: bool,
    comment_bytes: usize,
    header_bytes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, format: Format, options: &'a ReadOptions) -> Self {
        let empty = Pattern::from_strips(2, Vec::new(), Vec::new(), Vec::new());
        let file = AutomatonFile::new(empty, Automaton::default(), format);
        Self {
            text,
            file: AutomatonFile { frame: Bounds::default(), ..file },
            options,
            header_rule: None,
            comment_rule: None,
            usual_rule: Automaton::default(),
            usual_world: Space::default(),
            centre: None,
            is_placed: false,
            comment_bytes: 0,
            header_bytes: 0,
        }
    }

    pub fn builder(&self, dims: usize) -> Builder {
        Builder::new(dims, self.options.max_memory)
    }

    /// An error at `found`, which says what was `expected` there.
    pub fn expected(&self, expected: &str, found: &str) -> Error {
        error::expected(expected, found).at(self.text, found)
    }

    /// Records that a save would lose `part`, described as `what`, so that no save replaces the input.
    pub fn note_lost_on_save(&mut self, what: &str, part: &str) {
        self.file.lost_on_save.get_or_insert_with(|| would_lose(what).at(self.text, part));
    }

    /// Skips `line`, with a note that says `what` it is.
    pub fn skip(&mut self, line: &str, what: Skipped) {
        self.file.notes.push(text::skipped(self.text, line, what));
        self.note_lost_on_save("this line", line);
    }

    /// The keys and values of a header line.
    pub fn fields<'b>(&mut self, line: &'b str) -> Result<Vec<(&'b str, &'b str)>> {
        self.count_header(line)?;
        Ok(fields::split(line).collect())
    }

    /// Counts a header `line` against the limit on the header's size.
    fn count_header(&mut self, line: &str) -> Result<()> {
        self.header_bytes += line.len() + 1;
        if self.header_bytes > MOST_BYTES {
            return Err(Error::limit("the header is longer than 1 MiB").at(self.text, line));
        }
        Ok(())
    }

    /// Keeps the comment that `read` finds in `line`, up to the size limit, and records any rule in it.
    pub fn keep_comment(&mut self, line: &str, read: fn(&str) -> Comment) {
        let had_room = self.comment_bytes <= MOST_BYTES;
        self.comment_bytes += line.len() + 1;
        if self.comment_bytes <= MOST_BYTES {
            self.file.comments.push(read(line));
        } else if had_room {
            self.file.notes.push(Note::TooManyComments);
            self.note_lost_on_save("the comments from here on", line);
        }
        self.read_rule_label(super::comments::without_tag(line));
    }

    /// Records any rule that `line`, a comment or a title, gives with a label.
    pub fn read_rule_label(&mut self, line: &str) {
        if let Some(spelling) = labelled_rule(line).filter(|_| self.header_rule.is_none()) {
            NamedRule::add(&mut self.comment_rule, self.text, spelling);
        }
    }

    /// The rule that the file names: the header's, or else a comment's.
    pub fn named_rule(&self) -> Option<&NamedRule<'a>> {
        self.header_rule.as_ref().or(self.comment_rule.as_ref())
    }

    /// Records the rule that a header names. It may be unsupported if the options replace it.
    pub fn name_rule(&mut self, spelling: &str) -> Result<()> {
        self.count_header(spelling)?;
        NamedRule::add(&mut self.header_rule, self.text, spelling);
        if spelling.contains('/') && spelling.contains(' ') {
            self.note_lost_on_save("the name after its rule", spelling);
        }
        self.check_rule()
    }

    /// Refuses a file whose rule is unsupported, unless the options replace that rule.
    pub fn check_rule(&self) -> Result<()> {
        match self.named_rule().map(|named| &named.automaton) {
            Some(Err(error)) if self.options.rule.is_none() => Err(error.clone()),
            _ => Ok(()),
        }
    }

    /// The file's own rule, as far as it has been read.
    pub fn own_rule(&self) -> &Automaton {
        let named = self.named_rule().and_then(|named| named.automaton.as_ref().ok());
        named.unwrap_or(&self.usual_rule)
    }

    /// The states of the rule that is to be run.
    pub fn states(&self) -> usize {
        self.options.rule.as_ref().unwrap_or(self.own_rule()).states()
    }

    /// Reads the coordinates of the world's centre, such as `4,3`, with x first.
    pub fn set_centre(&mut self, list: &str) -> Result<()> {
        let centre = list.split(',').map(|number| self.coordinate(number.trim()));
        self.centre = Some(centre.collect::<Result<_>>()?);
        Ok(())
    }

    pub fn set_cycle(&mut self, cycle: &str) -> Result<()> {
        if let Ok(cycle) = cycle.parse() {
            self.file.cycle = cycle;
            return Ok(());
        }
        if !text::is_number(cycle) {
            return Err(self.expected("a cycle from 0 up", cycle));
        }
        // The number is too large. Only its parity affects a run, under a rule with birth on 0.
        self.file.cycle = cycle.ends_with(['1', '3', '5', '7', '9']).into();
        if !self.file.notes.iter().any(|note| matches!(note, Note::CycleTooLarge { .. })) {
            let line = text::line_number(self.text, cycle);
            self.file.notes.push(Note::CycleTooLarge { line, counted_from: self.file.cycle });
            self.note_lost_on_save("this generation", cycle);
        }
        Ok(())
    }

    /// Sets the frame to the box of these `sides` at `corner`, both in the order of an array's axes.
    pub fn set_frame(&mut self, corner: &[i64], sides: &[u64]) {
        let end = |start: i64, side| start.saturating_add_unsigned(side).min(MAX_COORDINATE + 1);
        self.file.frame = corner.iter().zip(sides).map(|(&at, &side)| at..end(at, side)).collect();
    }

    /// A signed whole number within the limit for coordinates.
    #[inline]
    pub fn coordinate(&self, number: &str) -> Result<i64> {
        let at = match number.parse::<i64>() {
            Ok(at) => at,
            Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => i64::MAX,
            Err(_) => return Err(self.expected("a whole number", number)),
        };
        check_coordinate(at).map_err(|error| error.at(self.text, number))?;
        Ok(at)
    }
}
