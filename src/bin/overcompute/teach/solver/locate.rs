//! Decides which of the numbers that a program prints are its answers, by three rules.
//!
//! 1. The number after the text of `--after`.
//! 2. Else the number that follows a label of its part, such as `Part 2:`.
//! 3. Else the last number that changes with the input. If the program prints both parts, that is
//!    part 2, and part 1 is an earlier one.
//!
//! Where the rules could have taken the wrong number, the program is not blamed for it.

use std::ptr;
use std::rc::Rc;

use super::numbers::{Number, Scanner, is_digit, labels};
use super::{OFTEN, Puzzle, Row, Run, Runner, equal_detail, explaining};

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    /// The number after this text of `--after`.
    After(usize),
    Label,
    Last,
    /// The last number that differs from that of `Last`.
    BeforeLast,
    /// The number that is right on several inputs, wherever it stands.
    OftenRight,
    /// Any number that is the right answer.
    Right,
}

/// How to read one part's answer off a run.
#[derive(Clone)]
pub struct Reader<'a> {
    pub part: usize,
    rule: Rule,
    scanner: Rc<Scanner<'a>>,
    /// Whether nothing shows which part the number is meant for.
    pub is_guess: bool,
    /// A part whose right answer is printed in every run, if that leaves open whether this reader's
    /// wrong number is an answer at all.
    pub rival: Option<usize>,
}

impl Reader<'_> {
    pub fn number<'r, P: Puzzle>(&self, run: &'r Run<P>) -> Option<Number<'r>> {
        let (numbers, after) = (self.scanner.scan(&run.text), self.scanner.after);
        let is_free = |it: &&Number| match after {
            [_] => it.is_after[0],
            _ => it.follows_input && !it.is_beside_label,
        };
        let last = last_of(numbers.iter().filter(is_free));
        let is_right = |it: &Number, part| run.is_right(part, Some(it.value));
        match self.rule {
            Rule::After(text) => {
                // One text may contain the other, so part 1 cannot take the number of part 2.
                let taken = last_of(numbers.iter().filter(|it| text == 0 && it.is_after[1]));
                let is_free = |it: &&Number| taken.is_none_or(|taken| !ptr::eq(*it, taken));
                last_of(numbers.iter().filter(|it| it.is_after[text]).filter(is_free))
            }
            Rule::Label => by_label(&numbers, &run.results, self.part),
            // If part 2 printed `None` in this run, the last number is the answer to part 1.
            Rule::Last => {
                last.filter(|it| self.is_guess || is_right(it, self.part) || !is_right(it, 0))
            }
            Rule::BeforeLast => {
                numbers.iter().filter(is_free).rfind(|it| Some(it.value) != last.map(|it| it.value))
            }
            Rule::OftenRight => numbers.iter().rfind(|it| it.is_often_right[self.part]),
            Rule::Right => numbers.iter().rfind(|it| is_right(it, self.part)),
        }
        .copied()
    }

    pub fn read<P: Puzzle>(&self, run: &Run<P>) -> Option<i128> {
        self.number(run).map(|number| number.value)
    }

    pub fn is_wrong<P: Puzzle>(&self, run: &Run<P>) -> bool {
        !run.is_right(self.part, self.read(run))
    }

    pub fn is_always_right<P: Puzzle>(&self, runs: &[Rc<Run<P>>]) -> bool {
        !runs.iter().any(|run| self.is_wrong(run))
    }

    /// The reader of the right answer to the part of [`rival`](Self::rival).
    pub fn of_rival(&self) -> Option<Self> {
        Some(Self { part: self.rival?, rule: Rule::Right, ..self.clone() })
    }

    /// Says where the answer stands: by the words before it, if those are the same in all `runs`.
    pub fn describe<P: Puzzle>(&self, runs: &[Rc<Run<P>>]) -> String {
        let mut before = runs.iter().filter_map(|run| Some(self.number(run)?.before.trim()));
        let Some(words) = before.next() else { return "has no number".into() };
        let is_fixed = words.contains(char::is_alphabetic) && before.all(|it| it == words);
        let place = match self.rule {
            _ if is_fixed => &format!("the number after `{words}`"),
            Rule::After(_) => "the number after the text of --after",
            Rule::Label => "a number after its label",
            Rule::Last => "the last number that changes with the input",
            _ => "an earlier number that changes with the input",
        };
        format!("was taken from {place}")
    }
}

