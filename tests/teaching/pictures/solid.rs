//! `--style cubes`, against rays cast into the cells. The command paints from back to front.

use std::collections::{BTreeMap, BTreeSet};

use overcompute::ndarray::Axis;

use super::{EXAMPLE, Image, cut_out, gif, is_blue, png};
use crate::common::oracle::{self, Cells};

/// The pixels right and down of a step along z, y and x: edges of 40, turned 35° and tilted 28°.
const STEPS: [[f64; 2]; 3] = [[0.0, -35.0], [-23.0, 15.0], [33.0, 11.0]];
/// The pixels of its three faces.
const CUBE_AREA: usize = 33 * 15 + 23 * 11 + 35 * (33 + 23);

fn on_screen(point: [f64; 3]) -> [f64; 2] {
    [0, 1].map(|way| (0..3).map(|axis| point[axis] * STEPS[axis][way]).sum())
}

/// Follows the ray through `point` toward the eye, which is the way that does not move on screen.
fn is_hidden(point: [f64; 3], cells: &Cells) -> bool {
    let toward_eye = [(33.0 * 15.0 + 23.0 * 11.0) / 35.0, 33.0, 23.0];
    (1..4000).any(|step| {
        let at = |axis: usize| point[axis] + toward_eye[axis] * f64::from(step) / 10_000.0;
        cells.contains(&Vec::from_iter((0..3).map(|axis| at(axis).floor() as i64)))
    })
}

/// The colour in the middle of each face that the eye sees, by its z and the axis that it faces.
fn faces(image: &Image, cells: &Cells) -> BTreeMap<(i64, usize), BTreeSet<[u8; 3]>> {
    let moved = |cell: &[i64], by: [f64; 3]| [0, 1, 2].map(|axis| cell[axis] as f64 + by[axis]);
    let least = |corner, way: usize| {
        cells.iter().map(|cell| on_screen(moved(cell, corner))[way]).fold(f64::MAX, f64::min)
    };
    let (left, top) = (least([0.0, 1.0, 0.0], 0), least([1.0, 0.0, 0.0], 1));
    let cubes = cut_out(image, is_cube);
    let mut faces = BTreeMap::<_, BTreeSet<_>>::new();
    for (cell, axis) in cells.iter().flat_map(|cell| (0..3).map(move |axis| (cell, axis))) {
        let on_face = |[u, v]: [f64; 2]| {
            let mut by = vec![u, v];
            by.insert(axis, 1.0);
            moved(cell, [by[0], by[1], by[2]])
        };
        // A middle that is barely seen may lie under the outline of another cube.
        let around = [[0.5, 0.5], [0.3, 0.3], [0.3, 0.7], [0.7, 0.3], [0.7, 0.7]];
        if around.iter().all(|&place| !is_hidden(on_face(place), cells)) {
            let [x, y] = on_screen(on_face([0.5, 0.5]));
            let colour = cubes[[(y - top) as usize, (x - left) as usize]];
            faces.entry((cell[0], axis)).or_default().insert(colour);
        }
    }
    faces
}

/// Text, walls and shadows are grey.
fn is_cube(pixel: &[u8; 3]) -> bool {
    pixel.iter().max().unwrap() - pixel.iter().min().unwrap() > 30
}

fn brightness(colours: &BTreeSet<[u8; 3]>) -> u32 {
    colours.first().unwrap().iter().map(|&channel| u32::from(channel)).sum()
}

fn example_after(cycles: usize, dims: usize) -> Cells {
    let flat = [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]].map(Vec::from).into_iter().collect();
    (0..cycles).fold(oracle::lift(&flat, dims), |cells, _| oracle::cycle(&cells, &[3], &[2, 3]))
}

