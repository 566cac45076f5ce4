//! NumPy's `.npy`: a header, and then the array's bytes.

mod header;
mod states;

use self::header::Header;
use super::writing::check_size;
use super::{Part, Read, Reader, Saving, Spec};
use crate::cubes::Pattern;
use crate::cubes::model::builder::{Builder, pack};
use crate::cubes::model::growth;
use crate::{Error, Result};

pub(super) const SPEC: Spec = Spec {
    name: "npy",
    extension: Some("npy"),
    dims: 2..=MAX_RANK,
    keeps: &[Part::States],
    read: Read::Binary { magic: MAGIC, read },
    write: Some(write),
    beyond_golly: |_| None,
};

const MAGIC: &[u8] = b"\x93NUMPY";

/// NumPy's own limit, since its version 2.
const MAX_RANK: usize = 64;

const SAVE_BOOLEANS: &str = "save it as booleans, as in np.save(name, cells != 0)";

fn read(reader: &mut Reader, bytes: &[u8]) -> Result<Pattern> {
    let (header, data) = header::split(&bytes[MAGIC.len()..])?;
    let header = Header::parse(header)?;
    header.check_length(data.len())?;
    let rank = header.shape.len();
    let mut cells = reader.builder(rank);
    match header.item.size {
        _ if data.is_empty() => {}
        _ if reader.states() > 2 && header.item.one.is_none() => {
            let states = states::narrow(&header, data)?;
            add_rows(&header, &states, &mut cells, |&state| state != 0, Some(|&state| state))?;
        }
        1 => add::<1>(&header, data, &mut cells)?,
        2 => add::<2>(&header, data, &mut cells)?,
        4 => add::<4>(&header, data, &mut cells)?,
        _ => add::<8>(&header, data, &mut cells)?,
    }
    let sides: Vec<u64> = header.shape.iter().map(|&side| side as u64).collect();
    reader.set_frame(&vec![0; rank], &sides);
    Ok(cells.finish())
}

/// Adds the live cells of `data`, whose items have `SIZE` bytes.
fn add<const SIZE: usize>(header: &Header, data: &[u8], cells: &mut Builder) -> Result<()> {
    let items = data.as_chunks::<SIZE>().0;
    let Some(one) = header.item.one else {
        return add_rows(header, items, cells, |item| *item != [0; SIZE], None);
    };
    let as_stored = |bits: u64| {
        let mut item: [u8; SIZE] = std::array::from_fn(|byte| bits.to_le_bytes()[byte]);
        if header.item.is_big_endian {
            item.reverse();
        }
        item
    };
    let (one, minus_zero) = (as_stored(one), as_stored(1 << (8 * SIZE - 1)));
    // Any other float may be a probability, a grey or a NaN, and no threshold is the right one.
    if let Some(at) = items.iter().position(|item| ![[0; SIZE], one, minus_zero].contains(item)) {
        let index = states::index_of(header, at);
        let cause =
            format!("expected floats that are all 0 or 1, found another at index {index:?}");
        return Err(Error::input(cause).with_help(SAVE_BOOLEANS));
    }
    add_rows(header, items, cells, |item| *item == one, None)
}

/// For each axis, how many items lie between one place on it and the next.
fn strides(header: &Header) -> Vec<usize> {
    let shape = &header.shape;
    let faster_axes = |axis| if header.is_fortran { &shape[..axis] } else { &shape[axis + 1..] };
    (0..shape.len()).map(|axis| faster_axes(axis).iter().product()).collect()
}

/// Goes through the rows in order. An array may have 2^28 rows of one cell in 64 dimensions, so the
/// step to the next row is kept to a few additions, which ndarray's iterators for any rank exceed.
fn add_rows<A>(
    header: &Header,
    items: &[A],
    cells: &mut Builder,
    is_live: impl Fn(&A) -> bool,
    state: Option<fn(&A) -> u8>,
) -> Result<()> {
    let (shape, strides) = (&header.shape, strides(header));
    let last = shape.len() - 1;
    let long_axes: Vec<usize> = (0..last).rev().filter(|&axis| shape[axis] > 1).collect();
    let (mut row, mut start) = (vec![0; last], 0);
    'rows: loop {
        for x in (0..shape[last]).step_by(64) {
            let (onward, length) = (&items[start + x * strides[last]..], (shape[last] - x).min(64));
            let bits = match onward.first_chunk::<64>() {
                // A whole word has a length that the compiler knows, and so it vectorises.
                Some(word) if length == 64 && strides[last] == 1 => pack(word.iter().map(&is_live)),
                _ => (0..length)
                    .map(|bit| u64::from(is_live(&onward[bit * strides[last]])) << bit)
                    .sum(),
            };
            match state.filter(|_| bits != 0) {
                Some(state) => {
                    let word = (0..length).map(|bit| state(&onward[bit * strides[last]]));
                    cells.word_of_states(&row, x as i64, word)?;
                }
                None => cells.word(&row, x as i64, bits)?,
            }
        }
        // As in an odometer, an axis that has reached its end goes back and moves the next one.
        for &axis in &long_axes {
            row[axis] += 1;
            start += strides[axis];
            if row[axis] < shape[axis] as i64 {
                continue 'rows;
            }
            row[axis] = 0;
            start -= shape[axis] * strides[axis];
        }
        return Ok(());
    }
}

/// Booleans in C order, or bytes if the rule has more than two states.
fn write(file: &Saving) -> Result<Vec<u8>> {
    let (pattern, drawn) = (file.pattern, file.drawn_box());
    let sides: Vec<String> = drawn.iter().map(|side| (side.end - side.start).to_string()).collect();
    let item = if file.automaton.states() > 2 { "u1" } else { "b1" };
    let header = format!(
        "{{'descr': '|{item}', 'fortran_order': False, 'shape': ({}), }}",
        sides.join(", ")
    );
    // Spaces and a line end bring the data to a multiple of 64 bytes.
    let before = MAGIC.len() + 4;
    let start = (before + header.len() + 1).next_multiple_of(64);
    let header = format!("{header:0$}\n", start - before - 1);

    let volume = growth::volume(drawn.iter().map(|side| (side.end - side.start) as f64));
    check_size(start as f64 + volume)?;
    let mut out =
        [MAGIC, &[1, 0], &(header.len() as u16).to_le_bytes(), header.as_bytes()].concat();
    out.resize(start + volume as usize, 0);
    for strip in pattern.strips() {
        let first = strip.span().start;
        let mut index = 0;
        for (at, bound) in strip.row.iter().chain([&first]).zip(&drawn) {
            index = index * (bound.end - bound.start) + (at - bound.start);
        }
        let cells = &mut out[start + index as usize..];
        strip.columns().for_each(|x| cells[(x - first) as usize] = strip.state(x));
    }
    Ok(out)
}
