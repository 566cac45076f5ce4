//! Decides which of the numbers that a program prints are its answers, by three rules.
//!
//! 1. The number after the text of `--after`.
//! 2. Else the number that follows a label of its part, such as `Part 2:`.
//! 3. Else the last number that changes with the input. If the program prints both parts, that is
//!    part 2, and part 1 is an earlier one.
//!
//! Where the rules could have taken the wrong number, the program is not blamed for it.

use std::ptr;

use super::numbers::{Number, is_digit, is_no_letter, labels, numbers};
use super::sheet::{Column, Place, Sheet};
use super::{Puzzle, Run, Runner};

/// How to read one part's answer off a run.
pub struct Reader {
    pub part: usize,
    /// `None` if the program never prints a number for this part.
    place: Option<Place>,
    /// Where the other part's answer stands, if that is a different place.
    other_place: Option<Place>,
    /// Another number that is right on every input, and for which part. It is set only if that
    /// leaves open whether this reader's number is an answer at all.
    pub rival: Option<(Place, usize)>,
    /// Where the answer stands, in words.
    pub description: String,
    /// Whether only its position says which part the number is meant for.
    pub is_guess: bool,
    pub is_steady: bool,
    separator: char,
    after: Vec<String>,
}

impl Reader {
    pub fn read<P: Puzzle>(&self, run: &Run<P>) -> Option<i128> {
        let [own, other] = self.find(run, [self.place, self.other_place]);
        // If this part printed `NaN` in this run, the other part's number moves into its place.
        let is_others = |it: &Number| other.is_some_and(|other| ptr::eq(it.before, other.before));
        own.filter(|it| !is_others(it) || !run.is_right(1 - self.part, Some(it.value)))
            .map(|it| it.value)
    }

    pub fn is_wrong<P: Puzzle>(&self, run: &Run<P>) -> bool {
        !run.is_right(self.part, self.read(run))
    }

    /// This reader's number in a run, and its rival.
    pub fn with_rival<'a, P>(&self, run: &'a Run<P>) -> [Option<Number<'a>>; 2] {
        self.find(run, [self.place, self.rival.map(|it| it.0)])
    }

    fn find<'a, P>(&self, run: &'a Run<P>, places: [Option<Place>; 2]) -> [Option<Number<'a>>; 2] {
        let numbers = numbers(&run.text, self.separator, &self.after);
        places.map(|place| place?.find(&numbers))
    }
}

/// The column that a rule takes for a part. The fields are as in [`Reader`].
#[derive(Clone, Copy, Default)]
struct Choice<'a> {
    column: Option<&'a Column<'a>>,
    rival: Option<(&'a Column<'a>, usize)>,
    is_guess: bool,
}

impl<'a> Choice<'a> {
    fn sure(column: Option<&'a Column<'a>>) -> Self {
        Self { column, ..Self::default() }
    }

    /// Doubts a wrong column if one of the `others` is right for `part` on every input.
    fn unless_among(self, others: &[&'a Column<'a>], part: usize) -> Self {
        let is_right = self.column.is_some_and(|it| it.is_right(part));
        let rival = others.iter().rfind(|it| !is_right && it.is_right(part));
        Self { rival: rival.map(|&it| (it, part)).or(self.rival), ..self }
    }
}

/// A reader for the part that is `asked` for, or else for each part that the program answers.
pub fn locate<P: Puzzle>(runner: &Runner<P>, asked: Option<usize>) -> Vec<Reader> {
    let after = runner.after;
    let sheet = Sheet::new(&runner.runs, &runner.repeats, after);
    let marked = |text: usize| candidates(&sheet, |number| number.is_after[text]);
    let all = candidates(&sheet, |_| true);
    let labelled = [0, 1].map(|part| by_label(&sheet, &all, part, asked));
    let choices = match (after.len(), labelled) {
        (2, _) => {
            // One text may contain the other, so part 1 cannot be the number that part 2 has taken.
            let second = marked(1).pop();
            let is_free = |it: &&Column| second.is_none_or(|second| !ptr::eq(*it, second));
            [marked(0).into_iter().rfind(is_free), second].map(|it| Some(Choice::sure(it)))
        }
        (1, [None, None]) if marked(0).is_empty() => [Some(Choice::default()), None],
        (1, _) => {
            let named = by_position(&sheet, &marked(0), asked);
            [0, 1].map(|part| named[part].map(|it| Choice { rival: None, ..it }).or(labelled[part]))
        }
        (_, [None, None]) => by_position(&sheet, &all, asked),
        // A number on the line of one part's label is never the other part's answer.
        _ => [0, 1].map(|part| {
            let free = candidates(&sheet, |number| number.since_label.is_none());
            labelled[part].or_else(|| match labelled[1 - part]?.column {
                Some(other) => companion(&sheet, &free, other, part, asked),
                None => by_position(&sheet, &free, asked)[part],
            })
        }),
    };
    let reader = |part: usize| {
        let missing = (asked == Some(part)).then(|| Choice::default().unless_among(&all, part));
        let choice = choices[part].or(missing)?;
        let [place, other] = [part, 1 - part].map(|part| Some(choices[part]?.column?.place));
        Some(Reader {
            part,
            place,
            other_place: other.filter(|_| other != place),
            rival: choice.rival.map(|(it, part)| (it.place, part)),
            description: runner.excerpt(&describe(&sheet, choice.column, part)),
            is_guess: choice.is_guess && asked.is_none(),
            is_steady: choice.column.is_none_or(|it| it.is_steady),
            separator: sheet.separator,
            after: after.into(),
        })
    };
    (0..2).filter(|&part| asked != Some(1 - part)).filter_map(reader).collect()
}

