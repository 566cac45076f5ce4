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
        let speed = if dims == 2 { 10 } else { 2 };
        Self {
            every,
            speed: SPEEDS.partition_point(|&slower| slower < speed),
            is_paused: false,
            queued: 0,
            requested: now,
            is_waiting: false,
            lap: None,
            measured: None,
        }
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
        let speed = format!("{}/s", grouped(self.speed()));
        match (self.shortfall(), self.is_late(now), self.is_paused) {
            (Some(reached @ ..10.0), ..) => format!("{reached:.1} of {speed}"),
            (Some(reached), ..) => format!("{} of {speed}", grouped(reached as u64)),
            (None, true, true) => format!("{speed} pausing"),
            (None, true, false) => format!("{speed} computing"),
            (None, false, true) => format!("{speed} paused"),
            (None, false, false) => speed,
        }
    }

    /// The cycles a second that were asked for.
    fn speed(&self) -> u128 {
        u128::from(SPEEDS[self.speed]) * u128::from(self.every)
    }

    /// The measured cycles per second, if they are well below the chosen speed.
    fn shortfall(&self) -> Option<f64> {
        self.measured.filter(|&measured| !self.is_paused && measured < 0.75 * self.speed() as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays ten seconds, with frames that each take `work`, and gives the cycle that is reached.
    fn play(playback: &mut Playback, began: Instant, work: Duration) -> u128 {
        let (mut now, mut cycle) = (began, 0);
        while now < began + Duration::from_secs(10) {
            now += playback.until_due(now).unwrap();
            let steps = playback.request(now);
            assert!(steps % 2 == 1 && playback.until_due(now).is_none());
            (now, cycle) = (now + work, cycle + u128::from(steps * playback.every));
            playback.receive(cycle, now);
        }
        cycle
    }

    fn at_speed(change: isize, began: Instant) -> Playback {
        let mut playback = Playback::new(2, 3, began);
        playback.change_speed(change);
        playback
    }

    #[test]
    fn every_speed_is_reached_with_an_odd_number_of_steps_per_frame() {
        for change in -5..15 {
            let began = Instant::now();
            let mut playback = at_speed(change, began);
            let cycles = play(&mut playback, began, Duration::from_millis(1));
            assert!(cycles.abs_diff(10 * playback.speed()) <= playback.speed() / 10, "{change}");
            assert_eq!(playback.shortfall(), None);
        }
    }

    #[test]
    fn a_run_that_cannot_keep_up_says_what_it_reaches() {
        let began = Instant::now();
        let mut playback = at_speed(0, began);
        play(&mut playback, began, Duration::from_millis(500));
        assert_eq!((playback.speed(), playback.shortfall()), (30, Some(6.0)));
    }
}
