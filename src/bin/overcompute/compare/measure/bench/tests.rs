use std::cell::{Cell, RefCell};

use approx::assert_relative_eq;

use super::*;
use crate::compare::measure::{Race, Role, Status};

/// Fake clocks in microseconds, and the name of each timed run in order.
#[derive(Default)]
struct Track {
    processor: Cell<u64>,
    /// The number of other programs on the core. Each takes as much wall time as this one.
    others: u64,
    log: RefCell<Vec<&'static str>>,
}

/// An engine whose runs take each of `micros` in turn, and end in `state`.
#[derive(Clone, Copy)]
struct Fake<'a> {
    track: &'a Track,
    name: &'static str,
    micros: &'a [u64],
    uses_threads: bool,
    answer: &'static str,
    state: Option<char>,
}

impl Track {
    fn engine<'a>(&'a self, name: &'static str, micros: &'a [u64]) -> Fake<'a> {
        Fake { track: self, name, micros, uses_threads: false, answer: "1", state: None }
    }

    fn ending(&self, name: &'static str, answer: &'static str, state: Option<char>) -> Fake<'_> {
        Fake { answer, state, ..self.engine(name, &[1000]) }
    }

    fn advance(&self, micros: u64) {
        self.processor.set(self.processor.get() + micros);
    }

    fn on_bench<T>(&self, work: impl FnOnce(Bench<'_>) -> T) -> T {
        let (sampling, timeout) = (Duration::from_millis(90), Duration::from_secs(1));
        work(Bench {
            clocks: Clocks {
                wall: &|| Duration::from_micros(self.processor.get() * (1 + self.others)),
                processor: &|| Duration::from_micros(self.processor.get()),
            },
            budget: Budget { sampling, timeout, max_memory: u64::MAX },
            progress: &|_| {},
        })
    }

    fn race(&self, fakes: &[Fake<'_>]) -> Result<Race, Halt> {
        let entrant = |fake: &Fake<'_>| Entrant::plain(Role::Tuned, fake.name, "");
        let runners = Vec::from_iter(fakes.iter().map(|it| (entrant(it), Box::new(*it) as _)));
        Ok(Race { rows: self.on_bench(|bench| bench.measure(&runners))?, ..Race::default() })
    }
}

impl Runner for Fake<'_> {
    fn uses_threads(&self) -> bool {
        self.uses_threads
    }

    fn trial(&self, watch: &mut Stopwatch<'_>) -> Result<Facts, Stop> {
        for _ in 0..10 {
            let tenth = || self.track.advance(self.micros[0] / 10);
            watch.step(tenth).ok_or_else(|| watch.cut_off("too slow".into()))?;
        }
        let (answer, state) = (Some(self.answer.into()), self.state.map(digest));
        Ok(Facts { answer, state, ..Facts::default() })
    }

    fn run(&self) {
        let mut log = self.track.log.borrow_mut();
        self.track.advance(self.micros[log.len() % self.micros.len()]);
        log.push(self.name);
    }
}

#[test]
fn short_runs_are_batched_and_reported_one_by_one() {
    let track = Track::default();
    let race = track.race(&[track.engine("quick", &[10])]).unwrap();
    let (_, row) = race.finished().next().unwrap();
    // 128 runs are the first batch to reach 1 ms, and 71 such batches pass 90 ms.
    assert_relative_eq!(row.median.value, 10_000.0);
    assert_eq!(row.samples, 71);
}

#[test]
fn other_programs_slow_only_threads_and_show_in_the_share_of_a_core() {
    let track = Track { others: 3, ..Track::default() };
    let threads = Fake { uses_threads: true, ..track.engine("threads", &[1000]) };
    let race = track.race(&[track.engine("plain", &[1000]), threads]).unwrap();
    let found = race.finished().flat_map(|(_, row)| [row.median.value, row.core_share]);
    assert_relative_eq!(Vec::from_iter(found)[..], [1e6, 0.25, 4e6, 0.25]);
}

#[test]
fn the_bound_of_a_run_that_is_cut_off_leaves_out_the_time_of_other_programs() {
    // Two steps of 0.2 s take 1.6 s on the wall clock.
    let track = Track { others: 3, ..Track::default() };
    let race = track.race(&[track.engine("slow", &[2_000_000])]).unwrap();
    assert_eq!(race.rows[0].as_ref().unwrap_err().status, Status::CutOff(4e8));
}

#[test]
fn samples_are_interleaved_in_time() {
    let track = Track::default();
    track.race(&[track.engine("a", &[20_000]), track.engine("b", &[40_000])]).unwrap();
    assert_eq!(track.log.borrow().concat(), "abaabaab");
}

#[test]
fn a_wrong_engine_with_the_right_answer_fails_before_any_timing() {
    let track = Track::default();
    let ends = [("a", None), ("b", Some('-')), ("c", Some('|'))];
    let found = track.race(&ends.map(|(name, state)| track.ending(name, "3", state)));
    let how = "b and c both answer 3, but end in different states";
    assert_eq!(found.err(), Some(Halt::Disagreement(how.into())));
    assert!(track.log.borrow().is_empty());
}

#[test]
fn an_engine_without_a_state_is_held_to_the_answer() {
    let track = Track::default();
    let with_state = |name| track.ending(name, "3", Some('-'));
    let race =
        |answer| track.race(&[with_state("a"), track.ending("b", answer, None), with_state("c")]);
    assert_eq!(race("4").err(), Some(Halt::Disagreement("a answers 3, and b answers 4".into())));
}

#[test]
fn parsing_reports_its_least_time() {
    let track = Track::default();
    let parser = track.engine("parser", &[3000, 2000, 5000]);
    assert_relative_eq!(track.on_bench(|bench| bench.least_time(&|| parser.run())), 2e6);
}
