//! What a person should know about a file that was read or written all the same, as data.

use std::fmt;

use crate::{Error, Remedy, Result};

/// A remark on reading, running or saving a file. [`Display`](fmt::Display) gives it as a sentence.
///
/// A `line` counts from 1. A `quote` is text from the input, in backticks and safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Note {
    /// A line that is not part of the data was left out.
    Skipped { line: usize, what: Skipped, quote: String },
    /// Among draws with commas between them, some have only a space.
    SplitDraw { line: usize, quote: String },
    /// A layer's `size`, as width and height, is not that of the `first` layer.
    UnevenLayers { line: usize, size: (usize, usize), first: (usize, usize) },
    /// Spaces in a picture were passed over as Golly does, though they may stand for dead cells.
    SpacesIgnored { line: usize },
    /// An RLE file has no `!`, and fewer rows or layers than its header says.
    CutShort,
    /// An RLE file has no `!`, and stops within a row.
    UnfinishedRow,
    /// An RLE file has cells outside the sizes in its header.
    LargerThanHeader,
    /// An RLE file has more runs after its `!`.
    CellsAfterEnd { line: usize },
    /// A letter that may be prose was read as a live cell. This is the first such.
    LetterReadAsCell { line: usize, letter: char },
    /// A macrocell file has nodes that are no part of its last one.
    UnusedNodes,
    /// The file names two rules, both quoted.
    TwoRules { taken: String, ignored: String },
    /// The file's cycle is 2^64 or more, and was taken as 0.
    CycleTooLarge { line: usize },
    /// The rule is a History rule, whose marks on cells are not kept.
    MarksDropped,
    /// Only the first of the file's comments are kept.
    TooManyComments,
    /// Golly runs the file in a wrapped grid, with this `side` if the file gives one.
    GollyWraps { side: Option<u64> },
    /// The rule is in a spelling for three dimensions, and the run has two.
    RuleFor3d,
    /// The background is alive at this cycle, so the cells that are held and counted are the dead ones.
    BackgroundAlive { cycle: u64 },
    /// The file's world is too narrow for its range, and was widened as in Golly, to give this `rule`.
    WorldWidened { rule: String },
    /// The pattern lay outside the world that was given for it, and was moved to the middle.
    MovedIntoWorld,
    /// The file's `rule` has a world with edges, and the rule that was given in its place has none.
    WorldDropped { rule: String },
    /// The `format` of a saved file cannot hold something.
    Dropped { format: &'static str, what: Loss },
    /// Golly would refuse or misread a saved file, because it takes no such `thing`.
    BeyondGolly { thing: &'static str },
}

/// What a skipped line was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skipped {
    /// Prose above the data.
    Title,
    /// The start or the end of a block of code in Markdown.
    Fence,
    /// The population that is printed under a picture.
    Answer,
}

/// What a saved file leaves out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The rule, which is spelled like this.
    Rule(String),
    /// That the cycle is odd, which matters to birth on 0.
    OddCycle,
    /// Where the pattern lies. Its corner is at these coordinates, with x first.
    Origin(Vec<i64>),
    /// The name, the author and the other comments.
    Comments,
}

