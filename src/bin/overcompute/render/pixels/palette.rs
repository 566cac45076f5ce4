//! The colours of every picture. A pixel is an index into them.
//!
//! It contrasts blue with orange and light with dark, so that colour-blind people can read it.

/// Red, green and blue, from 0 to 255.
type Rgb = [f64; 3];

pub const PAPER: u8 = 0;
pub const INK: u8 = 1;
pub const FAINT_INK: u8 = 2;
pub const ORANGE: u8 = 3;
pub const WALL: u8 = 4;
pub const SHADOW: u8 = 5;
const PLAIN: [Rgb; 6] = [
    WHITE,
    [34.0, 34.0, 34.0],
    [92.0, 102.0, 116.0],
    [230.0, 130.0, 0.0],
    [247.0, 249.0, 251.0],
    [203.0, 212.0, 226.0],
];
const WHITE: Rgb = [255.0; 3];

/// The first of the shades that run from an empty dot to a full one.
pub const EMPTY: u8 = PLAIN.len() as u8;
pub const FULL: u8 = EMPTY + SHADES;
const SHADES: u8 = 12;
const SHADE_RAMP: [Rgb; 2] = [[236.0, 240.0, 244.0], [0.0, 84.0, 150.0]];

/// The first of the colours for dying cells, from the youngest to the oldest.
const DYING: u8 = FULL + 1;
const AGES: u8 = 16;
const AGE_RAMP: [Rgb; 2] = [[226.0, 96.0, 0.0], [250.0, 222.0, 140.0]];

/// The start of the cubes' colours. Each height, and then each age, has one tone per [`Facet`].
const CUBES: u8 = DYING + AGES;
const HEIGHTS: u8 = 24;
const HEIGHT_RAMP: [Rgb; 3] = [[88.0, 66.0, 190.0], [36.0, 144.0, 232.0], [84.0, 226.0, 190.0]];

/// What a pixel of a cube shows. The light comes from above and from the left.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Facet {
    Top,
    Left,
    Right,
    /// An edge between two faces that are both seen.
    Ridge,
    Outline,
}

/// For each facet, what is mixed into the cube's colour, and how much.
const TONES: [(Rgb, f64); 5] =
    [(WHITE, 0.38), (WHITE, 0.0), (NIGHT, 0.36), (WHITE, 0.66), (NIGHT, 0.62)];
const NIGHT: Rgb = [12.0, 16.0, 60.0];

/// The shade for a `fraction` from 0 to 1. Only 0 gives [`EMPTY`].
pub fn shade(fraction: f64) -> u8 {
    EMPTY + (fraction.clamp(0.0, 1.0) * f64::from(SHADES)).ceil() as u8
}

/// The colour of a dying `state`, for a rule with `states` states.
pub fn dying(state: u8, states: usize) -> u8 {
    DYING + age(state, states)
}

fn age(state: u8, states: usize) -> u8 {
    (usize::from(state - 2) * usize::from(AGES) / (states - 2)) as u8
}

/// The colour of the top of a cube, which the other facets follow in order. A live cube is coloured
/// by its `height`, from 0 to 1.
pub fn cube(state: u8, states: usize, height: f64) -> u8 {
    let live = (height * f64::from(HEIGHTS - 1)).round() as u8;
    CUBES + TONES.len() as u8 * if state == 1 { live } else { HEIGHTS + age(state, states) }
}

/// The red, green and blue of each index in turn.
pub fn bytes() -> Vec<u8> {
    let mut colours = PLAIN.to_vec();
    colours.extend(ramp(&SHADE_RAMP, SHADES + 1));
    colours.extend(ramp(&AGE_RAMP, AGES));
    for paint in ramp(&HEIGHT_RAMP, HEIGHTS).chain(ramp(&AGE_RAMP, AGES)) {
        colours.extend(TONES.map(|(other, fraction)| mix(paint, other, fraction)));
    }
    colours.into_iter().flatten().map(|channel| channel as u8).collect()
}

/// Interpolates `count` evenly spaced colours along the gradient through `stops`.
fn ramp(stops: &[Rgb], count: u8) -> impl Iterator<Item = Rgb> {
    (0..count).map(move |step| {
        let place = f64::from(step) / f64::from(count - 1) * (stops.len() - 1) as f64;
        let before = (place as usize).min(stops.len() - 2);
        mix(stops[before], stops[before + 1], place - before as f64)
    })
}

fn mix(colour: Rgb, other: Rgb, fraction: f64) -> Rgb {
    [0, 1, 2].map(|channel| colour[channel] + fraction * (other[channel] - colour[channel]))
}
