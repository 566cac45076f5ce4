//! `--view`, and the bulk that is framed without it.

use std::collections::BTreeSet;

use super::{LIVE, corners, gif, gif_and_notes, is_blue, panel, png, png_and_notes};
use crate::common::command::run;

const GLIDER: &str = "bo$2bo$3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";

/// Solid squares, each with its x, y and side.
fn squares(squares: &[(i64, i64, i64)]) -> String {
    let mut text = String::from("#Life 1.06\n");
    for &(left, top, side) in squares {
        for cell in 0..side * side {
            text += &format!("{} {}\n", left + cell % side, top + cell / side);
        }
    }
    text
}

#[test]
fn a_view_is_drawn_exactly_with_both_ends() {
    let (image, notes) = png_and_notes("cubes --cycles 0 --view -2..1,1..5", GLIDER);
    let found = panel(&image);
    assert_eq!((found.dim(), &*notes), ((5 * 16, 4 * 16), ""));
    for ((y, x), &pixel) in found.indexed_iter() {
        // The cells at x = 0 and 1 of y = 2 are in view, and a pixel parts each from the next.
        let is_in_cell = y / 16 == 1 && x / 16 >= 2 && y % 16 < 15 && x % 16 < 15;
        assert_eq!(pixel == LIVE, is_in_cell, "{x}, {y}");
    }
}

#[test]
fn a_glider_passes_through_a_view() {
    let frames = gif("cubes --cycles 24 --every 4 --view 3..5,3..5", GLIDER);
    let cells = Vec::from_iter(frames.iter().map(|frame| corners(frame, LIVE).len()));
    assert_eq!(cells, [0, 1, 3, 5, 1, 0, 0]);
}

#[test]
fn the_largest_view_is_drawn_in_both_styles() {
    let side = "-2000000000000000000..2000000000000000000";
    for style in ["layers", "cubes"] {
        let image = png(&format!("cubes --view {side},{side} --style {style}"), GLIDER);
        assert!(image.iter().any(is_blue) && image.len() < 1_200_000, "{style}");
    }
}

#[test]
fn a_bad_view_is_refused() {
    let view = |text| run(&format!("cubes inputs/acorn.rle --show --view {text}"));
    for text in ["1..2", "1,2", "1..2,3..", "1..2,3..4,5..6", "1.5..2,0..1"] {
        view(text).fails(2, &["--view", "as in -20..20,0..9"]);
    }
    view("0..1,5..-5").fails(2, &["5..-5 runs backwards"]);
    view("0..9223372036854775807,0..1").fails(2, &["9223372036854775807 is beyond"]);
    run("cubes inputs/acorn.rle --view 0..1,0..1").fails(2, &["--view", "--picture"]);
}

#[test]
fn a_view_that_misses_every_cell_says_where_they_are() {
    let said = "no cell lies in the view: --view 0..2,0..0 shows them all";
    assert!(png_and_notes("cubes --cycles 0 --view 3..9,0..9", "3o!").1.contains(said));
    assert_eq!(png_and_notes("cubes --cycles 0 --view 2..9,0..9", "3o!").1, "");
    let shown = run("cubes inputs/cubes-example.txt --dims 2 --cycles 0 --show --view 0..9,3..9");
    assert!(shown.stderr.contains("--view 0..2,0..2 shows them all"), "{}", shown.stderr);
}

#[test]
fn the_gliders_of_acorn_are_left_out_and_its_ash_is_whole() {
    // As published: 633 cells, of which 13 gliders, and ash that measures 215 x 168.
    let (image, notes) = png_and_notes("cubes --cycles 5206", "bo$3bo$2o2b3o!");
    assert!(notes.contains("leaves out 65 escaping or outlying cells"), "{notes}");
    assert_eq!(panel(&image).dim(), (4 * 215, 4 * 168));
    assert_eq!(image.iter().filter(|&&pixel| pixel == LIVE).count(), (633 - 65) * 4 * 4);
}

#[test]
fn the_view_that_the_note_names_has_every_cell() {
    // The R-pentomino ends with 116 cells, of which six gliders, in a box of 501 x 525.
    let (_, notes) = gif_and_notes("cubes --cycles 1103 --every 100", R_PENTOMINO);
    let (said, view) =
        notes.trim_end().trim_end_matches(" shows them all").rsplit_once(": ").unwrap();
    assert!(said.ends_with("up to 30 escaping or outlying cells"), "{notes}");
    let whole = panel(&png(&format!("cubes --cycles 1103 {view}"), R_PENTOMINO));
    assert_eq!((whole.dim(), whole.iter().filter(|&&it| it == LIVE).count()), ((525, 501), 116));
}

#[test]
fn small_patterns_and_large_parts_are_never_cropped() {
    for (parts, side) in [
        (&[(0, 0, 9), (199, 199, 1)][..], 200),
        (&[(0, 0, 2), (798, 798, 2)], 800),
        (&[(0, 0, 20), (792, 792, 8)], 800),
        // Leaving the one cell out would not halve the side.
        (&[(0, 0, 10), (490, 490, 10), (799, 799, 1)], 800),
    ] {
        let (image, notes) = png_and_notes("cubes --cycles 0", &squares(parts));
        let pitch = 892 / side;
        assert_eq!((panel(&image).dim(), &*notes), ((side * pitch, side * pitch), ""));
    }
}

#[test]
fn stray_cells_at_any_distance_are_left_out() {
    let far = 10i64.pow(18);
    let start = squares(&[(-7, 60, 10), (-far, far, 1), (1_000_000_000, 0, 1), (0, -3000, 1)]);
    let (image, notes) = png_and_notes("cubes --cycles 0", &start);
    assert!(notes.contains("leaves out 3 escaping or outlying cells"), "{notes}");
    assert_eq!(corners(&image, LIVE).len(), 100);
}

#[test]
fn a_lone_glider_is_in_every_frame() {
    let (frames, notes) = gif_and_notes("cubes --cycles 2000 --every 200", GLIDER);
    let cells = frames.iter().map(|frame| frame.iter().filter(|&&pixel| pixel == LIVE).count());
    assert_eq!((BTreeSet::from_iter(cells), &*notes), ([5].into(), ""));
}

#[test]
fn a_world_with_edges_is_not_cropped() {
    let start = "x = 300, y = 300, rule = B3/S23:T400,400\n3o$3o$3o297$299bo!";
    let (image, notes) = png_and_notes("cubes --cycles 0", start);
    assert_eq!((panel(&image).dim(), &*notes), ((800, 800), ""));
}
