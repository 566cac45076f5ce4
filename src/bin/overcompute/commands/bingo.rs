//! `overcompute bingo`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use overcompute::bingo::{Engine, Game, Outcome, Play, Setup, Win};
use serde::ser::{SerializeMap, Serializer};
use serde_json::{Value, json};

use crate::cli::files::{self, Input};
use crate::cli::json::{List, Text};
use crate::cli::output::{self, Plan};
use crate::cli::progress::Progress;
use crate::cli::values::{self, Choice};
use crate::cli::{Common, Failure, Result, table, terminal};
use crate::render::{board, pixels};

const AFTER_HELP: &str = "\
Examples:
  overcompute bingo inputs/bingo-example.txt
  overcompute bingo inputs/bingo-example.txt --ranking --show
  overcompute bingo inputs/bingo.txt --picture wins.png
  overcompute bingo inputs/bingo.txt --part 2 --engine turns

Limits:
  An input has at most 256 MiB, and its numbers go up to 4294967295. A game
  must fit in --max-memory.";

/// Solve bingo: score the first board to win, and the last
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The drawn numbers, then the boards. Use - or a pipe for stdin
    file: Option<PathBuf>,
    /// Print only one part's answer, with no label: 1 is the first board to win, and 2 the last
    #[arg(long, value_parser = values::part())]
    part: Option<usize>,
    /// A board's rows and columns, as in 3x9 [default: square, as wide as the first row]
    #[arg(long, value_name = "RxC", value_parser = values::board)]
    board: Option<(usize, usize)>,
    /// Print every win in order
    #[arg(long)]
    ranking: bool,
    /// Print the winning boards, with their marks and the arithmetic of their scores
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The engine to use. All give the same result
    #[arg(long, help_heading = "How it is computed", default_value = "auto", value_parser = values::engine(Engine::ALL))]
    engine: Choice<Engine>,
    /// Draw a .png chart of the draw on which each board wins
    #[arg(long, help_heading = "Pictures", value_name = "FILE")]
    picture: Option<PathBuf>,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        let mut plan = Plan::reading(Some(files::or_stdin(self.file.as_deref())));
        let mut target = None;
        if let Some(path) = &self.picture {
            if files::extension(path) != "png" {
                return Err(Failure::usage("--picture writes a .png file"));
            }
            target = Some(plan.add("--picture", path)?);
        }
        let game = Input::open_or_piped(self.file.as_deref())?.game(self.board, common)?;
        let mut setup = common.bingo_setup();
        setup.engine = self.engine;
        let (play, outcome) = play(&game, &setup, common)?;
        self.note_ties(&outcome, common);
        if let count @ 1.. = outcome.never_win().len() {
            let boards = if count == 1 { "board never wins" } else { "boards never win" };
            common.note(&format!("{count} {boards}, so part 2 scores the last board that does"));
        }
        if self.show {
            let wins = self.parts(&outcome).map(|(_, which, win)| (which, win));
            board::print(&game, wins)?;
        }
        terminal::print(|out| match self.json {
            true => Ok(self.json(out, &play, &outcome)?),
            false => Ok(self.text(out, &outcome)?),
        })?;
        output::commit(target.map(|target| target.holding(pixels::bingo::png(&game, &outcome))))
    }

    /// The parts that were asked for, each as its number, "first" or "last", and its win.
    fn parts(&self, outcome: &Outcome) -> impl Iterator<Item = (usize, &'static str, Win)> {
        let both = [(1, "first", outcome.first()), (2, "last", outcome.last())];
        both.into_iter().filter(|&(part, ..)| self.part.is_none_or(|asked| asked == part))
    }

    fn note_ties(&self, outcome: &Outcome, common: &Common) {
        /// The most tied boards that a note lists.
        const LISTED: usize = 8;
        let is_one_draw = outcome.first().draw == outcome.last().draw;
        for (_, which, win) in self.parts(outcome) {
            // Both parts then have the same note, which is printed once.
            let which = if is_one_draw && self.part.is_none() { "first and last" } else { which };
            let tied = outcome.tied_with(win).count();
            if tied == 0 {
                continue;
            }
            let score = |other: Win| format!("board {} scores {}", other.board + 1, other.score());
            let mut others: Vec<String> = outcome.tied_with(win).take(LISTED).map(score).collect();
            if tied > LISTED {
                others.push(format!("and --ranking lists {} more", tied - LISTED));
            }
            let (count, draw, board) = (tied + 1, win.draw + 1, win.board + 1);
            let tie = format!("{count} boards win {which}, on draw {draw}");
            common
                .note(&format!("{tie}. The earliest counts, board {board}; {}", others.join(", ")));
        }
    }

    fn text(&self, out: &mut dyn Write, outcome: &Outcome) -> io::Result<()> {
        if self.ranking {
            let ranking = outcome.ranking();
            let rows = ranking.iter().enumerate().map(|(index, win)| {
                let indices = [index, win.board, win.draw].map(|index| index as u128 + 1);
                let numbers = [win.number.into(), win.unmarked.into(), win.score()];
                indices.iter().chain(&numbers).map(u128::to_string).collect()
            });
            table::write(out, &["rank", "board", "draw", "number", "unmarked", "score"], rows)?;
        }
        for (part, _, win) in self.parts(outcome) {
            match self.part {
                Some(_) => writeln!(out, "{}", win.score())?,
                None => writeln!(out, "Part {part}: {}", win.score())?,
            }
        }
        Ok(())
    }

    /// The result in JSON, where boards and draws count from 1.
    fn json(&self, out: &mut dyn Write, play: &Play<'_>, outcome: &Outcome) -> io::Result<()> {
        let mut serializer = serde_json::Serializer::new(&mut *out);
        let with_ties = |win| entry(win, &Vec::from_iter(outcome.tied_with(win)));
        let never_win = outcome.never_win();
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("engine", &Text(play.engine()))?;
        object.serialize_entry("boards", &play.boards_played())?;
        object.serialize_entry("never_win", &List(never_win.iter().map(|board| board + 1)))?;
        object.serialize_entry("first", &with_ties(outcome.first()))?;
        object.serialize_entry("last", &with_ties(outcome.last()))?;
        if self.ranking {
            let wins = outcome.ranking();
            let ties = wins.chunk_by(|a, b| a.draw == b.draw);
            object.serialize_entry("ranking", &List(ties.flat_map(entries_of_tie)))?;
        }
        object.end()?;
        writeln!(out)
    }
}

fn play<'a>(game: &'a Game, setup: &Setup, common: &Common) -> Result<(Play<'a>, Outcome)> {
    let (mut play, began) = (Play::new(game, setup)?, Instant::now());
    let boards = game.boards().dim().0;
    let progress = Progress::new("board".into(), boards as u64, common);
    while play.step() {
        progress.set(play.boards_played() as f64);
    }
    drop(progress);
    let outcome = play.run()?;
    let (engine, reason, time) = (play.engine(), play.reason(), began.elapsed());
    common.detail(&format!("the game ran on {engine}, because {reason} ({time:.2?})"));
    Ok((play, outcome))
}

/// Only the first board of a tie lists the others, or a tie of n boards would take n² numbers.
fn entries_of_tie(tie: &[Win]) -> impl Iterator<Item = Value> + Clone {
    tie.iter().enumerate().map(|(index, &win)| entry(win, if index == 0 { &tie[1..] } else { &[] }))
}

fn entry(win: Win, tied: &[Win]) -> Value {
    json!({
            "board": win.board + 1,
            "draw": win.draw + 1,
            "number": win.number,
            "unmarked": Text(win.unmarked),
            "score": Text(win.score()),
            "tied": List(tied.iter().map(|other| other.board + 1)),
    })
}
