//! Who wins at a point.

use super::{Entrant, Point, Ratio, Row, Variant};

#[derive(Clone, Copy, Debug)]
pub struct Win {
    pub winner: Entrant,
    /// The runner-up's time over the winner's. There is none if no other entrant finished.
    pub margin: Option<Ratio>,
}

impl Win {
    pub fn is_tie(&self) -> bool {
        self.margin.is_some_and(|margin| margin.is_tie())
    }
}

/// The winner among `field`, if any finished. One that was skipped or cut off loses.
///
/// The variants of an engine are often level. So the win goes to the plainest that ties with the
/// fastest, and the runner-up is the best of another engine.
pub fn among(point: &Point, field: &[Entrant]) -> Option<Win> {
    let mut ranking = point.ranking().into_iter().filter(|(entrant, _)| field.contains(entrant));
    let (fastest, best) = ranking.next()?;
    let is_level = |&entrant: &Entrant| {
        let timing = point.row(entrant).and_then(Row::timing);
        entrant.engine == fastest.engine && timing.is_some_and(|timing| timing.over(&best).is_tie())
    };
    let winner = field.iter().copied().find(is_level)?;
    let runner_up = ranking.find(|(entrant, _)| entrant.engine != winner.engine);
    Some(Win { winner, margin: runner_up.map(|(_, timing)| timing.over(&best)) })
}

/// Every entrant of `points` once, in the order of the rows.
pub fn entrants(points: &[Point]) -> Vec<Entrant> {
    let mut all: Vec<Entrant> = Vec::new();
    for point in points {
        // One that joins later in a sweep goes behind its neighbour in that point.
        let mut next_place = 0;
        for row in &point.rows {
            match all.iter().position(|&known| known == row.entrant) {
                Some(place) => next_place = place,
                None => all.insert(next_place, row.entrant),
            }
            next_place += 1;
        }
    }
    all
}

/// The entrants other than `auto`.
pub fn engines(points: &[Point]) -> Vec<Entrant> {
    entrants(points).into_iter().filter(|entrant| entrant.variant != Variant::Auto).collect()
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;

    #[test]
    fn a_variant_wins_only_by_a_clear_lead() {
        let plain = Entrant::plain("packed");
        let threaded = Entrant { variant: Variant::Threaded, ..plain };
        let win = |time| {
            let times =
                [(Entrant::RIVAL, Some(400.0)), (plain, Some(100.0)), (threaded, Some(time))];
            among(&Point::fake(Default::default(), &times), &[Entrant::RIVAL, plain, threaded])
                .unwrap()
        };
        assert_eq!([win(99.5).winner, win(50.0).winner], [plain, threaded]);
        assert_relative_eq!(win(50.0).margin.unwrap().value, 8.0);
    }
}
