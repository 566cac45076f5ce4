//! One moment of a run, as a picture needs it.

use overcompute::cubes::Pattern;

use crate::cli::Result;
use crate::cli::prose::counted;
use crate::watchers::Moment;

pub struct Frame {
    pub title: String,
    pub world: Pattern,
}

impl Frame {
    pub fn of(moment: &Moment<'_>) -> Result<Self> {
        let world = moment.simulation.cells()?;
        let mut dying = 0;
        if world.highest_state() > 1 {
            let words = world.words().filter(|&(.., state)| state > 1);
            dying = words.map(|(_, word, _)| u64::from(word.count_ones())).sum();
        }
        Ok(Self { title: title(moment, world.population() - dying, dying), world })
    }
}

pub fn title(moment: &Moment<'_>, live: u64, dying: u64) -> String {
    let (automaton, parity) = (&moment.start.automaton, (moment.cycle() % 2) as u64);
    let population = if automaton.is_background_alive(moment.dims[0], parity) {
        counted(live + dying, "dead cell") + " on a live background"
    } else if automaton.states() > 2 {
        format!("{}, {dying} dying", counted(live, "live cell"))
    } else {
        counted(live, "live cell")
    };
    format!("cycle {}: {population}", moment.cycle())
}

/// The most memory that a frame can take, which is when each cell is stored alone.
pub fn most_bytes(population: u64, dims: usize) -> u64 {
    population.saturating_mul(8 * (dims as u64 + 1))
}
