//! The winner at each point of two sweeps, as a table and as a chart coloured by winner.

use std::iter::once;

use super::units::{self, look};
use super::{Report, Section};
use crate::cli::table::Table;
use crate::compare::measure::{Cost, Duel, Entrant, Lead, Race, Role};
use crate::compare::sweep::Parameter;
use crate::render::chart::{Axis, MARGIN, Plot, Svg, WIDTH};

/// More columns would be too narrow for the winners' names, so they continue in another panel.
const MOST_COLUMNS: usize = 10;
const KEY: &str = "A cell has the winner, and its lead over the next engine. ≈ is too close to call, \
                   and \"alone\" means that no other engine has a time.";

/// For each value of the second sweep that has any winner, the winners along the first sweep.
type Winners = Vec<(String, Vec<Option<Lead>>)>;

/// Maps of the fastest engine and of the one with the least memory. The plain array is seldom
/// either, so each of its pairs gets a map too, if both of the pair win somewhere.
pub fn sections(report: &Report) -> Vec<Section<'_>> {
    let mut field = report.shown(&report.races);
    // With several engines, `auto` would only tie with the one that it chooses.
    if field.chunk_by(|a, b| a.engine == b.engine).count() > 2 {
        field.retain(|entrant| entrant.role != Role::Auto);
    }
    let mut maps = vec![("The fastest engine".into(), winners(report, &field, Cost::Time))];
    for Duel { pair: pair @ [a, b], .. } in Duel::all(&report.races, report.along()) {
        let map = winners(report, &pair, Cost::Time);
        let wins =
            |entrant| map.iter().flat_map(|row| &row.1).flatten().any(|it| it.winner == entrant);
        let repeats_the_first = field.iter().all(|entrant| pair.contains(entrant));
        if a.role == Role::Array && wins(a) && wins(b) && !repeats_the_first {
            maps.push((format!("{} against {}", a.engine, b.engine), map));
        }
    }
    maps.push(("The least memory".into(), winners(report, &field, Cost::Memory)));

    let mut sections = Vec::new();
    for (title, map) in maps.into_iter().filter(|(_, map)| !map.is_empty()) {
        let table = table(report, &map);
        let draw = move |svg: &mut Svg| draw(svg, report, &map);
        sections.extend([Section::Heading(title), Section::Figures(table, Box::new(draw))]);
    }
    sections.extend((!sections.is_empty()).then(|| Section::Text(KEY.into())));
    sections
}

fn winners(report: &Report, field: &[Entrant], cost: Cost) -> Winners {
    let row = |line: &[Race]| {
        let wins = Vec::from_iter(line.iter().map(|race| race.win(field, cost)));
        wins.iter().any(Option::is_some).then(|| (value(&line[0], report.swept[1]), wins))
    };
    report.lines().filter_map(row).collect()
}

fn value(race: &Race, parameter: Parameter) -> String {
    units::value(parameter, race.values.get(parameter).expect("it is swept"))
}

fn columns(report: &Report) -> Vec<String> {
    report.lines().take(1).flatten().map(|race| value(race, report.along())).collect()
}

/// The winner's lead as a cell of the map shows it: `3.2×`, `≈ sparse` or `alone`.
fn lead(win: Lead) -> String {
    match win.next {
        None => "alone".into(),
        Some((next, lead)) if lead.is_tie() => format!("≈ {}", next.engine),
        Some((_, lead)) => units::times(lead),
    }
}

fn table(report: &Report, map: &Winners) -> Table {
    let corner = format!("{} \\ {}", report.swept[1].name(), report.along().name());
    let cell = |win: &Option<Lead>| {
        win.map_or("-".into(), |it| format!("{} {}", it.winner.engine, lead(it)))
    };
    let rows =
        map.iter().map(|(name, wins)| once(name.clone()).chain(wins.iter().map(cell)).collect());
    once(once(corner).chain(columns(report)).collect()).chain(rows).collect()
}

fn draw(svg: &mut Svg, report: &Report, map: &Winners) {
    let caption = format!("{} across, and {} down", report.along().name(), report.swept[1].name());
    for (panel, columns) in columns(report).chunks(MOST_COLUMNS).enumerate() {
        let names = map.iter().map(|row| row.0.clone()).collect();
        let axes = [Axis::columns(columns.to_vec()), Axis::rows(names)];
        let plot = Plot::new(svg, axes, [90.0, WIDTH - MARGIN], 38.0 * map.len() as f64, &caption);
        for (y, (_, wins)) in (0..).map(f64::from).zip(map) {
            let wins = wins.iter().skip(panel * MOST_COLUMNS).take(MOST_COLUMNS);
            for (x, win) in (0..).map(f64::from).zip(wins) {
                let Some(win) = *win else { continue };
                // A tie is drawn pale, so that it does not look like part of a winner's region.
                let opacity = if win.is_clear() { 0.5 } else { 0.12 };
                let across = [x - 0.5, x + 0.5].map(|x| plot.x(x).round());
                let down = [y - 0.5, y + 0.5].map(|y| plot.y(y));
                svg.rectangle(look(win.winner).colour, opacity, across, down);
                svg.text("middle", [plot.x(x), plot.y(y) - 8.0], win.winner.engine);
                svg.text("middle", [plot.x(x), plot.y(y) + 7.0], &lead(win));
            }
        }
    }
}
