//! Unpacks gzip, and decodes bytes into text that has only one kind of line end and one kind of space.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{CoderResult, UTF_8};
use flate2::bufread::GzDecoder;

use crate::error::count_line_ends;
use crate::{Error, Result, limits};

const GZIP: &[u8] = b"\x1F\x8B";

/// How gzip, zip, bzip2, xz and zstd files start.
const ARCHIVES: [&[u8]; 5] = [GZIP, b"PK\x03\x04", b"BZh9", b"\xFD7zXZ", b"\x28\xB5\x2F\xFD"];

/// The contents of `bytes` if they are gzip, and otherwise the bytes themselves.
pub(crate) fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    limits::check_input(bytes.len())?;
    let mut bytes = Cow::Borrowed(bytes);
    // A web server may compress a `.gz` again. The count is limited, as a gzip can contain itself.
    for _ in 0..2 {
        if bytes.starts_with(GZIP) {
            bytes = gunzip(&bytes)?.into();
        }
    }
    let is_tar = matches!(bytes.get(257..265), Some(b"ustar\x0000" | b"ustar  \0"));
    if is_tar || ARCHIVES.iter().any(|magic| bytes.starts_with(magic)) {
        // A zip file starts with the name of its first member.
        let is_npz = bytes.starts_with(b"PK") && bytes.windows(4).take(300).any(|it| it == b".npy");
        let how = r#", as with np.save("cells.npy", np.load("FILE.npz")["NAME"]), where NAME is the array's name, such as arr_0"#;
        return Err(Error::input("this is an archive, and only plain gzip is unpacked here")
            .with_help(format!("unpack it first{}", if is_npz { how } else { "" })));
    }
    Ok(bytes)
}

/// The contents of every member of a gzip file. Zeros may follow, as `tar` pads with them.
fn gunzip(mut packed: &[u8]) -> Result<Vec<u8>> {
    let damaged = |sign| Error::input(format!("the gzip file is damaged or cut short: {sign}"));
    let mut unpacked = Vec::new();
    while packed.starts_with(GZIP) {
        // Reading one byte more than the limit is enough to show that the input is too large.
        let room = limits::MAX_INPUT_BYTES + 1 - unpacked.len() as u64;
        let mut member = GzDecoder::new(&mut packed).take(room);
        member.read_to_end(&mut unpacked).map_err(|error| damaged(error.to_string()))?;
        limits::check_input(unpacked.len())?;
    }
    if packed.iter().any(|&byte| byte != 0) {
        return Err(damaged("other bytes follow its end".into()));
    }
    Ok(unpacked)
}

/// Decodes UTF-8, or UTF-16 with a byte order mark. Refuses empty, binary and HTML files.
///
/// An invalid byte becomes U+FFFD, which is harmless in a comment and is an error in data.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let utf8 = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let text = UTF_8.decode_without_bom_handling_and_without_replacement(utf8);
    let text = tidy(text.map_or_else(|| transcode(bytes), Ok)?)?;
    refuse_non_inputs(text.trim_ascii_start())?;
    Ok(text)
}

/// More characters beyond ASCII than comments and titles could hold.
const MOST_FOREIGN: usize = 1 << 20;

fn too_foreign() -> Error {
    Error::input("this is a binary file, prose, or text in another encoding than UTF-8")
}

/// Decodes bytes that are not valid UTF-8. A bad byte takes three in the result, so this works in
/// chunks, and stops as soon as the text is too long or has more bad bytes than comments could hold.
fn transcode(mut bytes: &[u8]) -> Result<Cow<'static, str>> {
    let (mut decoder, mut chunk) = (UTF_8.new_decoder(), String::with_capacity(1 << 16));
    let (mut text, mut bad_bytes) = (String::new(), 0);
    loop {
        let (result, read, _) = decoder.decode_to_string(bytes, &mut chunk, true);
        bad_bytes += chunk.matches(char::REPLACEMENT_CHARACTER).count();
        if bad_bytes > MOST_FOREIGN {
            return Err(too_foreign());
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
    let (mut tidied, mut foreign) = (String::with_capacity(rest.len()), 0);
    loop {
        let end = rest.bytes().position(needs_tidying).unwrap_or(rest.len());
        tidied.push_str(&rest[..end]);
        let mut symbols = rest[end..].chars();
        let Some(symbol) = symbols.next() else { return Ok(tidied.into()) };
        rest = symbols.as_str();
        // Editors disagree on whether these end a line. They are kept, so they are errors in data.
        let is_kept = matches!(symbol, '\u{85}' | '\u{2028}' | '\u{2029}');
        match symbol {
            // CR LF and CR CR LF are one line end each.
            '\r' if rest.starts_with('\n') || rest.starts_with("\r\n") => {}
            '\r' => tidied.push('\n'),
            '\u{FEFF}' | '\u{200B}' => {}
            '…' => tidied.push(symbol),
            _ if symbol.is_whitespace() && !is_kept => tidied.push(' '),
            _ if symbol.is_control() && !is_kept => {
                let (line, code) = (count_line_ends(&tidied) + 1, u32::from(symbol));
                let cause = format!("this is a binary file: line {line} has the byte {code:#04x}");
                return Err(Error::input(cause).with_help("save it as plain text, in UTF-8"));
            }
            _ if foreign == MOST_FOREIGN => return Err(too_foreign()),
            _ => {
                tidied.push(symbol);
                foreign += 1;
            }
        }
    }
}

/// Whether `byte` is anything but printable ASCII or `\n`.
fn needs_tidying(byte: u8) -> bool {
    ((byte as i8) < 0x20) & (byte != b'\n')
}

/// Refuses what a failed download or a word processor leaves in place of an input.
fn refuse_non_inputs(text: &str) -> Result<()> {
    const DOWNLOAD: &str = "log in, open your puzzle input, and save it as plain text";
    const LOG_IN: &str = "this is the site's \"please log in\" message, not an input";
    let is_login = || text.len() < 400 && text.to_ascii_lowercase().contains("please log in");
    match text.bytes().next() {
        None => Err(Error::input("the input is empty")),
        Some(b'<') => Err(Error::input("this is an HTML page, not an input").with_help(DOWNLOAD)),
        Some(b'{') if text.starts_with("{\\rtf") => {
            Err(Error::input("this is a rich text (RTF) file").with_help("save it as plain text"))
        }
        Some(b'A'..=b'Z') if is_login() => Err(Error::input(LOG_IN).with_help(DOWNLOAD)),
        Some(_) => Ok(()),
    }
}
