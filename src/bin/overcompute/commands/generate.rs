//! `overcompute generate`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Subcommand, ValueEnum};
use overcompute::cubes::generate::{oscillators, soup};
use overcompute::cubes::{Automaton, Format};
use overcompute::{Loss, Note, bingo, limits};

use crate::cli::files;
use crate::cli::output::{self, Plan};
use crate::cli::rule::RuleFlags;
use crate::cli::{Common, Failure, Result, remedies, values};
use crate::worlds;

const AFTER_HELP: &str = "\
Examples:
  overcompute generate cubes --seed 7
  overcompute generate bingo --boards 3 --size 4 --draws 30";

const CUBES_HELP: &str = "\
Examples:
  overcompute generate cubes --size 16x8 --density 30%
  overcompute generate cubes --size 32 --dims 3 --density 0.2 --output soup.npy
  overcompute generate cubes --kind oscillators --size 4096 --density 0.01% --format rle
  overcompute generate cubes --rule /2/3:T64,48 --density 20% --output brain.rle";

/// The usual help for `--rule` and `--edge` refers to an input file, which `generate` lacks.
const RULE_HELP: &str = "The rule to write in the file, with any world after a colon: \
    B36/S23 or B3/S23:T30,20 [default: B3/S23]";
const EDGE_HELP: &str = "Make --size the whole world: a torus (wrap), or within walls (dead)";

const BINGO_HELP: &str = "\
Examples:
  overcompute generate bingo --seed 7
  overcompute generate bingo --boards 50 --size 3x9 --draws 90 --output game.txt";

/// Make a seeded input, the same on every machine
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(subcommand)]
    puzzle: Puzzle,
    /// The seed of the random numbers
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write to this file in place of stdout
    #[arg(long, short, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Puzzle {
    Cubes(Cubes),
    Bingo(Bingo),
}

/// Make a grid like the puzzle's, or a larger world
#[derive(clap::Args)]
#[command(after_help = CUBES_HELP)]
#[command(mut_arg("rule", |rule| rule.help(RULE_HELP)), mut_arg("edge", |edge| edge.help(EDGE_HELP)))]
struct Cubes {
    /// The kind of pattern
    #[arg(long, default_value = "soup")]
    kind: Kind,
    /// One size for every axis, or WIDTHxHEIGHTxDEPTH. The pattern is centred in any world given
    /// in --rule [default: that world's sides, or else 8, or 64 for oscillators]
    #[arg(long, value_parser = sides)]
    size: Option<Sides>,
    /// The number of dimensions of the pattern [default: 2, or as many as --size or the world has]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=64))]
    dims: Option<u32>,
    /// The fraction of cells that are live, as 0.35 or 35% [default: 50% of a soup, 1% for oscillators]
    #[arg(long, value_parser = values::fraction)]
    density: Option<f64>,
    #[command(flatten)]
    rule: RuleFlags,
    /// The file format [default: from --output's extension, or else grid in 2 dimensions with no --rule or --edge,
    /// and otherwise layered]
    #[arg(long, value_parser = written_format())]
    format: Option<Format>,
}

#[derive(Clone)]
struct Sides(Vec<usize>);

fn sides(text: &str) -> Result<Sides, &'static str> {
    values::sides(text).map(Sides).ok_or("expected sides of 1 or more, as in 8 or 64x32")
}

fn written_format() -> impl TypedValueParser<Value = Format> {
    let written = Format::ALL.iter().filter(|format| format.is_written());
    PossibleValuesParser::new(written.map(|format| format.name())).try_map(|name| name.parse())
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Each cell is alive by chance
    Soup,
    /// Scattered blinkers, or blocks beyond 2 dimensions, which keep their density under B3/S23
    Oscillators,
}

/// Make a game like the puzzle's, or a larger one
#[derive(clap::Args)]
#[command(after_help = BINGO_HELP)]
struct Bingo {
    /// The number of boards
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = values::count)]
    boards: usize,
    /// A board's side, or its rows and columns as RxC
    #[arg(long, visible_alias = "board", default_value = "5", value_parser = values::board)]
    size: (usize, usize),
    /// The number of draws [default: four for each cell of a board]
    #[arg(long, value_name = "N", value_parser = values::count)]
    draws: Option<usize>,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        let target =
            Plan::default().add("--output", self.output.as_deref().unwrap_or("-".as_ref()))?;
        // Another name for stdout, such as /dev/stdout, says nothing about the format.
        let name =
            self.output.as_deref().filter(|name| name.extension().is_some() || !target.is_stdout());
        let bytes = match &self.puzzle {
            Puzzle::Cubes(cubes) => cubes.bytes(self.seed, name, common)?,
            Puzzle::Bingo(bingo) => bingo.bytes(self.seed, common)?,
        };
        output::commit([target.holding(bytes)])
    }
}

