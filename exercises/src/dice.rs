//! The seeded random generator behind every generated input.
//!
//! The dice record each roll, and can replay a list of rolls. A lower roll always gives a smaller
//! input. So a failing input is shrunk by lowering its rolls, and the result still meets the task's
//! preconditions.

use std::ops::RangeInclusive;

use crate::{ToValue, Value};

/// In a small input, an axis is at most this much longer than its minimum length.
pub const MOST_SPARE: usize = 10;

#[derive(Default)]
pub struct Dice {
    state: u64,
    /// Rolls to replay. When they run out, every roll is 0.
    script: Option<Vec<usize>>,
    /// How much longer than its minimum length an axis may be.
    spare: usize,
    /// About how many cells the input has, if it is a large one.
    cells: Option<usize>,
    pub rolled: Vec<usize>,
}

impl Dice {
    pub fn small(seed: usize, spare: usize) -> Dice {
        Dice { state: seed as u64, spare, ..Dice::default() }
    }

    pub fn large(cells: usize) -> Dice {
        Dice { cells: Some(cells), ..Dice::default() }
    }

    pub fn repeating(rolls: &[usize]) -> Dice {
        Dice { script: Some(rolls.to_vec()), spare: MOST_SPARE, ..Dice::default() }
    }

    /// A number below `faces`.
    pub fn roll(&mut self, faces: usize) -> usize {
        let roll = match &self.script {
            Some(script) => script.get(self.rolled.len()).map_or(0, |&roll| roll.min(faces - 1)),
            None => {
                // A linear congruential generator. Its low bits are poor, so high ones are mixed in.
                self.state = self.state.wrapping_add(1).wrapping_mul(6_364_136_223_846_793_005);
                ((self.state ^ self.state >> 29) >> 20) as usize % faces
            }
        };
        self.rolled.push(roll);
        roll
    }

    /// A random number from `small` for a small input, or `large(cells)` for a large one.
    pub fn or_large(&mut self, small: RangeInclusive<usize>, large: fn(usize) -> usize) -> usize {
        let spare = (small.end() - small.start()).min(self.spare);
        self.cells.map_or_else(|| small.start() + self.roll(spare + 1), large)
    }

    pub fn is_large(&self) -> bool {
        self.cells.is_some()
    }

    /// The lengths of `N` axes, none below `least`.
    pub fn sides<const N: usize>(&mut self, least: usize) -> [usize; N] {
        std::array::from_fn(|axis| match self.cells {
            None => least + self.roll(self.spare + 1),
            Some(cells) if N == 1 => cells / 2,
            Some(cells) => ((cells as f64).powf(1.0 / N as f64) as usize).max(32) + axis,
        })
    }

    /// A number from `range`. A roll of 0 gives the one nearest to 0, so that failures shrink
    /// towards 0.
    pub fn int(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = range.into_inner();
        let number = low.max(0) + self.roll((high - low + 1) as usize) as i32;
        if number > high { high - number } else { number }
    }

    /// The numbers below `count`, each once.
    pub fn shuffled(&mut self, count: usize) -> Vec<usize> {
        let mut numbers = Vec::from_iter(0..count);
        for place in 0..count {
            numbers.swap(place, place + self.roll(count - place));
        }
        numbers
    }

    pub fn array<T: ToValue>(
        &mut self,
        shape: &[usize],
        mut item: impl FnMut(&mut Dice) -> T,
    ) -> Value {
        Value::array(shape, (0..shape.iter().product()).map(|_| item(self).to_value()).collect())
    }

    pub fn ints(&mut self, shape: &[usize], range: RangeInclusive<i32>) -> Value {
        self.array(shape, |dice| dice.int(range.clone()))
    }

    /// Whole numbers from `range`, each divided by `divisor`.
    pub fn floats(&mut self, shape: &[usize], range: RangeInclusive<i32>, divisor: f64) -> Value {
        self.array(shape, |dice| f64::from(dice.int(range.clone())) / divisor)
    }

    /// About one flag in `one_in` is true.
    pub fn flags(&mut self, shape: &[usize], one_in: usize) -> Value {
        self.array(shape, |dice| dice.roll(one_in) == one_in - 1)
    }

    /// The same array, converted to column-major memory order half of the time.
    pub fn in_any_order(&mut self, value: Value) -> Value {
        match value {
            Value::Array(array) if self.roll(2) == 1 => {
                Value::Array(Box::new(array.t().as_standard_layout().into_owned().reversed_axes()))
            }
            _ => value,
        }
    }
}
