//! All that the flags ask for beside the answers: set up before the run, and ended after it.

use super::Args;
use super::run::Findings;
use crate::cli::output::{self, Plan};
use crate::cli::{Common, Failure, Result};
use crate::watchers::picture::{self, Picture};
use crate::watchers::player::Player;
use crate::watchers::save::Save;
use crate::watchers::show::Show;
use crate::watchers::{Request, Watcher, export};

/// Refuses whatever is already known not to work. They look, and finish, in this order.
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
    // A GIF may take long, so the other files are made safe before it if the run is stopped.
    if let Some(path) = &args.picture {
        only(dims, "--picture")?;
        let (target, style) = (plan.add("--picture", path)?, args.style.unwrap_or_default());
        watchers.push(Box::new(Picture::new(request, target, picture::is_gif(path)?, style)?));
    }
    // It comes first, to give the terminal back before any slow work on the last cycle.
    if args.watch {
        only(dims, "--watch")?;
        watchers.insert(0, Box::new(Player::new(request, plan.writes_files())?));
    }
    Ok(watchers)
}

/// Writes the files. Only a job that was done in full gets the names that were asked for.
pub fn commit(
    watchers: Vec<Box<dyn Watcher + '_>>,
    findings: &Findings,
    runs: usize,
    common: &Common,
) -> Result {
    let files = watchers.into_iter().map(|watcher| watcher.finish(common));
    if let Some(cycle) = findings.stopped_at {
        // Each keeps work that would otherwise be lost, so one that fails does not stop the rest.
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

/// The one number of dimensions that `flag` needs.
fn only(dims: &[usize], flag: &str) -> Result<usize> {
    match dims {
        [dims] => Ok(*dims),
        _ => Err(Failure::usage(format!(
            "{flag} needs a single run, and this makes {}: choose its dimensions with --part or --dims",
            dims.len()
        ))),
    }
}
