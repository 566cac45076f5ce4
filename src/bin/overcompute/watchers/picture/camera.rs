//! Draws and compresses the frames of a film on other threads, while the run goes on.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use rayon::Yield;

use super::frame::{self, Frame};
use super::sampling::Sampling;
use crate::cli::Result;
use crate::render::pixels::canvas::Film;
use crate::render::pixels::page::Page;
use crate::watchers::{Moment, Watcher};

/// The end lingers for two seconds.
const LAST_DELAY: u16 = 200;

/// A compressed frame, and the cells that it leaves out.
type Shot = (gif::Frame<'static>, u64);

pub struct Camera {
    film: Film,
    page: Arc<Page>,
    size: (usize, usize),
    sampling: Sampling,
    delay: u16,
    /// The frames that are being drawn, in order, and how many bytes their cells may take.
    under_way: VecDeque<Receiver<Shot>>,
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
        Ok(Self {
            film: Film::new(size)?,
            page: Arc::new(page),
            size,
            sampling,
            delay: sampling.delay(cycles),
            under_way: VecDeque::new(),
            room,
            most_left_out: 0,
        })
    }

    pub fn add(&mut self, Frame { title, world }: Frame, is_last: bool) -> Result {
        let fitting = self.room / frame::most_bytes(world.population(), world.dims()).max(1);
        let (page, size) = (Arc::clone(&self.page), self.size);
        let delay = if is_last { LAST_DELAY } else { self.delay };
        let (sender, receiver) = mpsc::channel();
        rayon::spawn(move || {
            let (canvas, left_out) = page.draw(size, &title, &world);
            // Nobody waits for it if the run has failed.
            let _ = sender.send((canvas.gif_frame(delay), left_out));
        });
        self.under_way.push_back(receiver);
        // The next frame needs room too.
        self.wait_until(rayon::current_num_threads().min(fitting.saturating_sub(1) as usize))
    }

    /// Puts the oldest frames on the film until only so many are `left`, and helps to draw meanwhile.
    fn wait_until(&mut self, left: usize) -> Result {
        let excess = self.under_way.len().saturating_sub(left);
        for oldest in self.under_way.drain(..excess) {
            let mut shot = oldest.try_recv().ok();
            while shot.is_none() && rayon::yield_now() == Some(Yield::Executed) {
                shot = oldest.try_recv().ok();
            }
            let (frame, left_out) = shot.or_else(|| oldest.recv().ok()).expect("each is drawn");
            self.film.add(&frame)?;
            self.most_left_out = self.most_left_out.max(left_out);
        }
        Ok(())
    }

    /// The GIF, and the most cells that any frame left out.
    pub fn finish(mut self) -> Result<(Vec<u8>, u64)> {
        self.wait_until(0)?;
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
