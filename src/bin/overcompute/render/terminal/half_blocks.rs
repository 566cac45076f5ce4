//! Pixels as text. A character is twice as high as it is wide, so it holds two: `▀` and `▄`.

use clap::builder::styling::{Ansi256Color, Color, Reset, Style};
use overcompute::ndarray::{Array2, Axis};

use crate::cli::terminal;

// These entries of the 256-colour palette are visible on both black and white. As in the pictures,
// live cells are blue and dying ones are orange.
/// From a dot that is nearly empty to one that is full.
const LIVE: [u8; 4] = [26, 27, 33, 39];
/// From the youngest to the oldest.
const DYING: [u8; 8] = [220, 214, 208, 202, 166, 160, 124, 88];
const BEYOND: u8 = 238;

#[derive(Clone, Copy)]
pub enum Pixel {
    /// Outside the world, or outside `--view`.
    Beyond,
    Empty,
    /// Holds the fraction of the dot's cells that are not dead.
    Live(f32),
    /// Holds the state, which is 2 or more.
    Dying(u8),
}

/// One line, without trailing spaces, for each two rows of `pixels`. The rule has `states` states.
pub fn lines(pixels: &Array2<Pixel>, states: usize) -> Vec<String> {
    let has_colour = terminal::has_colour();
    let character = |(&top, &bottom): (&Pixel, &Pixel)| match has_colour {
        true => in_colour(top, bottom, states),
        false => (plain(top, bottom), Style::new()),
    };
    let pairs = pixels.axis_chunks_iter(Axis(0), 2);
    pairs.map(|pair| line(pair.row(0).iter().zip(pair.row(1)).map(character).collect())).collect()
}

fn line(mut characters: Vec<(char, Style)>) -> String {
    while characters.pop_if(|last| *last == (' ', Style::new())).is_some() {}
    let mut line = String::new();
    for run in characters.chunk_by(|(_, a), (_, b)| a == b) {
        let (style, text) = (run[0].1, String::from_iter(run.iter().map(|(glyph, _)| glyph)));
        line += &if style.is_plain() { text } else { format!("{style}{text}{Reset}") };
    }
    line
}

/// Draws one pixel in the foreground colour and one in the background. A cell gets the foreground.
fn in_colour(top: Pixel, bottom: Pixel, states: usize) -> (char, Style) {
    use Pixel::{Beyond, Dying, Empty, Live};
    let style =
        |front, back| Style::new().fg_color(colour(front, states)).bg_color(colour(back, states));
    match (top, bottom) {
        (Empty, Empty) | (Beyond, Beyond) => (' ', style(Empty, top)),
        (Empty, _) | (Beyond, Live(_) | Dying(_)) => ('▄', style(bottom, top)),
        _ if colour(top, states) == colour(bottom, states) => ('█', style(top, top)),
        _ => ('▀', style(top, bottom)),
    }
}

fn colour(pixel: Pixel, states: usize) -> Option<Color> {
    let index = match pixel {
        Pixel::Empty => return None,
        Pixel::Beyond => BEYOND,
        Pixel::Live(fraction) => LIVE[((fraction.sqrt() * 5.0) as usize).min(LIVE.len() - 1)],
        Pixel::Dying(state) => DYING[usize::from(state - 2) * DYING.len() / (states - 2)],
    };
    Some(Ansi256Color(index).into())
}

/// Without colour, live cells are solid. Dying ones, and dots that are nearly empty, are hatched.
fn plain(top: Pixel, bottom: Pixel) -> char {
    use Pixel::{Beyond, Dying, Empty, Live};
    match (top, bottom) {
        (Live(upper), Live(lower)) if upper + lower < 0.3 => '▒',
        (Live(_), Live(_)) => '█',
        (Live(_), _) => '▀',
        (_, Live(_)) => '▄',
        (Dying(_), _) | (_, Dying(_)) => '░',
        (Beyond, _) | (_, Beyond) => '·',
        (Empty, Empty) => ' ',
    }
}
