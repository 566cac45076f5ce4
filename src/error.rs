//! The one error type of the crate. Its remedies are data, so that a program can act on them or word
//! them its own way.

use std::fmt;

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, where in the input, and what to do about it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<Place>,
    remedies: Vec<Remedy>,
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, rule or array that cannot be read as it stands.
    Input,
    /// A job that would pass one of the [`limits`](crate::limits).
    Limit,
    /// Settings that do not suit each other or the input.
    Setup,
    /// A bingo game that no board wins.
    NoWinner,
}

/// A position in a text input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, counted from 1.
    pub line: usize,
    /// The character within the line, counted from 1.
    pub column: usize,
    /// The line's text, cut short around the column if it is long.
    pub excerpt: String,
    /// How many characters of `excerpt` come before the column.
    pub caret: usize,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let (message, remedies) = (message.into(), Vec::new());
        Self(Box::new(Details { kind, message, place: None, remedies }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn setup(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Setup, message)
    }

    /// Sets the remedies, with the best one first.
    pub(crate) fn with_remedies(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        self.0.remedies = remedies.into_iter().collect();
        self
    }

    /// Sets a single remedy: advice on how to change the input.
    pub(crate) fn with_help(self, advice: impl Into<String>) -> Self {
        self.with_remedies([Remedy::Edit(advice.into())])
    }

    /// Places the error at the start of `part`, which is a slice of `text`.
    ///
    /// If that line has a byte that could not be decoded, an input error reports that byte instead,
    /// because it is the likely cause of whatever the parser found wrong.
    pub(crate) fn at(mut self, text: &str, part: &str) -> Self {
        let offset = (part.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize);
        debug_assert!(offset <= text.len(), "`part` must be a slice of `text`");
        let (mut before, mut after) = text.split_at_checked(offset).unwrap_or((text, ""));
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = &text[start..before.len() + after.find('\n').unwrap_or(after.len())];
        if self.kind() == ErrorKind::Input
            && let Some(at) = line.find(char::REPLACEMENT_CHARACTER)
        {
            self = Self::input("this is not a character in UTF-8: save the file as UTF-8");
            (before, after) = text.split_at(start + at);
        }
        self.0.place = Some(Place::between(before, after));
        self
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without place or advice.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where in a text input the cause lies.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The ways to fix the error, with the best one first. Any one of them is enough.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// The [`remedies`](Self::remedies) as a sentence, if there are any.
    pub fn help(&self) -> Option<String> {
        self.remedies().iter().map(Remedy::to_string).reduce(|all, one| all + ", or " + &one)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column, .. }) = self.place() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.message())
    }
}

/// The message and its help, as this is what a user sees when `main` returns the error.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        self.help().map_or(Ok(()), |help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}

impl Place {
    /// The place at which a text splits into `before` and `after`.
    fn between(before: &str, after: &str) -> Self {
        /// The most characters of a line that are shown.
        const SHOWN: usize = 64;
        let head = before.rsplit('\n').next().unwrap_or_default();
        let column = head.chars().count();
        let lead = head.char_indices().rev().take(SHOWN * 3 / 4).last().map_or(0, |(at, _)| at);

        let mut excerpt = String::from(if lead > 0 { "…" } else { "" });
        let caret = excerpt.chars().count() + head[lead..].chars().count();
        let mut line = head[lead..].chars().chain(after.chars().take_while(|&c| c != '\n'));
        // A hidden character is replaced by exactly one other, so that the caret stays under its column.
        let visible = |symbol| if is_hidden(symbol) { char::REPLACEMENT_CHARACTER } else { symbol };
        excerpt.extend(line.by_ref().take(SHOWN).map(visible));
        if line.next().is_some() {
            excerpt.push('…');
        }
        Self { line: count_line_ends(before) + 1, column: column + 1, excerpt, caret }
    }
}

/// How many times `\n` occurs. Counting in bytes, 255 at a time, is what vectorises best.
pub(crate) fn count_line_ends(text: &str) -> usize {
    let count = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    text.as_bytes().chunks(255).map(|chunk| usize::from(count(chunk))).sum()
}

/// Whether a terminal would act on `symbol` or show nothing for it: a control character, a change of
/// the writing direction, a line separator, or a mark of no width.
fn is_hidden(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{AD}' | '\u{61C}' | '\u{FEFF}')
        || matches!(symbol, '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}')
        || matches!(symbol, '\u{2060}'..='\u{206F}')
}

/// `text` in backticks for a message, cut short if it is long, with hidden characters spelled out.
pub(crate) fn quoted(text: &str) -> String {
    let spelled = |c: char| if is_hidden(c) { c.escape_default().collect() } else { c.to_string() };
    let mut symbols = text.chars();
    let shown: String = symbols.by_ref().take(40).map(spelled).collect();
    format!("`{shown}{}`", if symbols.next().is_some() { "…" } else { "" })
}

/// An error such as "expected a count, found `x`", or "expected a count, found nothing".
pub(crate) fn expected(what: &str, found: &str) -> Error {
    let shown = if found.is_empty() { "nothing".into() } else { quoted(found) };
    Error::input(format!("expected {what}, found {shown}"))
}

/// A count with its noun, such as "1 row" or "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A fix for an [`Error`]. It displays as a clause, such as "raise `max_memory`".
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
