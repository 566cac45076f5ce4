use exercises::check;
use ndarray::prelude::*;

/// Say which scores are above the record of their game: `[players, games]` and
/// `[games]` → `[players, games]`.
///
/// ```python
/// def beats_record(scores, records):
///     return scores > records
/// ```
fn beats_record(scores: &ArrayRef2<i32>, records: &ArrayRef1<i32>) -> Array2<bool> {
    todo!()
}

fn main() {
    check!(
        beats_record(&array![[5, 9, 2], [7, 8, 3]], &array![6, 8, 3]),
        array![[false, true, false], [true, false, false]]
    );
    check!(
        beats_record(&array![[1, 4], [3, 2]], &array![0, 3]),
        array![[true, true], [true, false]]
    );
}
