//! Decodes bytes into text that has only one kind of line end and one kind of space.

use std::borrow::Cow;

use encoding_rs::{CoderResult, UTF_8};

use crate::error::count_line_ends;
use crate::{Error, Result, limits};

/// Decodes UTF-8, or UTF-16 with a byte order mark. Refuses empty, binary and HTML files.
///
/// An invalid byte becomes U+FFFD, which is harmless in a comment and is an error in data.
pub(crate) fn decode(bytes: Cow<'_, [u8]>) -> Result<Cow<'_, str>> {
    let text = match bytes {
        Cow::Borrowed(bytes) => {
            let utf8 = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
            let text = UTF_8.decode_without_bom_handling_and_without_replacement(utf8);
            text.map_or_else(|| transcode(bytes), Ok)
        }
        Cow::Owned(bytes) => {
            String::from_utf8(bytes).map(Cow::from).or_else(|it| transcode(it.as_bytes()))
        }
    };
    let text = tidy(text?)?;
    refuse_non_inputs(text.trim_ascii_start())?;
    Ok(text)
}

/// Decodes bytes that are not valid UTF-8. A bad byte takes three in the result, so this works in
/// chunks, and stops as soon as the text is too long or has more bad bytes than comments could hold.
fn transcode(mut bytes: &[u8]) -> Result<Cow<'static, str>> {
    const MOST_BAD_BYTES: usize = 1 << 20;
    let (mut decoder, mut chunk) = (UTF_8.new_decoder(), String::with_capacity(1 << 16));
    let (mut text, mut bad_bytes) = (String::new(), 0);
    loop {
        let (result, read, _) = decoder.decode_to_string(bytes, &mut chunk, true);
        bad_bytes += chunk.matches(char::REPLACEMENT_CHARACTER).count();
        if bad_bytes > MOST_BAD_BYTES {
            return Err(Error::input(
                "this is a binary file, or text in another encoding than UTF-8",
            ));
        }
        limits::check_input(text.len() + chunk.len())?;
        text.push_str(&chunk);
        if result == CoderResult::InputEmpty {
            return Ok(text.into());
        }
        bytes = &bytes[read..];
        chunk.clear();
    }
}

/// Turns every line end into `\n` and every other kind of space into a plain one. Lines and columns
/// stay where an editor shows them.
fn tidy(text: Cow<'_, str>) -> Result<Cow<'_, str>> {
    // Most files need no change, and so no copy. With no early exit, this loop vectorises.
    if text.bytes().fold(0, |any, byte| any | u8::from(needs_tidying(byte))) == 0 {
        return Ok(text);
    }
    // DOS editors end a file with Ctrl-Z.
    let mut rest = text.strip_suffix('\x1A').unwrap_or(&text);
    let mut tidied = String::with_capacity(rest.len());
    loop {
        let (plain, other) =
            rest.split_at(rest.bytes().position(needs_tidying).unwrap_or(rest.len()));
        tidied.push_str(plain);
        let mut symbols = other.chars();
        let Some(symbol) = symbols.next() else { return Ok(tidied.into()) };
        rest = symbols.as_str();
        match symbol {
            // CR LF and CR CR LF are one line end each.
            '\r' if rest.starts_with('\n') || rest.starts_with("\r\n") => {}
            '\r' => tidied.push('\n'),
            '\u{FEFF}' | '\u{200B}' => {}
            // Editors disagree on whether these end a line. They are kept, so they are errors in data.
            '\u{85}' | '\u{2028}' | '\u{2029}' => tidied.push(symbol),
            _ if symbol.is_whitespace() => tidied.push(' '),
            _ if symbol.is_control() => return Err(binary(count_line_ends(&tidied) + 1, symbol)),
            _ => tidied.push(symbol),
        }
    }
}

/// Whether `byte` is anything but printable ASCII or `\n`.
fn needs_tidying(byte: u8) -> bool {
    ((byte as i8) < 0x20) & (byte != b'\n')
}

fn binary(line: usize, control: char) -> Error {
    let code = u32::from(control);
    Error::input(format!("this is a binary file, not text: line {line} has the byte {code:#04x}"))
        .with_help("save it as plain text, in UTF-8")
}

/// Refuses what a failed download or a word processor leaves in place of an input.
fn refuse_non_inputs(text: &str) -> Result<()> {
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
