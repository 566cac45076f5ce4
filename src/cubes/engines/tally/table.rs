//! Operations on the table of `tally`, whose last index along each axis means "this many or more".
//!
//! A table has up to a dozen short axes, and ndarray is slow to iterate over such an array. So each
//! function here merges the axes that it does not need to tell apart.

use ndarray::{Array2, ArrayD, ArrayView2, Axis, s};

use super::sums::{EMPTY, Id};
use crate::cubes::arrays::three_axes;

/// Always in standard layout.
pub type TallyTable = ArrayD<Id>;

/// The table as a matrix: the axes before `axis` make the rows, and the others the columns.
pub fn as_matrix(table: &TallyTable, axis: usize) -> ArrayView2<'_, Id> {
    let rows: usize = table.shape()[..axis].iter().product();
    table.view().into_shape_with_order((rows, table.len() / rows)).expect("standard layout")
}

/// Shifts the table by one along `axis`: index i gets the old i + 1, and the last index keeps its value.
pub fn shift(table: &TallyTable, axis: usize) -> TallyTable {
    let from = as_matrix(table, axis);
    let stride = from.ncols() / table.len_of(Axis(axis));
    let mut shifted = from.to_owned();
    shifted.slice_mut(s![.., ..from.ncols() - stride]).assign(&from.slice(s![.., stride..]));
    shifted.into_shape_with_order(table.raw_dim()).expect("the same size")
}

/// Resizes each axis of the table, by truncating it or by repeating its last index.
pub fn resize(mut table: TallyTable, shape: &[usize]) -> TallyTable {
    for (axis, &wanted) in shape.iter().enumerate().rev() {
        let (mut new_shape, len) = (table.raw_dim(), table.len_of(Axis(axis)));
        if len != wanted {
            let from = as_matrix(&table, axis);
            let stride = from.ncols() / len;
            let mut to = Array2::zeros((from.nrows(), wanted * stride));
            for (index, mut part) in to.axis_chunks_iter_mut(Axis(1), stride).enumerate() {
                let start = index.min(len - 1) * stride;
                part.assign(&from.slice(s![.., start..start + stride]));
            }
            new_shape[axis] = wanted;
            table = to.into_shape_with_order(new_shape).expect("the same size");
        }
    }
    table
}

/// Shortens each axis for as long as its last layer equals the one before it.
pub fn trim(table: TallyTable) -> TallyTable {
    let needed = |axis| {
        let (table, axis) = three_axes(&table, Axis(axis));
        let differs =
            |&index: &usize| table.index_axis(axis, index) != table.index_axis(axis, index - 1);
        (1..table.len_of(axis)).rfind(differs).map_or(1, |last| last + 1)
    };
    let shape: Vec<usize> = (0..table.ndim()).map(needed).collect();
    resize(table, &shape)
}

/// Adds an axis for one more distance, at which no cell is alive yet: `[c0, .., cn]` → `[c0, .., cn, 2]`.
pub fn pad_distance(table: &TallyTable) -> TallyTable {
    let mut padded = Array2::from_elem((table.len(), 2), EMPTY);
    padded.column_mut(0).assign(&table.flatten());
    padded.into_shape_with_order([table.shape(), &[2]].concat()).expect("the same size")
}

/// Removes the axes of the greatest distances, for as long as no cell is alive at that distance.
pub fn unpad_distances(mut table: TallyTable) -> TallyTable {
    while let last @ 1.. = table.ndim() - 1 {
        let by_tally = as_matrix(&table, last);
        let with_any = by_tally.slice(s![.., by_tally.ncols().min(2) - 1..]);
        if with_any.iter().any(|&id| id != EMPTY) {
            break;
        }
        let with_none = by_tally.column(0).to_owned();
        table = with_none.into_shape_with_order(&table.shape()[..last]).expect("the same size");
    }
    table
}
