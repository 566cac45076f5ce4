//! Notes about a file that was read or written successfully, as typed values.

use std::fmt;

use crate::Remedy;

/// A note on reading or saving a file. [`Display`](fmt::Display) gives it as a sentence. A note never
/// casts doubt on a result: anything that could change one is an [`Error`](crate::Error).
///
/// A `line` counts from 1. A `quote` is text from the input, in backticks and safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Note {
    /// A line that is not part of the data was left out.
    Skipped { line: usize, what: Skipped, quote: String },
    /// The file's cycle is 2^64 or more, so cycles count from 0, or from 1 if it is odd.
    CycleTooLarge { line: usize, counted_from: u64 },
    /// The rule is a History rule, whose marks on cells are not kept.
    MarksDropped,
    /// Only the first of the file's comments are kept.
    TooManyComments,
    /// The file's world was too narrow for the rule's radius, and was widened as in Golly to give
    /// this `rule`.
    WorldWidened { rule: String },
    /// The pattern lay outside the world that was given for it, and was moved to the middle.
    MovedIntoWorld,
    /// The `format` of a saved file cannot hold something.
    Dropped { format: &'static str, what: Loss },
    /// Golly would refuse or misread a saved file, because it does not support this `thing`.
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
    /// A line that correctly gives the size of the grid below it.
    Size,
    /// Runs after the `!` of an RLE file, which the format treats as a comment.
    AfterEnd,
}

/// What a saved file leaves out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The rule, which is spelled like this.
    Rule(String),
    /// The fact that the original RLE3 file may have been meant to wrap.
    PossibleWrap,
    /// Where the pattern lies. Its corner is at these coordinates, with x first.
    Origin(Vec<i64>),
    /// The name, the author and the other comments.
    Comments,
}

impl Note {
    /// What can be done about it, if anything.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Dropped { what: Loss::Rule(rule), .. } => Some(Remedy::UseRule(rule.clone())),
            _ => None,
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentence = match self {
            Self::Skipped { line, what, quote } => {
                let what = match what {
                    Skipped::Title => "a title",
                    // Its backticks would run into those of the quote.
                    Skipped::Fence => return write!(f, "skipped line {line}, a Markdown fence"),
                    Skipped::Answer => "an answer",
                    Skipped::Size => "the size",
                    Skipped::AfterEnd => "which follows the `!` that ends the pattern",
                };
                format!("skipped line {line}, {what}: {quote}")
            }
            Self::CycleTooLarge { line, counted_from } => format!(
                "the generation on line {line} is 2^64 or more, so cycles count from {counted_from}"
            ),
            Self::MarksDropped => {
                "the marks of a History rule are dropped: its odd states are read as live".into()
            }
            Self::TooManyComments => "the comments are too long, so only the first are kept".into(),
            Self::WorldWidened { rule } => {
                format!("widened the world to twice the range, as Golly does: the rule is {rule}")
            }
            Self::MovedIntoWorld => {
                "the pattern lay outside the world that was given, and was moved to its middle"
                    .into()
            }
            Self::Dropped { format, what } => match what {
                Loss::PossibleWrap => format!("the {format} file has no edge, as the run had none"),
                Loss::Rule(_) => format!("{format} files hold no rule"),
                Loss::Comments => format!("{format} files hold no comments, so those are left out"),
                Loss::Origin(corner) => {
                    let corner = Vec::from_iter(corner.iter().map(i64::to_string)).join(",");
                    format!("{format} files hold no origin, so the corner at {corner} moves to 0")
                }
            },
            Self::BeyondGolly { thing } => {
                format!("Golly would refuse or misread this file: it takes no {thing}")
            }
        };
        f.write_str(&sentence)
    }
}