/// A reader for the part that is `asked` for, or else for each part that the program answers.
pub fn locate<'a, P: Puzzle>(runner: &Runner<'a, P>, asked: Option<usize>) -> Vec<Reader<'a>> {
    let (runs, after) = (&runner.runs, runner.after);
    let scanner = Rc::new(Scanner::new(runner));
    let reader =
        |part, rule| Reader { part, rule, scanner: scanner.clone(), is_guess: false, rival: None };
    let rows = |it: &Reader| Vec::from_iter(runs.iter().map(|run| (run, it.read(run))));
    let is_shown = [0, 1].map(|part| reader(part, Rule::Right).is_always_right(runs));
    let has_label = |part| runs.iter().any(|run| label_rest(&run.results, part).is_some());
    let has_number = |rows: &[Row<P>]| rows.iter().any(|(_, got)| got.is_some());

    let mut readers = [0, 1].map(|part| match after.len() {
        2 => Some(reader(part, Rule::After(part))),
        _ => has_label(part).then(|| reader(part, Rule::Label)),
    });
    if after.len() == 1 || readers.iter().any(Option::is_none) {
        // Rule 3. If `--after` is given once, it applies to the numbers that follow that text.
        let is_alone = after.len() == 1 || readers.iter().all(Option::is_none);
        let last = rows(&reader(0, Rule::Last));
        let meant = meant_part(&last);
        let guess = || asked.unwrap_or(if is_shown[0] { 1 } else { nearer_part(&last) });
        let part = meant.unwrap_or_else(guess);
        let is_answer = is_alone || (readers[part].is_none() && meant.or(asked) == Some(part));
        if is_answer && (has_number(&last) || !after.is_empty()) {
            readers[part] = Some(Reader { is_guess: meant.is_none(), ..reader(part, Rule::Last) });
        }

        let other = readers.iter().position(Option::is_none).filter(|_| has_number(&last));
        if let Some(other) = other {
            let before_last = reader(other, Rule::BeforeLast);
            let earlier = rows(&before_last);
            let meant = meant_part(&earlier);
            // A number before a right part 2 may be a wrong part 1, unless it is a step of part 2.
            let is_open = is_alone && other == 0 && is_shown[1] && meant.is_none();
            readers[other] = if other == 0 && is_shown[0] {
                Some(reader(0, Rule::Right))
            } else if has_number(&earlier) && (meant == Some(other) || asked == Some(other)) {
                Some(before_last)
            } else if has_number(&earlier) && is_open && equal_detail(&earlier, 1).is_none() {
                Some(Reader { rival: Some(1), ..before_last })
            } else {
                None
            };
        }
    }
    // A number that is often right is an answer, even if statistics come after it.
    for part in (0..2).filter(|&part| after.is_empty() && !has_label(part) && !is_shown[part]) {
        let often_right = Some(reader(part, Rule::OftenRight)).filter(|it| has_number(&rows(it)));
        readers[part] = often_right.or(readers[part].take());
    }
    if let Some(part) = asked {
        readers[1 - part] = None;
        readers[part].get_or_insert(Reader { is_guess: true, ..reader(part, Rule::Last) });
    }
    let mut readers = Vec::from_iter(readers.into_iter().flatten());
    for it in readers.iter_mut().filter(|it| !it.is_always_right(runs)) {
        let is_stated = |run: &Rc<Run<P>>| states_value(&run.results, it.part);
        let is_sure = match it.rule {
            // A label may have been copied from the other part's line.
            Rule::Label => {
                meant_part(&rows(it)).map_or(runs.iter().all(is_stated), |part| part == it.part)
            }
            _ => !after.is_empty(),
        };
        // Without `--part`, a number that fits no part may be a statistic after the only answer.
        let doubts = [it.part].into_iter().chain((it.is_guess && asked.is_none()).then_some(0));
        it.rival = doubts.filter(|_| !is_sure).find(|&part| is_shown[part]).or(it.rival);
    }
    readers
}

/// The last of `numbers` that follows the input, or else the very last.
fn last_of<'n, 'r>(numbers: impl Iterator<Item = &'n Number<'r>>) -> Option<&'n Number<'r>> {
    numbers.max_by_key(|number| number.follows_input)
}

/// Rule 2. A label with no answer on its line is a heading, and its section ends with the answer.
fn by_label<'n, 'r>(numbers: &'n [Number<'r>], text: &str, part: usize) -> Option<&'n Number<'r>> {
    let section = || numbers.iter().filter(|it| it.section == Some(part));
    let beside = || section().filter(|it| it.is_beside_label);
    match last_of(beside()) {
        Some(last) if last.follows_input => {
            beside().find(|it| it.follows_input && ptr::eq(it.line, last.line))
        }
        constant if states_value(text, part) => constant,
        constant => section().rfind(|it| it.follows_input).or(constant),
    }
}

/// What follows the last label of `part` on its line.
fn label_rest(text: &str, part: usize) -> Option<&str> {
    let rest = |line| Some((line, labels(line).into_iter().rfind(|it| it.1 == part)?.0.end));
    text.lines().rev().find_map(rest).map(|(line, end): (&str, _)| &line[end..])
}

/// Whether the label of `part` is followed by a single value, as in `Part 2: 7` or `Part 2: None`.
fn states_value(text: &str, part: usize) -> bool {
    let value = label_rest(text, part).and_then(|it| it.trim().strip_prefix([':', '=']));
    let value = value.unwrap_or_default().trim().trim_start_matches('-');
    !value.is_empty() && (value.chars().all(is_digit) || value.chars().all(char::is_alphabetic))
}

/// The part that a number is plainly meant for: it is often right, or a known mistake gives it.
fn meant_part<P: Puzzle>(rows: &[Row<P>]) -> Option<usize> {
    let times_right = |&part: &usize| rows.iter().filter(|it| it.0.is_right(part, it.1)).count();
    let often_right = (0..2).filter(|part| times_right(part) >= OFTEN).max_by_key(times_right);
    often_right.or_else(|| (0..2).find(|&part| !explaining(rows, part).is_empty()))
}

/// The part whose answers are nearer to a number, on the input where they differ the most.
fn nearer_part<P: Puzzle>(rows: &[Row<P>]) -> usize {
    let distance = |part: usize| {
        let right = |run: &Run<P>| run.parts[part].answers()[0] as i128;
        rows.iter().map(|(run, got)| got.unwrap_or(0).abs_diff(right(run))).max()
    };
    usize::from(distance(1) < distance(0))
}
