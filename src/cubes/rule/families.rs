//! Rules that are well known but not Life-like. Each is refused with the name of its family.
//!
//! All text here is in lower case.

use crate::error::expected;
use crate::text::is_number;
use crate::{Error, Result};

const NEIGHBOURHOODS: &str =
    "other neighbourhoods than the full box around a cell are not supported";

/// Checks what follows a `:`. A torus or a plane whose sides are all 0 has no edge.
pub(super) fn check_world(world: &str) -> Result<()> {
    let Some(sides) = world.strip_prefix(['t', 'p', 'k', 'c', 's']) else {
        return Err(expected("a grid such as `T0,0` after the `:`", world));
    };
    if world.starts_with(['t', 'p']) && sides.chars().all(|c| "0, ".contains(c)) {
        return Ok(());
    }
    Err(Error::input("bounded grids are not supported, as space here has no edge"))
}

/// Checks the part that gives the number of states: `2`, `c2` or `g2`.
pub(super) fn check_states(part: &str) -> Result<()> {
    let states = part.strip_prefix(['c', 'g']).unwrap_or(part);
    match states.trim_start_matches('0') {
        _ if !is_number(states) => Err(expected("the number of states after the second `/`", part)),
        "" | "1" => Err(expected("2 states or more", states)),
        "2" => Ok(()),
        _ => Err(Error::input("rules with more than two states are not supported")),
    }
}

/// Checks the part that gives the neighbourhood: Moore's is the full box.
pub(super) fn check_neighbourhood(part: &str) -> Result<()> {
    match part {
        "m" | "moore" => Ok(()),
        "n" | "vn" | "v" => Err(Error::input(NEIGHBOURHOODS)),
        _ => Err(expected("the neighbourhood `M`, `N` or `VN` after the third `/`", part)),
    }
}

/// Refuses `text` if it is more than births and survivals in a way that marks another family.
pub(super) fn check_family(text: &str, is_3d: bool) -> Result<()> {
    /// Hensel's letters for the arrangements of a count.
    const ARRANGEMENTS: &str = "cekainyqjrtwz";
    let is_digit = |c: char| c.is_ascii_digit();
    let is_plain = |c: char| is_digit(c) || "bs/,.-_ ".contains(c);
    let starts_with_counts = text.trim_start_matches(['b', 's', '/', ' ']).starts_with(is_digit);
    let marks: String = text.chars().filter(|&c| !is_plain(c)).collect();

    let has_range = text.strip_prefix('r').is_some_and(|rest| rest.starts_with(is_digit));
    let is_five_numbers = text.split(',').count() == 5 && text.split(',').all(is_number);
    let ends_in_shape = text.ends_with(&marks)
        && (is_3d || ["v", "h", "l"].contains(&marks.as_str()))
        || ["hex", "neumann", "triang"].iter().any(|shape| text.contains(shape));
    let has_arrangements = marks.chars().all(|c| ARRANGEMENTS.contains(c) || "hopm".contains(c));

    let cause = if (has_range && text.contains(',')) || is_five_numbers {
        format!("this is Larger than Life, and {NEIGHBOURHOODS}")
    } else if marks.is_empty() {
        return Ok(());
    } else if starts_with_counts && ends_in_shape {
        NEIGHBOURHOODS.into()
    } else if text.starts_with("map") || (starts_with_counts && has_arrangements) {
        "non-totalistic rules are not supported".into()
    } else if text.strip_prefix('w').is_some_and(is_number) {
        "Wolfram's rules for one dimension are not supported".into()
    } else if text.starts_with(char::is_alphabetic) && !starts_with_counts && !text.contains('/') {
        "no Life-like rule has this name, and named rule tables are not supported".into()
    } else {
        return Ok(());
    };
    Err(Error::input(cause))
}
