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

/// The winner among `field`, if they meet at this point and any finished. One that was skipped or
/// cut off loses.
///
/// The variants of an engine are often level. So the win goes to the plainest that ties with the
/// fastest, and the runner-up is the best of another engine.
pub fn among(point: &Point, field: &[Entrant]) -> Option<Win> {
    if !meet(point, field) {
        return None;
    }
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

/// Whether `field` has a contest at this point. An engine does not beat one that the run does not
/// suit.
pub fn meet(point: &Point, field: &[Entrant]) -> bool {
    let has_rivals = |entrants: &[Entrant]| entrants.iter().any(|e| e.engine != entrants[0].engine);
    let present: Vec<_> = field.iter().copied().filter(|&e| point.has(e)).collect();
    has_rivals(&present) || !has_rivals(field)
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
    fn an_engine_beats_one_that_was_cut_off_but_not_one_that_is_absent() {
        let duel = [Entrant::plain("dense"), Entrant::RIVAL];
        let winner =
            |times: &[_]| Some(among(&Point::fake(Default::default(), times), &duel)?.winner);
        assert_eq!(winner(&[(duel[0], Some(1.0)), (duel[1], None)]), Some(duel[0]));
        assert_eq!(winner(&[(duel[0], Some(1.0))]), None);
    }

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