/// The columns that could be answers, of those that are `wanted`: the ones that change with the
/// input, or the constant ones if none does. Many bugs always give 0 or -1, so such a constant also
/// counts if it is worded like a column that changes.
fn candidates<'a, P>(sheet: &'a Sheet<P>, wanted: impl Fn(&Number) -> bool) -> Vec<&'a Column<'a>> {
    let all = || sheet.columns.iter().filter(|it| wanted(&it.sample));
    let changing = Vec::from_iter(all().filter(|it| it.follows_input()));
    let is_candidate = |it: &&Column| match changing[..] {
        [] => it.is_steady || it.sample.is_after.contains(&true),
        [only] if it.is_steady && it.sample.value <= 0 => wording(it) == wording(only),
        _ => it.follows_input(),
    };
    all().filter(is_candidate).collect()
}

/// Rule 2, if `part` has a label.
fn by_label<'a, P: Puzzle>(
    sheet: &'a Sheet<P>,
    all: &[&'a Column<'a>],
    part: usize,
    asked: Option<usize>,
) -> Option<Choice<'a>> {
    let section = Vec::from_iter(all.iter().copied().filter(|it| it.sample.section == Some(part)));
    let inline = |it: &&Column| it.sample.since_label.is_some() && it.follows_input();
    let inline = Vec::from_iter(section.iter().copied().filter(inline));
    if let Some(last) = inline.last() {
        let first = *inline.iter().find(|it| ptr::eq(it.sample.line, last.sample.line))?;
        // After other words, as in `Part 1: board 17 wins`, the number may be something else.
        let is_direct = first.sample.since_label?.chars().all(is_no_letter);
        return Some(
            Choice::sure(Some(first)).unless_among(if is_direct { &inline } else { all }, part),
        );
    }

    let (line, rest) = label_line(sheet, part)?;
    let on_line = |it: &&Column| it.sample.section == Some(part) && it.sample.since_label.is_some();
    let constant = sheet.columns.iter().filter(on_line).find(|it| it.sample.line == line);
    let value =
        rest.split_once([':', '=']).map(|(_, value)| Vec::from_iter(value.split_whitespace()));
    let (has_value, is_timed) = (value.is_some(), constant.is_none() && rest.contains(is_digit));
    if value.is_some_and(|words| words.len() == 1) && !is_timed {
        // The label states something that cannot be right, as `Part 2: None` and `Part 2: -1` do.
        return Some(Choice::sure(constant).unless_among(&section, part));
    }
    // The label is a heading, or else a remark such as `Part 2 took 3 ms` that follows the answer.
    let last = section.last().copied();
    let is_remark = (is_timed || !has_value) && last.is_none_or(|it| it.is_right(1 - part));
    let positional = if is_remark { by_position(sheet, all, asked)[part] } else { None };
    let right = positional.filter(|choice| choice.column.is_some_and(|it| it.is_right(part)));
    right.or(Some(Choice::sure(last.or(constant)).unless_among(all, part)))
}

/// The last line with a label of `part`, and what follows that label up to any next one.
fn label_line<'a, P>(sheet: &Sheet<'a, P>, part: usize) -> Option<(&'a str, &'a str)> {
    sheet.runs.iter().flat_map(|run| run.results().lines().rev()).find_map(|line| {
        let labels = labels(line);
        let at = labels.iter().rposition(|label| label.1 == part)?;
        let end = labels.get(at + 1).map_or(line.len(), |next| next.0.start);
        Some((line, &line[labels[at].0.end..end]))
    })
}

