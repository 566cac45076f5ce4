//! Compressed inputs. Gzip is unpacked, and other archives are refused.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::GzDecoder;

use crate::limits::{self, MAX_INPUT_BYTES};
use crate::{Error, Result};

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
        let advice = match is_npz {
            true => {
                "unpack it first, as with np.save(\"cells.npy\", np.load(\"FILE.npz\")[\"NAME\"]), where NAME is the array's name, such as arr_0"
            }
            false => "unpack it first",
        };
        return Err(Error::input("this is an archive, and only plain gzip is unpacked here")
            .with_help(advice));
    }
    Ok(bytes)
}

/// The contents of every member of a gzip file. Zeros may follow, as `tar` pads with them.
fn gunzip(mut packed: &[u8]) -> Result<Vec<u8>> {
    let damaged = |sign| Error::input(format!("the gzip file is damaged or cut short: {sign}"));
    let mut unpacked = Vec::new();
    while packed.starts_with(GZIP) {
        // Reading one byte more than the limit is enough to show that the input is too large.
        let room = MAX_INPUT_BYTES + 1 - unpacked.len() as u64;
        let mut member = GzDecoder::new(&mut packed).take(room);
        member.read_to_end(&mut unpacked).map_err(|error| damaged(error.to_string()))?;
        limits::check_input(unpacked.len())?;
    }
    if packed.iter().any(|&byte| byte != 0) {
        return Err(damaged("other bytes follow its end".into()));
    }
    Ok(unpacked)
}
