//! Pictures are decoded again, and read by their colours.

use std::collections::BTreeSet;
use std::io::Cursor;

use overcompute::ndarray::Array2;

use crate::common::command::{run, run_in};

const EXAMPLE: &str = ".#.\n..#\n###";
const LIVE: [u8; 3] = [0, 84, 150];
const MARK: [u8; 3] = [230, 130, 0];

type Image = Array2<[u8; 3]>;

fn picture(arguments: &str, name: &str, stdin: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("{arguments} --picture {name}"), stdin).ok();
    std::fs::read(folder.path().join(name)).unwrap()
}

fn image(shape: (usize, usize), indices: &[u8], palette: &[u8]) -> Image {
    let colours = indices.iter().map(|&index| palette.as_chunks().0[usize::from(index)]);
    Array2::from_shape_vec(shape, colours.collect()).unwrap()
}

fn png(arguments: &str, stdin: &str) -> Image {
    let bytes = Cursor::new(picture(arguments, "out.png", stdin));
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut indices = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut indices).unwrap();
    let palette = reader.info().palette.as_ref().unwrap();
    image((frame.height as usize, frame.width as usize), &indices, palette)
}

fn gif(arguments: &str, stdin: &str) -> Vec<Image> {
    let decoder = gif::Decoder::new(Cursor::new(picture(arguments, "out.GIF", stdin))).unwrap();
    let palette = decoder.global_palette().unwrap().to_vec();
    let decode = |frame: gif::Frame<'_>| {
        image((frame.height.into(), frame.width.into()), &frame.buffer, &palette)
    };
    decoder.into_iter().map(|frame| decode(frame.unwrap())).collect()
}

/// The top left corner, as (y, x), of each rectangle of `colour`.
fn corners(image: &Image, colour: [u8; 3]) -> BTreeSet<(usize, usize)> {
    let is = |y: usize, x: usize| image[[y, x]] == colour;
    let all = image.indexed_iter().map(|(at, _)| at);
    all.filter(|&(y, x)| is(y, x) && !is(y - 1, x) && !is(y, x - 1)).collect()
}

#[test]
fn a_still_has_a_square_for_each_live_cell() {
    assert_eq!(corners(&png("cubes --part 1", EXAMPLE), LIVE).len(), 112);
    assert_eq!(corners(&png("cubes --part 2 --cycles 2", EXAMPLE), LIVE).len(), 60);
    assert_eq!(corners(&png("cubes --part 2", "#"), LIVE).len(), 0);
}

#[test]
fn a_glider_moves_through_a_fixed_frame() {
    let frames = gif("cubes --dims 2 --cycles 4", EXAMPLE);
    assert_eq!(frames.len(), 5);
    let (start, end) = (corners(&frames[0], LIVE), corners(&frames[4], LIVE));
    let (top, middle) = *start.first().unwrap();
    let cells = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];
    let at =
        |moved: usize| cells.map(|(y, x)| (top + 16 * (y + moved), middle + 16 * (x + moved) - 16));
    assert_eq!((start, end), (at(0).into(), at(1).into()));
}

#[test]
fn a_long_run_is_sampled() {
    assert_eq!(gif("cubes --dims 2 --cycles 1200", "###").len(), 121);
    assert_eq!(gif("cubes --dims 2 --cycles 0", "###").len(), 1);
    assert_eq!(gif("cubes --dims 3 --cycles 2", "...").len(), 3);
}

#[test]
fn a_vast_world_is_scaled_down_and_its_cells_stay_visible() {
    let far =
        "dims=3 rule=B3/S23 cycle=0 x=0 y=0\n\nz=-999999999999999999\n#\n\nz=999999999999999999\n#";
    let image = png("cubes --cycles 0", far);
    assert!(image.len() < 2_000_000);
    let is_blue = |&&[red, _, blue]: &&[u8; 3]| blue.saturating_sub(red) > 50;
    assert_eq!(image.iter().filter(is_blue).count(), 2 * 15 * 15);

    // Two blocks, merged into a pixel each, are drawn three pixels wide.
    let image = png("cubes", "2o$2o1000000000$1000000000b2o$1000000000b2o!");
    assert_eq!(image.iter().filter(is_blue).count(), 2 * 3 * 3);
}

#[test]
fn bingo_marks_the_first_and_last_wins() {
    let image = png("bingo", include_str!("../../inputs/bingo-example.txt"));
    let marks = Vec::from_iter(corners(&image, MARK));
    // Board 2 wins last, a row above and three draws after board 3.
    let [(last_y, last_x), (first_y, first_x)] = marks[..] else { panic!("{marks:?}") };
    assert_eq!((first_y - last_y, last_x - first_x), (20, 3 * 20));

    let large = png("bingo", &run("generate bingo --boards 3000 --draws 2000").ok());
    assert!(large.nrows() < 700 && large.ncols() < 1000);
    assert_eq!(corners(&large, MARK).len(), 2);
}

#[test]
fn a_picture_that_cannot_be_made_is_refused_before_the_run() {
    let cubes = |flags| run(&format!("cubes inputs/cubes.txt --cycles 1000000000 {flags}"));
    cubes("--dims 2 --picture a.jpg").fails(2, &[".png", ".gif"]);
    cubes("--picture a.png").fails(2, &["--part or --dims"]);
    cubes("--dims 5 --picture a.png").fails(2, &["up to 4 dimensions"]);
    cubes("--dims 2 --picture a.png --engine tally").fails(2, &["--picture needs cells"]);
    cubes("--dims 2 --picture no/such/a.gif").fails(1, &["cannot write no/such/a.gif"]);
    run("bingo inputs/bingo.txt --picture a.gif").fails(2, &[".png"]);
    run("bingo inputs/bingo.txt --picture no/such/a.png").fails(1, &["cannot write"]);
}

#[test]
fn each_state_has_its_colour_and_a_bounded_world_is_drawn_whole() {
    const EMPTY: [u8; 3] = [236, 240, 244];
    let image = png("cubes --cycles 0", "x = 4, y = 1, rule = 345/2/4:T10,5\nAABC!");
    let cells_of = |colour| image.iter().filter(|&&pixel| pixel == colour).count() / (15 * 15);
    let colours: BTreeSet<[u8; 3]> = image.iter().copied().collect();
    let dying = colours.into_iter().filter(|[red, _, blue]| red > blue);
    assert_eq!((cells_of(LIVE), Vec::from_iter(dying.map(cells_of))), (2, vec![1, 1]));
    assert_eq!(image.iter().filter(|&&pixel| pixel == EMPTY).count(), 160 * 80 - 4 * 15 * 15);
}
