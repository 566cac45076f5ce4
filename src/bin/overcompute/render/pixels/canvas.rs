//! A picture as an array of palette indices, and its two encodings.

use font8x8::legacy::BASIC_LEGACY;
use overcompute::ndarray::{Array2, ArrayViewMut2, s};

use super::palette::{self, FAINT_INK, INK, PAPER};
use crate::cli::{Failure, Result};

/// The space around a picture's content.
pub const MARGIN: usize = 12;
/// The height of a line of small text, and of a title, with the space under it.
pub const LINE: usize = 12;
pub const TITLE_LINE: usize = 22;

/// A character of the font, without the empty columns beside it.
struct Glyph {
    /// From the top, with the leftmost pixel in the lowest bit.
    rows: [u8; 8],
    /// With the space after it.
    width: usize,
}

impl Glyph {
    fn of(character: char) -> Self {
        let rows = *BASIC_LEGACY.get(character as usize).unwrap_or(&BASIC_LEGACY[b'?' as usize]);
        match rows.iter().fold(0, |columns, row| columns | row) {
            0 => Self { rows, width: 5 },
            // Digits are all as wide, so that a count does not shake as a film plays.
            _ if character.is_ascii_digit() => Self { rows, width: 8 },
            columns => {
                let (first, last) = (columns.trailing_zeros(), columns.ilog2());
                // Stops would run together, with no more space than letters have.
                let space = if character.is_ascii_punctuation() { 2 } else { 1 };
                let width = (last - first) as usize + 1 + space;
                Self { rows: rows.map(|row| row >> first), width }
            }
        }
    }
}

/// The width of small `text` in pixels.
pub fn text_width(text: &str) -> usize {
    text.chars().map(|character| Glyph::of(character).width).sum()
}

pub fn title_width(text: &str) -> usize {
    2 * text_width(text)
}

/// Rows × columns of pixels. Positions and sizes are (x, y), and what falls outside is dropped.
pub struct Canvas(Array2<u8>);

impl Canvas {
    pub fn new((width, height): (usize, usize)) -> Self {
        Self(Array2::from_elem((height, width), PAPER))
    }

    /// The pixels of a rectangle: `[y, x]`.
    pub fn part(
        &mut self,
        (x, y): (usize, usize),
        (width, height): (usize, usize),
    ) -> ArrayViewMut2<'_, u8> {
        let (rows, columns) = self.0.dim();
        let (bottom, right) = (rows.min(y + height), columns.min(x + width));
        self.0.slice_mut(s![y.min(bottom)..bottom, x.min(right)..right])
    }

    pub fn fill(&mut self, at: (usize, usize), size: (usize, usize), colour: u8) {
        self.part(at, size).fill(colour);
    }

    pub fn set(&mut self, (x, y): (usize, usize), colour: u8) {
        if let Some(pixel) = self.0.get_mut([y, x]) {
            *pixel = colour;
        }
    }

    pub fn title(&mut self, at: (usize, usize), text: &str) {
        self.write(at, text, 2, INK);
    }

    pub fn text(&mut self, at: (usize, usize), text: &str) {
        self.write(at, text, 1, FAINT_INK);
    }

    /// Writes with each pixel of the font `scale` wide.
    fn write(&mut self, (mut x, y): (usize, usize), text: &str, scale: usize, colour: u8) {
        for glyph in text.chars().map(Glyph::of) {
            for (row, bits) in glyph.rows.into_iter().enumerate() {
                for column in (0..8).filter(|column| bits >> column & 1 == 1) {
                    self.fill((x + column * scale, y + row * scale), (scale, scale), colour);
                }
            }
            x += glyph.width * scale;
        }
    }

    fn pixels(&self) -> &[u8] {
        self.0.as_slice().expect("made in standard layout")
    }

    /// A compressed frame for a [`Film`], which stays for `delay` hundredths of a second.
    pub fn gif_frame(&self, delay: u16) -> gif::Frame<'static> {
        // A film of a larger size has been refused.
        let (width, height) = (self.0.ncols() as u16, self.0.nrows() as u16);
        let buffer = self.pixels().to_vec().into();
        let mut frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
        frame.make_lzw_pre_encoded();
        frame
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.0.ncols() as u32, self.0.nrows() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette::bytes());
        let mut writer = encoder.write_header().map_err(blame)?;
        writer.write_image_data(self.pixels()).and_then(|()| writer.finish()).map_err(blame)?;
        Ok(bytes)
    }
}

/// An endless GIF.
pub struct Film {
    encoder: gif::Encoder<Vec<u8>>,
}

impl Film {
    pub fn new((width, height): (usize, usize)) -> Result<Self> {
        let size: (u16, u16) =
            (width.try_into().map_err(blame)?, height.try_into().map_err(blame)?);
        let mut encoder =
            gif::Encoder::new(Vec::new(), size.0, size.1, &palette::bytes()).map_err(blame)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(blame)?;
        Ok(Self { encoder })
    }

    /// Adds a [`Canvas::gif_frame`] of the film's size.
    pub fn add(&mut self, compressed: &gif::Frame<'_>) -> Result {
        self.encoder.write_lzw_pre_encoded_frame(compressed).map_err(blame)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(blame)
    }
}

fn blame(error: impl std::fmt::Display) -> Failure {
    Failure::new(format!("cannot encode the picture: {error}"))
}
