//! When the next frame is due, and how many steps away it is. The caller tells the time.

use std::time::{Duration, Instant};

use crate::cli::prose::grouped;

/// In steps a second.
const SPEEDS: [u32; 16] =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 100_000, 1_000_000];
/// At a higher speed, a frame takes several steps.
const FRAMES_A_SECOND: u32 = 50;
/// A key that is held down during a slow cycle asks for no more steps than this.
const MOST_OWED: u32 = 10;
/// A frame that takes this long is worth a word.
const LATE: Duration = Duration::from_millis(500);
/// The time over which the true speed is measured.
const LAP: Duration = Duration::from_secs(2);

pub struct Playback {
    /// The cycles in a step.
    every: u64,
    /// An index into [`SPEEDS`].
    speed: usize,
    is_paused: bool,
    /// The single steps that were asked for, and not yet ordered.
    owed: u32,
    /// When the last frame was ordered, and whether it has yet to come.
    ordered: Instant,
    is_waiting: bool,
    /// When the lap began and at which cycle, and the cycles a second in the lap before.
    lap: Option<(Instant, u128)>,
    measured: Option<f64>,
}

impl Playback {
    pub fn new(dims: usize, every: u64, now: Instant) -> Self {
        // In more dimensions a pattern grows so fast that its first cycles are most of the show.
        let speed = if dims == 2 { 10 } else { 2 };
        Self {
            every,
            speed: SPEEDS.partition_point(|&slower| slower < speed),
            is_paused: false,
            owed: 0,
            ordered: now,
            is_waiting: false,
            lap: None,
            measured: None,
        }
    }

    pub fn pause_or_resume(&mut self) {
        (self.is_paused, self.owed) = (!self.is_paused, 0);
        (self.lap, self.measured) = (None, None);
    }

    /// Pauses, and asks for one step.
    pub fn step(&mut self) {
        (self.is_paused, self.owed) = (true, MOST_OWED.min(self.owed + 1));
    }

    pub fn change_speed(&mut self, change: isize) {
        self.speed = self.speed.saturating_add_signed(change).min(SPEEDS.len() - 1);
        (self.lap, self.measured) = (None, None);
    }

    /// The steps from frame to frame. They are odd, or a blinker would seem to stand still.
    fn stride(&self) -> u32 {
        (SPEEDS[self.speed] / FRAMES_A_SECOND) | 1
    }

    /// The time until the next frame should be ordered, if one should.
    pub fn until_due(&self, now: Instant) -> Option<Duration> {
        if self.is_waiting {
            None
        } else if self.is_paused {
            (self.owed > 0).then_some(Duration::ZERO)
        } else {
            let interval = Duration::from_secs(self.stride().into()) / SPEEDS[self.speed];
            Some((self.ordered + interval).saturating_duration_since(now))
        }
    }

    /// Records that a frame is ordered, and gives its steps.
    pub fn order(&mut self, now: Instant) -> u64 {
        (self.ordered, self.is_waiting, self.owed) = (now, true, self.owed.saturating_sub(1));
        if self.is_paused { 1 } else { self.stride().into() }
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
        self.is_waiting && now - self.ordered >= LATE
    }

    /// For the status line.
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

    /// The cycles a second that are reached, if they fall well short.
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
            let steps = playback.order(now);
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
    fn every_speed_is_what_it_says_in_odd_strides() {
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
