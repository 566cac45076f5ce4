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

/// The rules that a file has named so far.
#[derive(Default)]
pub(super) struct NamedRules<'a> {
    pub in_header: Option<NamedRule<'a>>,
    pub in_comment: Option<NamedRule<'a>>,
}

impl<'a> NamedRules<'a> {
    /// The rule that applies: the header's, or else a comment's.
    pub fn first(&self) -> Option<&NamedRule<'a>> {
        self.in_header.as_ref().or(self.in_comment.as_ref())
    }

    /// Records any rule that `line`, a comment or a title in `text`, gives with a label.
    pub fn read_label(&mut self, text: &'a str, line: &str) {
        if let Some(spelling) = labelled_rule(line).filter(|_| self.in_header.is_none()) {
            add(&mut self.in_comment, text, spelling);
        }
    }
}

/// Stores the rule in `spelling`, a slice of `text`, in `named`, or checks it against the one there.
pub(super) fn add<'a>(named: &mut Option<NamedRule<'a>>, text: &'a str, spelling: &str) {
    let spelling = &text::onward(text, spelling)[..spelling.len()];
    // Life 1.05 names Life with a bare `#N`.
    let parse = || if spelling == "#N" { Ok(Automaton::default()) } else { spelling.parse() };
    let parse = || parse().map_err(|error: Error| error.at(text, spelling));
    let Some(first) = named else {
        return *named = Some(NamedRule { spelling, automaton: parse() });
    };
    if first.spelling != spelling && first.automaton.is_ok() && first.automaton != parse() {
        let (one, other) = (quoted(first.spelling), quoted(spelling));
        let error = Error::input(format!("the file names two rules, {one} and {other}"));
        first.automaton = Err(error.with_help("delete one of them").at(text, spelling));
    }
}

/// The rule in a comment such as `Rule: B36/S23`, `Glider, rule = Life`, `Rule B2/S` or just `B2/S`.
/// `Rule found by J. Elliott` and `It also works in rule B36/S23` name none.
pub(super) fn labelled_rule(comment: &str) -> Option<&str> {
    let comment = text::head(comment, 5000).trim_start_matches(['/', '%', '-']);
    let comment = comment.trim_matches(|c| " #!*_`".contains(c));
    if comment.contains('/') && comment.starts_with(['B', 'b']) && is_one_word_rule(comment) {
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
            let is_rule = first_word.contains(['/', ',']) && first_word.contains(char::is_numeric);
            before.is_empty() && (is_rule || is_name(value))
        };
        let value = if before.ends_with('(') { value.split(')').next()? } else { value };
        (is_label && !value.is_empty()).then(|| value.trim_end_matches('.'))
    })
}

fn is_one_word_rule(word: &str) -> bool {
    !word.contains(' ') && word.parse::<Automaton>().is_ok()
}

fn is_name(words: &str) -> bool {
    words.starts_with(char::is_alphabetic) && words.parse::<Automaton>().is_ok()
}
