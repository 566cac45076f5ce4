//! All that the flags ask for beside the answers: set up before the run, and ended after it.

use overcompute::cubes::AutomatonFile;

use super::Args;
use super::run::{Findings, Job};
use crate::cli::output::{self, Plan, Ready};
use crate::cli::{Common, Failure, Result, files};
use crate::watchers::export::Export;
use crate::watchers::picture::{Kind, Picture, Request};
use crate::watchers::player::{self, Player};
use crate::watchers::save::Save;
use crate::watchers::show::Frames;
use crate::watchers::{self, Watcher};

pub struct Outputs {
    player: Option<Player>,
    exports: Vec<Export>,
    frames: Option<Frames>,
    save: Option<Save>,
    picture: Option<Picture>,
    pub writes_files: bool,
    /// Whether an export or the like goes to stdout, which then gets nothing else.
    pub takes_stdout: bool,
}

impl Outputs {
    /// Refuses whatever is already known not to work.
    pub fn new(
        args: &Args,
        start: &AutomatonFile,
        dims: &[usize],
        common: &Common,
    ) -> Result<Self> {
        let mut plan = Plan::reading(Some(files::or_stdin(args.file.as_deref())));
        let (mut save, mut picture, mut exports) = (None, None, Vec::new());
        if let Some(path) = &args.save {
            save = Some(Save::new(path, start, only(dims, "--save")?, &mut plan, common)?);
        }
        if let Some(path) = &args.picture {
            let (dims, target) = (only(dims, "--picture")?, plan.add("--picture", path)?);
            let request = Request {
                kind: Kind::of(path)?,
                style: args.style.unwrap_or_default(),
                view: args.view.clone(),
                dims,
                cycles: args.cycles(),
                every: args.every,
            };
            picture = Some(Picture::new(request, target, &start.automaton, common)?);
        }
        let request = watchers::Request {
            input: files::or_stdin(args.file.as_deref()),
            cycles: args.cycles(),
            is_endless: args.is_endless(),
            every: args.every,
        };
        for path in &args.export {
            exports.push(Export::new(path, &request, start, dims, &mut plan)?);
        }
        let every = args.every.or(args.history_step());
        let frames = args.show.then(|| Frames::new(dims.len(), every, args.view.clone()));
        let (writes_files, takes_stdout) = (plan.writes_files(), plan.takes_stdout());
        let mut player = None;
        if args.watch {
            only(dims, "--watch")?;
            player = Some(Player::new(player::Settings {
                automaton: start.automaton.clone(),
                view: args.view.clone(),
                every: args.every.unwrap_or(1),
                is_endless: args.is_endless(),
                writes_files,
            }));
        }
        Ok(Self { player, exports, frames, save, picture, writes_files, takes_stdout })
    }

    pub fn watchers(&mut self) -> Vec<&mut dyn Watcher> {
        let mut watchers: Vec<&mut dyn Watcher> = Vec::new();
        // It comes first, to give the terminal back before any slow work on the last cycle.
        watchers.extend(self.player.as_mut().map(|player| player as &mut dyn Watcher));
        watchers.extend(self.exports.iter_mut().map(Export::watcher));
        watchers.extend(self.frames.as_mut().map(|frames| frames as &mut dyn Watcher));
        watchers.extend(self.save.as_mut().map(|save| save as &mut dyn Watcher));
        watchers.extend(self.picture.as_mut().map(|picture| picture as &mut dyn Watcher));
        watchers
    }

    /// Ends `--watch`, or prints what `--show` has held back. It comes before the answers.
    pub fn print_frames(&mut self, common: &Common) -> Result {
        self.player.as_mut().map_or(Ok(()), Player::close)?;
        self.frames.take().map_or(Ok(()), |frames| frames.finish(common))
    }

    /// Writes the files. Only a job that was done in full gets the names that were asked for.
    pub fn commit(self, job: &Job<'_>, findings: &Findings) -> Result {
        let mut ready: Vec<Ready> = Vec::new();
        for export in self.exports {
            ready.extend(export.finish()?);
        }
        ready.extend(self.save.and_then(|save| save.finish(job.common)));
        let finish_picture = || match self.picture {
            Some(picture) => {
                picture.finish(|cycles, watcher| job.replay(cycles, watcher), job.common)
            }
            None => Ok(None),
        };
        if let Some(cycle) = findings.stopped_at {
            // A film may take long, and the user is waiting, so the rest is made safe first.
            let tag = format!("cycle-{cycle}");
            output::commit_unfinished(ready, &tag, job.common)?;
            output::commit_unfinished(finish_picture()?, &tag, job.common)
        } else if findings.failure.is_none() {
            ready.extend(finish_picture()?);
            output::commit(ready)
        } else if (1..job.dims.len()).contains(&findings.answers.len()) {
            output::commit_unfinished(ready, "partial", job.common)
        } else {
            Ok(())
        }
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
