//! A pattern, printed for a person to look at.

use std::fmt;

use super::{AutomatonFile, Format};
use crate::cubes::{Automaton, Pattern};

/// If a picture would have more cells than this for each live one, points are listed instead.
const THINNEST_PICTURE: f64 = 10_000.0;

/// The box around the cells as the puzzle prints it: in `#` and `.`, layer by layer. Cells that lie
/// too far apart for that are listed as points, with x first.
///
/// ```
/// use overcompute::cubes::Pattern;
/// assert_eq!("....\n.#.#".parse::<Pattern>()?.to_string(), "#.#\n");
/// assert_eq!(Pattern::from_points(3, [[7, 0, 0]])?.to_string(), "z=7\n#\n");
/// assert_eq!(Pattern::from_points(2, [[0, 0], [5, 90_000]])?.to_string(), "(0, 0)\n(90000, 5)\n");
/// # Ok::<(), overcompute::Error>(())
/// ```
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layer = self.bounds().grown_area(0);
        let file = AutomatonFile::new(self.clone(), Automaton::default(), Format::Layered);
        if layer <= THINNEST_PICTURE * self.population() as f64
            && let Ok(bytes) = Format::Layered.writer(self.dims()).and_then(|write| write(&file))
        {
            let text = String::from_utf8_lossy(&bytes);
            return f.write_str(text.split_once("\n\n").map_or("", |(_settings, layers)| layers));
        }
        for (point, state) in self.points().zip(self.states()) {
            let point: Vec<String> = point.iter().rev().map(i64::to_string).collect();
            let state = if state > 1 { format!(" in state {state}") } else { String::new() };
            writeln!(f, "({}){state}", point.join(", "))?;
        }
        Ok(())
    }
}
