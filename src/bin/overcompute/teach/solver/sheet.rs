//! The numbers that a program printed, as a table with a row for each run and a column for each
//! [`Place`] in the output.

use std::rc::Rc;

use super::numbers::{Number, SEPARATORS, SMALL, numbers};
use super::{Puzzle, Run};

/// A column that is right in this many runs is not right by chance.
const OFTEN: usize = 3;
/// Of the numbers that are neither labelled nor right, only this many at the end get a column.
const MOST_COLUMNS: usize = 300;

/// Where a number stands, as in "the last of those that follow the word `score`".
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    set: u64,
    from_end: bool,
    index: usize,
}

impl Place {
    /// Every way to describe the position of `numbers[at]`, most robust first. A low index is more
    /// robust, and so is one from the start, which a missing last line cannot shift.
    fn all_of(numbers: &[Number], at: usize) -> Vec<Self> {
        let mut places = Vec::new();
        for set in numbers[at].sets {
            let count = |some| Self { set, from_end: false, index: 0 }.among(some);
            places.push(Self { set, from_end: false, index: count(&numbers[..at]) });
            places.push(Self { set, from_end: true, index: count(&numbers[at + 1..]) });
        }
        // Counting by size stays last, as a wrong answer may well be small.
        places[..6].sort_by_key(|place| place.index + if place.from_end { 4 } else { 0 });
        places
    }

    /// How many of `numbers` are in the set that this place is counted in.
    fn among(&self, numbers: &[Number]) -> usize {
        numbers.iter().filter(|number| number.sets.contains(&self.set)).count()
    }

    /// The number that stands here, if any does.
    pub fn find<'a>(&self, numbers: &[Number<'a>]) -> Option<Number<'a>> {
        let mut set = numbers.iter().filter(|number| number.sets.contains(&self.set)).copied();
        if self.from_end { set.nth_back(self.index) } else { set.nth(self.index) }
    }
}

/// The number at one place in each run.
pub struct Column<'a> {
    pub place: Place,
    pub values: Vec<Option<i128>>,
    /// The number from which this column was derived.
    pub sample: Number<'a>,
    /// Whether the same text comes before the number in every run.
    pub has_fixed_label: bool,
    /// Whether it stays the same when an input is run again.
    pub is_steady: bool,
    /// For each part, the number of runs in which it is the right answer.
    times_right: [usize; 2],
}

impl Column<'_> {
    pub fn is_right(&self, part: usize) -> bool {
        self.times_right[part] == self.values.len()
    }

    /// Whether it changes with the input, and not by itself. A column that is often right counts in
    /// any case, so that an answer which is wrong at random is not overlooked.
    pub fn follows_input(&self) -> bool {
        let changes = self.values.iter().flatten().any(|&value| value != self.sample.value);
        (changes && self.is_steady) || self.times_right.iter().any(|&times| times >= OFTEN)
    }

    /// Whether it varies too little for an answer, as the index of a board or of a cycle does.
    pub fn is_narrow(&self) -> bool {
        let is_near = |value: &i128| value.abs_diff(self.sample.value) <= SMALL as u128;
        self.follows_input() && self.values.iter().flatten().all(is_near)
    }
}

pub struct Sheet<'a, P> {
    pub runs: &'a [Rc<Run<P>>],
    /// The thousands separator with which the most right answers are found.
    pub separator: char,
    /// In the order in which they were printed.
    pub columns: Vec<Column<'a>>,
}

