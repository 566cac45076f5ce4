//! Steps a group of worlds together for as long as that is quicker than running each one alone.
//!
//! A world that runs alone skips ahead once it has settled. A group cannot, because its worlds settle
//! at different times. So it finds each world's period by Brent's method: it remembers the state at
//! cycles that double, and notes when a world returns to that state. A world with a known period needs
//! only the remainder of the cycles that are left.

use ndarray::ArrayViewMutD;

/// The worlds are compared with the remembered state once in this many cycles. It is a multiple of the
/// common periods. It is also even, because a rule with birth on 0 alternates between two tables.
const INTERVAL: u64 = 60;
/// Starting a world alone costs about as much as this many of its cycles.
const START_CYCLES: u64 = 100;

/// Some worlds that are stepped together.
pub trait Group {
    fn cycle(&mut self);
    /// Keeps a copy of the present state.
    fn remember(&mut self);
    /// For each world, whether it differs from the remembered state. The list may be longer than that.
    fn differences(&self) -> Vec<bool>;
    /// Writes the present state to `[worlds, .., y, x]`.
    fn unpack(&self, worlds: ArrayViewMutD<'_, u8>);
}

/// Runs a `group` of so many `worlds` for at most `cycles`. One of its cycles costs as much as one
/// cycle of `break_even` worlds alone.
///
/// Returns the cycles that the group ran, and how many more each world needs. It returns `None` as soon
/// as `should_stop` says so.
pub fn run(
    group: &mut dyn Group,
    worlds: usize,
    cycles: u64,
    break_even: f64,
    should_stop: &dyn Fn() -> bool,
) -> Option<(u64, Vec<u64>)> {
    let (mut periods, mut remembered_at) = (vec![None; worlds], None);
    for now in 0..=cycles {
        let left = cycles - now;
        // Counting from the end means that a world whose period divides the interval needs no more cycles.
        if left.is_multiple_of(INTERVAL) {
            let since = remembered_at.map(|then: u64| now - then);
            if let Some(since) = since {
                let repeats = periods.iter_mut().zip(group.differences());
                repeats
                    .filter(|(_, differs)| !differs)
                    .for_each(|(period, _)| _ = period.get_or_insert(since));
            }
            if left == 0 || since.is_none_or(|since| (since / INTERVAL).is_power_of_two()) {
                let needs =
                    periods.iter().map(|period| period.map_or(left, |period| left % period));
                let alone: u64 =
                    needs.clone().filter(|&need| need > 0).map(|it| it + START_CYCLES).sum();
                if alone as f64 <= break_even * left as f64 {
                    return Some((now, needs.collect()));
                }
            }
            if remembered_at.is_none_or(|then| now >= 2 * then) {
                group.remember();
                remembered_at = Some(now);
            }
        }
        if should_stop() {
            break;
        }
        group.cycle();
    }
    None
}
