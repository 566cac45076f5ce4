//! A picture as an array of palette indices, with text on it.

use font8x8::legacy::BASIC_LEGACY;
use overcompute::ndarray::{Array2, ArrayViewMut2, s};

use super::palette::{self, FAINT_INK, INK, PAPER};

/// The space around a picture's content.
pub const MARGIN: usize = 12;
/// The height of a line of small text, and of a title, with the space under it.
pub const LINE: usize = 12;
pub const TITLE_LINE: usize = 22;

/// The `expect` message for encoding a picture, which cannot fail.
pub const IN_MEMORY: &str = "a picture of a valid size is written to memory";

/// A pixel or a size: x, and then y.
pub type Point = (usize, usize);

/// A character of the font, without the empty columns beside it.
struct Glyph {
    /// One byte per row from the top, with the leftmost pixel in the lowest bit.
    rows: [u8; 8],
    /// The width in pixels, including the space after the character.
    width: usize,
}

impl Glyph {
    fn of(character: char) -> Self {
        let rows = *BASIC_LEGACY.get(character as usize).unwrap_or(&BASIC_LEGACY[b'?' as usize]);
        match rows.iter().fold(0, |columns, row| columns | row) {
            0 => Self { rows, width: 5 },
            // All digits have the same width, so that a number does not jitter as a GIF plays.
            _ if character.is_ascii_digit() => Self { rows, width: 8 },
            columns => {
                let (first, last) = (columns.trailing_zeros(), columns.ilog2());
                // Punctuation marks are narrow, and would run together without extra space.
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

/// Palette indices, `[y, x]`. Drawing outside the canvas has no effect.
pub struct Canvas(Array2<u8>);

impl Canvas {
    pub fn new((width, height): Point) -> Self {
        Self(Array2::from_elem((height, width), PAPER))
    }

    /// The pixels of a rectangle: `[y, x]`.
    pub fn part(&mut self, (x, y): Point, (width, height): Point) -> ArrayViewMut2<'_, u8> {
        let (rows, columns) = self.0.dim();
        let (bottom, right) = (rows.min(y + height), columns.min(x + width));
        self.0.slice_mut(s![y.min(bottom)..bottom, x.min(right)..right])
    }

    pub fn fill(&mut self, at: Point, size: Point, colour: u8) {
        self.part(at, size).fill(colour);
    }

    pub fn set(&mut self, (x, y): Point, colour: u8) {
        if let Some(pixel) = self.0.get_mut([y, x]) {
            *pixel = colour;
        }
    }

    pub fn title(&mut self, at: Point, text: &str) {
        self.write(at, text, 2, INK);
    }

    pub fn text(&mut self, at: Point, text: &str) {
        self.write(at, text, 1, FAINT_INK);
    }

    /// Writes `text`, magnified `scale` times.
    fn write(&mut self, (mut x, y): Point, text: &str, scale: usize, colour: u8) {
        for glyph in text.chars().map(Glyph::of) {
            for (row, bits) in glyph.rows.into_iter().enumerate() {
                for column in (0..8).filter(|column| bits >> column & 1 == 1) {
                    self.fill((x + column * scale, y + row * scale), (scale, scale), colour);
                }
            }
            x += glyph.width * scale;
        }
    }

    /// The pixels in row-major order.
    pub fn into_pixels(self) -> Vec<u8> {
        self.0.into_raw_vec_and_offset().0
    }

    pub fn into_png(self) -> Vec<u8> {
        let (mut bytes, (height, width)) = (Vec::new(), self.0.dim());
        let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette::bytes());
        let mut writer = encoder.write_header().expect(IN_MEMORY);
        writer.write_image_data(&self.into_pixels()).expect(IN_MEMORY);
        writer.finish().expect(IN_MEMORY);
        bytes
    }
}
