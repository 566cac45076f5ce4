//! Learns which of the numbers that a program prints are its answers.
//!
//! The outputs form a table, with a row for each run and a column for each [`Place`] of a number. A
//! column that holds the right answer in several runs is the answer. If a part is never right we
//! must guess, and since the program may not solve that part at all, a guess needs good evidence.

use std::rc::Rc;

use super::numbers::{Number, Place, SEPARATORS, SMALL, numbers};
use super::{Puzzle, Run};

/// A column that is right in this many runs is not right by chance.
const OFTEN: usize = 3;
/// Only this many numbers at the end of an output are candidates for a guess.
const MOST_GUESSES: usize = 300;
/// For each part, the labels that announce its answer, and words that hint at it.
const TITLES: [[&str; 2]; 2] = [["part1", "partone"], ["part2", "parttwo"]];
const HINTS: [&[&str]; 2] = [&["3d", "first", "silver"], &["4d", "last", "gold", "hyper", "loser"]];

/// How to read one part's answer off a run.
pub struct Reader {
    pub part: usize,
    place: Place,
    separator: char,
    /// Where the answer stands, in words.
    pub description: String,
    /// Whether the number was chosen only because it resembles an answer.
    pub is_guess: bool,
}

impl Reader {
    pub fn read<P>(&self, run: &Run<P>) -> Option<i128> {
        self.place.value(&numbers(&run.text, self.separator))
    }

    pub fn is_wrong<P: Puzzle>(&self, run: &Run<P>) -> bool {
        !run.is_right(self.part, self.read(run))
    }
}

/// A reader for the part that is `asked` for, or else for each part that the program answers.
/// `repeats` are its outputs when the first few of `runs` were repeated.
pub fn locate<P: Puzzle>(
    runs: &[Rc<Run<P>>],
    repeats: &[String],
    asked: Option<usize>,
) -> Vec<Reader> {
    let answers_seen = |&separator: &char| -> usize {
        let in_run = |run: &Rc<Run<P>>| {
            let numbers = numbers(&run.text, separator);
            (0..2).filter(|&part| numbers.iter().any(|n| run.is_right(part, Some(n.value)))).count()
        };
        runs.iter().map(in_run).sum()
    };
    let separator = SEPARATORS.into_iter().max_by_key(answers_seen).expect("there are several");
    let printed = runs.iter().map(|run| numbers(&run.text, separator)).collect();
    let sheet = Sheet { runs, printed };
    let guesses = sheet.guesses(&Vec::from_iter(repeats.iter().map(|it| numbers(it, separator))));

    let mut found = [0, 1].map(|part| sheet.answer(part, &guesses));
    if let ([None, None], Some(last)) = (&found, guesses.last()) {
        found = [0, 1].map(|part| sheet.suspect(part, &guesses, None));
        if let [None, None] = found {
            // Two similarly worded numbers are the two parts. A single one goes to the nearer part.
            let others = Vec::from_iter(guesses.iter().filter(|it| it.values != last.values));
            found[0] = twin(last, &others);
            let nearer = usize::from(sheet.distance(last, 1) < sheet.distance(last, 0));
            let part = if found[0].is_some() { 1 } else { asked.unwrap_or(nearer) };
            found[part] = Some(last.guessed());
        }
    }
    for part in 0..2 {
        if let (None, Some(other)) = (&found[part], &found[1 - part]) {
            let last_resort = guesses.iter().rfind(|it| sheet.is_beside(it, part, other));
            let if_asked = (asked == Some(part)).then(|| last_resort.unwrap_or(other).clone());
            found[part] = sheet.suspect(part, &guesses, Some(other)).or(if_asked);
        }
    }
    let reader = |part: usize| {
        let Column { place, is_guess, .. } = *found[part].as_ref()?;
        let (description, is_guess) = (sheet.describe(place), is_guess && asked.is_none());
        Some(Reader { part, place, separator, description, is_guess })
    };
    (0..2).filter(|&part| asked != Some(1 - part)).filter_map(reader).collect()
}

/// The number at one place in each run.
#[derive(Clone)]
struct Column<'a> {
    place: Place,
    values: Vec<Option<i128>>,
    /// The number from which this column was derived, and its index in that run.
    sample: Number<'a>,
    at: usize,
    is_guess: bool,
}

