//! `overcompute bingo`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use overcompute::bingo::{Engine, Game, Outcome, Play, Win};
use serde_json::{Value, json};

use super::files::{self, Input};
use super::progress::Progress;
use super::values::{self, Choice};
use super::{Common, Result, picture, show, table, terminal};

const AFTER_HELP: &str = "\
Examples:
  overcompute bingo inputs/bingo-example.txt
  overcompute bingo inputs/bingo-example.txt --ranking --show
  overcompute bingo inputs/bingo.txt --picture wins.png
  overcompute bingo inputs/bingo.txt --part 2 --engine turns

Limits:
  An input has at most 256 MiB, and its numbers go up to 4294967295. A game
  must fit in --max-memory.";

/// Play bingo: score the first board to win, and the last
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The drawn numbers, then the boards. Use - or a pipe for stdin
    file: Option<PathBuf>,
    /// Print one part's bare answer: 1 is the first board to win, and 2 the last
    #[arg(long, value_parser = values::part())]
    part: Option<usize>,
    /// A board's rows and columns, as in 3x9 [default: square, as wide as the first row]
    #[arg(long, value_name = "RxC", value_parser = values::board)]
    board: Option<(usize, usize)>,
    /// How to compute it. All give the same result
    #[arg(long, default_value = "auto", value_parser = values::engine(Engine::ALL))]
    engine: Choice<Engine>,
    /// Print every win in order
    #[arg(long)]
    ranking: bool,
    /// Print the winning boards, with their marks and the arithmetic of their scores
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Draw the boards against the draws, showing when each wins: .png
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        files::check_apart("--picture", self.picture.as_deref(), self.file.as_deref())?;
        let target = self.picture.as_deref().map(picture::bingo::target).transpose()?;
        let game = Input::open_or_piped(self.file.as_deref())?.game(self.board, common)?;
        let (engine, outcome) = play(&game, self.engine.0, common)?;
        self.notes(&outcome, common);
        if let Some(target) = target {
            target.write(&picture::bingo::png(&game, &outcome)?)?;
        }
        if self.show {
            show::bingo::print(
                &game,
                self.parts(&outcome).map(|(_, which, win)| (which, win)),
                common,
            )?;
        }
        terminal::print(|out| {
            Ok(if self.json {
                self.json(out, &game, engine, &outcome)
            } else {
                self.text(out, &outcome)
            }?)
        })
    }

    /// The parts that were asked for, each with a word for it and its win.
    fn parts(&self, outcome: &Outcome) -> impl Iterator<Item = (usize, &'static str, Win)> {
        let both = [(1, "first", outcome.first()), (2, "last", outcome.last())];
        both.into_iter().filter(|&(part, ..)| self.part.is_none_or(|asked| asked == part))
    }

    fn notes(&self, outcome: &Outcome, common: &Common) {
        /// The most tied boards that a note lists.
        const LISTED: usize = 8;
        for (_, which, win) in self.parts(outcome) {
            let score = |other: Win| format!("board {} scores {}", other.board + 1, other.score());
            let mut others: Vec<String> = outcome.tied_with(win).take(LISTED).map(score).collect();
            let tied = outcome.tied_with(win).count();
            if tied > LISTED {
                others.push(format!("and --ranking lists {} more", tied - LISTED));
            }
            if tied > 0 {
                let (boards, draw, board, others) =
                    (tied + 1, win.draw + 1, win.board + 1, others.join(", "));
                common.note(&format!(
                    "{boards} boards win {which}, on draw {draw}. The earliest counts, board {board}; {others}"
                ));
            }
        }
        match outcome.never_win().len() {
            0 => {}
            1 => common.note("1 board never wins, so the last is the last that does"),
            many => {
                common.note(&format!("{many} boards never win, so the last is the last that does"))
            }
        }
    }

    fn text(&self, out: &mut dyn Write, outcome: &Outcome) -> io::Result<()> {
        if self.ranking {
            let ranking = outcome.ranking();
            let rows = ranking.iter().enumerate().map(|(rank, win)| {
                let counts = [rank + 1, win.board + 1, win.draw + 1].map(|n| n.to_string());
                let score =
                    [win.number.into(), win.unmarked.into(), win.score()].map(|n| n.to_string());
                [counts, score].concat()
            });
            table::write(out, &["rank", "board", "draw", "number", "unmarked", "score"], rows)?;
        }
        self.parts(outcome).try_for_each(|(part, _, win)| match self.part {
            Some(_) => writeln!(out, "{}", win.score()),
            None => writeln!(out, "Part {part}: {}", win.score()),
        })
    }

    fn json(
        &self,
        out: &mut dyn Write,
        game: &Game,
        engine: Engine,
        outcome: &Outcome,
    ) -> io::Result<()> {
        let never_win: Value = outcome.never_win().iter().map(|board| board + 1).collect();
        let [first, last] =
            [outcome.first(), outcome.last()].map(|win| win_json(win, outcome.tied_with(win)));
        let boards = game.boards().dim().0;
        write!(
            out,
            r#"{{"engine":"{engine}","boards":{boards},"never_win":{never_win},"first":{first},"last":{last}"#
        )?;
        if self.ranking {
            // Written one win at a time. Only the first of a tie lists the others, or a tie of n
            // boards would take n² entries.
            let mut before = r#","ranking":["#;
            for tie in outcome.ranking().chunk_by(|a, b| a.draw == b.draw) {
                for (index, &win) in tie.iter().enumerate() {
                    let others = if index == 0 { &tie[1..] } else { &[] };
                    write!(out, "{before}{}", win_json(win, others.iter().copied()))?;
                    before = ",";
                }
            }
            write!(out, "]")?;
        }
        writeln!(out, "}}")
    }
}

fn play(game: &Game, engine: Option<Engine>, common: &Common) -> Result<(Engine, Outcome)> {
    let mut setup = common.bingo_setup();
    setup.engine = engine;
    let (mut play, began) = (Play::new(game, &setup)?, Instant::now());
    let boards = game.boards().dim().0;
    let progress = Progress::new("board".into(), boards as u64, common);
    while play.step() {
        progress.set(play.boards_played() as u64, play.boards_played() as f64 / boards as f64);
    }
    drop(progress);
    let outcome = play.run()?;
    let (engine, reason, time) = (play.engine(), play.reason(), began.elapsed());
    common.detail(&format!("the game ran on {engine}, because {reason} ({time:.2?})"));
    Ok((engine, outcome))
}

fn win_json(win: Win, tied: impl Iterator<Item = Win>) -> Value {
    json!({
        "board": win.board + 1,
        "draw": win.draw + 1,
        "number": win.number,
        "unmarked": win.unmarked.to_string(),
        "score": win.score().to_string(),
        "tied": tied.map(|other| other.board + 1).collect::<Value>(),
    })
}
