//! What every text input goes through before a parser sees it.

mod archives;
mod decode;
mod pasted;
mod slices;
mod sniff;
mod source;
mod wrapping;

pub(crate) use archives::unpack;
pub(crate) use decode::decode;
pub(crate) use pasted::{
    check_not_code, is_source, lines_of_string, read_as_lines, truth, without_type,
};
pub(crate) use slices::{
    before, filled_lines, head, line_number, lines, nth_line, onward, split_line,
};
pub(crate) use sniff::{is_number, looks_like_bingo, looks_like_grid, starts_with_numbers};
pub(crate) use source::{Token, Tokens};
pub(crate) use wrapping::{is_title, skipped, unwrap};
