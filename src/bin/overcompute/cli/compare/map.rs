//! Who wins where over two sweeps.

use super::report::Report;
use super::units;
use crate::compare::{Cost, Entrant, Point, Role, Win, entrant};

pub struct Map {
    pub title: String,
    /// Each value of the second sweep that has a contest, with the wins along the first.
    pub rows: Vec<(String, Vec<Option<Win>>)>,
}

/// The fastest engine and the smallest. The plain array is seldom either, so each of its pairs has
/// a map too, if both win somewhere.
pub fn all(report: &Report) -> Vec<Map> {
    let mut field = report.shown(&report.points);
    let mut engines = field.clone();
    engines.dedup_by_key(|entrant| entrant.engine);
    // Among several, `auto` would only tie with the engine that it takes.
    if engines.len() > 2 {
        field.retain(|entrant| entrant.role != Role::Auto);
    }
    let mut maps = vec![Map::of(report, "The fastest engine".into(), &field, Cost::Time)];
    for pair @ [a, b] in entrant::pairs(&report.points) {
        let map = Map::of(report, format!("{} against {}", a.engine, b.engine), &pair, Cost::Time);
        let both_win = pair.iter().all(|&entrant| map.wins().any(|win| win.winner == entrant));
        let repeats_the_first = field.iter().all(|entrant| pair.contains(entrant));
        if a.role == Role::Array && both_win && !repeats_the_first {
            maps.push(map);
        }
    }
    maps.push(Map::of(report, "The least memory".into(), &field, Cost::Memory));
    maps.retain(|map| !map.rows.is_empty());
    maps
}

impl Map {
    fn of(report: &Report, title: String, field: &[Entrant], cost: Cost) -> Self {
        let down = &report.sweeps[1];
        let row = |(line, &value): (&[Point], &f64)| {
            let wins: Vec<_> = line.iter().map(|point| point.win(field, cost)).collect();
            wins.iter().any(Option::is_some).then(|| (units::value(down.parameter, value), wins))
        };
        Self { title, rows: report.lines().zip(&down.values).filter_map(row).collect() }
    }

    fn wins(&self) -> impl Iterator<Item = &Win> {
        self.rows.iter().flat_map(|(_, wins)| wins).flatten()
    }
}

/// What follows the winner's name in a cell.
pub fn lead(win: Win) -> String {
    match win.next {
        None => "alone".into(),
        Some((next, lead)) if lead.is_tie() => format!("≈ {}", next.engine),
        Some((_, lead)) => format!("{}×", units::ratio(lead.value)),
    }
}

/// Explains the kinds of cell that `maps` have.
pub fn key(maps: &[Map]) -> String {
    let has = |is_kind: fn(&Win) -> bool| maps.iter().flat_map(Map::wins).any(is_kind);
    let kinds = [
        (
            has(|win| win.next.is_some()),
            "A cell has the winner, and its lead over the next engine.",
        ),
        (has(|win| !win.is_clear()), "≈ is too close to call."),
        (has(|win| win.next.is_none()), "\"alone\" means that no other engine finished."),
    ];
    Vec::from_iter(kinds.iter().filter(|kind| kind.0).map(|kind| kind.1)).join(" ")
}
