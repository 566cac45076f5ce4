//! Packed inputs: gzip is unpacked, and the other kinds are refused with a way to unpack them.

use std::borrow::Cow;

use super::gzip;
use crate::{Error, Remedy, Result, limits};

/// A web server may pack a `.gz` once more. Deeper than that, a file could unpack to itself.
const MOST_LAYERS: usize = 2;

/// What is inside `bytes` if they are packed, and otherwise the bytes themselves.
pub(crate) fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    limits::check_input(bytes.len())?;
    let (mut bytes, mut layers) = (Cow::Borrowed(bytes), 0);
    while bytes.starts_with(&gzip::MAGIC) {
        if layers == MOST_LAYERS {
            return Err(Error::limit("the input is packed by gzip more than twice over"));
        }
        bytes = gzip::unpack(&bytes)?.into();
        layers += 1;
    }
    match other_archive(&bytes) {
        Some((name, program)) => {
            Err(Error::input(format!("this is {name}, and only gzip is unpacked here"))
                .with_remedies([Remedy::Unpack(program)]))
        }
        None => Ok(bytes),
    }
}

/// The kind of archive that has these magic bytes, and a program that unpacks it.
fn other_archive(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let is_tar = matches!(bytes.get(257..265), Some(b"ustar\x0000" | b"ustar  \0"));
    Some(match bytes {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => ("a zip archive", "unzip -p"),
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => ("a bzip2 file", "bzip2 -dc"),
        [0xFD, b'7', b'z', b'X', b'Z', ..] => ("an xz file", "xz -dc"),
        [0x28, 0xB5, 0x2F, 0xFD, ..] => ("a Zstandard (zstd) file", "zstd -dc"),
        _ if is_tar => ("a tar archive", "tar -xOf"),
        _ => return None,
    })
}
