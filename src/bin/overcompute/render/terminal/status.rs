//! The status line above the picture, and the list of keys below it.

use clap::builder::styling::Style;

use super::Viewport;
use crate::cli::prose::{self, grouped};
use crate::cli::terminal::BOLD;

const BAR: Style = Style::new().invert();
const GAP: &str = "  ";

/// Each key, its action, and the fewest dimensions in which it applies.
const LEGEND: [(&str, &str, usize); 9] = [
    ("q", "quit", 2),
    ("space", "pause", 2),
    ("n", "step", 2),
    ("+ -", "speed", 2),
    ("arrows", "pan", 2),
    ("i o", "zoom", 2),
    ("f", "fit", 2),
    ("[ ]", "layer", 3),
    ("tab", "axis", 4),
];

/// Lists as many facts as fit in `columns`, most important first. `pace` is `None` after the run.
pub fn line(viewport: &Viewport, pace: Option<String>, columns: usize) -> String {
    let Viewport { automaton, frame, camera, layer, .. } = viewport;
    let (cells, unseen) = (&frame.cells, viewport.unseen());
    let is_inverted = automaton.is_background_alive(cells.dims(), (frame.cycle % 2) as u64);
    let counted = if is_inverted { "dead cells" } else { "population" };
    let facts = [
        Some(format!("cycle {}", grouped(frame.cycle))),
        Some(format!("{counted} {}", grouped(cells.population()))),
        (cells.dims() > 2)
            .then(|| format!("layer {}: {}", layer.name(), grouped(layer.population(cells)))),
        pace,
        (unseen > 0).then(|| format!("{} out of view", grouped(unseen))),
    ];
    let mut line = String::new();
    for fact in facts.into_iter().flatten() {
        if line.len() + fact.len() <= columns {
            line += &(fact + GAP);
        }
    }
    // The position is right-aligned, so that it does not move as the other numbers grow.
    let [x, y] = camera.middle.map(|twice| twice.div_euclid(2));
    let zoom = format!("{}:{}", camera.dot_size(), grouped(camera.step()));
    let room = columns.saturating_sub(line.len());
    let places = [format!("x={x} y={y}{GAP}zoom {zoom}"), format!("zoom {zoom}")];
    let place = places.into_iter().find(|place| place.len() <= room).unwrap_or_default();
    format!("{BAR}{line:.columns$}{place:>room$}{BAR:#}")
}

/// The keys that apply in `dims` dimensions, wrapped to `columns`.
pub fn keys(dims: usize, columns: usize) -> Vec<String> {
    const NO_BREAK: &str = "\u{a0}";
    let useful = LEGEND.into_iter().filter(|&(.., fewest)| dims >= fewest);
    let entries = useful
        .map(|(key, action, _)| format!("{BOLD}{key}{BOLD:#} {action}").replace(' ', NO_BREAK));
    let lines = prose::wrap(&prose::join(entries, GAP), columns);
    lines.iter().map(|line| line.replace(NO_BREAK, " ")).collect()
}