/// Faces that are alike in height and direction have one colour, which no others have.
fn assert_shows(image: &Image, cells: &Cells) {
    let faces = faces(image, cells);
    assert!(faces.values().all(|colours| colours.len() == 1), "{faces:?}");
    assert!(faces.values().flatten().all(is_cube), "{faces:?}");
    assert_eq!(BTreeSet::from_iter(faces.values()).len(), faces.len(), "{faces:?}");
    let highest = cells.iter().map(|cell| cell[0]).max().unwrap();
    let [top, left, right] = [0, 1, 2].map(|axis| brightness(&faces[&(highest, axis)]));
    assert!(top > left && left > right);
}

#[test]
fn each_face_that_a_ray_reaches_is_drawn_in_its_place() {
    assert_shows(&png("cubes --part 1 --cycles 3 --style cubes", EXAMPLE), &example_after(3, 3));
    let frames = gif("cubes --part 1 --cycles 2 --style cubes", EXAMPLE);
    assert_eq!(frames.len(), 3);
    for (cycle, frame) in frames.iter().enumerate() {
        assert_shows(frame, &example_after(cycle, 3));
    }
}

#[test]
fn a_cube_covers_the_area_of_its_three_faces() {
    for (start, cubes) in [("o!", 1), ("o3bo3$o!", 3)] {
        let image = png("cubes --cycles 0 --style cubes", start);
        assert_eq!(image.iter().filter(|pixel| is_cube(pixel)).count(), cubes * CUBE_AREA);
    }
}

#[test]
fn four_dimensions_are_a_row_along_w() {
    let image = png("cubes --part 2 --cycles 1 --style cubes", EXAMPLE);
    let has_cubes = |column| image.column(column).iter().any(is_cube);
    let columns = Vec::from_iter(0..image.ncols());
    let runs = columns.chunk_by(|&a, &b| has_cubes(a) == has_cubes(b));
    let rooms = Vec::from_iter(runs.filter(|run| has_cubes(run[0])));
    assert_eq!(rooms.len(), 3);
    for (w, room) in (-1..).zip(rooms) {
        let cells = example_after(1, 4).into_iter().filter(|cell| cell[0] == w);
        assert_shows(&image.select(Axis(1), room), &cells.map(|cell| cell[1..].to_vec()).collect());
    }
}

#[test]
fn a_row_of_more_than_seven_goes_on_below() {
    let layers = (0..9).map(|w| format!("\n\nz=0, w={w}\n#"));
    let image =
        png("cubes --cycles 0 --style cubes", &format!("dims=4{}", String::from_iter(layers)));
    let groups = |axis| {
        let has_cubes =
            Vec::from_iter(image.axis_iter(Axis(axis)).map(|it| it.iter().any(is_cube)));
        has_cubes.windows(2).filter(|pair| pair == &[false, true]).count()
    };
    assert_eq!((groups(0), groups(1)), (2, 5));
    assert_eq!(image.iter().filter(|pixel| is_cube(pixel)).count(), 9 * CUBE_AREA);
}

#[test]
fn live_cubes_are_blue_and_each_dying_state_has_its_own_orange() {
    let image = png("cubes --cycles 0 --style cubes", "x = 7, y = 1, rule = 345/2/4\nA2.B2.C!");
    let cubes = cut_out(&image, is_cube);
    // The middle of the left face of the cube at x.
    let [live, young, old] = [0, 3, 6].map(|x| cubes[[38 + 11 * x, 16 + 33 * x]]);
    assert!(is_blue(&live));
    assert_eq!((young, old), ([226, 96, 0], [238, 163, 74]));
}

#[test]
fn a_vast_world_is_scaled_down_and_an_empty_one_is_an_empty_room() {
    let far = "dims=3\n\nz=-999999999999999999\n#\n\nz=999999999999999999\n#";
    let image = png("cubes --cycles 0 --style cubes", far);
    assert!(image.len() < 1_000_000 && cut_out(&image, is_cube).nrows() > 600);
    assert!(!png("cubes --part 2 --style cubes", "#").iter().any(is_cube));
}
