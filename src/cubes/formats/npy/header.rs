//! The header of a `.npy` file, which is a Python dictionary.
//
// The existing crates parse it with pest, which needs a C build step. Its three keys need far less
// than a Python parser.

use super::{MAGIC, MAX_RANK};
use crate::cubes::formats::file::would_lose;
use crate::error::expected;
use crate::{Error, Result};

/// The advice for an array of other values. No single test, such as `!= 0`, is right for all of them.
pub const NAME_THE_LIVE_VALUE: &str =
    "save it as booleans, as in np.save(name, cells == LIVE), where LIVE is a live cell's value";

/// How the array's bytes are laid out.
pub struct Header {
    /// The bytes in one item.
    pub size: usize,
    pub number: Number,
    pub is_big_endian: bool,
    pub is_signed: bool,
    pub is_fortran: bool,
    pub shape: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Boolean,
    Integer,
    /// A float, with the bit patterns of 1.0 and of 255.0.
    Float(u64, u64),
}

/// The header and the data of a file.
pub fn read(bytes: &[u8]) -> Result<(Header, &[u8])> {
    let bytes = bytes.strip_prefix(MAGIC).ok_or_else(|| {
        Error::input("this is not a .npy file").with_help("save the array with np.save")
    })?;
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
    let (shape, found) = (&header.shape, data.len());
    let length = shape.iter().fold(header.size, |all, &side| all.saturating_mul(side));
    if found != length {
        let cause = if found < length { "is cut short" } else { "goes on after its array" };
        return Err(Error::input(format!(
            "the .npy file {cause}: it has {found} bytes of data for the shape {shape:?}"
        )));
    }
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
        let order = value("fortran_order")?;
        let is_fortran = order.starts_with("True");
        if !is_fortran && !order.starts_with("False") {
            return Err(damaged("fortran_order"));
        }
        let dtype = value("descr")?.strip_prefix('\'').and_then(|rest| rest.split('\'').next());
        let (dtype, shape) = (dtype.unwrap_or("records"), shape(value("shape")?));
        let ((size, number), shape) = (item(dtype)?, shape.ok_or(damaged("shape"))?);
        if !(2..=MAX_RANK).contains(&shape.len()) {
            let rank = if shape.len() > MAX_RANK { "more".into() } else { shape.len().to_string() };
            let cause = format!("expected an array of rank 2 to {MAX_RANK}, found {rank}");
            return Err(Error::input(cause));
        }
        let (is_big_endian, is_signed) = (dtype.starts_with('>'), dtype.contains(['i', 'f']));
        Ok(Self { size, number, is_big_endian, is_signed, is_fortran, shape })
    }

    /// Checks that a save under a rule of this many `states` loses nothing of the array's dtype. A save
    /// writes `bool`, or `uint8` for more than two states, which also holds any boolean.
    pub fn check_replaceable(&self, states: usize) -> Result<()> {
        let is_kept =
            self.number == Number::Boolean || (states > 2 && self.size == 1 && !self.is_signed);
        if is_kept { Ok(()) } else { Err(would_lose("its dtype")) }
    }

    /// Whether the items are states under a rule of this many `states`, and not just dead or live.
    pub fn has_states(&self, states: usize) -> bool {
        states > 2 && self.number != Number::Boolean
    }
}

/// The lengths in a tuple, up to one more than the limit. Python 2 wrote an `L` after each.
fn shape(text: &str) -> Option<Vec<usize>> {
    let sides = text.strip_prefix('(')?.split_once(')')?.0.trim().split_terminator(',');
    sides.take(MAX_RANK + 1).map(|side| side.trim().trim_end_matches('L').parse().ok()).collect()
}

/// The size and the kind of the items of a `dtype`, such as `<i4`.
fn item(dtype: &str) -> Result<(usize, Number)> {
    let float = |size, one, white| Ok((size, Number::Float(one, white)));
    let refuse =
        |advice| Err(expected("a dtype of booleans, integers or floats", dtype).with_help(advice));
    match dtype.trim_start_matches(['<', '>', '|', '=']).as_bytes() {
        b"b1" | b"?" => Ok((1, Number::Boolean)),
        &[b'i' | b'u', size @ (b'1' | b'2' | b'4' | b'8')] => {
            Ok(((size - b'0').into(), Number::Integer))
        }
        b"f2" => float(2, 0x3C00, 0x5BF8),
        b"f4" => float(4, 1f32.to_bits().into(), 255f32.to_bits().into()),
        b"f8" => float(8, 1f64.to_bits(), 255f64.to_bits()),
        b"U1" => refuse("if # is a live cell, save it with np.save(name, cells == '#')"),
        b"S1" => refuse("if # is a live cell, save it with np.save(name, cells == b'#')"),
        [b'S' | b'U', ..] => refuse("write each of its strings as a line of a text file"),
        _ => refuse(NAME_THE_LIVE_VALUE),
    }
}
