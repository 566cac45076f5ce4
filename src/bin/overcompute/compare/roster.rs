//! A puzzle's engines, by what they say of themselves, and which of them are set against each other.

use super::{Entrant, Point, winners};

/// An engine that was asked for by name, or `None` for `auto`.
pub type Asked<E> = Option<E>;

/// The engines to race: those asked for, or else `all`. The headline pair comes first, `auto` last.
pub(super) fn line_up<E: Copy + PartialEq>(
    asked: Option<&[Asked<E>]>,
    headline: [E; 2],
    all: &[E],
) -> Vec<Asked<E>> {
    let others = all.iter().copied().filter(|engine| !headline.contains(engine));
    let ordered = headline.into_iter().chain(others).map(Some).chain([None]);
    ordered.filter(|engine| asked.map_or(engine.is_some(), |list| list.contains(engine))).collect()
}

/// Where an engine stands on the question of dense against sparse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Dense,
    Sparse,
    /// It cannot run without symmetry, so it is no fair match for those that do.
    Neither,
}

/// Every engine of a puzzle, in the order of the rows.
pub struct Roster(Vec<(&'static str, Side)>);

impl Roster {
    pub(super) fn new<E: Copy + PartialEq>(
        headline: [E; 2],
        all: &[E],
        describe: impl Fn(E) -> (&'static str, Side),
    ) -> Self {
        Self(line_up(None, headline, all).into_iter().flatten().map(describe).collect())
    }

    /// The place of an entrant's engine, whichever others take part. `auto` has none.
    pub fn place(&self, entrant: Entrant) -> Option<usize> {
        self.0.iter().position(|&(name, _)| name == entrant.engine)
    }

    /// The pairs that took part in `points`, the dense one first: each dense engine against the
    /// rival, and then each further sparse engine against the dense one that wins most often.
    pub fn duels(&self, points: &[Point]) -> Vec<[Entrant; 2]> {
        let dense = self.taking_part(Side::Dense, points);
        let wins = |entrant: &Entrant| {
            let all = points.iter().filter_map(|point| winners::among(point, &dense));
            all.filter(|win| win.winner == *entrant).count()
        };
        let champion = dense.iter().copied().max_by_key(wins);

        let mut duels = Vec::new();
        for sparse in self.taking_part(Side::Sparse, points) {
            if sparse == Entrant::RIVAL {
                duels.extend(dense.iter().map(|&dense| [dense, sparse]));
            } else if let Some(champion) = champion {
                duels.push([champion, sparse]);
            }
        }
        duels
    }

    fn taking_part(&self, side: Side, points: &[Point]) -> Vec<Entrant> {
        let on_side = self.0.iter().filter(|engine| engine.1 == side);
        let plain = on_side.map(|&(name, _)| Entrant::plain(name));
        plain.filter(|&entrant| points.iter().any(|point| point.has(entrant))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The duels at a point where these engines took these times.
    fn duels(times: &[(&'static str, f64)]) -> Vec<[&'static str; 2]> {
        let roster = Roster(vec![
            ("bytes", Side::Dense),
            (Entrant::RIVAL.engine, Side::Sparse),
            ("bits", Side::Dense),
            ("table", Side::Neither),
            ("tree", Side::Sparse),
        ]);
        let times = times.iter().map(|&(name, time)| (Entrant::plain(name), Some(time)));
        let point = Point::fake(Default::default(), &Vec::from_iter(times));
        roster.duels(&[point]).into_iter().map(|duel| duel.map(|entrant| entrant.engine)).collect()
    }

    #[test]
    fn a_further_sparse_engine_meets_the_best_dense_one() {
        let mut times =
            [("bytes", 9.0), ("sparse", 5.0), ("bits", 2.0), ("table", 1.0), ("tree", 3.0)];
        assert_eq!(duels(&times), [["bytes", "sparse"], ["bits", "sparse"], ["bits", "tree"]]);
        times[2].1 = 20.0;
        assert_eq!(duels(&times)[2], ["bytes", "tree"]);
    }

    #[test]
    fn only_those_that_took_part_meet() {
        assert_eq!(duels(&[("bits", 2.0), ("tree", 3.0)]), [["bits", "tree"]]);
        assert!(duels(&[("sparse", 5.0), ("table", 1.0), ("tree", 3.0)]).is_empty());
    }
}
