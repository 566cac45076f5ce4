//! Reading and writing patterns. Each format is one file with a [`Spec`], and one line in the list below.

mod comments;
mod detect;
mod display;
mod fields;
mod file;
mod finish;
mod grid;
mod layered;
mod life105;
mod life106;
mod list;
mod macrocell;
mod named_rules;
pub(super) mod npy;
mod plaintext;
mod reader;
mod rle;
mod rle3;
mod rows;
mod runs;
mod saving;
mod surroundings;
mod titles;
mod writing;

use std::ops::RangeInclusive;

pub use self::comments::Comment;
pub use self::detect::{ReadOptions, read};
pub use self::file::AutomatonFile;
use self::list::points;
use self::reader::Reader;
use super::{Automaton, Pattern};
use crate::error::quoted;
use crate::registry::registry;
use crate::{Error, Result};

registry! {
    /// A file format for patterns. Any of them may come packed by gzip.
    pub enum Format: Spec as "pattern format" {
        /// Layers of `#` and `.` in any number of dimensions, with the rule, cycle and origin: `.txt`.
        Layered = layered,
        /// Life 1.06: a list of coordinates, without the rule or the cycle.
        Life106 = life106,
        /// Life 1.05: blocks of `.` and `*`, with the rule and origin.
        Life105 = life105,
        /// Run-length encoding in two dimensions, with the rule, cycle and origin: `.rle`.
        Rle = rle,
        /// The same in three dimensions: `.rle3`.
        Rle3 = rle3,
        /// A picture in `.` and `O`, with the rule and cycle: `.cells`.
        Plaintext = plaintext,
        /// A NumPy array, which keeps only the cells and their states: `.npy`.
        Npy = npy,
        /// The puzzle's grid of `#` and `.`, or of `1` and `0`, or any [`List`](Self::List) of rows.
        Grid = grid,
        /// Golly's macrocell, for two states: `.mc`. It is read, and not written.
        Macrocell = macrocell,
        /// Nested lists in three or more dimensions, as Python or NumPy prints them. It is read, and
        /// not written.
        List = list,
        /// A list of the live cells' coordinates, in any dimension. It is read, and not written.
        Points = points,
    }
}

/// All that the rest of the crate knows about a format.
pub(crate) struct Spec {
    name: &'static str,
    /// The extension that selects it when a file is written. Reading ignores file names.
    extension: Option<&'static str>,
    dims: RangeInclusive<usize>,
    /// What a written file holds besides the cells.
    keeps: &'static [Part],
    /// The first format in the list that recognises a text reads it. `.npy` is no text, and has `None`.
    read: Option<(Recognise, Read)>,
    write: Option<Write>,
    /// The feature of the written file that Golly does not support, if there is one.
    beyond_golly: fn(&AutomatonFile) -> Option<&'static str>,
}

impl Spec {
    /// A 2-D format that holds only cells, and has no extension, reader or writer.
    const DEFAULT: Self = Self {
        name: "",
        extension: None,
        dims: 2..=2,
        keeps: &[],
        read: None,
        write: None,
        beyond_golly: |_| None,
    };
}

/// A part of an [`AutomatonFile`] that some formats leave out.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Rule,
    /// Any rule and its world, with the cycle.
    Automaton,
    /// States above 1.
    States,
    Origin,
    Comments,
}

/// Says whether a format starts on the first line of a text. Such a line is never skipped as a title.
type Recognise = fn(&str) -> bool;
type Read = fn(&mut Reader, &str) -> Result<Pattern>;
type Write = fn(&AutomatonFile) -> Result<Vec<u8>>;

impl Format {
    /// The format that is written for a file name with this extension.
    ///
    /// # Errors
    /// No format is written for it.
    pub fn for_extension(extension: &str) -> Result<Self> {
        let written = Self::ALL.iter().filter_map(|&it| Some((it, it.spec().extension?)));
        if let Some((format, _)) = written.clone().find(|it| it.1.eq_ignore_ascii_case(extension)) {
            return Ok(format);
        }
        let known = Vec::from_iter(written.map(|(_, own)| format!(".{own}")));
        let name = match extension {
            "" => "a name with no extension".into(),
            _ => quoted(&format!(".{extension}")),
        };
        Err(Error::setup(format!("no format is written for {name}: use {}", known.join(", "))))
    }

    /// Checks that a pattern of `dims` dimensions can be written in this format.
    ///
    /// # Errors
    /// The format is only read, or cannot hold that many dimensions.
    pub fn check_dims(self, dims: usize) -> Result<()> {
        self.writer(dims).map(drop)
    }

    /// Checks that this format can hold any state of a run under `automaton`.
    ///
    /// # Errors
    /// It has states or a rule that the format cannot hold.
    pub fn check_automaton(self, automaton: &Automaton) -> Result<()> {
        self.check_holds(automaton, automaton.states() > 2)
    }

    fn check_holds(self, automaton: &Automaton, has_states: bool) -> Result<()> {
        let keeps = |part| self.keeps(part);
        let held = if has_states && !keeps(Part::States) {
            "two states"
        } else if keeps(Part::Rule) && !keeps(Part::Automaton) && automaton.as_rule().is_none() {
            "Life-like rules with no edge"
        } else {
            return Ok(());
        };
        Err(Error::setup(format!("the {self} format holds only {held}, and this is {automaton}"))
            .with_help("RLE (.rle) and layered text (.txt) hold any rule and every state"))
    }

    fn keeps(self, part: Part) -> bool {
        self.spec().keeps.contains(&part)
    }

    /// Whether this format is written, and not only read.
    pub fn is_written(self) -> bool {
        self.spec().write.is_some()
    }

    fn writer(self, dims: usize) -> Result<Write> {
        let Spec { dims: held, write, .. } = self.spec();
        let (low, high) = (held.start(), held.end());
        let cause = match write {
            Some(write) if held.contains(&dims) => return Ok(*write),
            Some(_) if low == high => format!("holds {low} dimensions, and this has {dims}"),
            Some(_) => format!("holds {low} to {high} dimensions, and this has {dims}"),
            None => "is read, and not written".into(),
        };
        Err(Error::setup(format!("the {self} format {cause}"))
            .with_help("layered text (.txt) holds any number of dimensions"))
    }
}
