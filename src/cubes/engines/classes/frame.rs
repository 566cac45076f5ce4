//! The layout of a plane in `classes`, which says where each cell's bit lies.

use std::ops::Range;

use crate::cubes::Bounds;
use crate::cubes::engines::adders::LANES;
use crate::cubes::model::bounds::set_bits;

/// The cells of a [`Frame`] as one string of bits, row after row, in whole vectors.
pub type Plane = Box<[u64]>;

/// The box of y and x that all planes share.
#[derive(Clone)]
pub struct Frame {
    pub rows: Range<i64>,
    pub columns: Range<i64>,
}

/// Up to 64 cells of a row, with the lowest bit at `x`.
pub struct RowBits {
    pub y: i64,
    pub x: i64,
    pub bits: u64,
}

impl Frame {
    pub fn width(&self) -> usize {
        (self.columns.end - self.columns.start) as usize
    }

    pub fn area(&self) -> usize {
        (self.rows.end - self.rows.start) as usize * self.width()
    }

    pub fn vectors(&self) -> usize {
        self.area().div_ceil(64 * LANES)
    }

    /// The frame with a border of one cell.
    pub fn padded(&self) -> Self {
        let pad = |side: &Range<i64>| side.start - 1..side.end + 1;
        Self { rows: pad(&self.rows), columns: pad(&self.columns) }
    }

    pub fn empty_plane(&self) -> Plane {
        vec![0; LANES * self.vectors()].into()
    }

    /// The plane of these cells, which lie within the frame.
    pub fn draw(&self, words: impl Iterator<Item = RowBits>) -> Plane {
        let mut plane = self.empty_plane();
        words.for_each(|RowBits { y, x, bits }| {
            let skipped = bits.trailing_zeros();
            let at = self.bit_at(y, x + i64::from(skipped));
            let spread = u128::from(bits >> skipped) << (at % 64);
            plane[at / 64] |= spread as u64;
            if let Some(next) = plane.get_mut(at / 64 + 1) {
                *next |= (spread >> 64) as u64;
            }
        });
        plane
    }

    /// The live cells of a plane, in sorted order and up to 64 at a time. Words that are 0 are left out.
    pub fn words(&self, plane: &[u64]) -> impl Iterator<Item = RowBits> {
        let word = move |y, x| {
            let (at, len) = (self.bit_at(y, x), (self.columns.end - x).min(64));
            let next = plane.get(at / 64 + 1).copied().unwrap_or(0);
            let pair = u128::from(plane[at / 64]) | u128::from(next) << 64;
            RowBits { y, x, bits: (pair >> (at % 64)) as u64 & u64::MAX >> (64 - len) }
        };
        let in_a_row = self.width().div_ceil(64) as i64;
        let row = move |y| (0..in_a_row).map(move |nth| word(y, self.columns.start + 64 * nth));
        self.rows.clone().flat_map(row).filter(|word| word.bits != 0)
    }

    /// The smallest frame around the live cells of all `planes`, if there are any.
    pub fn around(&self, planes: &[Plane]) -> Option<Self> {
        let mut any = self.empty_plane();
        for plane in planes {
            any.iter_mut().zip(plane).for_each(|(any, word)| *any |= word);
        }
        let mut live = Bounds::empty(2);
        self.words(&any)
            .for_each(|RowBits { y, x, bits }| live.include([y..y + 1, set_bits(x, bits)]));
        live.has_cells().then(|| Self { rows: live[0].clone(), columns: live[1].clone() })
    }

    fn bit_at(&self, y: i64, x: i64) -> usize {
        (y - self.rows.start) as usize * self.width() + (x - self.columns.start) as usize
    }
}
