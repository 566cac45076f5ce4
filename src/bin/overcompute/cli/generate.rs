//! `overcompute generate`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Subcommand, ValueEnum};
use overcompute::cubes::{self, Format, Pattern, PatternFile};
use overcompute::{bingo, limits};

use super::files;
use super::output::{self, Plan};
use super::{Common, Failure, Result, values};

const AFTER_HELP: &str = "\
Examples:
  overcompute generate cubes --seed 7
  overcompute generate bingo --boards 3 --size 4 --draws 30";

const CUBES_HELP: &str = "\
Examples:
  overcompute generate cubes --size 16x8 --density 30%
  overcompute generate cubes --size 32 --dims 3 --density 0.2 --output soup.npy
  overcompute generate cubes --kind oscillators --size 4096 --density 0.01% --format rle";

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
    /// The seed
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
struct Cubes {
    /// What fills it
    #[arg(long, default_value = "soup")]
    kind: Kind,
    /// The cells along every axis, or along each as WIDTHxHEIGHTxDEPTH. Oscillators default to 64
    #[arg(long, default_value = "8", default_value_if("kind", "oscillators", "64"), value_parser = |text: &str| values::sides(text).map(Sides).ok_or("expected sides of 1 or more, as in 8 or 64x32"))]
    size: Sides,
    /// The dimensions that it fills [default: 2, or as many as --size names]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=64))]
    dims: Option<u32>,
    /// The share of cells that live, as 0.35 or 35% [default: 50% of a soup, 1% for oscillators]
    #[arg(long, value_parser = values::share)]
    density: Option<f64>,
    /// The file format [default: by --output, or else grid in 2 dimensions and layered in more]
    #[arg(long, value_parser = values::one_of(Format::ALL))]
    format: Option<Format>,
}

#[derive(Clone)]
struct Sides(Vec<usize>);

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
            Puzzle::Cubes(cubes) => cubes.bytes(self.seed, name, common.max_memory())?,
            Puzzle::Bingo(bingo) => bingo.bytes(self.seed, common)?,
        };
        output::commit([target.holding(bytes)])
    }
}

impl Cubes {
    fn bytes(&self, seed: u64, output: Option<&Path>, max_memory: u64) -> Result<Vec<u8>> {
        let shape: Vec<usize> = match (&self.size.0[..], self.dims) {
            (&[side], dims) => vec![side; dims.unwrap_or(2) as usize],
            (sides, Some(dims)) if sides.len() != dims as usize => {
                return Err(Failure::usage(format!(
                    "--size names {} sides, and --dims is {dims}",
                    sides.len()
                )));
            }
            (sides, _) => sides.iter().rev().copied().collect(),
        };
        let extension = output.map_or("txt".into(), files::extension);
        let format = match self.format {
            Some(format)
                if extension != "txt"
                    && Format::for_extension(&extension).is_ok_and(|named| named != format) =>
            {
                return Err(Failure::usage(format!(
                    "--format is {format}, but --output ends in .{extension}"
                )));
            }
            Some(format) => format,
            None if extension == "txt" && shape.len() == 2 => Format::Grid,
            None => Format::for_extension(&extension)
                .map_err(|error| Failure::usage(format!("--output: {error}")))?,
        };
        let pattern = || match self.kind {
            Kind::Soup => {
                cubes::generate::soup(&shape, self.density.unwrap_or(0.5), seed, max_memory)
            }
            Kind::Oscillators => {
                cubes::generate::oscillators(&shape, self.density.unwrap_or(0.01), seed, max_memory)
            }
        };
        if let (Format::Grid, &[rows, columns]) = (format, &shape[..]) {
            check_size(rows as f64 * (columns as f64 + 1.0))?;
            return Ok(grid(&pattern()?, rows, columns));
        }
        format.check_dims(shape.len())?;
        if format == Format::Npy && output.is_none() && io::stdout().is_terminal() {
            return Err(Failure::usage(
                "npy is a binary format: give --output, or redirect stdout",
            ));
        }
        Ok(PatternFile::new(pattern()?, format).to_bytes()?)
    }
}

/// The puzzle's grid at its full size, with any rows and columns that came out empty.
fn grid(pattern: &Pattern, rows: usize, columns: usize) -> Vec<u8> {
    let mut text = [&b".".repeat(columns)[..], b"\n"].concat().repeat(rows);
    pattern.points().for_each(|at| text[at[0] as usize * (columns + 1) + at[1] as usize] = b'#');
    text
}

impl Bingo {
    fn bytes(&self, seed: u64, common: &Common) -> Result<Vec<u8>> {
        let (rows, columns) = self.size;
        let cells = rows.saturating_mul(columns);
        let draws = self.draws.unwrap_or(cells.saturating_mul(4));
        let width = cells.max(draws).saturating_sub(1).to_string().len() as f64 + 1.0;
        check_size(width * draws as f64 + self.boards as f64 * (width * cells as f64 + 1.0))?;
        if rows != columns {
            common.note(&format!(
                "the boards are not square: read them with --board {rows}x{columns}"
            ));
        }
        Ok(bingo::generate::game((self.boards, rows, columns), draws, seed, common.max_memory())?
            .to_string()
            .into())
    }
}

/// Refuses a file that could not be read back.
fn check_size(bytes: f64) -> Result {
    let most = limits::MAX_INPUT_BYTES as f64;
    if bytes > most {
        let (bytes, most) = (limits::format_bytes(bytes), limits::format_bytes(most));
        return Err(Failure::new(format!(
            "this would take {bytes}, and an input has at most {most}"
        )));
    }
    Ok(())
}
