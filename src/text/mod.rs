//! What every text input goes through before a parser sees it.

mod archives;
mod decode;
mod slices;
mod sniff;
mod wrapping;

pub(crate) use archives::unpack;
pub(crate) use decode::decode;
pub(crate) use slices::{
    before, filled_lines, head, line_number, lines, nth_line, onward, split_line,
};
pub(crate) use sniff::{is_number, looks_like_bingo, looks_like_grid};
pub(crate) use wrapping::{skipped, unwrap};
