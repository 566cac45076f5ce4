//! Steps the windows of tiles: by adders if the rule is Life-like, and otherwise by a decision diagram.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::diagram::Diagram;
use super::tile::{Tile, Window};
use crate::cubes::engines::Job;
use crate::cubes::engines::adders::{Circuit, with_circuit};

/// The cost of a cycle by a diagram, relative to one by the adders: a fixed part, and a part for
/// each choice.
const DIAGRAM_COST: f64 = 1.5;
const CHOICE_COST: f64 = 0.12;

type RunAdders = Box<dyn Fn(Level, &mut [Tile], Range<usize>) + Send + Sync>;

pub enum Kernel {
    /// A Life-like rule.
    Adders(RunAdders),
    /// Any other rule, with one diagram for even cycles and one for odd. They differ under birth on 0.
    Tables(Box<[Diagram; 2]>),
}

impl Kernel {
    pub fn new(job: &Job) -> Self {
        let diagram = |cycle: u64| {
            let table = job.automaton.table((job.first_cycle + cycle) % 2 == 1);
            Diagram::new(&table.expect("the engine takes only two states and range 1"))
        };
        match &job.life_like {
            Some(rule) => Self::Adders(with_circuit!(rule, circuit => by_adders(circuit))),
            None => Self::Tables(Box::new([diagram(0), diagram(1)])),
        }
    }

    /// How many times as long a cycle takes as with the adders.
    pub fn cost(&self) -> f64 {
        let Self::Tables(diagrams) = self else { return 1.0 };
        let choices: usize = diagrams.iter().map(Diagram::choice_count).sum();
        DIAGRAM_COST + CHOICE_COST * choices as f64 / 2.0
    }

    /// Steps each of the `windows` through these `cycles` of a round.
    pub fn run(&self, level: Level, windows: &mut [Tile], cycles: Range<usize>) {
        match self {
            Self::Adders(run) => run(level, windows, cycles),
            Self::Tables(diagrams) => {
                dispatch!(level, simd => by_diagrams(simd, diagrams, windows, cycles))
            }
        }
    }
}

fn by_adders(rule: impl Circuit) -> RunAdders {
    Box::new(move |level, windows, cycles| {
        dispatch!(level, simd => for _ in cycles {
            for window in windows.iter_mut() {
                *window = Window::load(simd, window).next(simd, &rule).store();
            }
        });
    })
}

#[inline(always)]
fn by_diagrams<S: Simd>(
    simd: S,
    diagrams: &[Diagram; 2],
    windows: &mut [Tile],
    cycles: Range<usize>,
) {
    let mut values = Diagram::scratch(diagrams[0].choice_count().max(diagrams[1].choice_count()));
    for cycle in cycles {
        for window in windows.iter_mut() {
            *window =
                diagrams[cycle % 2].next(simd, Window::load(simd, window), &mut values).store();
        }
    }
}