/// Rule 3, among `columns`.
fn by_position<'a, P: Puzzle>(
    sheet: &Sheet<P>,
    columns: &[&'a Column<'a>],
    asked: Option<usize>,
) -> [Option<Choice<'a>>; 2] {
    let Some((&last, earlier)) = columns.split_last() else { return [None; 2] };
    let is_shown = |part: usize| columns.iter().any(|it| it.is_right(part));
    let fitting = [1, 0].into_iter().find(|&part| is_shown(1) || sheet.fits(last, part));
    let has_twin = twin(columns, last).is_some() && !last.is_narrow() && !sheet.belongs_to(last, 0);
    let part = fitting
        .or(has_twin.then_some(1))
        .or(asked)
        .or(is_shown(0).then_some(0))
        .unwrap_or_else(|| sheet.nearer_part(last));
    let choice = Choice { is_guess: fitting.is_none(), ..Choice::sure(Some(last)) };

    let mut choices = [None; 2];
    choices[part] = Some(choice.unless_among(earlier, part));
    choices[1 - part] = companion(sheet, columns, last, 1 - part, asked)
        .or((asked == Some(1 - part)).then_some(choice));
    choices
}

/// The answer to `part` among `columns`, if the program prints one beside the `other` part's.
fn companion<'a, P: Puzzle>(
    sheet: &Sheet<P>,
    columns: &[&'a Column<'a>],
    other: &'a Column<'a>,
    part: usize,
    asked: Option<usize>,
) -> Option<Choice<'a>> {
    let is_free = |it: &&Column| it.values != other.values && !sheet.belongs_to(it, 1 - part);
    let free = Vec::from_iter(columns.iter().copied().filter(is_free));
    let right = free.iter().rfind(|it| part == 0 && it.is_right(0));
    if let Some(&column) = right.or_else(|| free.iter().rfind(|it| sheet.fits(it, part))) {
        return Some(Choice::sure(Some(column)).unless_among(&free, part));
    }
    // The values say nothing, which leaves the wording and the order: part 1 comes first.
    let twin = twin(columns, other).filter(is_free).filter(|it| part == 0 && !it.is_narrow());
    // A long series that is worded unlike the other answer is a trace, and holds no answer.
    let is_trace = |it: &Column| {
        wording(it) != wording(other)
            && free.iter().filter(|c| wording(c) == wording(it)).count() > 2
    };
    let last =
        free.iter().copied().rfind(|it| it.follows_input() && !it.is_narrow() && !is_trace(it));
    if twin.is_some() || (asked == Some(part) && last.is_some()) {
        return Some(Choice { is_guess: true, ..Choice::sure(twin.or(last)) });
    }
    // Before a right but unlabelled part 2, such a number may or may not be a wrong part 1.
    let is_open = part == 0 && other.is_right(1) && other.sample.section.is_none();
    is_open.then_some(Choice { column: Some(last?), rival: Some((other, 1)), is_guess: true })
}

/// The other column that is worded like `column`, if there is exactly one.
fn twin<'a>(columns: &[&'a Column<'a>], column: &Column) -> Option<&'a Column<'a>> {
    let is_alike = |it: &&&Column| it.values != column.values && wording(it) == wording(column);
    let mut alike = columns.iter().filter(is_alike);
    alike.next().filter(|_| alike.next().is_none()).copied()
}

/// The words before a number, without an `a` or `b` that may name a part. They include `/` and `(`.
fn wording<'a>(column: &Column<'a>) -> Vec<&'a str> {
    let words = column.sample.before.split(|symbol| is_no_letter(symbol) && !"/(".contains(symbol));
    words.filter(|word| !["", "a", "b", "A", "B"].contains(word)).collect()
}

/// Says where the answer to `part` stands: by the words before it, or else by an example.
fn describe<P>(sheet: &Sheet<P>, column: Option<&Column>, part: usize) -> String {
    let Some(Column { sample, has_fixed_label, .. }) = column else {
        let line = label_line(sheet, part).map(|(line, _)| line.trim());
        return line
            .map_or("has no number".into(), |it| format!("has no whole number in `{it:.60}`"));
    };
    let (words, line) = (sample.before.trim(), sample.line.trim());
    let alike =
        sheet.columns.iter().filter(|it| it.follows_input() && it.sample.before.trim() == words);
    if *has_fixed_label
        && alike.count() <= 1
        && words.contains(char::is_alphabetic)
        && words.len() <= 40
    {
        return format!("was taken from the number after `{words}`");
    }
    let from_end = sheet.columns.iter().rev().take_while(|it| !ptr::eq(&it.sample, sample));
    match from_end.filter(|it| it.follows_input()).count() {
        0 => "was taken from the last number that changes with the input".into(),
        1 => "was taken from the last but one of the numbers that change".into(),
        _ => format!("was taken from the place of {} in `{line:.60}`", sample.value),
    }
}
