//! NumPy's `.npy`: a header, and then the array's bytes.

pub mod array;
mod fortran;
mod header;
mod values;

use self::header::Header;
use super::writing::check_size;
use super::{AutomatonFile, Part, Reader, Spec};
use crate::Result;
use crate::cubes::Pattern;
use crate::cubes::model::builder::{Builder, pack};

pub(super) static SPEC: Spec = Spec {
    name: "npy",
    extension: Some("npy"),
    dims: 2..=MAX_RANK,
    keeps: &[Part::States],
    write: Some(write),
    ..Spec::DEFAULT
};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

/// NumPy's own limit, since its version 2.
pub(super) const MAX_RANK: usize = 64;

pub(super) fn read(reader: &mut Reader, bytes: &[u8]) -> Result<Pattern> {
    let (header, data) = header::read(bytes)?;
    reader.file.lost_on_save = header.check_replaceable(reader.states()).err();
    let (shape, mut cells) = (&header.shape, reader.builder(header.shape.len()));
    let states = values::as_bytes(&header, data, reader.states())?;
    if !data.is_empty() && header.has_states(reader.states()) {
        let turned = header.is_fortran.then(|| fortran::to_c_order(&states, shape));
        for_each_word(shape, turned.as_deref().unwrap_or(&states), 64, |row, x, word| {
            let is_empty = word.iter().all(|&state| state == 0);
            if is_empty { Ok(()) } else { cells.word_of_states(row, x, word) }
        })?;
    } else if !data.is_empty() {
        add_live(&header, &states, &mut cells)?;
    }
    reader.set_frame(&vec![0; shape.len()], &Vec::from_iter(shape.iter().map(|&it| it as u64)));
    Ok(cells.finish())
}

/// Adds a live cell for each of `states` that is not 0.
fn add_live(header: &Header, states: &[u8], cells: &mut Builder) -> Result<()> {
    if !header.is_fortran {
        return for_each_word(&header.shape, states, 64, |row, x, word| {
            let bits = match word.first_chunk::<64>() {
                // A whole word has a constant length, so this loop vectorises.
                Some(whole) => pack(whole.iter().map(|&state| state != 0)),
                None => word.iter().rfold(0, |bits, &state| bits << 1 | u64::from(state != 0)),
            };
            cells.word(row, x, bits)
        });
    }
    // Packing eight cells into a byte first leaves an eighth as much to transpose.
    let (packed, shape) = fortran::pack_last_axis(states, &header.shape);
    for_each_word(&shape, &fortran::to_c_order(&packed, &shape), 8, |row, x, word| {
        cells.word(row, x, word.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    })
}

/// Visits an array in C order, 64 cells of a row at a time, with the row's coordinates and the first
/// cell's x. Those 64 cells take `word_bytes` bytes.
///
/// An array may have 2^28 rows of one cell in 64 dimensions. So moving to the next row takes only a
/// few additions here, which is faster than ndarray's dynamic-rank iterators.
fn for_each_word(
    shape: &[usize],
    bytes: &[u8],
    word_bytes: usize,
    mut visit: impl FnMut(&[i64], i64, &[u8]) -> Result<()>,
) -> Result<()> {
    let last = shape.len() - 1;
    let long_axes: Vec<usize> = (0..last).rev().filter(|&axis| shape[axis] > 1).collect();
    let mut row = vec![0; last];
    for lane in bytes.chunks(shape[last]) {
        for (index, word) in lane.chunks(word_bytes).enumerate() {
            visit(&row, 64 * index as i64, word)?;
        }
        // As in an odometer, an axis that reaches its end resets to 0 and carries to the next.
        for &axis in &long_axes {
            row[axis] += 1;
            if row[axis] < shape[axis] as i64 {
                break;
            }
            row[axis] = 0;
        }
    }
    Ok(())
}

/// Booleans in C order, or bytes if the rule has more than two states.
fn write(file: &AutomatonFile) -> Result<Vec<u8>> {
    let drawn = file.drawn_box();
    check_size(drawn.volume())?;
    let states = file.pattern.fill(&drawn, |state| state);
    let header = array::header(states.shape(), &file.automaton)?;
    Ok([&header, states.as_slice().expect("standard layout")].concat())
}
