//! Decides when the next frame is due, and how many steps it advances. It reads no clock itself.

use std::time::{Duration, Instant};

use crate::cli::prose::grouped;

/// The speeds, in steps per second.
const SPEEDS: [u32; 16] =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 100_000, 1_000_000];
/// The highest frame rate. At a higher speed, each frame advances several steps.
const FRAMES_A_SECOND: u32 = 50;
/// The most single steps that can queue up while a key is held down during a slow cycle.
const MOST_QUEUED: u32 = 10;
/// The status line says "computing" once a frame has taken this long.
const LATE: Duration = Duration::from_millis(500);
/// The time over which the true speed is measured.
const LAP: Duration = Duration::from_secs(2);

pub struct Playback {
    /// The cycles in a step.
    every: u64,
    /// An index into [`SPEEDS`].
    speed: usize,
    is_paused: bool,
    /// The number of single steps that the user asked for, and that have not been requested yet.
    queued: u32,
    /// When the last frame was requested, and whether it is still being computed.
    requested: Instant,
    is_waiting: bool,
    /// The time and cycle at which this lap began, and the previous lap's cycles per second.
    lap: Option<(Instant, u128)>,
    measured: Option<f64>,
}

impl Playback {
    pub fn new(dims: usize, every: u64, now: Instant) -> Self {
        // In more dimensions a pattern grows so fast that only its first cycles are worth watching.
        let speed = SPEEDS.partition_point(|&slower| slower < if dims == 2 { 10 } else { 2 });
        let (is_paused, queued, is_waiting, lap, measured) = Default::default();
        Self { every, speed, is_paused, queued, requested: now, is_waiting, lap, measured }
    }

    pub fn pause_or_resume(&mut self) {
        (self.is_paused, self.queued) = (!self.is_paused, 0);
        (self.lap, self.measured) = (None, None);
    }

    /// Pauses, and asks for one step.
    pub fn step(&mut self) {
        (self.is_paused, self.queued) = (true, MOST_QUEUED.min(self.queued + 1));
    }

    pub fn change_speed(&mut self, change: isize) {
        self.speed = self.speed.saturating_add_signed(change).min(SPEEDS.len() - 1);
        (self.lap, self.measured) = (None, None);
    }

    /// The number of steps per frame. It is odd, or a blinker would seem to stand still.
    fn steps_per_frame(&self) -> u32 {
        (SPEEDS[self.speed] / FRAMES_A_SECOND) | 1
    }

    /// The time until the next frame should be requested, or `None` if none should be.
    pub fn until_due(&self, now: Instant) -> Option<Duration> {
        if self.is_waiting {
            None
        } else if self.is_paused {
            (self.queued > 0).then_some(Duration::ZERO)
        } else {
            let interval = Duration::from_secs(self.steps_per_frame().into()) / SPEEDS[self.speed];
            Some((self.requested + interval).saturating_duration_since(now))
        }
    }

    /// Records that a frame is requested, and returns its number of steps.
    pub fn request(&mut self, now: Instant) -> u64 {
        (self.requested, self.is_waiting, self.queued) = (now, true, self.queued.saturating_sub(1));
        if self.is_paused { 1 } else { self.steps_per_frame().into() }
    }

    /// Records that the frame has come.
    pub fn receive(&mut self, cycle: u128, now: Instant) {
        self.is_waiting = false;
        let (began, first) = *self.lap.get_or_insert((now, cycle));
        if now - began >= LAP {
            self.measured = Some((cycle - first) as f64 / (now - began).as_secs_f64());
            self.lap = Some((now, cycle));
        }
    }

    pub fn is_late(&self, now: Instant) -> bool {
        self.is_waiting && now - self.requested >= LATE
    }

    /// The speed and state of the playback, for the status line.
    pub fn describe(&self, now: Instant) -> String {
        let asked = u128::from(SPEEDS[self.speed]) * u128::from(self.every);
        let shortfall = self.measured.filter(|&it| !self.is_paused && it < 0.75 * asked as f64);
        let speed = format!("{}/s", grouped(asked));
        match (shortfall, self.is_late(now), self.is_paused) {
            (Some(reached @ ..10.0), ..) => format!("{reached:.1} of {speed}"),
            (Some(reached), ..) => format!("{} of {speed}", grouped(reached as u64)),
            (None, true, true) => format!("{speed} pausing"),
            (None, true, false) => format!("{speed} computing"),
            (None, false, true) => format!("{speed} paused"),
            (None, false, false) => speed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_status_says_what_a_run_reaches_if_it_cannot_keep_up() {
        // Each frame advances an odd number of steps of 3 cycles, and takes this many milliseconds.
        for (faster, work, status) in [(0, 1, "30/s"), (9, 1, "30,000/s"), (0, 500, "6.0 of 30/s")]
        {
            let (mut now, mut cycle) = (Instant::now(), 0);
            let mut playback = Playback::new(2, 3, now);
            playback.change_speed(faster);
            for _ in 0..500 {
                now += playback.until_due(now).unwrap();
                let steps = playback.request(now);
                assert!(steps % 2 == 1 && playback.until_due(now).is_none());
                (now, cycle) = (now + Duration::from_millis(work), cycle + u128::from(3 * steps));
                playback.receive(cycle, now);
            }
            assert_eq!(playback.describe(now), status);
        }
    }
}
