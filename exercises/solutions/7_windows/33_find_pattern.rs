//! `windows(pattern.dim())` works in two dimensions, and `==` compares whole arrays. Make a mask of
//! the matches with `Zip`, and search it with `indexed_iter`.

use ndarray::Zip;
use ndarray::prelude::*;

fn find_pattern(image: &ArrayRef2<u8>, pattern: &ArrayRef2<u8>) -> Option<(usize, usize)> {
    let windows = image.windows(pattern.dim());
    let matches = Zip::from(windows).map_collect(|window| window == pattern.view());
    matches.indexed_iter().find(|&(_, &is_match)| is_match).map(|(place, _)| place)
}
