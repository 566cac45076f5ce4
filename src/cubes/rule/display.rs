//! How a rule is written.

use std::fmt;

use super::spelling::is_list;
use super::{Counts, Rule};

impl Counts {
    /// The counts with commas between them, and three or more in a row as a range.
    fn listed(self) -> String {
        let counts: Vec<u8> = self.iter().collect();
        let mut items = Vec::new();
        for run in counts.chunk_by(|a, b| a + 1 == *b) {
            match run {
                [first, _, .., last] => items.push(format!("{first}..{last}")),
                _ => items.extend(run.iter().map(u8::to_string)),
            }
        }
        items.join(",")
    }
}

/// `B3/S23`, or `B14..19/S13,15` where a count has two digits. [`str::parse`] reads it back.
/// The alternate form, `{:#}`, is Golly's for three dimensions: `3D2,3/3`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sets = [self.births, self.survivals];
        let [mut births, mut survivals] = sets.map(Counts::listed);
        if f.alternate() {
            return f.pad(&format!("3D{survivals}/{births}"));
        }
        if sets.iter().all(|set| set.highest() < Some(10)) {
            [births, survivals] = sets.map(|set| set.iter().map(|n| n.to_string()).collect());
        } else if !is_list(&births) && !is_list(&survivals) {
            // A lone `14` would be read as 1 and 4.
            let lone = if births.len() > 1 { &mut births } else { &mut survivals };
            *lone = format!("{lone}..{lone}");
        }
        f.pad(&format!("B{births}/S{survivals}"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
