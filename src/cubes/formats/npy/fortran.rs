//! Converts arrays from Fortran order, in which the first axis varies fastest. Reading one row by row
//! would miss the cache at every cell.

/// The side of a square of bytes that fits in the fastest cache.
const SQUARE: usize = 128;
/// A loop over fewer bytes than this is too short to vectorise.
const VECTOR: usize = 32;

/// Packs eight cells along the last axis into each byte, like `np.packbits`. Also returns the new shape.
pub fn pack_last_axis(cells: &[u8], shape: &[usize]) -> (Vec<u8>, Vec<usize>) {
    let (mut shape, last) = (shape.to_vec(), shape.len() - 1);
    // The last axis runs slowest, so all the cells at one x lie together.
    let rows = cells.len() / shape[last];
    shape[last] = shape[last].div_ceil(8);
    let mut packed = vec![0; rows * shape[last]];
    for (bytes, eight_columns) in packed.chunks_mut(rows).zip(cells.chunks(8 * rows)) {
        if rows < VECTOR {
            for (row, byte) in bytes.iter_mut().enumerate() {
                let cell =
                    |bit: usize| eight_columns.get(bit * rows + row).is_some_and(|&it| it != 0);
                *byte = (0..8).map(|bit| u8::from(cell(bit)) << bit).sum();
            }
            continue;
        }
        for (bit, column) in eight_columns.chunks(rows).enumerate() {
            for (byte, &cell) in bytes.iter_mut().zip(column) {
                *byte |= if cell == 0 { 0 } else { 1 << bit };
            }
        }
    }
    (packed, shape)
}

/// The same array in C order.
///
/// The axes are split into two groups, so that the array becomes a roughly square matrix. That matrix
/// is transposed one small square at a time.
pub fn to_c_order(bytes: &[u8], shape: &[usize]) -> Vec<u8> {
    let sides: Vec<usize> = shape.iter().copied().filter(|&side| side > 1).collect();
    let size = |sides: &[usize]| sides.iter().product::<usize>();
    let splits = (0..=sides.len()).map(|at| sides.split_at(at));
    let (front, back) =
        splits.min_by_key(|&(front, back)| size(front).max(size(back))).unwrap_or_default();
    let (rows, columns) = (size(front), size(back));

    let mut ordered = vec![0; bytes.len()];
    let mut square = [[0; SQUARE]; SQUARE];
    for top in (0..rows).step_by(SQUARE) {
        let height = SQUARE.min(rows - top);
        let new_rows: Vec<usize> =
            (top..top + height).map(|row| in_other_order(row, front.iter())).collect();
        for left in (0..columns).step_by(SQUARE) {
            let width = SQUARE.min(columns - left);
            for (x, column) in square[..width].iter_mut().enumerate() {
                let old_column = in_other_order(left + x, back.iter().rev());
                column[..height].copy_from_slice(&bytes[old_column * rows + top..][..height]);
            }
            for (y, new_row) in new_rows.iter().enumerate() {
                let row = &mut ordered[new_row * columns + left..][..width];
                row.iter_mut().zip(&square).for_each(|(byte, column)| *byte = column[y]);
            }
        }
    }
    ordered
}

/// The flat index of the item at `place` once the axes are reversed. `sides` starts with the fastest
/// axis.
fn in_other_order<'a>(mut place: usize, sides: impl Iterator<Item = &'a usize>) -> usize {
    sides.fold(0, |other, &side| {
        let at = place % side;
        place /= side;
        other * side + at
    })
}
