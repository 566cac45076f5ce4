use std::cell::RefCell;

use approx::assert_relative_eq;
use overcompute::cubes::{Pattern, Setup, Simulation};

use super::*;
use crate::compare::clock::FakeClock;

/// A fake clock, and the name of each timed run in order.
#[derive(Default)]
struct Track {
    clock: FakeClock,
    log: RefCell<Vec<&'static str>>,
}

/// An engine whose runs take each of `micros` in turn, and end in `state`.
struct Fake<'a> {
    track: &'a Track,
    name: &'static str,
    micros: &'a [u64],
    answer: String,
    state: Option<Pattern>,
}

impl Track {
    fn engine<'a>(&'a self, name: &'static str, micros: &'a [u64]) -> Fake<'a> {
        Fake { track: self, name, micros, answer: "1".into(), state: None }
    }

    /// An engine that runs a blinker for this many cycles.
    fn blinker(&self, name: &'static str, cycles: u64) -> Fake<'_> {
        let mut simulation =
            Simulation::new(&"###".parse().unwrap(), &Setup::new(2, cycles)).unwrap();
        simulation.run().unwrap();
        let (answer, state) = (simulation.population().to_string(), simulation.cells().ok());
        Fake { answer, state, ..self.engine(name, &[1000]) }
    }

    fn bench(&self) -> Bench<'_> {
        let (sampling, timeout) = (Duration::from_millis(90), Duration::from_secs(1));
        let budget = Budget { sampling, timeout, max_memory: u64::MAX };
        Bench { clock: &self.clock, budget, progress: &|_| {} }
    }
}

impl Runner for Fake<'_> {
    type State = Pattern;

    fn entrant(&self) -> Entrant {
        Entrant::plain(self.name)
    }

    fn trial(&self, watch: &mut Watch<'_>) -> Result<(Facts, Option<Pattern>), Stop> {
        for _ in 0..10 {
            let tenth = || self.track.clock.advance(Duration::from_micros(self.micros[0]) / 10);
            watch.step(tenth).map_err(|_| Stop::CutOff("too slow".into()))?;
        }
        Ok((Facts { answer: Some(self.answer.clone()), ..Facts::default() }, self.state.clone()))
    }

    fn run(&self) {
        let mut log = self.track.log.borrow_mut();
        self.track.clock.advance(Duration::from_micros(self.micros[log.len() % self.micros.len()]));
        log.push(self.name);
    }
}

#[test]
fn short_runs_are_batched_and_reported_one_by_one() {
    let track = Track::default();
    let rows = track.bench().measure(&[track.engine("quick", &[10])]).unwrap();
    let timing = rows[0].timing().unwrap();
    assert_relative_eq!(timing.median, 10_000.0);
    // 128 runs are the first batch to reach 1 ms, and 71 such batches pass 90 ms.
    assert_eq!(timing.samples, 71);
}

#[test]
fn uneven_runs_give_their_median_minimum_and_spread() {
    let track = Track::default();
    let rows = track.bench().measure(&[track.engine("uneven", &[400_000, 100_000, 200_000])]);
    let timing = rows.unwrap()[0].timing().unwrap();
    assert_eq!(timing.samples, 3);
    assert_relative_eq!(timing.min, 1e8);
    assert_relative_eq!(timing.median, 2e8);
    assert_relative_eq!(timing.spread, 1.4826e8);
}

#[test]
fn samples_are_interleaved_in_time() {
    let track = Track::default();
    track.bench().measure(&[track.engine("a", &[20_000]), track.engine("b", &[40_000])]).unwrap();
    assert_eq!(track.log.borrow().concat(), "abaabaab");
}

#[test]
fn an_engine_that_is_cut_off_is_never_sampled() {
    let track = Track::default();
    let runners = [track.engine("slow", &[9_000_000]), track.engine("quick", &[1000])];
    let rows = track.bench().measure(&runners).unwrap();
    assert!(matches!(rows[0].result, Err(Stop::CutOff(_))) && rows[1].result.is_ok());
    assert!(!track.log.borrow().contains(&"slow") && track.clock.now() < Duration::from_secs(2));
}

#[test]
fn a_wrong_engine_with_the_right_population_fails_before_any_timing() {
    let track = Track::default();
    let counter = Fake { state: None, ..track.blinker("counter", 6) };
    let runners = [counter, track.blinker("right", 6), track.blinker("one short", 5)];
    let Disagreement([a, b]) = track.bench().measure(&runners).unwrap_err();
    assert_eq!((a.0.engine, b.0.engine, a.1), ("right", "one short", b.1));
    assert!(track.log.borrow().is_empty());
}

#[test]
fn an_engine_without_cells_is_held_to_the_population() {
    let track = Track::default();
    let race = |answer: &str| {
        let counter = Fake { answer: answer.into(), ..track.engine("counter", &[1000]) };
        track.bench().measure(&[track.blinker("a", 6), counter, track.blinker("b", 6)])
    };
    assert_eq!(race("4").unwrap_err().0[1].0.engine, "counter");
    let checked = race("3").unwrap().into_iter().map(|row| row.result.unwrap().state_checked);
    assert_eq!(checked.collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn parsing_reports_its_least_time() {
    let track = Track::default();
    let parser = track.engine("parser", &[3000, 2000, 5000]);
    assert_relative_eq!(track.bench().least_time(|| parser.run()), 2e6);
}
