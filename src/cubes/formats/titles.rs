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
    let width = without_separators(next).chars().count();
    // `### first row` may be a row with a comment, and `XXX` a row in other symbols.
    let first_word = line.split(' ').next().unwrap_or_default();
    let is_right_above = line.as_bytes().as_ptr_range().end.wrapping_add(1) == below.as_ptr();
    let dead = if next.contains('-') { b'-' } else { b'.' };
    let is_cell = |byte| byte == b'#' || byte == dead || rows::is_live(byte);
    let is_cells = |word: &str| word.bytes().all(is_cell);
    if first_word.len() == width
        && width > 1
        && is_right_above
        && is_cells(first_word)
        && is_cells(next)
    {
        return true;
    }
    let line = without_heading_marks(line);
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
    let is_number =
        |field: &&str| !field.ends_with(char::is_alphabetic) && field.parse::<f64>().is_ok();
    let next = fields(text::split_line(text::head(below, 1 << 16)).0);
    if next.len() < 2 || !next.iter().all(is_number) || line.starts_with("# ") {
        return false;
    }
    let fields = fields(line);
    let numbers = fields.iter().copied().filter(is_number).count();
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
    if reader.options.rule.is_some() || reader.rules.first().is_some() {
        return Ok(());
    }
    for line in text::filled_lines(above).filter(|line| text::is_title(line)) {
        let words = Vec::from_iter(
            line.split(|c| " ()\"*`".contains(c)).map(|it| it.trim_end_matches([',', '.', ':'])),
        );
        let is_like_a_rule = |word: &&str| {
            let has_counts = word.contains(['/', 'S']) && word.contains(char::is_numeric);
            word.starts_with(char::is_alphabetic) && (has_counts || word.ends_with("Life"))
        };
        let whole = line.trim_matches(|c| " #/*_`:-".contains(c));
        let mut names = words.iter().copied().filter(is_like_a_rule).chain([whole]);
        let name =
            names.find(|name| name.parse::<Automaton>().is_ok_and(|it| it != *reader.own_rule()));
        // `Rule 30` and `birth 36` are rules in a spelling that is not known.
        let is_label = |word: &str| {
            ["rule", "birth", "born", "survival", "survive"].contains(&&*word.to_lowercase())
        };
        if name.is_some()
            || words
                .windows(2)
                .any(|pair| is_label(pair[0]) && pair[1].starts_with(char::is_numeric))
        {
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
    let is_row = |line: &str| {
        let is_cell = |byte| b"#.01 ,[]".contains(&byte) || rows::is_live(byte);
        !line.is_empty() && (line.bytes().all(is_cell) || line.starts_with("z="))
    };
    let is_between = text::before(text, heading).len() > text::before(text, body).len()
        && is_row(text::split_line(below).0);
    let is_heading = text::is_title(heading)
        && !heading.contains(['[', '(', '"'])
        && !is_damaged_row(heading, below)
        && !is_damaged_point(heading, below);
    (is_between && is_heading).then(|| grid::second_grid().at(text, heading))
}

/// The words of a Markdown heading, or else all of `line`.
fn without_heading_marks(line: &str) -> &str {
    /// Markdown has no deeper heading.
    const MOST_HASHES: usize = 6;
    let after_hashes = line.trim_start_matches('#');
    let hashes = line.len() - after_hashes.len();
    match after_hashes.strip_prefix(' ') {
        Some(words) if hashes <= MOST_HASHES && words.starts_with(char::is_alphabetic) => words,
        _ => line,
    }
}

fn without_separators(line: &str) -> String {
    line.replace([' ', ',', ';'], "").replace('…', "...")
}
