//! Where along a sweep one entrant overtakes another.

use super::sweep::Parameter;
use super::{Cost, Entrant, Point, Win};

/// How a pair's race goes along a sweep. A point that is too close to call decides nothing, or
/// noise would cross over and back.
#[derive(Debug)]
pub struct Course {
    /// The winner at the low end.
    pub first: Entrant,
    /// The lowest and the highest position at which there is a clear winner.
    pub ends: [f64; 2],
    pub crossovers: Vec<Crossover>,
}

#[derive(Clone, Copy, Debug)]
pub struct Crossover {
    /// The winner above it.
    pub then: Entrant,
    /// The measured positions on either side, each with a clear winner.
    pub between: [f64; 2],
    /// The part of that in which the lead may change. It is unknown if the loser on
    /// either side has no time.
    pub range: Option<[f64; 2]>,
}

impl Crossover {
    /// The middle of the range, on a log scale.
    pub fn at(&self) -> Option<f64> {
        self.range.map(|[low, high]| (low * high).sqrt())
    }
}

/// The course of `pair` over `points`, unless no point has a clear winner.
pub fn course(points: &[Point], along: Parameter, pair: [Entrant; 2]) -> Option<Course> {
    let placed = |point: &Point| point.position(along).zip(point.win(&pair, Cost::Time));
    let mut wins: Vec<(f64, Win)> = points.iter().filter_map(placed).collect();
    wins.sort_by(|a, b| a.0.total_cmp(&b.0));
    let clear: Vec<usize> = (0..wins.len()).filter(|&index| wins[index].1.is_clear()).collect();
    let (first, last) = (wins[*clear.first()?], wins[*clear.last()?]);

    let mut crossovers = Vec::new();
    for (&before, &after) in clear.iter().zip(&clear[1..]) {
        let (below, above) = (wins[before], wins[after]);
        if below.1.winner != above.1.winner {
            let range =
                end_of_lead(below, wins[before + 1]).zip(end_of_lead(above, wins[after - 1]));
            let (then, between) = (above.1.winner, [below.0, above.0]);
            crossovers.push(Crossover { then, between, range: range.map(Into::into) });
        }
    }
    Some(Course { first: first.1.winner, ends: [first.0, last.0], crossovers })
}

/// How soon a clear lead may sink into the noise, on the way to a point at which it is gone. Times
/// follow power laws, so on log axes their ratio is near a line.
fn end_of_lead((from, clear): (f64, Win), (to, gone): (f64, Win)) -> Option<f64> {
    /// The line may be out by this share of the way in the middle, and by less near either point.
    const BEND: f64 = 0.15;
    // By how much the logarithm of the lead is more than a tie.
    let surplus = |win: Win| {
        let (_, lead) = win.next?;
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
    use crate::compare::Role;

    const DENSE: Entrant = Entrant::plain(Role::Array, "dense", "");
    const SPARSE: Entrant = Entrant::plain(Role::Rival, "sparse", "");

    /// The course over points of a size, the time of dense and the time of sparse.
    fn over(times: &[(f64, f64, f64)]) -> Option<Course> {
        let point = |&(size, a, b)| Point::fake(size, &[(DENSE, Some(a)), (SPARSE, Some(b))]);
        course(&times.iter().map(point).collect::<Vec<_>>(), Parameter::Size, [DENSE, SPARSE])
    }

    #[test]
    fn power_laws_cross_where_they_are_equal() {
        // 900 x = x³ at x = 30. A tie reaches e^0.075 from there, and a bend 10^0.15 further.
        let times = [1000.0, 1.0, 100.0, 10.0].map(|x| (x, 900.0 * x, x * x * x));
        let Course { first, ends, crossovers } = over(&times).unwrap();
        assert_eq!((first, ends, crossovers.len()), (SPARSE, [1.0, 1000.0], 1));
        assert_eq!((crossovers[0].then, crossovers[0].between), (DENSE, [10.0, 100.0]));
        assert_relative_eq!(crossovers[0].at().unwrap(), 30.0, max_relative = 0.01);
        assert_relative_eq!(crossovers[0].range.unwrap()[1], 45.7, max_relative = 0.01);
    }

    #[test]
    fn noise_makes_no_crossover() {
        let times = [(1.0, 200.0, 100.0), (2.0, 90.0, 100.0), (3.0, 150.0, 100.0)];
        assert!(over(&times).unwrap().crossovers.is_empty() && over(&times[1..2]).is_none());
    }

    #[test]
    fn the_range_holds_every_tie_between_two_winners() {
        let times = [(1.0, 4.0, 2.0), (2.0, 2.0, 2.0), (8.0, 2.0, 2.0), (16.0, 1.0, 2.0)];
        let Crossover { between, range, .. } = over(&times).unwrap().crossovers[0];
        let [low, high] = range.unwrap();
        assert!(between == [1.0, 16.0] && (1.5..2.0).contains(&low) && (8.0..11.0).contains(&high));
    }
}
