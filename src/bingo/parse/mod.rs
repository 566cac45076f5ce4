//! Reads a game. All numbers are parsed first, and the count on each line then gives the draws and
//! boards.

mod boards;
mod columns;
mod lines;
mod numbers;

use std::str::FromStr;

use ndarray::{Array1, s};

use self::lines::Lines;
use super::Game;
use crate::error::expected;
use crate::text::{SEPARATORS, is_number};
use crate::{Error, Note, Remedy, Result, limits, text};

/// How to read a game. Start from [`ReadOptions::new`] and set any field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// A board's rows and columns. By default a board is square, and as wide as its first row. If the
    /// shape is given, a line may also hold a whole board or a single number.
    pub board: Option<(usize, usize)>,
    /// The most bytes that the numbers may take. The default is [`limits::default_max_memory`].
    pub max_memory: u64,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self { board: None, max_memory: limits::default_max_memory() }
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// A game as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameFile {
    /// The draws and the boards.
    pub game: Game,
    /// Notes on how it was read, such as a title that was skipped.
    pub notes: Vec<Note>,
}

/// Reads a game: the draws, and then the boards. It may be pasted from source code, or packed by gzip.
///
/// # Errors
/// Anything that cannot be read with certainty, with its place and cause.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<GameFile> {
    // An input that is near a limit is left to the general reader, which checks the limits.
    let is_small = bytes.len() as u64 <= limits::MAX_INPUT_BYTES.min(options.max_memory / 4);
    if is_small && let Some(game) = columns::read(bytes, options.board) {
        return Ok(GameFile { game, notes: Vec::new() });
    }
    let bytes = text::unpack(bytes)?;
    let text = text::decode(&bytes)?;
    let mut notes = Vec::new();
    let body = text::unwrap(&text, is_damaged_list, &mut notes);
    if text::looks_like_grid(body) {
        return Err(Error::input("this looks like a grid of cubes, not a bingo game")
            .with_remedies([Remedy::ReadAsCubes]));
    }
    // At worst, every two bytes of text give a number and a line count, of four bytes each.
    limits::check_memory("reading this game", 4.0 * body.len() as f64, options.max_memory)?;

    let game = match read_plain(&text, body, options) {
        Err(_) if body.contains(['[', '(', '{', '"', '\'', '`', '=', ':']) => {
            text::read_as_lines(&text, body, |plain| read_plain(plain, plain.trim_ascii(), options))
        }
        game => game,
    }?;
    Ok(GameFile { game, notes })
}

/// Reads `body`, a slice of `text` that has only numbers and separators.
fn read_plain(text: &str, body: &str, options: &ReadOptions) -> Result<Game> {
    let (numbers, counts) = numbers::scan(body.as_bytes()).map_err(|offset| {
        let start = body[..offset].rfind(SEPARATORS).map_or(0, |separator| separator + 1);
        let word = body[start..].split(SEPARATORS).next().unwrap_or_default();
        expected(&format!("a whole number from 0 to {}", u32::MAX), word).at(text, word)
    })?;
    let lines = Lines { text, body, counts };
    let draw_lines = lines::find_draws(&lines)?;
    let draws = draw_lines.clone().map(|line| lines.count(line)).sum();
    let shape = boards::shape(&lines, draw_lines, &numbers[draws..], options.board)?;
    let is_lone = options.board.is_none() && numbers.len() == draws + 1;
    boards::check_not_cut_short(&lines, draws, is_lone)?;
    drop(lines);
    split(numbers, draws, shape)
}

/// Splits `numbers` into the first `draws` and the boards. Only the smaller part is copied.
fn split(mut numbers: Vec<u32>, draws: usize, (rows, columns): (usize, usize)) -> Result<Game> {
    let cells = numbers.len() - draws;
    let (drawn, boards) = if draws <= cells {
        let drawn = Array1::from(numbers[..draws].to_vec());
        (drawn, Array1::from(numbers).slice_move(s![draws..]))
    } else {
        let boards = Array1::from(numbers.split_off(draws));
        (Array1::from(numbers), boards)
    };
    let boards = boards.into_shape_with_order((cells / columns / rows, rows, columns));
    Game::new(drawn, boards.expect("the boards are whole"))
}

/// Reads a game of square boards, as [`read`] does.
impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(read(text.as_bytes(), &ReadOptions::new())?.game)
    }
}

/// Whether `line`, which has a word in it, is still mostly numbers.
fn is_damaged_list(line: &str, _below: &str) -> bool {
    let numbers = line.split_whitespace().filter(|word| is_number(word)).count();
    numbers >= 3 && 2 * numbers > line.split_whitespace().count()
}