impl Note {
    /// What can be done about it, if anything.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::WorldDropped { .. } => Some(Remedy::StateEdge),
            Self::RuleFor3d => Some(Remedy::UseDims(3)),
            Self::Dropped { what: Loss::Rule(rule), .. } => Some(Remedy::UseRule(rule.clone())),
            _ => None,
        }
    }

    /// What is the case, without the remedy.
    fn fact(&self) -> String {
        match self {
            Self::Skipped { line, what, quote } => {
                let what = match what {
                    Skipped::Title => "a title",
                    Skipped::Fence => "a Markdown fence",
                    Skipped::Answer => "an answer",
                };
                format!("skipped line {line}, {what}: {quote}")
            }
            Self::SplitDraw { line, quote } => format!(
                "read {quote} on line {line} as several draws, though the others have commas between them"
            ),
            Self::UnevenLayers { line, size, first } => format!(
                "the layer on line {line} is {}x{}, and the first is {}x{}: all start at the same top-left cell",
                size.0, size.1, first.0, first.1
            ),
            Self::SpacesIgnored { line } => format!(
                "passed over the spaces on line {line}, as Golly does: write each dead cell as `.`"
            ),
            Self::CutShort => {
                "the file may be cut short: it has no `!`, and is smaller than its header says"
                    .into()
            }
            Self::UnfinishedRow => {
                "the file may be cut short: it has no `!`, and stops within a row".into()
            }
            Self::LargerThanHeader => {
                "the pattern is larger than its header says: all of it was read".into()
            }
            Self::CellsAfterEnd { line } => {
                format!(
                    "skipped the cells on line {line}, which come after the `!` that ends the pattern"
                )
            }
            Self::LetterReadAsCell { line, letter } => format!(
                "read `{letter}` on line {line} as a live cell: if that line is prose, start it with `#C`"
            ),
            Self::UnusedNodes => {
                "the file may be cut short: some of its nodes are no part of the last one".into()
            }
            Self::TwoRules { taken, ignored } => {
                format!("the file names two rules: took {taken}, and not {ignored}")
            }
            Self::CycleTooLarge { line } => {
                format!("the generation on line {line} is 2^64 or more, so cycles count from 0")
            }
            Self::MarksDropped => {
                "the marks of a History rule are dropped: its odd states are read as live".into()
            }
            Self::TooManyComments => "the comments are too long, so only the first are kept".into(),
            Self::GollyWraps { side } => {
                let grid = side.map_or("its grid".into(), |side| format!("a grid of side {side}"));
                format!("Golly wraps this pattern around {grid}; space here has no edge")
            }
            Self::RuleFor3d => "the rule is spelled for 3 dimensions, and this run has 2".into(),
            Self::BackgroundAlive { cycle } => format!(
                "the background is alive at cycle {cycle}, so the cells counted and shown are the dead ones"
            ),
            Self::WorldWidened { rule } => {
                format!("widened the world to twice the range, as Golly does: the rule is {rule}")
            }
            Self::WorldDropped { rule } => {
                format!(
                    "the rule that was given takes the place of all of {rule}, so the world has no edge"
                )
            }
            Self::MovedIntoWorld => {
                "the pattern lay outside the world that was given, and was moved to its middle"
                    .into()
            }
            Self::Dropped { format, what } => match what {
                Loss::OddCycle => format!(
                    "{format} files hold no cycle, so this one will be read with a dead background"
                ),
                Loss::Rule(_) => format!("{format} files hold no rule"),
                Loss::Comments => format!("{format} files hold no comments, so those are left out"),
                Loss::Origin(corner) => {
                    let corner: Vec<String> = corner.iter().map(i64::to_string).collect();
                    let corner = corner.join(",");
                    format!("{format} files hold no origin, so the corner at {corner} moves to 0")
                }
            },
            Self::BeyondGolly { thing } => {
                format!("Golly would refuse or misread this file: it takes no {thing}")
            }
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fact())
    }
}

/// Each note as a sentence.
pub(crate) fn sentences(notes: &[Note]) -> Vec<String> {
    notes.iter().map(Note::to_string).collect()
}

/// Turns a note that says the data were guessed at into an error. [`str::parse`] has no way to hand
/// notes on, as the function named `read` has.
pub(crate) fn refuse_guesses(notes: &[Note], read: &str) -> Result<()> {
    use Note::{CutShort, Skipped, SplitDraw, UnevenLayers, UnusedNodes};
    for note in notes {
        if let Skipped { .. } | SplitDraw { .. } | UnevenLayers { .. } | CutShort | UnusedNodes =
            note
        {
            return Err(Error::input(format!("this text reads only with a note ({note})"))
                .with_help(format!("`{read}` takes it, and returns its notes")));
        }
    }
    Ok(())
}
