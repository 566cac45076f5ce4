//! Decides whether an engine takes a job's rule and world, and words the error if it does not.

use super::{Ability, Engine, Job, auto};
use crate::cubes::model::automaton::Neighbourhood;
use crate::cubes::model::space::Joining;
use crate::{Error, Remedy, Setting};

impl Engine {
    /// Whether the engine runs the job's rule in the job's world.
    pub(super) fn takes(self, job: &Job) -> bool {
        job.is_open_life_like() || self.lacks(job).is_none()
    }

    /// The refusal of a job that the engine does not take. It names an engine that does.
    pub(super) fn unsupported(self, job: &Job) -> Error {
        let lack = self.lacks(job).unwrap_or("this job");
        let cause = format!("the {self} engine does not take {lack}");
        let can_start =
            |other: Engine| other.estimate(job).is_ok_and(|it| job.fits(it.least_bytes));
        match auto::advised(self, job).or_else(|| auto::smallest(job)) {
            Some(other) if can_start(other) => {
                Error::setup(cause).with_remedies([Remedy::UseEngine(other.name())])
            }
            Some(other) => {
                Error::setup(format!("{cause}, and {other}, which does, needs more memory"))
                    .with_remedies([Remedy::Raise(Setting::MaxMemory)])
            }
            None => Error::setup(cause),
        }
    }

    /// The first feature of the job's rule or world that the engine does not support, in words.
    fn lacks(self, job: &Job) -> Option<&'static str> {
        let (automaton, space) = (&job.automaton, job.automaton.space());
        if self.has(Ability::EveryAutomaton) {
            None
        } else if automaton.states() > 2 {
            Some("more than two states")
        } else if automaton.range() > 1 {
            Some("a range above 1")
        } else if !space.is_open() && !self.has(Ability::Edges) {
            Some("a world with edges")
        } else if space.joining() != Joining::Plain {
            Some("a world with shifted or twisted edges")
        } else if self.has(Ability::Tables) && space.is_open() && job.dims == 2 {
            None
        } else {
            job.life_like.is_none().then(|| unlike_life(job))
        }
    }
}

/// Why a rule of two states and radius 1 is not Life-like, in words.
fn unlike_life(job: &Job) -> &'static str {
    if job.automaton.is_background_alive(job.dims, 1) {
        return "birth on 0 neighbours";
    }
    match job.automaton.neighbourhood() {
        None => "a non-totalistic rule",
        Some(Neighbourhood::Box) => "counts as high as this rule's",
        Some(Neighbourhood::Diamond) => "the von Neumann neighbourhood",
        Some(Neighbourhood::Circle) => "a circular neighbourhood",
        Some(Neighbourhood::Hexagon) => "the hexagonal neighbourhood",
    }
}
