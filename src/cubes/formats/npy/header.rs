//! The header of a `.npy` file, which is a Python dictionary.
//
// The existing crates parse it with pest, which needs a C build step. Its three keys need far less
// than a Python parser.

use super::MAX_RANK;
use crate::error::quoted;
use crate::{Error, Result};

/// The advice for an array of other values. No single test, such as `!= 0`, is right for all of them.
pub const NAME_THE_LIVE_VALUE: &str =
    "save it as booleans, as in np.save(name, cells == LIVE), where LIVE is a live cell's value";

const AS_CHARACTERS: &str = "write each string as a line of a text file, and give that";

/// How the array's bytes are laid out.
pub struct Header {
    pub item: Item,
    pub is_fortran: bool,
    pub shape: Vec<usize>,
}

/// The type of the array's items.
#[derive(Clone, Copy)]
pub struct Item {
    /// In bytes.
    pub size: usize,
    pub number: Number,
    pub is_big_endian: bool,
    pub is_signed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Boolean,
    Integer,
    /// A float, with the bit patterns of 1.0 and of 255.0.
    Float {
        one: u64,
        white: u64,
    },
}

/// The header and the data, from what follows the magic bytes.
pub fn read(bytes: &[u8]) -> Result<(Header, &[u8])> {
    let parts = match *bytes {
        [1, _, a, b, ref rest @ ..] => rest.split_at_checked(u16::from_le_bytes([a, b]).into()),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => {
            rest.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)
        }
        [version @ (0 | 4..), ..] => {
            return Err(Error::input(format!("expected .npy version 1 to 3, found {version}")));
        }
        _ => None,
    };
    let (text, data) =
        parts.ok_or_else(|| Error::input("the .npy file is cut short within its header"))?;
    let header = Header::parse(text)?;
    header.check_length(data.len())?;
    Ok((header, data))
}

impl Header {
    /// Reads text such as `{'descr': '|b1', 'fortran_order': False, 'shape': (3, 4), }`.
    fn parse(bytes: &[u8]) -> Result<Self> {
        // Anything beyond 64 KiB can only be padding, or the fields of a record.
        let text = String::from_utf8_lossy(&bytes[..bytes.len().min(1 << 16)]).replace('"', "'");
        let damaged = |key: &str| Error::input(format!("the .npy header has no valid `{key}`"));
        let value = |key: &str| {
            let (_, after) = text.split_once(&format!("'{key}'")).ok_or(damaged(key))?;
            after.trim_start().strip_prefix(':').map(str::trim_start).ok_or(damaged(key))
        };
        let is_fortran = match value("fortran_order")? {
            order if order.starts_with("True") => true,
            order if order.starts_with("False") => false,
            _ => return Err(damaged("fortran_order")),
        };
        let item = item(value("descr")?)?;
        let shape = shape(value("shape")?).ok_or(damaged("shape"))?;
        if !(2..=MAX_RANK).contains(&shape.len()) {
            let rank = if shape.len() > MAX_RANK { "more".into() } else { shape.len().to_string() };
            return Err(Error::input(format!(
                "expected an array of rank 2 to {MAX_RANK}, found {rank}"
            )));
        }
        Ok(Self { item, is_fortran, shape })
    }

    /// Checks that a save under a rule of this many `states` loses nothing of the array's dtype. A save
    /// writes `bool`, or `uint8` for more than two states, which also holds any boolean.
    pub fn check_replaceable(&self, states: usize) -> Result<()> {
        let Item { size, number, is_signed, .. } = self.item;
        if number == Number::Boolean || (states > 2 && size == 1 && !is_signed) {
            return Ok(());
        }
        let error = Error::setup("a save over this file would lose its dtype");
        Err(error.with_help("save it under another name"))
    }

    fn check_length(&self, found: usize) -> Result<()> {
        let expected = self.shape.iter().fold(self.item.size, |all, &it| all.saturating_mul(it));
        let cause = match expected.cmp(&found) {
            std::cmp::Ordering::Equal => return Ok(()),
            std::cmp::Ordering::Greater => "is cut short",
            std::cmp::Ordering::Less => "goes on after its array",
        };
        Err(Error::input(format!(
            "the .npy file {cause}: it has {found} bytes of data for the shape {:?}",
            self.shape
        )))
    }
}

/// The lengths in a tuple, up to one more than the limit. Python 2 wrote an `L` after each.
fn shape(text: &str) -> Option<Vec<usize>> {
    let sides = text.strip_prefix('(')?.split_once(')')?.0.trim().split_terminator(',');
    sides.take(MAX_RANK + 1).map(|side| side.trim().trim_end_matches('L').parse().ok()).collect()
}

/// The type at the start of `text`, such as `'<i4'`.
fn item(text: &str) -> Result<Item> {
    let code = text.strip_prefix('\'').and_then(|rest| rest.split('\'').next());
    let is_big_endian = code.is_some_and(|code| code.starts_with('>'));
    let is_signed = code.is_some_and(|code| code.contains(['i', 'f']));
    let item = |size, number| Ok(Item { size, number, is_big_endian, is_signed });
    let float = |size, one, white| item(size, Number::Float { one, white });
    let compared =
        |live| format!("if # is a live cell, save it with np.save(name, cells == {live})");
    let (found, help) =
        match code.map(|code| code.trim_start_matches(['<', '>', '|', '=']).as_bytes()) {
            Some(b"b1" | b"?") => return item(1, Number::Boolean),
            Some(&[b'i' | b'u', size @ (b'1' | b'2' | b'4' | b'8')]) => {
                return item((size - b'0').into(), Number::Integer);
            }
            Some(b"f2") => return float(2, 0x3C00, 0x5BF8),
            Some(b"f4") => return float(4, 1f32.to_bits().into(), 255f32.to_bits().into()),
            Some(b"f8") => return float(8, 1f64.to_bits(), 255f64.to_bits()),
            Some(b"U1") => ("characters", Some(compared("'#'"))),
            Some(b"S1") => ("characters", Some(compared("b'#'"))),
            Some([b'S' | b'U', ..]) => ("strings", Some(AS_CHARACTERS.into())),
            Some([b'f', ..]) => ("long floats", None),
            Some([b'c', ..]) => ("complex numbers", None),
            Some([b'M' | b'm', ..]) => ("times", None),
            Some([b'O', ..]) => ("Python objects", None),
            Some(_) => ("an unknown type", None),
            None => ("records", None),
        };
    let code = code.map(|code| format!(" ({})", quoted(code))).unwrap_or_default();
    Err(Error::input(format!(
        "expected an array of booleans, integers or floats, found {found}{code}"
    ))
    .with_help(help.unwrap_or(NAME_THE_LIVE_VALUE.into())))
}
