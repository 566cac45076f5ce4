//! Pictures are decoded again, and read by their colours.

mod framing;
mod solid;

use std::collections::BTreeSet;
use std::io::Cursor;

use overcompute::ndarray::{Array2, s};

use crate::common::command::{run, run_in};

const EXAMPLE: &str = ".#.\n..#\n###";
const LIVE: [u8; 3] = [0, 84, 150];
const EMPTY: [u8; 3] = [236, 240, 244];
const MARK: [u8; 3] = [230, 130, 0];

type Image = Array2<[u8; 3]>;

/// The file, and what was said on stderr.
fn picture(arguments: &str, name: &str, stdin: &str) -> (Vec<u8>, String) {
    let folder = tempfile::tempdir().unwrap();
    let ended = run_in(folder.path(), &format!("{arguments} --picture {name}"), stdin);
    assert_eq!(ended.status, 0, "{ended:?}");
    (std::fs::read(folder.path().join(name)).unwrap(), ended.stderr)
}

fn image(shape: (usize, usize), indices: &[u8], palette: &[u8]) -> Image {
    let colours = indices.iter().map(|&index| palette.as_chunks().0[usize::from(index)]);
    Array2::from_shape_vec(shape, colours.collect()).unwrap()
}

fn png(arguments: &str, stdin: &str) -> Image {
    png_and_notes(arguments, stdin).0
}

fn png_and_notes(arguments: &str, stdin: &str) -> (Image, String) {
    let (bytes, notes) = picture(arguments, "out.png", stdin);
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut indices = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut indices).unwrap();
    let palette = reader.info().palette.as_ref().unwrap();
    (image((frame.height as usize, frame.width as usize), &indices, palette), notes)
}

fn gif(arguments: &str, stdin: &str) -> Vec<Image> {
    gif_and_notes(arguments, stdin).0
}

fn gif_and_notes(arguments: &str, stdin: &str) -> (Vec<Image>, String) {
    let (bytes, notes) = picture(arguments, "out.GIF", stdin);
    let decoder = gif::Decoder::new(Cursor::new(bytes)).unwrap();
    let palette = decoder.global_palette().unwrap().to_vec();
    let decode = |frame: gif::Frame<'_>| {
        image((frame.height.into(), frame.width.into()), &frame.buffer, &palette)
    };
    (decoder.into_iter().map(|frame| decode(frame.unwrap())).collect(), notes)
}

/// The top left corner, as (y, x), of each rectangle of `colour`.
fn corners(image: &Image, colour: [u8; 3]) -> BTreeSet<(usize, usize)> {
    let is = |y: usize, x: usize| image[[y, x]] == colour;
    let all = image.indexed_iter().map(|(at, _)| at);
    all.filter(|&(y, x)| is(y, x) && !is(y - 1, x) && !is(y, x - 1)).collect()
}

fn is_blue(&[red, _, blue]: &[u8; 3]) -> bool {
    blue.saturating_sub(red) > 50
}

/// The box around the pixels that are `wanted`.
fn cut_out(image: &Image, wanted: impl Fn(&[u8; 3]) -> bool) -> Image {
    let places = image.indexed_iter().filter(|(_, pixel)| wanted(pixel)).map(|(at, _)| at);
    let (rows, columns): (BTreeSet<usize>, BTreeSet<usize>) = places.unzip();
    let [rows, columns] = [rows, columns].map(|all| *all.first().unwrap()..=*all.last().unwrap());
    image.slice(s![rows, columns]).to_owned()
}

