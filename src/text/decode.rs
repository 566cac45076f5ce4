//! From bytes, as any editor or shell saved them, to text with one kind of line end and space.

use std::borrow::Cow;

use crate::error::count_line_ends;
use crate::{Error, Result, limits};

/// The text of a file. Every line end becomes `\n` and every odd space a plain one, so lines and
/// columns stay where an editor shows them. A file that holds no input at all is refused by kind.
///
/// The text is made in one pass, and is at most one and a half times as large as a large file.
pub(crate) fn decode(bytes: Cow<'_, [u8]>) -> Result<Cow<'_, str>> {
    limits::check_input(bytes.len())?;
    let text = match bytes {
        Cow::Borrowed(bytes) if is_tidy(bytes) => str::from_utf8(bytes).expect("ASCII").into(),
        Cow::Owned(bytes) if is_tidy(&bytes) => String::from_utf8(bytes).expect("ASCII").into(),
        // This is how Windows saves text, which is too usual to leave to the slow way.
        bytes if is_tidy_but_for_returns(&bytes) => {
            let mut bytes = bytes.into_owned();
            bytes.retain(|&byte| byte != b'\r');
            String::from_utf8(bytes).expect("ASCII").into()
        }
        bytes => Cow::Owned(convert(&bytes)?),
    };
    refuse_impostors(text.trim_ascii_start())?;
    Ok(text)
}

/// Whether the bytes are all printable ASCII or `\n`. With no early exit, the loop vectorises.
fn is_tidy(bytes: &[u8]) -> bool {
    bytes.iter().fold(0, |any, &byte| any | u8::from(is_odd(byte))) == 0
}

/// The same, where a CR may stand before each `\n`.
fn is_tidy_but_for_returns(bytes: &[u8]) -> bool {
    let Some(&last) = bytes.last() else { return true };
    let is_fault = |byte, next| is_odd(byte) & !((byte == b'\r') & (next == b'\n'));
    let pairs = bytes.iter().zip(&bytes[1..]);
    !is_odd(last) && pairs.fold(0, |any, (&byte, &next)| any | u8::from(is_fault(byte, next))) == 0
}

fn is_odd(byte: u8) -> bool {
    ((byte as i8) < 0x20) & (byte != b'\n')
}

/// Tells the encoding from the bytes, and decodes them.
fn convert(bytes: &[u8]) -> Result<String> {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => tidy(text.chars(), text.len()),
            Err(_) => from_windows_1252(rest),
        },
    }
}

fn from_utf16(bytes: &[u8], unit: impl Fn([u8; 2]) -> u16) -> Result<String> {
    let damaged = || Error::input("the input starts as UTF-16 text, but is damaged or cut short");
    let (pairs, []) = bytes.as_chunks() else { return Err(damaged()) };
    let symbols = || char::decode_utf16(pairs.iter().map(|&pair| unit(pair)));
    let mut length = 0;
    for symbol in symbols() {
        length += symbol.map_err(|_| damaged())?.len_utf8();
    }
    tidy(symbols().flatten(), length)
}

fn from_windows_1252(bytes: &[u8]) -> Result<String> {
    /// Any text may grow by this many bytes.
    const SLACK: usize = 1 << 20;
    // Beyond Latin-1, only the ellipsis of that code page means anything to a parser.
    let symbols = bytes.iter().map(|&byte| match byte {
        0x85 => '…',
        0x80..0xA0 => char::REPLACEMENT_CHARACTER,
        _ => char::from(byte),
    });
    let length: usize = symbols.clone().map(char::len_utf8).sum();
    if length - bytes.len() > SLACK.max(bytes.len() / 2) {
        return Err(binary("it is not UTF-8, and much of it is not ASCII"));
    }
    tidy(symbols, length)
}

/// Collects `symbols`, which take at most `length` bytes, with plain line ends and spaces.
fn tidy(mut symbols: impl Iterator<Item = char>, length: usize) -> Result<String> {
    let mut text = String::with_capacity(length);
    // How many of the latest line ends were each a CR.
    let mut returns = 0;
    while let Some(symbol) = symbols.next() {
        match symbol {
            ' '..='~' => text.push(symbol),
            // CR LF and CR CR LF are one line end each, and their first CR has been written.
            '\n' if returns == 1 => {}
            '\n' if returns > 1 => text.truncate(text.len() - 1),
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => text.push('\n'),
            '\u{FEFF}' | '\u{200B}' => {}
            _ if symbol.is_whitespace() => text.push(' '),
            // DOS editors end a file with Ctrl-Z.
            '\x1A' if symbols.next().is_none() => break,
            _ if symbol.is_control() => {
                let (line, code) = (count_line_ends(&text) + 1, u32::from(symbol));
                return Err(binary(&format!("line {line} has the byte {code:#04x}")));
            }
            _ => text.push(symbol),
        }
        returns = if symbol == '\r' { returns + 1 } else { 0 };
    }
    Ok(text)
}

fn binary(sign: &str) -> Error {
    Error::input(format!("this is a binary file, not text: {sign}"))
        .with_help("save it as plain text, in UTF-8 or in UTF-16 with a byte order mark")
}

/// Refuses what a failed download or a word processor leaves in place of an input.
fn refuse_impostors(text: &str) -> Result<()> {
    const DOWNLOAD: &str = "log in, open your puzzle input, and save it as plain text";
    let is_login = || text.len() < 400 && text.to_ascii_lowercase().contains("please log in");
    match text.bytes().next() {
        None => Err(Error::input("the input is empty")),
        Some(b'<') => Err(Error::input("this is an HTML page, not an input").with_help(DOWNLOAD)),
        Some(b'{') if text.starts_with("{\\rtf") => {
            Err(Error::input("this is a rich text (RTF) file").with_help("save it as plain text"))
        }
        Some(b'A'..=b'Z') if is_login() => Err(Error::input(
            "this is the site's \"please log in\" message: the download had no session cookie",
        )
        .with_help(DOWNLOAD)),
        Some(_) => Ok(()),
    }
}
