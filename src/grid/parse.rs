//! A picture in text, as an array.

use ndarray::Array2;

use crate::error::{counted, expected, quoted};
use crate::{Error, Result};

/// Reads rows of ASCII `symbols` as an array of their bytes. Space around a row is left out, unless
/// it is one of the symbols.
///
/// ```
/// use overcompute::{grid, ndarray::array};
/// assert_eq!(grid::parse("L.\n#L\n", ".L#")?, array![[b'L', b'.'], [b'#', b'L']]);
/// # Ok::<(), overcompute::Error>(())
/// ```
///
/// # Errors
/// Another character, rows of different lengths, or no row at all. The error gives the place.
pub fn parse(text: &str, symbols: &str) -> Result<Array2<u8>> {
    let is_symbol = |symbol: char| symbol.is_ascii() && symbols.contains(symbol);
    let is_blank =
        |symbol: char| (symbol.is_whitespace() || symbol == '\u{FEFF}') && !is_symbol(symbol);
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let rows: Vec<&str> =
        text.trim_matches(is_blank).lines().map(|row| row.trim_matches(is_blank)).collect();
    let width = rows.first().ok_or_else(|| expected("a picture", ""))?.len();
    for row in &rows {
        if let Some(other) = row.matches(|symbol| !is_symbol(symbol)).next() {
            return Err(expected(&format!("one of {}", quoted(symbols)), other).at(text, other));
        }
        if row.len() != width {
            let (cells, found) = (counted(width, "cell"), row.len());
            let cause = format!("expected {cells} as in the first row, found {found}");
            return Err(Error::input(cause).at(text, row));
        }
    }
    Ok(Array2::from_shape_vec((rows.len(), width), rows.concat().into_bytes()).expect("equal rows"))
}
