//! A picture as an array of palette indices, and its two encodings.

use overcompute::ndarray::{Array2, s};

use super::font;
use crate::cli::{Failure, Result};

pub const PAPER: u8 = 0;
pub const INK: u8 = 1;
pub const ORANGE: u8 = 2;
/// The first of the shades from nothing there to full.
pub const EMPTY: u8 = 3;
pub const FULL: u8 = EMPTY + SHADES;
const SHADES: u8 = 12;
/// The first of the colours for dying cells, from the youngest to the oldest.
const DYING: u8 = FULL + 1;
const AGES: u8 = 16;

/// The space around a picture's content.
pub const MARGIN: usize = 12;

/// The shade for a `share` from 0 to 1. Only 0 is [`EMPTY`].
pub fn shade(share: f64) -> u8 {
    EMPTY + (share.clamp(0.0, 1.0) * f64::from(SHADES)).ceil() as u8
}

/// The colour of a dying `state`, under a rule of so many `states`.
pub fn dying(state: u8, states: usize) -> u8 {
    DYING + (usize::from(state - 2) * usize::from(AGES) / (states - 2)) as u8
}

/// Blue against orange, and light against dark, are told apart with any kind of colour vision.
fn palette() -> Vec<u8> {
    let shades = blend([236.0, 240.0, 244.0], [0.0, 84.0, 150.0], SHADES);
    let ages = blend([226.0, 96.0, 0.0], [250.0, 222.0, 140.0], AGES - 1);
    [255, 255, 255, 34, 34, 34, 230, 130, 0].into_iter().chain(shades).chain(ages).collect()
}

/// The red, green and blue of `first`, and of each of so many even `steps` from there to `last`.
fn blend(first: [f64; 3], last: [f64; 3], steps: u8) -> impl Iterator<Item = u8> {
    (0..=steps).flat_map(move |step| {
        let share = f64::from(step) / f64::from(steps);
        [0, 1, 2].map(|channel| (first[channel] + share * (last[channel] - first[channel])) as u8)
    })
}

/// The width of `text` in pixels, with each dot of the font `scale` wide.
pub fn text_width(text: &str, scale: usize) -> usize {
    text.len() * font::ADVANCE * scale
}

/// Rows × columns of pixels. Positions and sizes are (x, y), and what falls outside is dropped.
pub struct Canvas(Array2<u8>);

impl Canvas {
    pub fn new((width, height): (usize, usize)) -> Self {
        Self(Array2::from_elem((height, width), PAPER))
    }

    pub fn fill(&mut self, (x, y): (usize, usize), (width, height): (usize, usize), colour: u8) {
        let (rows, columns) = self.0.dim();
        let (bottom, right) = (rows.min(y + height), columns.min(x + width));
        self.0.slice_mut(s![y.min(bottom)..bottom, x.min(right)..right]).fill(colour);
    }

    pub fn text(&mut self, (x, y): (usize, usize), text: &str, scale: usize) {
        for (index, character) in text.chars().enumerate() {
            for (row, bits) in font::glyph(character).into_iter().enumerate() {
                for column in (0..5).filter(|column| bits << column & 16 != 0) {
                    let at = (x + (index * font::ADVANCE + column) * scale, y + row * scale);
                    self.fill(at, (scale, scale), INK);
                }
            }
        }
    }

    fn pixels(&self) -> &[u8] {
        self.0.as_slice().expect("made in standard layout")
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.0.ncols() as u32, self.0.nrows() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette());
        let mut writer = encoder.write_header().map_err(blame)?;
        writer.write_image_data(self.pixels()).and_then(|()| writer.finish()).map_err(blame)?;
        Ok(bytes)
    }
}

/// An endless GIF. Each frame is compressed as it comes.
pub struct Film {
    encoder: gif::Encoder<Vec<u8>>,
    size: (u16, u16),
}

impl Film {
    pub fn new((width, height): (usize, usize)) -> Result<Self> {
        let size = (width.try_into().map_err(blame)?, height.try_into().map_err(blame)?);
        let mut encoder =
            gif::Encoder::new(Vec::new(), size.0, size.1, &palette()).map_err(blame)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(blame)?;
        Ok(Self { encoder, size })
    }

    /// Adds a frame of the film's size, which stays for `delay` hundredths of a second.
    pub fn add(&mut self, canvas: &Canvas, delay: u16) -> Result {
        let ((width, height), buffer) = (self.size, canvas.pixels().into());
        let frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
        self.encoder.write_frame(&frame).map_err(blame)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(blame)
    }
}

fn blame(error: impl std::fmt::Display) -> Failure {
    Failure::new(format!("cannot encode the picture: {error}"))
}
