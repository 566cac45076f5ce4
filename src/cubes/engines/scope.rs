//! Which rules and worlds an engine takes, and what it says of the others.

use super::{Engine, Job, Trait, auto};
use crate::cubes::automaton::{Joining, Shape, Transition};
use crate::{Error, Remedy};

impl Engine {
    /// Whether the engine runs the job's rule in the job's world.
    pub(super) fn takes(self, job: &Job) -> bool {
        self.lacks(job).is_none()
    }

    /// The refusal of a job that the engine does not take. It names an engine that does.
    pub(super) fn out_of_scope(self, job: &Job) -> Error {
        let lack = self.lacks(job).unwrap_or("this job");
        let other = auto::advised(self, job).or_else(|| auto::smallest(job));
        Error::setup(format!("the {self} engine does not take {lack}"))
            .with_remedies(other.map(|other| Remedy::UseEngine(other.name())))
    }

    /// The first thing about the job's automaton that is beyond the engine.
    fn lacks(self, job: &Job) -> Option<&'static str> {
        let (automaton, space) = (&job.automaton, job.automaton.space());
        if self.has(Trait::EveryAutomaton) {
            None
        } else if automaton.states() > 2 {
            Some("more than two states")
        } else if automaton.range() > 1 {
            Some("a range above 1")
        } else if !space.is_open() && !self.has(Trait::Edges) {
            Some("a world with edges")
        } else if space.joining() != Joining::Plain {
            Some("a world with shifted or twisted edges")
        } else if self.has(Trait::Tables) && space.is_open() && job.dims == 2 {
            None
        } else {
            automaton.life_like().is_none().then(|| unlike_life(job))
        }
    }
}

/// What sets a rule of two states and range 1 apart from those that are Life-like.
fn unlike_life(job: &Job) -> &'static str {
    if job.automaton.is_background_alive(job.dims, 1) {
        return "birth on 0 neighbours";
    }
    match job.automaton.transition(job.dims, false) {
        Transition::Table(_) => "a non-totalistic rule",
        Transition::Counting { shape: Shape::Box, .. } => "counts as high as this rule's",
        Transition::Counting { shape: Shape::Diamond, .. } => "the von Neumann neighbourhood",
        Transition::Counting { shape: Shape::Circle, .. } => "a circular neighbourhood",
        Transition::Counting { shape: Shape::Hexagon, .. } => "the hexagonal neighbourhood",
    }
}
