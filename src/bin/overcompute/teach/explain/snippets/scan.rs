use ndarray_stats::QuantileExt;
use overcompute::bingo::{Game, scan};
use overcompute::ndarray::{Zip, prelude::*};

#[test]
#[rustfmt::skip]
fn the_lines_shown_are_the_steps_of_scan() {
    let example = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/inputs/bingo-example.txt"));
    let game: Game = example.parse().unwrap();
    let (count, height, width) = game.boards().dim();
    let boards = game.boards().to_shape((count, height * width)).unwrap().into_owned();
    let draws = game.draws();
    let mut hits = Array3::from_elem((count, draws.len(), height * width), false);
    // shown: compare
    Zip::from(&mut hits)
        .and_broadcast(boards.slice(s![.., NewAxis, ..]))
        .and_broadcast(draws.slice(s![NewAxis, .., NewAxis]))
        .for_each(|hit, cell, draw| *hit = cell == draw);

    assert_eq!(hits, scan::hits(&draws, &boards));
    // shown: scan
    let mut marked = hits;
    marked.accumulate_axis_inplace(Axis(1), |&was, now| *now |= was);

    assert_eq!(marked, scan::marked(scan::hits(&draws, &boards)));
    // shown: lines
    let shape = (boards.nrows(), draws.len(), height, width);
    let grids = marked.to_shape(shape).unwrap();
    let rows = grids.fold_axis(Axis(3), true, |&all, &x| all & x);
    let columns = grids.fold_axis(Axis(2), true, |&all, &x| all & x);

    assert_eq!((rows.clone(), columns.clone()), scan::full_lines(&marked, (height, width)));
    // shown: wins
    let has_won = rows.fold_axis(Axis(2), false, |&any, &x| any | x)
        | columns.fold_axis(Axis(2), false, |&any, &x| any | x);

    assert_eq!(has_won, scan::has_won(&rows, &columns));
    // shown: waits
    let waits = has_won.mapv(|won| u32::from(!won)).sum_axis(Axis(1));

    assert_eq!(waits, scan::waits(&has_won));
    // shown: search
    let win = |wait| (wait < draws.len() as u32).then_some(wait);
    let find = |n| waits.iter().position(|&w| w == n).unwrap();
    let first = find(*waits.min().unwrap());
    let last = find(waits.mapv(win).max().unwrap().unwrap());

    assert_eq!(Some((first, last)), scan::winners(&waits, draws.len()));
    // shown: score
    let unmarked = [first, last].map(|b| {
        Zip::from(boards.row(b))
            .and(marked.slice(s![b, waits[b] as usize, ..]))
            .fold(0, |sum, &n, &m| sum + u64::from(n) * u64::from(!m))
    });

    assert_eq!(unmarked, [188, 148]); // As the puzzle says.
}
