//! A pattern, together with all that its file says about it.

use std::ops::Range;

use ndarray::ArrayD;

use super::{Comment, Format, finish};
use crate::cubes::{Automaton, Bounds, Pattern, Setup, Simulation};
use crate::{Error, Note, Remedy, Result, limits};

/// A pattern with its rule, its world and its cycle. [`read`](super::read) gives one.
///
/// ```
/// use overcompute::cubes::{self, Format, ReadOptions};
/// let mut file = cubes::read(b"x = 3, y = 1, rule = /2/3:T8,8\nABA!", &ReadOptions::new())?;
/// assert_eq!(file.pattern.states().collect::<Vec<_>>(), [1, 2, 1]);
/// file.format = Format::Layered;
/// assert_eq!(file.to_bytes()?, b"dims=2 rule=/2/3:T8,8 cycle=0 x=-1 y=0\n\n#2#\n");
/// # Ok::<(), overcompute::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AutomatonFile {
    /// The cells that differ from the background.
    pub pattern: Pattern,
    /// The rule and the world: B3/S23 with no edge if the file names none, but for Golly's default in RLE3.
    pub automaton: Automaton,
    /// The cycle number of this state, or 0 if the file does not give one.
    pub cycle: u64,
    /// The format that it was read from, or is to be written in.
    pub format: Format,
    /// The box as it is written, with its dead rows and columns.
    /// It is widened where a live cell lies outside.
    pub frame: Bounds,
    /// The name, the author and other comments, in order. Formats that support comments write them.
    pub comments: Vec<Comment>,
    /// Notes on how it was read, such as a title that was skipped.
    pub notes: Vec<Note>,
    /// Whether the rule was written for three dimensions, so that a 2-D pattern runs in three.
    pub(super) is_meant_for_3d: bool,
    /// The side of the grid in an RLE3 file that does not say whether it wraps.
    pub(super) possible_wrap: Option<i64>,
    /// The error for the first thing in the input that a save over it would lose.
    pub(super) lost_on_save: Option<Error>,
}

impl AutomatonFile {
    /// A file of `pattern` at cycle 0.
    pub fn new(pattern: Pattern, automaton: Automaton, format: Format) -> Self {
        Self {
            frame: pattern.bounds().clone(),
            pattern,
            automaton,
            cycle: 0,
            format,
            comments: Vec::new(),
            notes: Vec::new(),
            is_meant_for_3d: false,
            possible_wrap: None,
            lost_on_save: None,
        }
    }

    /// The dimensions that it runs in: the fewest that its pattern, its world and its rule need.
    pub fn dims(&self) -> usize {
        let for_rule = if self.is_meant_for_3d { 3 } else { 2 };
        self.pattern.dims().max(self.automaton.space().dims()).max(for_rule)
    }

    /// The states as an array: the whole world along each axis that has edges, and the
    /// [`frame`](Self::frame) along the others. So a grid keeps its dead rows and columns.
    ///
    /// # Errors
    /// As for [`Pattern::to_states`].
    pub fn to_states(&self) -> Result<ArrayD<u8>> {
        let frame = widened(&self.frame, &self.pattern);
        self.pattern.to_states_in(&self.automaton.space().frame(&frame, self.dims()))
    }

    /// A run of `cycles` cycles under the file's own rule, world and cycle, with its cells at hand.
    ///
    /// # Errors
    /// As for [`setup`](Self::setup) and [`Simulation::new`].
    pub fn simulation(&self, cycles: u64) -> Result<Simulation> {
        let mut setup = self.setup(cycles)?;
        setup.needs_cells = true;
        Simulation::new(&self.pattern, &setup)
    }

    /// The settings of such a run, for a caller who wants to change some.
    ///
    /// # Errors
    /// It is an RLE3 file that does not say whether it wraps, and the run could reach its side.
    pub fn setup(&self, cycles: u64) -> Result<Setup> {
        let reach = i128::from(cycles) * self.automaton.range() as i128;
        let could_leave = |side: i64, cells: &Range<i64>| {
            !cells.is_empty() && reach > i128::from(cells.start.min(side - cells.end).max(0))
        };
        if let Some(side) = self.possible_wrap
            && self.pattern.bounds().iter().any(|cells| could_leave(side, cells))
        {
            return Err(Error::input(format!(
                "this run could reach the side of the file's grid of {side} cells, and the file does not say whether that wraps"
            ))
            .with_remedies([Remedy::StateEdge]));
        }
        let mut setup = Setup::new(self.dims(), cycles);
        (setup.rule, setup.first_cycle) = (self.automaton.clone(), self.cycle);
        Ok(setup)
    }

    /// The file for `pattern`, which is the result of this many further `cycles`. It keeps the
    /// comments, and also the frame if `cycles` is 0.
    ///
    /// # Errors
    /// The cycle's number passes 2^64.
    pub fn after(&self, cycles: u64, pattern: Pattern) -> Result<Self> {
        let cycle = self.cycle.checked_add(cycles);
        let mut later = Self::new(pattern, self.automaton.clone(), self.format);
        later.cycle = cycle.ok_or_else(|| Error::limit("the cycle number passes 2^64"))?;
        (later.comments, later.possible_wrap) = (self.comments.clone(), self.possible_wrap);
        if cycles == 0 {
            later.frame = widened(&self.frame, &later.pattern);
        }
        Ok(later)
    }

    /// Checks that a save in the same format holds all that the input had, and so may replace it.
    ///
    /// # Errors
    /// The input has prose, marks, labels or a position that would be lost. The error gives the place.
    pub fn check_replaceable(&self) -> Result<()> {
        self.lost_on_save.clone().map_or(Ok(()), Err)
    }

    /// Moves the pattern so that its [`frame`](Self::frame) lies in the middle of its world. This is
    /// how a [generated](crate::cubes::generate) pattern is placed in the world of a rule. It does
    /// nothing if the world has no edges.
    ///
    /// # Errors
    /// The pattern does not fit.
    pub fn centre(&mut self) -> Result<()> {
        self.frame = widened(&self.frame, &self.pattern);
        let offset = finish::to_middle(&self.frame, self.automaton.space());
        self.move_by(&offset, limits::default_max_memory())?;
        self.automaton.space().check_holds(&self.pattern)
    }

    /// Moves the pattern and its frame.
    pub(super) fn move_by(&mut self, offset: &[i64], max_memory: u64) -> Result<()> {
        if offset.iter().all(|&step| step == 0) {
            return Ok(());
        }
        self.pattern = self.pattern.moved(offset, max_memory)?;
        self.frame = self.frame.moved(offset.iter().copied()).collect();
        self.pattern.check_coordinates()
    }
}

/// The error for a save that would replace its input, and lose `what`.
pub(super) fn would_lose(what: &str) -> Error {
    Error::setup(format!("a save over this file would lose {what}"))
        .with_help("save it under another name")
}

/// The smallest box that holds the live cells of `pattern` and `frame`, which lies at 0 on any axes
/// that it lacks.
pub(super) fn widened(frame: &Bounds, pattern: &Pattern) -> Bounds {
    if !(2..=pattern.dims()).contains(&frame.len()) || !frame.has_cells() {
        return pattern.bounds().clone();
    }
    let mut widened: Bounds = frame.lifted(pattern.dims()).collect();
    widened.include(pattern.bounds().iter().cloned());
    widened
}