impl Cubes {
    fn bytes(&self, seed: u64, output: Option<&Path>, common: &Common) -> Result<Vec<u8>> {
        let automaton = self.rule.automaton();
        let shape = self.shape(&automaton)?;
        automaton.check_dims(shape.len().max(automaton.space().dims()))?;
        let format = self.format(output, shape.len())?;
        format.check_dims(shape.len())?;
        if let (Format::Grid, &[rows, columns]) = (format, &shape[..]) {
            check_size(rows as f64 * (columns as f64 + 1.0))?;
        }
        if format == Format::Npy && output.is_none() && io::stdout().is_terminal() {
            return Err(Failure::usage("npy is binary: give --output, or redirect stdout"));
        }

        let (density, memory) = (self.density, common.max_memory());
        let pattern = match self.kind {
            Kind::Soup => soup(&shape, density.unwrap_or(0.5), seed, memory)?,
            Kind::Oscillators => oscillators(&shape, density.unwrap_or(0.01), seed, memory)?,
        };
        let mut file = worlds::place(pattern, &shape, &self.rule)?;
        file.format = format;
        let bytes = file.to_bytes()?;
        // A new pattern's position is arbitrary, so do not warn that a format drops it.
        for note in file.notes_on_saving() {
            if let Note::BeyondGolly { .. } | Note::Dropped { what: Loss::Rule(_), .. } = note {
                common.note(&remedies::of_note(&note));
            }
        }
        Ok(bytes)
    }

    /// The sides in the order of an array's axes, which is the reverse of `--size`.
    fn shape(&self, automaton: &Automaton) -> Result<Vec<usize>> {
        let space = automaton.space();
        let dims = self.dims.map_or(space.dims(), |dims| dims as usize);
        let Some(Sides(sides)) = &self.size else {
            let usual = if matches!(self.kind, Kind::Oscillators) { 64 } else { 8 };
            let side = |axis| worlds::side(space, dims, axis).unwrap_or(usual);
            return Ok((0..dims).map(side).collect());
        };
        match (&sides[..], self.dims) {
            (&[side], _) => Ok(vec![side; dims]),
            (sides, Some(dims)) if sides.len() != dims as usize => {
                let count = sides.len();
                Err(Failure::usage(format!("--size names {count} sides, and --dims is {dims}")))
            }
            (sides, _) => Ok(sides.iter().rev().copied().collect()),
        }
    }

    /// The format from `--format` or the `output`'s extension. A `.txt` file may have any format.
    fn format(&self, output: Option<&Path>, dims: usize) -> Result<Format> {
        let extension = output.map_or("txt".into(), files::extension);
        let has_rule = self.rule.rule.is_some() || self.rule.edge.is_some();
        match (self.format, Format::for_extension(&extension)) {
            (Some(format), Ok(named)) if extension != "txt" && named != format => {
                let clash = format!("--format is {format}, but --output ends in .{extension}");
                Err(Failure::usage(clash))
            }
            (Some(format), _) => Ok(format),
            (None, _) if extension == "txt" && dims == 2 && !has_rule => Ok(Format::Grid),
            (None, named) => named.map_err(|error| Failure::usage(format!("--output: {error}"))),
        }
    }
}

impl Bingo {
    fn bytes(&self, seed: u64, common: &Common) -> Result<Vec<u8>> {
        let (rows, columns) = self.size;
        let cells = rows.saturating_mul(columns);
        let draws = self.draws.unwrap_or(cells.saturating_mul(4));
        let width = cells.max(draws).saturating_sub(1).to_string().len() as f64 + 1.0;
        check_size(width * draws as f64 + self.boards as f64 * (width * cells as f64 + 1.0))?;
        if rows != columns {
            common.note(&format!("read these oblong boards with --board {rows}x{columns}"));
        }
        let shape = (self.boards, rows, columns);
        Ok(bingo::generate::game(shape, draws, seed, common.max_memory())?.to_string().into())
    }
}

/// Refuses a file that could not be read back.
fn check_size(bytes: f64) -> Result {
    let most = limits::MAX_INPUT_BYTES as f64;
    if bytes > most {
        let (bytes, most) = (limits::format_bytes(bytes), limits::format_bytes(most));
        let problem = format!("this would take {bytes}, and an input has at most {most}");
        return Err(Failure::new(problem));
    }
    Ok(())
}
