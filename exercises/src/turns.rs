//! Counts the iterations ("turns") of an answer's loops. `cargo exercise` inserts calls to these
//! functions into a copy of the answer.

use std::collections::BTreeMap;
use std::sync::Mutex;

/// The approximate number of cells in the input on which iterations are counted.
pub(crate) const CELLS: usize = 6400;

/// A loop with more iterations than this is taken to run over cells. Loops over that input's rows,
/// axes, cycles or offsets stay below the limit, even when two of them are nested.
pub const MOST: usize = 1200;

/// The most iterations that a loop within one window may take. Every task's windows have fewer
/// cells than this, and the rows of the counted input have more.
const MOST_IN_A_WINDOW: usize = 64;

/// The iterations so far, for each loop number.
static TURNS: Mutex<BTreeMap<usize, usize>> = Mutex::new(BTreeMap::new());

/// Counts an iteration. If the loop passes the limit, reports it and ends the program.
pub fn turn(number: usize) {
    let mut all = TURNS.lock().unwrap();
    let turns = all.entry(number).or_default();
    *turns += 1;
    if *turns > MOST {
        crate::judge::conclude(&format!("loop {number}"));
    }
}

/// Counts an iteration, unless one of the loop's variables, whose `types` are given, is an array.
/// A loop over whole rows is not a loop over cells.
pub fn turn_unless_array(number: usize, types: &[&str]) {
    let is_array = |name: &&str| name.contains("ArrayBase") && !name.contains("[usize; 0]");
    if !types.iter().any(is_array) {
        turn(number);
    }
}

/// Counts the calls of a function that is passed by its name.
pub fn calls<A, R>(number: usize, mut function: impl FnMut(A) -> R) -> impl FnMut(A) -> R {
    move |argument| {
        turn(number);
        function(argument)
    }
}

/// A guard for the work on one window. When it is dropped, the iterations within the window are
/// discounted, so a loop over a window's few cells is accepted. A loop along a window of whole rows
/// exceeds `MOST_IN_A_WINDOW`, and stays counted.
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
