//! Counts the turns of an answer's loops. `cargo exercise` writes these calls into a copy of it.

use std::collections::BTreeMap;
use std::sync::Mutex;

/// About how many cells the input has on which the turns are counted.
pub(crate) const CELLS: usize = 6400;

/// A loop with more turns than this is one over cells. One over the rows, axes, cycles or offsets
/// of that input, or over two of those, stays below it.
pub const MOST: usize = 1200;

/// No task has more cells in a window of that input, and its rows are longer.
const MOST_IN_A_WINDOW: usize = 64;

/// The turns so far, by the number of the loop.
static TURNS: Mutex<BTreeMap<usize, usize>> = Mutex::new(BTreeMap::new());

/// Counts a turn, and ends the program at one too many.
pub fn turn(number: usize) {
    let mut all = TURNS.lock().unwrap();
    let turns = all.entry(number).or_default();
    *turns += 1;
    if *turns > MOST {
        crate::judge::conclude(&format!("loop {number}"));
    }
}

/// Counts the turns of a `for`, unless its items are arrays, such as rows or windows.
pub fn unless_arrays<I: IntoIterator>(number: usize, items: I) -> impl Iterator<Item = I::Item> {
    let item = std::any::type_name::<I::Item>();
    let are_arrays = item.contains("ArrayBase") && !item.contains("[usize; 0]");
    items.into_iter().inspect(move |_| {
        if !are_arrays {
            turn(number);
        }
    })
}

/// Counts the calls of a function that is passed by its name.
pub fn calls<A, R>(number: usize, mut function: impl FnMut(A) -> R) -> impl FnMut(A) -> R {
    move |argument| {
        turn(number);
        function(argument)
    }
}

/// The work on one window. Its turns are forgotten when it ends, so it may visit its few cells.
/// A walk along a band of whole rows takes too many for that.
pub struct Window(BTreeMap<usize, usize>);

pub fn window() -> Window {
    Window(TURNS.lock().unwrap().clone())
}

impl Drop for Window {
    fn drop(&mut self) {
        for (number, turns) in TURNS.lock().unwrap().iter_mut() {
            let before = self.0.get(number).copied().unwrap_or(0);
            if *turns - before <= MOST_IN_A_WINDOW {
                *turns = before;
            }
        }
    }
}