impl Column<'_> {
    fn guessed(&self) -> Self {
        Self { is_guess: true, ..self.clone() }
    }

    /// Whether it varies as widely as answers do, unlike a count of cycles or a noisy timing.
    fn ranges_widely(&self) -> bool {
        let values = || self.values.iter().flatten();
        values().max().zip(values().min()).is_some_and(|(a, b)| a.saturating_sub(*b) > SMALL)
    }

    fn changes(&self) -> bool {
        self.values.iter().any(|value| *value != self.values[0])
    }

    /// Whether it is labelled with the part and ends its line, as in `Part 1: 112`.
    fn is_titled(&self, part: usize) -> bool {
        self.sample.ends_line() && TITLES[part].iter().any(|it| self.sample.label().ends_with(it))
    }
}

/// The numbers that the program printed, with a row for each run.
struct Sheet<'a, P> {
    runs: &'a [Rc<Run<P>>],
    printed: Vec<Vec<Number<'a>>>,
}

impl<'a, P: Puzzle> Sheet<'a, P> {
    /// A column for each way to describe where number `at` of a `run` stands, the likeliest last.
    fn columns(&self, run: usize, at: usize) -> impl Iterator<Item = Column<'a>> {
        Place::all_of(&self.printed[run], at).into_iter().rev().map(move |place| {
            let values = self.printed.iter().map(|numbers| place.value(numbers)).collect();
            Column { place, values, sample: self.printed[run][at], at, is_guess: false }
        })
    }

    /// The columns that change with the input, but not when the same input is run again.
    fn guesses(&self, repeats: &[Vec<Number>]) -> Vec<Column<'a>> {
        let first = &self.printed[0];
        // Prefer a place that exists in the most runs, and whose set has the same size in each.
        let firmness = |it: &Column| {
            let is_alike = |numbers: &Vec<Number>| it.place.among(numbers) == it.place.among(first);
            (it.values.iter().flatten().count(), self.printed.iter().all(is_alike))
        };
        let firmest = |at| self.columns(0, at).max_by_key(firmness);
        let is_steady = |it: &Column| {
            let again = repeats.iter().map(|numbers| it.place.value(numbers));
            !it.sample.is_time() && again.zip(&it.values).all(|(again, &value)| again == value)
        };
        let latest = first.len().saturating_sub(MOST_GUESSES)..first.len();
        let mut columns = Vec::from_iter(latest.filter_map(firmest).filter(is_steady));
        // Many bugs always give 0, so keep a constant 0, unless the program ignores its input.
        let is_zero = |it: &Column| it.sample.ends_line() && it.sample.value == 0;
        let reads_input = columns.iter().any(Column::changes)
            || columns.iter().all(|it| it.sample.value.abs() <= 2); // As in `Part 2: 0`.
        columns.retain(|it| it.changes() || (reads_input && is_zero(it)));
        columns
    }

    /// The column that is most often right, if it is right often enough. A column labelled like
    /// `Part 1:` takes priority, even if the right number is printed elsewhere.
    fn answer(&self, part: usize, guesses: &[Column<'a>]) -> Option<Column<'a>> {
        let titled = guesses
            .iter()
            .rfind(|it| it.is_titled(part) && it.changes() && !self.is_detail(it, part));
        let mut columns = Vec::new();
        for (run, numbers) in self.printed.iter().enumerate() {
            let is_right = |&at: &usize| self.runs[run].is_right(part, Some(numbers[at].value));
            let latest = Vec::from_iter((0..numbers.len()).rev().filter(is_right).take(8));
            columns.extend(latest.into_iter().rev().flat_map(|at| self.columns(run, at)));
        }
        columns.retain(|it| titled.is_none() || it.is_titled(part));
        columns.retain(|it| self.times_right(it, part) >= OFTEN && !self.is_detail(it, 1 - part));
        columns.into_iter().max_by_key(|it| self.times_right(it, part)).or(titled.cloned())
    }

    /// Guesses the column of `part`, given the `other` part's column. The evidence is, best first:
    /// a label, a hint word, a match with a known mistake, and wording like the other answer's.
    fn suspect(
        &self,
        part: usize,
        guesses: &[Column<'a>],
        other: Option<&Column<'a>>,
    ) -> Option<Column<'a>> {
        let is_free = |it: &&Column| other.is_none_or(|other| self.is_beside(it, part, other));
        let is_sizable = |it: &&Column| !it.changes() || it.ranges_widely();
        let free = || guesses.iter().filter(is_free);
        let says =
            |it: &Column, words: &[&str]| words.iter().any(|w| it.sample.label().contains(w));
        let sizable = Vec::from_iter(free().filter(is_sizable));
        let labelled = free().rfind(|it| it.is_titled(part));
        let hinted = || {
            sizable.iter().copied().rfind(|it| {
                let has_hint = says(it, &TITLES[part]) || says(it, HINTS[part]);
                has_hint && it.changes() && !self.is_detail(it, part)
            })
        };
        let mistaken = || self.mistaken(part, &sizable);
        labelled.or_else(hinted).or_else(mistaken).cloned().or_else(|| twin(other?, &sizable))
    }

    /// The last of `columns` whose first values are ones that known mistakes give.
    fn mistaken<'b>(&self, part: usize, columns: &[&'b Column<'a>]) -> Option<&'b Column<'a>> {
        let mut columns = Vec::from_iter(columns.iter().copied().filter(|it| it.changes()));
        for (run, index) in self.runs.iter().zip(0..OFTEN) {
            let mistakes = if columns.is_empty() { &[] } else { P::MISTAKES };
            let wrong = mistakes.iter().filter_map(|mistake| mistake.answers(&run.parts[part]));
            let wrong = Vec::from_iter(wrong.flatten().map(|answer| Some(answer as i128)));
            columns.retain(|it| wrong.contains(&it.values[index]));
        }
        columns.pop()
    }

    /// Whether a column is neither a copy of the `other` part's answer nor an intermediate result.
    fn is_beside(&self, column: &Column, part: usize, other: &Column) -> bool {
        let is_copy = column.values[0] == other.values[0];
        !is_copy && !self.is_detail(column, 1 - part)
    }

    /// Whether a column equals the same one of a part's [details](Puzzle::details) in every trial.
    fn is_detail(&self, column: &Column, part: usize) -> bool {
        let trials = self.runs.iter().zip(&column.values).filter(|(run, _)| !run.is_file);
        (0..self.runs[0].details[part].len()).any(|detail| {
            trials.clone().all(|(run, &value)| value == Some(run.details[part][detail] as i128))
        })
    }

    fn times_right(&self, column: &Column, part: usize) -> usize {
        self.runs.iter().zip(&column.values).filter(|(run, got)| run.is_right(part, **got)).count()
    }

    /// The largest difference between a column and a part's answer. It comes from the fullest grid,
    /// where the populations in three and four dimensions are furthest apart.
    fn distance(&self, column: &Column, part: usize) -> Option<u128> {
        let right = self.runs.iter().map(|run| run.parts[part].answers()[0] as i128);
        right.zip(&column.values).map(|(right, got)| got.unwrap_or(0).abs_diff(right)).max()
    }

    /// Says where a `place` is: by the words before it if they never change, or else by its count.
    fn describe(&self, place: Place) -> String {
        let mut found = self.printed.iter().filter_map(|all| Some((all, place.find(all)?)));
        let (all, at) = found.next().expect("it was found in a run");
        let words = all[at].before.trim();
        let is_label = words.contains(char::is_alphabetic) && words.len() <= 40;
        let is_unique = all.iter().filter(|it| it.before.trim() == words).count() == 1;
        let is_fixed = found.all(|(all, at)| all[at].before.trim() == words);
        match all.len() {
            _ if is_label && is_unique && is_fixed => format!("the number after `{words}`"),
            1 => "the only number that it printed".into(),
            count => format!("number {} of the {count} that it printed", at + 1),
        }
    }
}

/// The only column worded like `answer`, or the last of several if it comes after `answer`.
fn twin<'a>(answer: &Column, others: &[&Column<'a>]) -> Option<Column<'a>> {
    let twins =
        Vec::from_iter(others.iter().filter(|it| it.sample.wording() == answer.sample.wording()));
    let last = **twins.last()?;
    let ends_series = last.at > answer.at && last.sample.ends_line() && answer.sample.ends_line();
    (twins.len() == 1 || (ends_series && last.changes())).then(|| last.guessed())
}
