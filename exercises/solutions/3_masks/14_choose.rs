//! `ndarray::Zip` walks arrays of one shape together: `Zip::from(a).and(b)`, and then
//! `map_collect`, whose closure gets a reference into each.

use ndarray::Zip;
use ndarray::prelude::*;

fn choose(mask: &ArrayRef2<bool>, yes: &ArrayRef2<i32>, no: &ArrayRef2<i32>) -> Array2<i32> {
    Zip::from(mask).and(yes).and(no).map_collect(|&flag, &yes, &no| if flag { yes } else { no })
}
