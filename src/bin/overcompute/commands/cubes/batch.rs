//! `--batch` runs a stack of worlds, and prints a population for each.

use std::time::{Duration, Instant};

use overcompute::cubes::{Automaton, Batch, Edge, Format, Setup, npy};
use overcompute::ndarray::IxDyn;
use overcompute::{Loss, Note};
use serde_json::json;

use super::Args;
use crate::cli::files::{self, Input};
use crate::cli::json::{List, Text};
use crate::cli::output::{self, Plan, Ready, Target};
use crate::cli::progress::Progress;
use crate::cli::rule::Counted;
use crate::cli::{Common, Failure, Result, json, remedies, terminal};
use crate::interrupt;

/// The flags that apply only to a single world.
pub const OTHER_FLAGS: [&str; 10] =
    ["part", "dims", "history", "every", "export", "formula", "show", "picture", "watch", "view"];

pub fn run(args: &Args, common: &Common) -> Result {
    let (rule, edge) = check_flags(args)?;
    common.start_threads();
    let input = Input::open_or_piped(args.file.as_deref())?;
    let worlds = npy::read(&input.bytes, &rule).map_err(|error| input.blame(&error))?;
    let mut plan = Plan::reading(Some(files::or_stdin(args.file.as_deref())));
    if args.save.as_deref().is_some_and(|path| plan.is_input(path)) {
        npy::check_replaceable(&input.bytes, &rule).map_err(|error| input.blame(&error))?;
    }
    drop(input.bytes);

    let mut setup = Setup::new((worlds.ndim() - 1).max(2), args.cycles());
    (setup.rule, setup.engine) = (rule, args.engine.0);
    (setup.max_memory, setup.threads) = (common.max_memory(), common.threads.unwrap_or(0));
    let mut batch =
        Batch::new(worlds, edge, &setup).map_err(|error| Failure::in_file(&input.name, &error))?;
    let target =
        args.save.as_deref().map(|path| plan.add_even_over_input("--save", path)).transpose()?;
    if target.is_some() {
        check_background(&setup, setup.cycles)?;
    }

    run_until_signal(&mut batch, setup.cycles, common)?;
    let saved = target.map(|target| save(&batch, &setup, target, common)).transpose()?.flatten();
    if batch.cycle() < setup.cycles {
        // Print no populations, because they could be mistaken for the final answers.
        common.note(&format!("stopped by a signal at cycle {}", batch.cycle()));
        return output::commit_unfinished(saved, &format!("cycle-{}", batch.cycle()), common);
    }
    let printed = if plan.takes_stdout() { Ok(()) } else { print(&batch, &setup, args.json) };
    output::commit(saved).and(printed)
}

/// Runs to `end` or until a signal. It advances ever more cycles at once, until an advance takes
/// about `POLL_INTERVAL`, and checks for signals in between.
fn run_until_signal(batch: &mut Batch<IxDyn>, end: u64, common: &Common) -> Result {
    const POLL_INTERVAL: Duration = Duration::from_millis(300);
    let worlds = batch.worlds();
    let padded: f64 = worlds.shape()[1..].iter().map(|&side| side as f64 + 2.0).product();
    let count = worlds.shape()[0].max(1);
    // Estimate the cycles that take a second or two. Packed worlds run 256 at a time, and a small
    // unpacked world costs as much as one of 64 × 64.
    let cycles = match batch.is_in_bits() {
        true => 2e11 / (count.next_multiple_of(256) as f64 * padded),
        false => 4e9 / (count as f64 * padded.max(4096.0)),
    };
    // Keep the count even, because a flashing background can be saved only at an even cycle.
    let mut at_once = (cycles.ceil() as u64).max(1).next_multiple_of(2);

    interrupt::listen();
    let (progress, began) = (Progress::new("cycle".into(), end, common), Instant::now());
    while batch.cycle() < end && !interrupt::is_requested() {
        let advance_began = Instant::now();
        batch.advance_to(end.min(batch.cycle() + at_once))?;
        at_once *= if advance_began.elapsed() < POLL_INTERVAL { 4 } else { 1 };
        progress.set(batch.cycle(), batch.cycle() as f64 / end as f64);
    }
    drop(progress);
    let how = if batch.is_in_bits() { "in the bits of a word" } else { "one by one" };
    common.detail(&format!("the worlds ran {how} ({:.2?})", began.elapsed()));
    Ok(())
}

/// The rule and the edge, if the flags suit a batch.
fn check_flags(args: &Args) -> Result<(Automaton, Edge)> {
    let rule = args.run.rule.automaton();
    let problem = match args.run.rule.edge {
        _ if !rule.space().is_open() => {
            "--batch takes the size of its worlds from the array: leave the world out of --rule"
        }
        _ if args.save.as_deref().is_some_and(|path| files::extension(path) != "npy") => {
            "--batch saves an array: the name after --save must end in .npy"
        }
        Some(edge @ (Edge::Wrap | Edge::Dead)) => return Ok((rule, edge)),
        _ => "--batch keeps the shape of its worlds: give --edge wrap or --edge dead",
    };
    Err(Failure::usage(problem))
}

fn check_background(setup: &Setup, cycle: u64) -> Result {
    if !setup.rule.is_background_alive(setup.dims, cycle) {
        return Ok(());
    }
    Err(Failure::new(format!("a .npy cannot hold the background, which is alive at cycle {cycle}")))
}

fn save(
    batch: &Batch<IxDyn>,
    setup: &Setup,
    target: Target,
    common: &Common,
) -> Result<Option<Ready>> {
    check_background(setup, batch.cycle())?;
    if setup.rule != Automaton::default() {
        let (format, what) = (Format::Npy.name(), Loss::Rule(setup.rule.to_string()));
        common.note(&remedies::of_note(&Note::Dropped { format, what }));
    }
    let worlds = batch.worlds();
    let mut stream = target.stream()?;
    stream.write(&npy::header(worlds.shape(), &setup.rule)?)?;
    stream.write(worlds.as_slice().expect("standard layout"))?;
    stream.finish()
}

fn print(batch: &Batch<IxDyn>, setup: &Setup, is_json: bool) -> Result {
    let (populations, counted) =
        (batch.populations(), Counted::at(&setup.rule, setup.dims, setup.cycles));
    terminal::print(|out| {
        if !is_json {
            let mut answers = populations.iter().map(|count| counted.answer(count));
            return Ok(answers.try_for_each(|answer| writeln!(out, "{answer}"))?);
        }
        let report = json!({
            "rule": Text(&setup.rule),
            "cycles": setup.cycles,
            "counts": counted.name(),
            "populations": List(populations.iter().map(Text)),
        });
        Ok(json::write(out, &report)?)
    })
}
