//! Where along a sweep one entrant overtakes another.

use super::sweep::Parameter;
use super::winners::{self, Win};
use super::{Entrant, Point};

/// How a duel goes along a sweep.
#[derive(Debug)]
pub struct Course {
    /// The winner at the low end.
    pub first: Entrant,
    /// The lowest and the highest position at which there is a clear winner.
    pub range: [f64; 2],
    pub crossovers: Vec<Crossover>,
    /// The points that are too close to call. They decide nothing, or noise would cross over and back.
    pub ties: usize,
}

#[derive(Debug)]
pub struct Crossover {
    /// The winner above it.
    pub then: Entrant,
    /// The measured positions on either side.
    pub between: [f64; 2],
    /// Where the times are equal. It is unknown if the loser on either side has no time.
    pub at: Option<f64>,
}

/// The course of `duel` over `points`, unless no point has a clear winner.
pub fn course(points: &[Point], along: Parameter, duel: [Entrant; 2]) -> Option<Course> {
    let wins = points.iter().filter_map(|p| Some((p.position(along)?, winners::among(p, &duel)?)));
    let mut wins: Vec<(f64, Win)> = wins.collect();
    wins.sort_by(|a, b| a.0.total_cmp(&b.0));
    let clear: Vec<usize> = (0..wins.len()).filter(|&index| !wins[index].1.is_tie()).collect();
    let (low_end, first) = wins[*clear.first()?];
    let (high_end, _) = wins[*clear.last()?];

    let mut crossovers = Vec::new();
    for (&before, &after) in clear.iter().zip(&clear[1..]) {
        if wins[before].1.winner != wins[after].1.winner {
            crossovers.push(crossover(&wins[before..=after]));
        }
    }
    let ties = wins.len() - clear.len();
    Some(Course { first: first.winner, range: [low_end, high_end], crossovers, ties })
}

/// The crossover in a stretch from one clear winner to the other, with only ties between.
fn crossover(stretch: &[(f64, Win)]) -> Crossover {
    // A tie cannot show that there is a crossover, but it is the best hint of where that lies.
    let flips: Vec<_> =
        stretch.windows(2).filter(|pair| pair[0].1.winner != pair[1].1.winner).collect();
    let (middle, last) = (flips[flips.len() / 2], stretch[stretch.len() - 1]);
    Crossover {
        then: last.1.winner,
        between: [stretch[0].0, last.0],
        at: level(middle[0], middle[1]),
    }
}

/// Where two entrants are level. Times follow power laws, so on log axes their ratio is near a line.
fn level((low, below): (f64, Win), (high, above): (f64, Win)) -> Option<f64> {
    let (before, after) = (below.margin?.value.ln(), above.margin?.value.ln());
    Some(low * (high / low).powf(before / (before + after)))
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;
    use crate::compare::sweep::Values;

    const DENSE: Entrant = Entrant::plain("dense");
    const SPARSE: Entrant = Entrant::RIVAL;

    /// The course over points of a size, the time of dense and the time of sparse.
    fn over(times: &[(f64, Option<f64>, Option<f64>)]) -> Option<Course> {
        let point = |&(size, dense, sparse)| {
            let values = Values::default().with(Parameter::Size, size);
            Point::fake(values, &[(DENSE, dense), (SPARSE, sparse)])
        };
        course(&times.iter().map(point).collect::<Vec<_>>(), Parameter::Size, [DENSE, SPARSE])
    }

    #[test]
    fn power_laws_cross_where_they_are_equal() {
        // 900 x = x³ at x = 30.
        let times = [1000.0, 1.0, 100.0, 10.0].map(|x| (x, Some(900.0 * x), Some(x * x * x)));
        let Course { first, range, crossovers, .. } = over(&times).unwrap();
        assert_eq!((first, range, crossovers.len()), (SPARSE, [1.0, 1000.0], 1));
        assert_eq!((crossovers[0].then, crossovers[0].between), (DENSE, [10.0, 100.0]));
        assert_relative_eq!(crossovers[0].at.unwrap(), 30.0, max_relative = 1e-12);
    }

    #[test]
    fn an_engine_that_is_cut_off_loses() {
        let times = [(1.0, Some(1.0), Some(5.0)), (2.0, None, Some(9.0)), (3.0, None, None)];
        let Course { first, range, crossovers, .. } = over(&times).unwrap();
        assert_eq!((first, range), (DENSE, [1.0, 2.0]));
        assert_eq!((crossovers[0].then, crossovers[0].at), (SPARSE, None));
    }

    #[test]
    fn noise_makes_no_crossover() {
        let times =
            [(1.0, 200.0), (2.0, 99.5), (3.0, 150.0)].map(|(x, t)| (x, Some(t), Some(100.0)));
        let Course { first, crossovers, ties, .. } = over(&times).unwrap();
        assert_eq!((first, crossovers.len(), ties), (SPARSE, 0, 1));
        assert!(over(&times[1..2]).is_none());
    }

    #[test]
    fn a_tie_between_two_winners_places_the_crossover() {
        let times =
            [(1.0, 200.0), (2.0, 100.0), (64.0, 50.0)].map(|(x, t)| (x, Some(t), Some(100.0)));
        let crossovers = over(&times).unwrap().crossovers;
        assert_eq!(crossovers[0].between, [1.0, 64.0]);
        assert_relative_eq!(crossovers[0].at.unwrap(), 2.0);
    }

    #[test]
    fn the_lead_may_change_twice() {
        let times = [(1.0, 4.0), (4.0, 1.0), (16.0, 4.0)].map(|(x, t)| (x, Some(t), Some(2.0)));
        let crossovers = over(&times).unwrap().crossovers;
        assert_eq!([crossovers[0].then, crossovers[1].then], [DENSE, SPARSE]);
        assert_relative_eq!(crossovers[0].at.unwrap(), 2.0);
        assert_relative_eq!(crossovers[1].at.unwrap(), 8.0);
    }
}
