//! Creates the watchers that the flags ask for, and commits their files after the run.

use super::Args;
use super::run::Findings;
use crate::cli::output::{self, Plan};
use crate::cli::{Common, Failure, Result};
use crate::watchers::picture::{self, Picture};
use crate::watchers::player::Player;
use crate::watchers::save::Save;
use crate::watchers::show::Show;
use crate::watchers::{Request, Watcher, export};

/// Creates the watchers in the order that they are called, and refuses any that is sure to fail.
pub fn watchers<'a>(
    args: &Args,
    request: &'a Request<'a>,
    plan: &mut Plan,
) -> Result<Vec<Box<dyn Watcher + 'a>>> {
    let dims = request.dims;
    let mut watchers: Vec<Box<dyn Watcher>> = Vec::new();
    if args.exports_array() {
        only(dims, "--export to .npy")?;
    }
    for path in &args.export {
        watchers.push(export::watcher(path, request, plan)?);
    }
    if args.show {
        let every = args.every.or(args.history_step());
        watchers.push(Box::new(Show::new(dims.len(), every, args.view.clone())));
    }
    if let Some(path) = &args.save {
        watchers.push(Box::new(Save::new(path, request, only(dims, "--save")?, plan)?));
    }
    // A GIF is slow to draw, so it comes last: a stopped run saves its other files first.
    if let Some(path) = &args.picture {
        only(dims, "--picture")?;
        let (target, style) = (plan.add("--picture", path)?, args.style.unwrap_or_default());
        watchers.push(Box::new(Picture::new(request, target, picture::is_gif(path)?, style)?));
    }
    // The player comes first, to restore the terminal before any slow work on the last cycle.
    if args.watch {
        only(dims, "--watch")?;
        watchers.insert(0, Box::new(Player::new(request, plan.writes_files())?));
    }
    Ok(watchers)
}

/// Writes the files. Only a job that ran to completion gets the requested file names.
pub fn commit(
    watchers: Vec<Box<dyn Watcher + '_>>,
    findings: &Findings,
    runs: usize,
    common: &Common,
) -> Result {
    let files = watchers.into_iter().map(|watcher| watcher.finish(common));
    if let Some(cycle) = findings.stopped_at {
        // Commit each separately, so that one failure does not lose the others.
        let (tag, mut outcome) = (format!("cycle-{cycle}"), Ok(()));
        for file in files {
            outcome = outcome.and(file.and_then(|it| output::commit_unfinished(it, &tag, common)));
        }
        return outcome;
    }
    let files = files.collect::<Result<Vec<_>>>()?.into_iter().flatten();
    if findings.failure.is_none() {
        output::commit(files)
    } else if (1..runs).contains(&findings.answers.len()) {
        output::commit_unfinished(files, "partial", common)
    } else {
        Ok(())
    }
}

/// The only entry of `dims`, or an error that says that `flag` needs a single run.
fn only(dims: &[usize], flag: &str) -> Result<usize> {
    match dims {
        [dims] => Ok(*dims),
        _ => Err(Failure::usage(format!(
            "{flag} needs a single run, and this makes {}: choose its dimensions with --part or --dims",
            dims.len()
        ))),
    }
}
