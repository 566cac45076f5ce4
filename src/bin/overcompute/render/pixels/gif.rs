//! A looping GIF. Other threads draw and compress its frames while the next one is simulated.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use rayon::Yield;

use super::canvas::IN_MEMORY;
use super::page::Page;
use super::palette;
use crate::cli::Result;
use crate::cli::output::Stream;
use crate::render::scene::Frame;

/// Writes a GIF of `count` frames to `out`, and returns the most cells that any frame left out. The
/// frames that are being drawn at any one time hold at most about `room` bytes of cells.
pub fn encode(
    page: &Page<'_>,
    frames: &mut dyn Iterator<Item = Result<Frame>>,
    count: usize,
    room: u64,
    out: &mut Stream,
) -> Result<u64> {
    // A page has a few thousand pixels a side at most.
    let (width, height) = (page.size().0 as u16, page.size().1 as u16);
    let mut gif = gif::Encoder::new(Vec::new(), width, height, &palette::bytes()).expect(IN_MEMORY);
    gif.set_repeat(gif::Repeat::Infinite).expect(IN_MEMORY);
    let (mut pending, mut most_left_out) = (VecDeque::new(), 0);

    rayon::in_place_scope(|scope| -> Result {
        for (number, frame) in (1..).zip(frames) {
            let (frame, (sender, receiver)) = (frame?, mpsc::channel());
            let bytes = Frame::most_bytes(frame.cells.population(), frame.cells.dims());
            // The next frame needs room too.
            let fitting = (room / bytes.max(1)).saturating_sub(1) as usize;
            let at_once =
                if number < count { fitting.min(rayon::current_num_threads()) } else { 0 };
            scope.spawn(move |_| {
                let (canvas, left_out) = page.draw(&frame);
                let (buffer, delay) = (canvas.into_pixels().into(), delay(number, count));
                let mut image = gif::Frame { width, height, delay, buffer, ..Default::default() };
                image.make_lzw_pre_encoded();
                // Sending fails only if the run has failed, and then the frame is not needed.
                let _ = sender.send((image, left_out));
            });
            pending.push_back(receiver);
            while pending.len() > at_once {
                let (image, left_out) = wait_for(&pending.pop_front().expect("there is one"));
                gif.write_lzw_pre_encoded_frame(&image).expect(IN_MEMORY);
                out.write(&std::mem::take(gif.get_mut()))?;
                most_left_out = most_left_out.max(left_out);
            }
        }
        Ok(())
    })?;
    out.write(&gif.into_inner().expect(IN_MEMORY))?;
    Ok(most_left_out)
}

/// How long a frame is displayed, in hundredths of a second. A short run plays slowly enough to
/// follow, and the last frame is held longer.
fn delay(number: usize, count: usize) -> u16 {
    if number < count { (600 / (count - 1)).clamp(6, 70) as u16 } else { 200 }
}

/// Waits for a frame, and runs queued drawing jobs on this thread in the meantime.
fn wait_for<T>(frame: &Receiver<T>) -> T {
    loop {
        match frame.try_recv() {
            Ok(drawn) => return drawn,
            Err(_) if rayon::yield_now() == Some(Yield::Executed) => {}
            Err(_) => return frame.recv().expect("each frame is drawn"),
        }
    }
}
