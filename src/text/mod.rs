//! What every text input goes through before a parser sees it.

mod declaration;
mod decode;
mod grammar;
mod pasted;
mod slices;
mod sniff;
mod vocabulary;
mod wrapping;

pub(crate) use decode::{decode, unpack};
pub(crate) use grammar::{Token, parse};
pub(crate) use pasted::{
    FirstRow, is_source, lines_of_string, looks_like_code, read_as_lines, truth, without_type,
};
pub(crate) use slices::{before, filled_lines, head, line_number, nth_line, onward, split_line};
pub(crate) use sniff::{
    SEPARATORS, is_float, is_number, looks_like_bingo, looks_like_grid, starts_with_numbers,
};
pub(crate) use wrapping::{is_title, skipped, unwrap};