/// The drawing of a 2-D world, without the text above it.
fn panel(image: &Image) -> Image {
    cut_out(image, |pixel| *pixel == EMPTY || is_blue(pixel))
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
fn sampling_lets_no_oscillator_stand_still() {
    const PULSAR: &str = "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$\
                          2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";
    const OCTAGON: &str = "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!";
    const PENTADECATHLON: &str = "2bo4bo$2ob4ob2o$2bo4bo!";
    for (start, period, step) in
        [("3o!", 2, 5), (PULSAR, 3, 5), (OCTAGON, 5, 5), (PENTADECATHLON, 15, 17)]
    {
        let (frames, notes) = gif_and_notes(&format!("cubes --cycles {}", 120 * period), start);
        let said = format!("steps of {step} cycles, every fifth of {}", step + 2);
        assert!(notes.contains(&said), "{notes}");
        let phases = Vec::from_iter(frames.iter().map(|frame| corners(frame, LIVE)));
        assert_eq!(BTreeSet::from_iter(&phases).len(), period);
        assert!(period > 3 || phases[..phases.len() - 1].windows(2).all(|two| two[0] != two[1]));
        // Two frames are alike just when their cycles are a whole number of periods apart.
        let cycle = |frame: usize| frame * step + frame / 5 * 2;
        for (frame, phase) in phases[..phases.len() - 1].iter().enumerate() {
            assert_eq!(*phase == phases[0], cycle(frame) % period == 0, "frame {frame}");
        }
    }
}

#[test]
fn a_step_that_is_asked_for_is_kept() {
    let (frames, notes) = gif_and_notes("cubes --cycles 240 --every 40", "3o!");
    assert_eq!((frames.len(), &*notes), (7, ""));
    assert!(frames.iter().all(|frame| panel(frame) == panel(&frames[0])));
}

#[test]
fn frames_that_are_too_large_to_keep_are_computed_again_and_look_the_same() {
    // Acorn's frames may take over 100 KiB, and they get a quarter of the limit.
    let gif = |limit| picture(&format!("cubes --cycles 100 {limit}"), "a.gif", "bo$3bo$2o2b3o!");
    assert!(gif("--max-memory 200K") == gif(""));
}

#[test]
fn a_short_run_has_every_cycle() {
    assert_eq!(gif("cubes --dims 2 --cycles 120", "###").len(), 121);
    assert_eq!(gif("cubes --dims 2 --cycles 0", "###").len(), 1);
    assert_eq!(gif("cubes --dims 3 --cycles 2", "...").len(), 3);
}

#[test]
fn a_vast_world_is_scaled_down_and_its_cells_stay_visible() {
    let far =
        "dims=3 rule=B3/S23 cycle=0 x=0 y=0\n\nz=-999999999999999999\n#\n\nz=999999999999999999\n#";
    let image = png("cubes --cycles 0", far);
    assert!(image.len() < 2_000_000);
    assert_eq!(image.iter().filter(|pixel| is_blue(pixel)).count(), 2 * 15 * 15);

    // Two blocks, merged into a pixel each, are drawn three pixels wide.
    let image = png("cubes", "2o$2o1000000000$1000000000b2o$1000000000b2o!");
    assert_eq!(image.iter().filter(|pixel| is_blue(pixel)).count(), 2 * 3 * 3);
}

#[test]
fn bingo_marks_the_first_and_last_wins() {
    let image = png("bingo", include_str!("../../../inputs/bingo-example.txt"));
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
    cubes("--dims 3 --style cubes").fails(2, &["--picture"]);
    cubes("--dims 3 --picture a.png --style balls").fails(2, &["layers, cubes"]);
    run("bingo inputs/bingo.txt --picture a.gif").fails(2, &[".png"]);
    run("bingo inputs/bingo.txt --picture no/such/a.png").fails(1, &["cannot write"]);
}

#[test]
fn each_state_has_its_colour_and_a_bounded_world_is_drawn_whole() {
    let image = png("cubes --cycles 0", "x = 4, y = 1, rule = 345/2/4:T10,5\nAABC!");
    let cells_of = |colour| image.iter().filter(|&&pixel| pixel == colour).count() / (15 * 15);
    let colours: BTreeSet<[u8; 3]> = image.iter().copied().collect();
    let dying = colours.into_iter().filter(|[red, _, blue]| red > blue);
    assert_eq!((cells_of(LIVE), Vec::from_iter(dying.map(cells_of))), (2, vec![1, 1]));
    assert_eq!(image.iter().filter(|&&pixel| pixel == EMPTY).count(), 160 * 80 - 4 * 15 * 15);
}

#[test]
fn a_dot_of_a_scaled_world_is_darker_the_more_cells_it_holds() {
    // 2,000 columns need dots of 3 x 3 cells.
    let is_live =
        |y: usize, x: usize| (x * x + 7 * y * x / 5 + y) % 11 < x % 7 || x.is_multiple_of(1999);
    let cells = Array2::from_shape_fn((30, 2000), |(y, x)| is_live(y, x));
    let row = |y| String::from_iter(cells.row(y).iter().map(|&live| if live { '#' } else { '.' }));
    let text = Vec::from_iter((0..30).map(row)).join("\n");
    let dots = panel(&png("cubes --dims 2 --cycles 0", &text));
    assert_eq!(dots.dim(), (10, 667));
    for ((y, x), &[red, ..]) in dots.indexed_iter() {
        let block = cells.slice(s![3 * y..3 * y + 3, 3 * x..2000.min(3 * x + 3)]);
        // Twelfths of the way from 236 to 0, by 0.35 + the root of the share that lives.
        let expected = [236, 59, 39, 0][block.iter().filter(|&&live| live).count().min(3)];
        assert_eq!(red, expected, "dot {x}, {y}");
    }
}

#[test]
fn a_title_is_in_the_font() {
    let image = png("cubes --cycles 0", "o!");
    // The first letter, at twice its size.
    for (y, bits) in font8x8::legacy::BASIC_LEGACY[usize::from(b'c')].into_iter().enumerate() {
        for x in 0..7 {
            assert_eq!(image[[12 + 2 * y, 12 + 2 * x]] != [255; 3], bits >> x & 1 == 1);
        }
    }
}
