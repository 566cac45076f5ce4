use exercises::check;
use ndarray::prelude::*;

/// Take from `yes` where the mask is true, and from `no` elsewhere. All are `[rows, columns]`.
///
/// ```python
/// def choose(mask, yes, no):
///     return np.where(mask, yes, no)
/// ```
fn choose(mask: &ArrayRef2<bool>, yes: &ArrayRef2<i32>, no: &ArrayRef2<i32>) -> Array2<i32> {
    todo!()
}

fn main() {
    let (yes, no) = (array![[1, 2], [3, 4]], array![[-1, -2], [-3, -4]]);
    check!(choose(&array![[true, false], [false, true]], &yes, &no), array![[1, -2], [-3, 4]]);
    check!(
        choose(&array![[false, true], [false, false]], &yes.t(), &no),
        array![[-1, 3], [-3, -4]]
    );
}
