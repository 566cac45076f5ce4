//! Draws and compresses the frames of a film, one on each thread.

use rayon::prelude::*;

use super::canvas::Film;
use super::frame::{self, Frame};
use super::page::Page;
use super::sampling::Sampling;
use crate::cli::Result;
use crate::cli::cubes::watcher::{Moment, Watcher};

/// The end lingers for two seconds.
const LAST_DELAY: u16 = 200;

pub struct Camera {
    film: Film,
    page: Page,
    size: (usize, usize),
    sampling: Sampling,
    delay: u16,
    /// The frames that wait until there is one for each thread, and how many bytes they may take.
    waiting: Vec<Frame>,
    room: u64,
    most_left_out: u64,
}

impl Camera {
    pub fn new(
        page: Page,
        size: (usize, usize),
        sampling: Sampling,
        cycles: u64,
        room: u64,
    ) -> Result<Self> {
        let (film, delay) = (Film::new(size)?, sampling.delay(cycles));
        Ok(Self { film, page, size, sampling, delay, waiting: Vec::new(), room, most_left_out: 0 })
    }

    pub fn add(&mut self, frame: Frame, is_last: bool) -> Result {
        let bytes = frame::most_bytes(frame.world.population(), frame.world.dims());
        self.waiting.push(frame);
        let count = self.waiting.len();
        let has_room_for_more = bytes.saturating_mul(count as u64 + 1) <= self.room;
        if !is_last && has_room_for_more && count < rayon::current_num_threads() {
            return Ok(());
        }

        let shoot = |(index, Frame { title, world })| {
            let (canvas, left_out) = self.page.draw(self.size, &title, &world);
            let delay = if is_last && index + 1 == count { LAST_DELAY } else { self.delay };
            (self.film.compress(&canvas, delay), left_out)
        };
        let shots: Vec<_> = self.waiting.par_drain(..).enumerate().map(shoot).collect();
        for (shot, left_out) in shots {
            self.film.add(&shot)?;
            self.most_left_out = self.most_left_out.max(left_out);
        }
        Ok(())
    }

    /// The GIF, and the most cells that any frame left out.
    pub fn finish(self) -> Result<(Vec<u8>, u64)> {
        Ok((self.film.finish()?, self.most_left_out))
    }
}

impl Watcher for Camera {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        self.sampling.next(cycle)
    }

    fn look(&mut self, moment: &Moment<'_>) -> Result {
        self.add(Frame::of(moment)?, moment.is_last)
    }
}
