//! The line above the picture, and the keys below it.

use std::time::Instant;

use clap::builder::styling::Style;

use super::keys::LEGEND;
use super::playback::Playback;
use super::scene::Scene;
use crate::cli::prose::grouped;
use crate::cli::terminal::BOLD;

const BAR: Style = Style::new().invert();
const GAP: &str = "  ";

/// As many facts as fit in `columns`, the most needed first. A play that is over has no `playback`.
pub fn line(scene: &Scene<'_>, playback: Option<&Playback>, columns: usize) -> String {
    let cycle = format!("cycle {}", grouped(scene.frame.cycle));
    let pace = playback.map(|playback| pace(scene, playback));
    let facts = [Some(cycle), Some(population(scene)), layer(scene), pace, unseen(scene)];
    let mut line = String::new();
    for fact in facts.into_iter().flatten() {
        if line.len() + fact.len() <= columns {
            line += &(fact + GAP);
        }
    }
    // The place stands at the right, where it does not shift as the numbers grow.
    let [x, y] = scene.camera.middle();
    let zoom = format!("{}:{}", scene.camera.dot_size(), grouped(scene.camera.step()));
    let room = columns.saturating_sub(line.len());
    let places = [format!("x={x} y={y}{GAP}zoom {zoom}"), format!("zoom {zoom}")];
    let place = places.into_iter().find(|place| place.len() <= room).unwrap_or_default();
    format!("{BAR}{line:.columns$}{place:>room$}{BAR:#}")
}

fn population(scene: &Scene<'_>) -> String {
    let (cells, parity) = (&scene.frame.cells, (scene.frame.cycle % 2) as u64);
    let population = grouped(cells.population());
    match scene.settings.automaton.is_background_alive(cells.dims(), parity) {
        true => format!("dead cells {population}"),
        false => format!("population {population}"),
    }
}

fn layer(scene: &Scene<'_>) -> Option<String> {
    let (layer, cells) = (&scene.layer, &scene.frame.cells);
    (cells.dims() > 2)
        .then(|| format!("layer {}: {}", layer.name(), grouped(layer.population(cells))))
}

fn unseen(scene: &Scene<'_>) -> Option<String> {
    let unseen = scene.unseen();
    (unseen > 0).then(|| format!("{} out of view", grouped(unseen)))
}

fn pace(scene: &Scene<'_>, playback: &Playback) -> String {
    let speed = format!("{}/s", grouped(playback.speed()));
    let is_late = playback.is_late(Instant::now());
    match playback.shortfall() {
        _ if scene.is_dead() => "died out".into(),
        Some(reached @ ..10.0) => format!("{reached:.1} of {speed}"),
        Some(reached) => format!("{} of {speed}", grouped(reached as u64)),
        None if is_late && playback.is_paused() => format!("{speed} pausing"),
        None if is_late => format!("{speed} computing"),
        None if playback.is_paused() => format!("{speed} paused"),
        None => speed,
    }
}

/// The keys that are of use in `dims` dimensions, in lines of at most `columns`.
pub fn keys(dims: usize, columns: usize) -> Vec<String> {
    let (mut lines, mut room) = (Vec::<String>::new(), 0);
    for (key, action, _) in LEGEND.into_iter().filter(|&(.., fewest)| dims >= fewest) {
        let (entry, width) =
            (format!("{BOLD}{key}{BOLD:#} {action}"), key.len() + 1 + action.len());
        match lines.last_mut() {
            Some(line) if GAP.len() + width <= room => {
                *line += &format!("{GAP}{entry}");
                room -= GAP.len() + width;
            }
            _ => {
                lines.push(entry);
                room = columns.saturating_sub(width);
            }
        }
    }
    lines
}