impl<'a, P: Puzzle> Sheet<'a, P> {
    /// `repeats` are the outputs when the first few of `runs` were repeated.
    pub fn new(runs: &'a [Rc<Run<P>>], repeats: &[String], after: &[String]) -> Self {
        let answers_seen = |&it: &char| runs.iter().map(|run| run.answers_shown(it)).sum::<usize>();
        let separator = SEPARATORS.into_iter().max_by_key(answers_seen).expect("there are several");
        let printed = Vec::from_iter(runs.iter().map(|run| numbers(&run.text, separator, after)));
        let again = Vec::from_iter(repeats.iter().map(|text| numbers(text, separator, after)));
        // The columns come from the output that is the least likely to lack an answer.
        let trials = runs.iter().zip(&printed).filter(|(run, _)| !run.is_file).rev();
        let (run, fullest) = trials
            .max_by_key(|(run, all)| {
                (
                    all.iter().filter(|it| it.is_named()).count(),
                    run.answers_shown(separator),
                    all.len(),
                )
            })
            .expect("there is a run");

        let column = |place: Place, sample: Number<'a>| {
            let value = |all: &Vec<Number>| place.find(all).map(|number| number.value);
            let values = Vec::from_iter(printed.iter().map(value));
            let is_steady = again.iter().zip(&values).all(|(all, &first)| value(all) == first);
            let mut found = printed.iter().filter_map(|all| place.find(all));
            let has_fixed_label = found.all(|it| it.before.trim() == sample.before.trim());
            let times_right = [0, 1].map(|part| {
                runs.iter().zip(&values).filter(|(run, got)| run.is_right(part, **got)).count()
            });
            Column { place, values, sample, has_fixed_label, is_steady, times_right }
        };
        // Prefer a place that is always right, then one that exists in the most runs, and then one
        // whose set has the same size in each.
        let firmness = |it: &Column| {
            let size = it.place.among(fullest);
            let is_alike = printed.iter().all(|all| it.place.among(all) == size);
            (it.is_right(0) || it.is_right(1), it.values.iter().flatten().count(), is_alike)
        };
        let wanted = fullest.iter().enumerate().filter(|(at, number)| {
            let is_right = (0..2).any(|part| run.is_right(part, Some(number.value)));
            number.is_named() || is_right || at + MOST_COLUMNS >= fullest.len()
        });
        let columns = wanted.filter_map(|(at, &sample)| {
            let places = Place::all_of(fullest, at).into_iter().rev();
            places.map(|place| column(place, sample)).max_by_key(firmness)
        });
        Self { runs, separator, columns: columns.collect() }
    }

    /// Whether a column is the answer to `part` or the same one of its [details](Puzzle::details)
    /// in every run.
    pub fn belongs_to(&self, column: &Column, part: usize) -> bool {
        let rows = Vec::from_iter(self.runs.iter().zip(column.values.iter().copied()));
        column.is_right(part) || super::equal_detail(&rows, part).is_some()
    }

    /// Whether a column's values show that it is meant as the answer to `part`: it is often right,
    /// mostly within a tenth of the answer, or what a known mistake gives on the first inputs.
    pub fn fits(&self, column: &Column, part: usize) -> bool {
        let rows = || self.runs.iter().zip(&column.values);
        let near = rows().filter(|(run, got)| {
            let answer = run.parts[part].answers()[0];
            got.is_some_and(|got| got.abs_diff(answer as i128) <= answer / 10)
        });
        let is_mistaken = |(run, got): (&Rc<Run<P>>, &Option<i128>)| {
            got.is_some_and(|got| got > 0 && run.mistaken_answers(part).contains(&(got as u128)))
        };
        column.times_right[part] >= OFTEN
            || 2 * near.count() > self.runs.len()
            || (column.times_right[1 - part] < OFTEN
                && !column.is_narrow()
                && rows().take(OFTEN).all(is_mistaken))
    }

    /// The part whose answers are nearer to a column, on the input where they differ the most.
    pub fn nearer_part(&self, column: &Column) -> usize {
        let distance = |part: usize| {
            let right = self.runs.iter().map(|run| run.parts[part].answers()[0] as i128);
            right.zip(&column.values).map(|(right, got)| got.unwrap_or(0).abs_diff(right)).max()
        };
        usize::from(distance(1) < distance(0))
    }
}
