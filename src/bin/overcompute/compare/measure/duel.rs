//! Two entrants along a sweep, and where one overtakes the other.

use super::entrant::pairs;
use super::{Cost, Entrant, Lead, Race, entrants, in_order};
use crate::compare::sweep::Parameter;

pub struct Duel {
    pub pair: [Entrant; 2],
    pub along: Parameter,
    /// The position and lead of each race that has a winner, in ascending order of position.
    pub wins: Vec<(f64, Lead)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Crossover {
    /// The entrant that wins above the crossover.
    pub then: Entrant,
    /// The measured positions on either side, each with a clear winner.
    pub between: [f64; 2],
    /// The range within `between` in which the lead may change. It is unknown if the loser on
    /// either side did not finish.
    pub range: Option<[f64; 2]>,
}

impl Crossover {
    /// The middle of the range, on a log scale.
    pub fn at(&self) -> Option<f64> {
        self.range.map(|[low, high]| (low * high).sqrt())
    }
}

impl Duel {
    /// A duel for each pair of opponents that both take part in one of `races`.
    pub fn all(races: &[Race], along: Parameter) -> Vec<Self> {
        let mut field = entrants(races);
        field.retain(|&entrant| races.iter().any(|race| race.has(entrant)));
        let placed = in_order(races, along);
        let meets = |&[a, b]: &[Entrant; 2]| races.iter().any(|race| race.has(a) && race.has(b));
        let duel = |pair: [Entrant; 2]| {
            let win =
                |&(position, race): &(f64, &Race)| Some((position, race.win(&pair, Cost::Time)?));
            Self { pair, along, wins: placed.iter().filter_map(win).collect() }
        };
        pairs(&field).into_iter().filter(meets).map(duel).collect()
    }

    /// The wins that are not ties. Counting ties would turn noise into crossovers.
    pub fn clear_wins(&self) -> Vec<(f64, Lead)> {
        self.wins.iter().copied().filter(|(_, win)| win.is_clear()).collect()
    }

    pub fn crossovers(&self) -> Vec<Crossover> {
        let wins = &self.wins;
        let clear = Vec::from_iter((0..wins.len()).filter(|&index| wins[index].1.is_clear()));
        let crossover = |ends: &[usize]| {
            let (below, above) = (wins[ends[0]], wins[ends[1]]);
            (below.1.winner != above.1.winner).then(|| {
                let low = end_of_lead(below, wins[ends[0] + 1]);
                let high = end_of_lead(above, wins[ends[1] - 1]);
                let range = low.zip(high).map(Into::into);
                Crossover { then: above.1.winner, between: [below.0, above.0], range }
            })
        };
        clear.windows(2).filter_map(crossover).collect()
    }

    /// The estimated position and range of a crossover. There is none if the range is unknown, or
    /// if the crossover lies between two consecutive whole numbers.
    pub fn estimate(&self, crossover: &Crossover) -> Option<(f64, [f64; 2])> {
        let [below, above] = crossover.between;
        let has_room = self.along == Parameter::Density || above - below > 1.0;
        crossover.at().zip(crossover.range).filter(|_| has_room)
    }
}

/// The earliest position at which the `clear` lead may become a tie, on the way to the race where
/// it is `gone`. Times follow power laws, so this interpolates their ratio linearly on log axes.
fn end_of_lead((from, clear): (f64, Lead), (to, gone): (f64, Lead)) -> Option<f64> {
    /// The interpolation's error as a fraction of the interval: this in the middle, 0 at the ends.
    const BEND: f64 = 0.15;
    // The amount by which the logarithm of the lead exceeds the margin of a tie.
    let surplus = |win: Lead| {
        let (_, lead) = win.next.filter(|(_, lead)| !lead.is_bound)?;
        let sign = if win.winner == clear.winner { 1.0 } else { -1.0 };
        Some(sign * lead.value.ln() - lead.margin())
    };
    let (before, after) = (surplus(clear)?, surplus(gone)?);
    let way = before / (before - after);
    Some(from * (to / from).powf(way - BEND * 4.0 * way * (1.0 - way)))
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;
    use crate::compare::measure::Role;

    const DENSE: Entrant = Entrant::plain(Role::Array, "dense", "");
    const SPARSE: Entrant = Entrant::plain(Role::Sparse, "sparse", "");

    /// A duel from tuples of a size, the time of `dense` and the time of `sparse`.
    fn over(times: &[(f64, f64, f64)]) -> Duel {
        let race = |&(size, a, b)| Race::fake(size, &[(DENSE, Ok(a)), (SPARSE, Ok(b))]);
        Duel::all(&Vec::from_iter(times.iter().map(race)), Parameter::Size).remove(0)
    }

    #[test]
    fn power_laws_cross_where_they_are_equal() {
        // 900 x = x³ at x = 30. The tie widens the range by e^0.075, and `BEND` by 10^0.15.
        let duel = over(&[1000.0, 1.0, 100.0, 10.0].map(|x| (x, 900.0 * x, x * x * x)));
        let [crossover] = duel.crossovers()[..] else { panic!("they cross once") };
        assert_eq!([duel.clear_wins()[0].1.winner, crossover.then], [SPARSE, DENSE]);
        assert_relative_eq!(crossover.between[..], [10.0, 100.0]);
        assert_relative_eq!(crossover.at().unwrap(), 30.0, max_relative = 0.01);
        assert_relative_eq!(crossover.range.unwrap()[1], 45.7, max_relative = 0.01);
    }

    #[test]
    fn noise_makes_no_crossover() {
        let times = [(1.0, 200.0, 100.0), (2.0, 90.0, 100.0), (3.0, 150.0, 100.0)];
        assert!(over(&times).crossovers().is_empty() && over(&times[1..2]).clear_wins().is_empty());
    }

    #[test]
    fn the_range_holds_every_tie_between_two_winners() {
        let times = [(1.0, 4.0, 2.0), (2.0, 2.0, 2.0), (8.0, 2.0, 2.0), (16.0, 1.0, 2.0)];
        let Crossover { between, range, .. } = over(&times).crossovers()[0];
        let [low, high] = range.unwrap();
        assert_relative_eq!(between[..], [1.0, 16.0]);
        assert!((1.5..2.0).contains(&low) && (8.0..11.0).contains(&high));
    }
}
