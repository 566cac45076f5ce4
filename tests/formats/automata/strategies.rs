//! Random spellings that Golly takes, and random patterns to run under them.

use overcompute::cubes::{AutomatonFile, Format, Pattern};
use overcompute::ndarray::ArrayD;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::automaton;

/// The letters that each count has, from Golly's help.
pub const LETTERS: [&str; 9] =
    ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", ""];

/// Some of the counts from `least` to `most`, as digits.
fn digits(least: u8, most: u8) -> impl Strategy<Value = String> {
    let all: Vec<u8> = (least..=most).collect();
    let length = all.len();
    subsequence(all, 0..=length).prop_map(|counts| counts.iter().map(u8::to_string).collect())
}

/// The same with Hensel's letters after some.
fn lettered(least: u8) -> impl Strategy<Value = String> {
    (digits(least, 8), vec(any::<(u16, bool)>(), 9)).prop_map(|(digits, choices)| {
        let spell = |digit: char| {
            let count = digit as usize - '0' as usize;
            let (picks, is_except) = choices[count];
            let picked = LETTERS[count].chars().enumerate().filter(|(at, _)| picks >> at & 1 == 1);
            let letters: String = picked.map(|(_, letter)| letter).collect();
            format!("{digit}{}{letters}", if is_except && !letters.is_empty() { "-" } else { "" })
        };
        digits.chars().map(spell).collect()
    })
}

/// Births from `least` up, survivals, and the letter of a neighbourhood.
fn halves(least: u8) -> impl Strategy<Value = (String, String, &'static str)> {
    prop_oneof![
        (digits(least, 8), digits(0, 8), Just("")),
        (digits(least, 4), digits(0, 4), Just("V")),
        (digits(least, 6), digits(0, 6), Just("H")),
        (lettered(least), lettered(0), Just("")),
    ]
}

fn states() -> impl Strategy<Value = usize> {
    prop_oneof![3..6usize, 3..=256usize]
}

fn rule_of_range_1() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => halves(0).prop_map(|(b, s, shape)| format!("B{b}/S{s}{shape}")),
        3 => (halves(1), states()).prop_map(|((b, s, shape), n)| format!("{s}/{b}/{n}{shape}")),
        2 => "MAP[A-Za-z0-9+/]{6}([A-Za-z0-9+/]{16}([A-Za-z0-9+/]{64})?)?(==)?",
        // A first character before `g` has no birth on 0.
        1 => "MAP[A-Za-f][A-Za-z0-9+/]{5}([A-Za-z0-9+/]{16}([A-Za-z0-9+/]{64})?)?(==)?/[3-9]",
    ]
}

fn world() -> impl Strategy<Value = String> {
    (1..20u8, 1..20u8, -25..25i8, 0..14usize).prop_map(|(w, h, by, kind)| match kind {
        0 => format!(":T{w},{h}"),
        1 => format!(":P{w},{h}"),
        2 => format!(":T0,{h}"),
        3 => format!(":P{w},0"),
        4 => format!(":T{w}{by:+},{h}"),
        5 => format!(":T{w},{h}{by:+}"),
        6 => format!(":K{w}*,{h}"),
        7 => format!(":K{w},{h}*"),
        8 => format!(":K{w}*{by:+},{h}"),
        9 => format!(":K{w},{h}*{by:+}"),
        10 => format!(":C{w},{h}"),
        11 => format!(":S{w}"),
        _ => String::new(),
    })
}

fn larger_than_life() -> impl Strategy<Value = String> {
    let world = (select(vec!["", ":T", ":P"]), 0..20u32, 0..20u32);
    let shape = select(vec!['M', 'N', 'C']);
    (1..6u32, prop_oneof![Just(0), states()], 0..2u8, any::<[u8; 4]>(), shape, world).prop_map(
        |(r, states, middle, shares, shape, (world, w, h))| {
            // Every shape has at least the diamond's cells.
            let [a, b, c, d] = shares.map(|share| u32::from(share) * r * (r + 1) / 256);
            let (s, b) = (format!("{a}..{}", a + b), format!("{}..{}", c + 1, c + d + 1));
            let sides = if world.is_empty() {
                String::new()
            } else {
                format!("{},{}", w + 2 * r, h + 2 * r)
            };
            format!("R{r},C{states},M{middle},S{s},B{b},N{shape}{world}{sides}")
        },
    )
}

/// A rule of any family in any world of two dimensions.
pub fn spelling() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => (rule_of_range_1(), world()).prop_map(|(rule, world)| rule + &world),
        1 => larger_than_life(),
    ]
}

/// A soup of all the rule's states in the middle of its world, which it fills as far as it can.
pub fn soup_under(rule: &str, dims: usize, draws: &[u8]) -> AutomatonFile {
    let automaton = automaton(rule);
    let side = |axis| automaton.space().axis(dims, axis).cells().map_or(7, |it| it.count());
    let shape: Vec<usize> = (0..dims).map(side).collect();
    let mut draws = draws.iter().cycle().map(|&draw| usize::from(draw));
    let mut state = || match draws.next().unwrap() % 4 {
        0 | 1 => 0,
        2 => 1,
        _ => (draws.next().unwrap() % automaton.states()) as u8,
    };
    let states = ArrayD::from_shape_simple_fn(shape.clone(), &mut state);
    let pattern = Pattern::from_states(&states, &vec![0; dims]).unwrap();
    let mut file = AutomatonFile::new(pattern, automaton, Format::Rle);
    file.frame = shape.iter().map(|&side| 0..side as i64).collect();
    file.centre().unwrap();
    file
}

pub fn draws() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 211)
}
