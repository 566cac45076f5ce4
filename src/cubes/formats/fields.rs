//! Parses the header of a file: its `#` lines, and lines of `key = value` fields.

use crate::text;

/// What may stand between two fields.
const SEPARATORS: [char; 3] = [' ', ',', ';'];

/// Whether `text` starts with the field `key`, in upper or lower case.
pub(super) fn starts_with(text: &str, key: &str) -> bool {
    text.split_at_checked(key.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(key) && rest.trim_start_matches(' ').starts_with('=')
    })
}

/// The keys and values of `line`. A value runs up to the next key, so it may hold spaces and commas.
pub(super) fn split(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let (key, after) = rest.split_once('=')?;
        let after = after.trim_ascii_start();
        let value;
        (value, rest) = after.split_at(next_key(after));
        Some((key.trim_ascii(), value.trim_end_matches(SEPARATORS)))
    })
}

/// The rule in a line such as `#r 23/3` or `#r23/3`, whose `tag` is `#r`. `#rabbits` has none.
#[inline]
pub(super) fn tagged_rule<'a>(line: &'a str, tag: &str) -> Option<&'a str> {
    let rest = line.strip_prefix(tag)?;
    let is_counts =
        || rest.trim_start_matches(['B', 'S', 'b', 's', '/']).starts_with(char::is_numeric);
    (rest.starts_with(' ') || is_counts()).then(|| rest.trim_ascii())
}

/// The offset of the next key, which is a word between a separator and `=`, or else the end.
fn next_key(text: &str) -> usize {
    let through_keys = text.match_indices('=').map(|(equals, _)| text[..equals].trim_ascii_end());
    let is_in_key = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut before_keys = through_keys.map(|part| part.trim_end_matches(is_in_key));
    before_keys.find(|before| before.ends_with(SEPARATORS)).unwrap_or(text).len()
}

/// The `#` lines at the top of `text`, and the rest.
pub(super) fn split_comments(text: &str) -> (&str, &str) {
    let mut rest = text;
    while rest.starts_with('#') {
        rest = text::split_line(rest).1;
    }
    text.split_at(text.len() - rest.len())
}
