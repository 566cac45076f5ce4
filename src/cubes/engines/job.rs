//! The description of a run that the engines receive.

use std::sync::Arc;

use crate::cubes::{Automaton, Bounds, Extent, Pattern, Rule, grown_volume};
use crate::{limits, threads};

/// The settings of a run, and the bounds and population of its start. An engine needs nothing more
/// to estimate the run's cost. The settings have the same meaning as in `Setup`.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub dims: usize,
    pub cycles: u64,
    pub automaton: Arc<Automaton>,
    /// The automaton's rule if that is Life-like, whatever the world.
    pub life_like: Option<Rule>,
    /// The cycle that the start has already reached. Only its parity is used, under birth on 0.
    pub first_cycle: u64,
    pub needs_cells: bool,
    pub needs_formula: bool,
    pub max_memory: u64,
    pub threads: usize,
    pub fold: bool,
    /// The box of the live cells, which may have fewer axes than `dims`.
    pub bounds: Bounds,
    pub population: f64,
    /// The number of leading axes along which the cells are known to be symmetric about 0. These
    /// are the axes that the start was lifted into, and they have no edges.
    pub mirrored: usize,
}

impl Job {
    /// The rule, for an engine that takes only Life-like rules, and so is never given another job.
    pub fn rule(&self) -> &Rule {
        self.life_like.as_ref().expect("the engine takes only Life-like rules")
    }

    /// Whether the rule is Life-like and the world has no edges. Every engine takes such a job.
    pub fn is_open_life_like(&self) -> bool {
        self.life_like.is_some() && self.automaton.space().is_open()
    }

    /// The same job, run for another number of cycles.
    pub fn with_cycles(&self, cycles: u64) -> Self {
        Self { cycles, ..self.clone() }
    }

    /// The same settings for other `cells`, which already have all `dims` axes.
    pub fn starting_from(&self, cells: &Pattern) -> Self {
        let (bounds, population) = (cells.bounds().clone(), cells.population() as f64);
        Self { bounds, population, needs_cells: true, mirrored: 0, ..self.clone() }
    }

    /// Whether the world has no edge along `axis`.
    pub fn is_open(&self, axis: usize) -> bool {
        self.automaton.space().axis(self.dims, axis) == Extent::Open
    }

    /// Whether every live cell lies in one plane of y and x.
    pub fn is_flat(&self) -> bool {
        self.bounds.sides().rev().skip(2).all(|side| side <= 1)
    }

    /// The volume of the bounds after they have grown on every side for `cycles` cycles.
    pub fn grown_volume(&self, cycles: u64) -> f64 {
        grown_volume(&self.bounds, self.dims, cycles)
    }

    /// The mean of `cost` over the job's cycles, which count from 1. It is estimated from a few samples.
    pub fn mean_over_cycles(&self, cost: impl Fn(u64) -> f64) -> f64 {
        let samples = self.cycles.clamp(1, 8);
        let sampled = (1..=samples).map(|sample| cost(self.cycles * sample / samples));
        sampled.sum::<f64>() / samples as f64
    }

    /// Whether `bytes` are within the memory limit.
    pub fn fits(&self, bytes: f64) -> bool {
        limits::fits(bytes, self.max_memory)
    }

    /// How many threads to use, if the work could keep `useful` of them busy.
    pub fn threads_for(&self, useful: usize) -> usize {
        threads::count(useful, self.threads)
    }
}
