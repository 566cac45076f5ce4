//! Finds the rule that a file names. A header overrides comments. Two headers must agree, and so must
//! two comments.

use crate::cubes::Automaton;
use crate::error::quoted;
use crate::{Error, Result, text};

/// A rule, and the slice of the text that spells it.
pub(super) struct NamedRule<'a> {
    pub spelling: &'a str,
    /// The parsed rule, or the reason why it cannot run.
    pub automaton: Result<Automaton>,
}

impl<'a> NamedRule<'a> {
    /// The rule in `spelling`, a slice of `text`.
    pub fn new(text: &'a str, spelling: &str) -> Self {
        let spelling = &text::onward(text, spelling)[..spelling.len()];
        // Life 1.05 names Life with a bare `#N`.
        let parsed = if spelling == "#N" { Ok(Automaton::default()) } else { spelling.parse() };
        Self { spelling, automaton: parsed.map_err(|error: Error| error.at(text, spelling)) }
    }

    /// Stores the rule in `spelling` in `named`, or checks it against the one there.
    pub fn add(named: &mut Option<Self>, text: &'a str, spelling: &str) {
        let first = named.get_or_insert_with(|| Self::new(text, spelling));
        let differs = || first.automaton != Self::new(text, spelling).automaton;
        if first.spelling != spelling && first.automaton.is_ok() && differs() {
            let (one, other) = (quoted(first.spelling), quoted(spelling));
            let error = Error::input(format!("the file names two rules, {one} and {other}"));
            first.automaton = Err(error.with_help("delete one of them").at(text, spelling));
        }
    }
}

/// The rule in a comment such as `Rule: B36/S23`, `Glider, rule = Life`, `Rule B2/S` or just `B2/S`.
/// `Rule found by J. Elliott` and `It also works in rule B36/S23` name none.
pub(super) fn labelled_rule(comment: &str) -> Option<&str> {
    let comment = text::head(comment, 5000).trim_start_matches(['/', '%', '-']);
    let comment = comment.trim_matches(|c| " #!*_`".contains(c));
    let is_rule = |it: &str| it.starts_with(char::is_alphabetic) && it.parse::<Automaton>().is_ok();
    let is_one_word = comment.starts_with(['B', 'b']) && !comment.contains(' ');
    if is_one_word && comment.contains('/') && is_rule(comment) {
        return Some(comment);
    }
    let lower = comment.to_ascii_lowercase();
    lower.match_indices("rule").find_map(|(at, _)| {
        let before = comment[..at].trim_end();
        let after_label = lower[at + "rule".len()..].trim_start_matches("string");
        let after_label = after_label.strip_prefix('s').unwrap_or(after_label);
        let after = comment[comment.len() - after_label.len()..].trim_start_matches(['*', ' ']);
        let value = after.trim_start_matches([':', '=', '-']).trim_start_matches(['*', '`', ' ']);
        let is_label = if after.starts_with([':', '=']) {
            before.is_empty() || before.ends_with([',', ';', '(', '|', '.'])
        } else {
            let first_word = value.split(' ').next().unwrap_or_default();
            let has_counts =
                first_word.contains(['/', ',']) && first_word.contains(char::is_numeric);
            before.is_empty() && (has_counts || is_rule(value))
        };
        let value = if before.ends_with('(') { value.split(')').next()? } else { value };
        (is_label && !value.is_empty()).then(|| value.trim_end_matches('.'))
    })
}
