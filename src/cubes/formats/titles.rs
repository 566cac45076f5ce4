//! Decides whether a line of words above the data is only a title.
//!
//! Skipping a line must not change the answer. So a line is an error instead if it could be a damaged
//! row, a damaged point or a rule.

use super::{Reader, grid, rows};
use crate::cubes::Automaton;
use crate::error::quoted;
use crate::{Error, Remedy, Result, text};

/// Whether `line`, which has a word in it, is still more like the row `below` than like a title.
pub(super) fn is_damaged_row(line: &str, below: &str) -> bool {
    let next = text::split_line(text::head(below, 1 << 20)).0;
    let without_separators = |line: &str| line.replace([' ', ',', ';'], "").replace('…', "...");
    let width = without_separators(next).chars().count();
    let dead = if next.contains('-') { b'-' } else { b'.' };
    let is_cell = |byte| byte == b'#' || byte == dead || rows::is_live(byte);
    let is_cells = |word: &str| word.bytes().all(is_cell);
    // `### first row` may be a row with a comment, and not a heading in Markdown.
    let (first_word, words) = line.split_once(' ').unwrap_or((line, ""));
    let is_right_above = line.as_bytes().as_ptr_range().end.wrapping_add(1) == below.as_ptr();
    let is_as_wide = first_word.len() == width && width > 1;
    if is_as_wide && is_right_above && is_cells(first_word) && is_cells(next) {
        return true;
    }
    let is_heading = "######".starts_with(first_word) && words.starts_with(char::is_alphabetic);
    let line = if is_heading { words } else { line };
    let symbols = match next.as_bytes() {
        [b'0' | b'1', ..] => "01",
        _ if next.contains('-') && is_cells(next) => "#-",
        _ => "#.…",
    };
    let cells = line.chars().filter(|&c| symbols.contains(c)).count();
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();

    // A row may stand among words, as in `My input: .#.`. Prose never has five cells in a row.
    let is_row = |run: &str| run.len() >= width.clamp(3, 5);
    let holds_row = without_separators(line).split(|c| !symbols.contains(c)).any(is_row);

    let is_as_long = line.chars().count() == next.chars().count();
    let has_typos = cells > 0 && !line.contains(' ') && (cells == letters || is_as_long);
    cells > letters || holds_row || has_typos
}

/// Whether `line` could be a row of the table `below` in which words have replaced some numbers.
pub(super) fn is_damaged_point(line: &str, below: &str) -> bool {
    /// Words that number a grid, as in `Generation 0`.
    const COUNTERS: [&str; 7] = ["day", "part", "generation", "gen", "cycle", "step", "example"];
    let next = fields(text::split_line(text::head(below, 1 << 16)).0);
    if next.len() < 2 || !next.iter().all(|field| text::is_float(field)) || line.starts_with("# ") {
        return false;
    }
    let fields = fields(line);
    let numbers = fields.iter().filter(|field| text::is_float(field)).count();
    let is_numbered = fields.first().is_some_and(|word| COUNTERS.contains(&&*word.to_lowercase()));
    let is_like_a_row =
        numbers >= next.len() || (fields.len() == next.len() && 2 * numbers >= next.len());
    has_missing_value(line) || (is_like_a_row && !is_numbered)
}

/// Whether `line` has a word that programs and spreadsheets write in place of a missing number.
pub(super) fn has_missing_value(line: &str) -> bool {
    const MISSING: &str = "nan -nan inf -inf none null nil undefined missing <na> #n/a #ref! #value! #num! #name? #div/0!";
    let is_missing = |field: &str| MISSING.split(' ').any(|word| word.eq_ignore_ascii_case(field));
    fields(text::head(line, 1 << 16)).into_iter().any(is_missing)
}

/// The values in a line of a table, without their separators, brackets and quotes.
pub(super) fn fields(line: &str) -> Vec<&str> {
    line.split([' ', ',', ';', '(', ')', '[', ']', '"']).filter(|field| !field.is_empty()).collect()
}

/// Refuses a title in `above` that could be meant as the rule, unless the rule is known anyway.
pub(super) fn check_no_rule(reader: &Reader, above: &str) -> Result<()> {
    if reader.options.rule.is_some() || reader.named_rule().is_some() {
        return Ok(());
    }
    let is_like_a_rule = |word: &&str| {
        let has_counts = word.contains(['/', 'S']) && word.contains(char::is_numeric);
        word.starts_with(char::is_alphabetic) && (has_counts || word.ends_with("Life"))
    };
    let is_other = |name: &&str| name.parse::<Automaton>().is_ok_and(|it| it != *reader.own_rule());
    // `Rule 30` and `birth 36` are rules in a spelling that is not known.
    let is_labelled = |(label, value): (&str, &str)| {
        ["rule", "birth", "born", "survival", "survive"].contains(&&*label.to_lowercase())
            && value.starts_with(char::is_numeric)
    };
    for line in text::filled_lines(above).filter(|line| text::is_title(line)) {
        let words =
            line.split(|c| " ()\"*`".contains(c)).map(|it| it.trim_end_matches([',', '.', ':']));
        let whole = line.trim_matches(|c| " #/*_`:-".contains(c));
        let name = words.clone().filter(is_like_a_rule).chain([whole]).find(is_other);
        if name.is_some() || words.clone().zip(words.skip(1)).any(is_labelled) {
            let cause = format!("cannot tell whether {} is a title or the rule", quoted(line));
            let remedy = name.map_or(Remedy::SpellRule, |name| Remedy::UseRule(name.into()));
            let remedies = [Remedy::Edit("delete the line if it is a title".into()), remedy];
            return Err(Error::input(cause).with_remedies(remedies).at(reader.text, line));
        }
    }
    Ok(())
}

/// A more exact error for a `body` that failed at a heading between two grids, such as `Generation 1`.
pub(super) fn heading_between_grids(text: &str, body: &str, error: &Error) -> Option<Error> {
    let place = error.place().filter(|_| error.message().starts_with("expected"))?;
    let heading = text::nth_line(text, place.line - 1).trim_ascii();
    let below = text::split_line(text::onward(text, heading)).1;
    let next = text::split_line(below).0;
    let is_cell = |byte| b"#.01 ,[]".contains(&byte) || rows::is_live(byte);
    let is_row = !next.is_empty() && (next.bytes().all(is_cell) || next.starts_with("z="));
    let is_between = heading.as_ptr() > body.as_ptr() && is_row;
    let is_damaged = || is_damaged_row(heading, below) || is_damaged_point(heading, below);
    let is_heading = text::is_title(heading) && !heading.contains(['[', '(', '"']) && !is_damaged();
    (is_between && is_heading).then(|| grid::second_grid().at(text, heading))
}
