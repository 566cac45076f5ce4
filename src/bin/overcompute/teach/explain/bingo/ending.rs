//! The last two steps of every walk: find the winners, and score them.

use overcompute::bingo::scan;
use overcompute::ndarray::Array1;

use super::Walk;
use crate::cli::prose::counted;
use crate::teach::explain::snippets;
use crate::teach::explain::step::{Page, Step};
use crate::teach::explain::values::line;

impl Walk<'_> {
    /// `score` describes how the engine computed `unmarked`. `is_marked` takes
    /// `[board, draw, cell]`.
    pub fn finish(
        &self,
        page: &mut Page,
        waits: &Array1<u32>,
        unmarked: &Array1<u64>,
        score: Step<'_>,
        is_marked: &dyn Fn([usize; 3]) -> bool,
    ) {
        let (first, last) = scan::winners(waits, self.draws.len()).expect("the winners are kept");
        let both = [(1, "first", first), (2, "last", last)];
        let found =
            |(_, name, board)| format!("{name:5} = {board}, as waits[{board}] = {}", waits[board]);
        page.step(Step {
            title: "Search for the winners",
            sentence: "The board with the smallest wait wins first. Among those that win, the one \
                       with the largest wait wins last. In a tie, the earliest board counts.",
            shape: format!("{:?} -> two indices", waits.shape()),
            call: "scan::winners(&waits, draws.len())",
            ndarray: &snippets::scan("search"),
            numpy: "first = waits.argmin()\nlast = np.where(waits < len(draws), waits, -1).argmax()",
            q: if score.q.is_empty() { "" } else { "winners: waits ? (min waits; max waits where waits < count draws)" },
            values: both.map(found).into(),
            ..Step::default()
});

        let (mut values, mut answers) = (Vec::new(), Vec::new());
        for (part, name, board) in both {
            if self.part.is_some_and(|asked| asked != part) {
                continue;
            }
            let (wait, sum) = (waits[board] as usize, unmarked[board]);
            let left = self.boards.row(board).into_iter().enumerate();
            let left = left.filter(|&(cell, _)| !is_marked([board, wait, cell]));
            let (number, score) =
                (self.draws[wait], u128::from(sum) * u128::from(self.draws[wait]));
            values.push(line(&format!("{name:5}  unmarked"), left.map(|it| format!(" {}", it.1))));
            values.push(format!("       {sum} x {number} = {score}"));
            answers.push(format!(
                "Part {part} is {score}: board {} of the file, after {}.",
                self.places[board] + 1,
                counted(wait + 1, "draw")
            ));
        }
        page.step(Step {
            title: "Score",
            sentence: &format!(
                "{} The score is that sum times the number just drawn.",
                score.sentence
            ),
            numpy: &format!(
                "{}\nscores = [unmarked(b) * draws[waits[b]] for b in (first, last)]",
                score.numpy
            ),
            values,
            ..score
        });
        page.paragraph(&answers.join(" "));
    }
}
