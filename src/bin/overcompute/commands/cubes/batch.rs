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

type Worlds = Batch<IxDyn>;

/// The flags that apply only to a single world.
pub const OTHER_FLAGS: [&str; 10] =
    ["part", "dims", "history", "every", "export", "formula", "show", "picture", "watch", "view"];

pub fn run(args: &Args, common: &Common) -> Result {
    let (rule, edge) = check_flags(args)?;
    common.start_threads();
    let Input { name, bytes } = Input::open_or_piped(args.file.as_deref())?;
    let blame = |error| Failure::in_file(&name, &error);
    let worlds = npy::read(&bytes, &rule).map_err(blame)?;
    let mut plan = Plan::reading(Some(files::or_stdin(args.file.as_deref())));
    if args.save.as_deref().is_some_and(|path| plan.is_input(path)) {
        npy::check_replaceable(&bytes, &rule).map_err(blame)?;
    }
    drop(bytes);

    let dims = (worlds.ndim() - 1).max(2);
    let mut setup = common.cubes_setup(Setup::new(dims, args.cycles()), dims);
    (setup.rule, setup.engine) = (rule, args.engine);
    let batch = Batch::new(worlds, edge, &setup).map_err(blame)?;
    let target =
        args.save.as_deref().map(|path| plan.add_even_over_input("--save", path)).transpose()?;
    if target.is_some() {
        check_background(&setup, setup.cycles)?;
    }

    let (cycle, batch) = advance(batch, args, common)?;
    let saved =
        target.zip(batch.as_ref()).map(|(target, batch)| save(batch, &setup, target, common));
    let saved = saved.transpose()?.flatten();
    let Some(batch) = batch.filter(|_| cycle == setup.cycles) else {
        // Print no populations, because they could be mistaken for the final answers.
        common.note(&format!("stopped by a signal at cycle {cycle}"));
        return output::commit_unfinished(Vec::from_iter(saved), &format!("cycle-{cycle}"), common);
    };
    let printed = if plan.takes_stdout() { Ok(()) } else { print(&batch, &setup, args.json) };
    output::commit(saved).and(printed)
}

/// Runs to the end in advances of a second or more, and returns the cycle that was reached with the
/// batch at that cycle. A signal abandons an advance at once. The batch is then kept only if it is saved.
fn advance(mut batch: Worlds, args: &Args, common: &Common) -> Result<(u64, Option<Worlds>)> {
    let (end, is_saved, worlds) = (args.cycles(), args.save.is_some(), batch.worlds());
    let padded: f64 = worlds.shape()[1..].iter().map(|&side| side as f64 + 2.0).product();
    let count = worlds.shape()[0].max(1);
    // Start with the cycles of about a second. Packed worlds run 256 at a time.
    let (how, mut cycles) = match batch.is_in_bits() {
        true => {
            ("in the bits of a word", (2e11 / padded) as u64 / count.next_multiple_of(256) as u64)
        }
        false => ("in bytes, or one by one", (8e9 / padded) as u64 / count as u64),
    };

    interrupt::listen();
    let (progress, began) = (Progress::new("cycle".into(), end, common), Instant::now());
    while batch.cycle() < end {
        let (cycle, before, advance_began) =
            (batch.cycle(), is_saved.then(|| batch.clone()), Instant::now());
        // Each advance has to find the worlds that have settled again, so advances must keep growing.
        // They are even, because a background that flashes can be saved only at an even cycle.
        cycles = cycles.max(cycle / 4).max(1).next_multiple_of(2);
        match batch.advance_unless(end.min(cycle + cycles), interrupt::is_requested)? {
            Some(advanced) => batch = advanced,
            None => return Ok((cycle, before)),
        }
        cycles *= if advance_began.elapsed() < Duration::from_millis(500) { 8 } else { 1 };
        progress.set(batch.cycle() as f64);
    }
    drop(progress);
    common.detail(&format!("the worlds ran {how} ({:.2?})", began.elapsed()));
    Ok((end, Some(batch)))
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

fn save(batch: &Worlds, setup: &Setup, target: Target, common: &Common) -> Result<Option<Ready>> {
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

fn print(batch: &Worlds, setup: &Setup, is_json: bool) -> Result {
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
