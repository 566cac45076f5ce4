//! What every format needs while it reads: the text for errors, the options, and common values.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::ops::Range;

use super::{Comment, Format, Reach, ReadOptions, fields};
use crate::cubes::model::automaton;
use crate::cubes::model::builder::Builder;
use crate::cubes::model::pattern::check_coordinate;
use crate::cubes::{Automaton, Rule};
use crate::error::quoted;
use crate::limits::MAX_COORDINATE;
use crate::{Error, Note, Result, error, text};

/// The bytes of comments that are kept.
const COMMENT_ROOM: usize = 1 << 20;

/// The bytes of `key = value` lines that are read.
const FIELD_ROOM: usize = 1 << 20;

/// Collects what a file says besides its cells. Every `&str` that it is given is a slice of `text`.
pub(super) struct Reader<'a> {
    /// The whole input, or nothing if it is binary.
    pub text: &'a str,
    pub format: Format,
    pub options: &'a ReadOptions,
    pub reach: Reach,
    /// The file's own rule, as of the last [`Self::settle_rule`].
    pub own: Automaton,
    /// Where the world is centred, from x backwards, if the file says.
    pub centre: Option<Vec<i64>>,
    /// Whether the file gives the cells their coordinates.
    pub is_placed: bool,
    /// The box as it is written, if the format has one.
    pub frame: Vec<Range<i64>>,
    pub notes: Vec<Note>,
    /// The last rule that the file named, and the first.
    named_rules: Option<(&'a str, &'a str)>,
    pub cycle: u64,
    comments: Vec<Comment>,
    comment_bytes: usize,
    field_bytes: usize,
    pub max_memory: u64,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, format: Format, options: &'a ReadOptions, reach: Reach) -> Self {
        Self {
            text,
            format,
            options,
            reach,
            own: Automaton::default(),
            centre: None,
            is_placed: false,
            frame: Vec::new(),
            notes: Vec::new(),
            named_rules: None,
            cycle: 0,
            comments: Vec::new(),
            comment_bytes: 0,
            field_bytes: 0,
            max_memory: options.max_memory,
        }
    }

    pub fn builder(&self, dims: usize) -> Builder {
        Builder::new(dims, self.max_memory)
    }

    /// An error at `found`, which is not what was `expected`.
    pub fn expected(&self, expected: &str, found: &str) -> Error {
        error::expected(expected, found).at(self.text, found)
    }

    /// The number of the line that `part` is on.
    pub fn line_of(&self, part: &str) -> usize {
        text::line_number(self.text, part)
    }

    /// The keys and values of a header line.
    pub fn fields<'b>(&mut self, line: &'b str) -> Result<Vec<(&'b str, &'b str)>> {
        self.count_header(line)?;
        Ok(fields::split(line).collect())
    }

    /// Refuses a header `line` that is more than any program writes.
    pub fn count_header(&mut self, line: &str) -> Result<()> {
        self.field_bytes += line.len() + 1;
        if self.field_bytes > FIELD_ROOM {
            return Err(Error::limit("the header is longer than 1 MiB").at(self.text, line));
        }
        Ok(())
    }

    /// Keeps the comment that `read` finds in `line`, while there is room.
    #[inline]
    pub fn keep_comment(&mut self, line: &str, read: fn(&str) -> Comment) {
        self.comment_bytes += line.len() + 1;
        if self.comment_bytes <= COMMENT_ROOM {
            self.comments.push(read(line));
        }
    }

    /// Records that the file names this rule. The last one counts.
    pub fn name_rule(&mut self, rule: &str) {
        let rule = &text::onward(self.text, rule)[..rule.len()];
        let first = self.named_rules.map_or(rule, |(_, first)| first);
        self.named_rules = Some((rule, first));
    }

    /// Parses the last rule that was named. It need not be one that runs if the options have another.
    pub fn settle_rule(&mut self) -> Result<()> {
        let Some((rule, _)) = self.named_rules else { return Ok(()) };
        match self.parse_rule(rule) {
            Ok(own) => self.own = own,
            Err(error) if self.options.given().is_none() => return Err(error.at(self.text, rule)),
            Err(_) => {}
        }
        Ok(())
    }

    pub fn parse_rule(&self, rule: &str) -> Result<Automaton> {
        // Life 1.05 names its default with a bare `#N`.
        if rule == "#N" {
            return Ok(Automaton::default());
        }
        if self.reach == Reach::LifeLike {
            rule.parse::<Rule>()?;
        }
        rule.parse()
    }

    /// The states of the rule that counts, as of the last [`Self::settle_rule`].
    pub fn states(&self) -> usize {
        self.options.given().map_or(self.own.states(), |given| given.states())
    }

    /// Takes the coordinates of the world's centre, such as `4,3`, with x first.
    pub fn set_centre(&mut self, list: &str) -> Result<()> {
        let centre = list.split(',').map(|number| self.coordinate(number.trim()));
        self.centre = Some(centre.collect::<Result<_>>()?);
        Ok(())
    }

    /// Whether the file's own rule gives its cells the states of a History rule.
    pub fn has_history_states(&self) -> bool {
        self.named_rules.is_some_and(|(rule, _)| automaton::is_history(rule))
    }

    pub fn set_cycle(&mut self, cycle: &str) -> Result<()> {
        match cycle.parse() {
            Ok(cycle) => self.cycle = cycle,
            Err(_) if text::is_number(cycle) => {
                self.cycle = 0;
                if !self.notes.iter().any(|note| matches!(note, Note::CycleTooLarge { .. })) {
                    self.notes.push(Note::CycleTooLarge { line: self.line_of(cycle) });
                }
            }
            Err(_) => return Err(self.expected("a cycle from 0 up", cycle)),
        }
        Ok(())
    }

    /// Sets the frame to the box of these `sides` at `corner`, both in the order of an array's axes.
    pub fn set_frame(&mut self, corner: &[i64], sides: &[u64]) {
        let end = |start: i64, side| start.saturating_add_unsigned(side).min(MAX_COORDINATE + 1);
        self.frame = corner.iter().zip(sides).map(|(&at, &side)| at..end(at, side)).collect();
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

    /// The comments, and all the notes.
    pub fn into_remarks(mut self) -> (Vec<Comment>, Vec<Note>) {
        self.notes.extend(self.two_rules());
        if self.comment_bytes > COMMENT_ROOM {
            self.notes.push(Note::TooManyComments);
        }
        (self.comments, self.notes)
    }

    /// The note for a file whose first rule is not the one that was taken.
    fn two_rules(&self) -> Option<Note> {
        let (last, first) = self.named_rules.filter(|_| self.options.given().is_none())?;
        let differ = first != last && self.parse_rule(first).ok() != self.parse_rule(last).ok();
        differ.then(|| Note::TwoRules { taken: quoted(last), ignored: quoted(first) })
    }
}
