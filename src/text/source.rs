//! Data that was pasted from source code, or printed by a program.
//!
//! One rule serves for every language: values, strings and the brackets around them are data, and
//! names are not. A name stands before `=` or `:`, or right before a bracket, as in `vec![`.
//!
//! ```text
//! let grid = vec![          array([[0, 1],                 {"draws": [7, 4],
//!     "..#",                       [1, 0]], dtype=uint8)    "boards": [[[7, 1], [2, 4]]]}
//! ];
//! ```

use super::{head, split_line};
use crate::error::quoted;
use crate::{Error, Result};

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// The most bytes in a name, with its type.
const LONGEST_NAME: usize = 200;

/// What a piece of source code is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Token {
    /// `let grid =` or `"boards":`, which says that a new value starts.
    Name,
    Open,
    Close,
    Comma,
    /// A value with no quotes, such as `0`, `1.0` or `True`.
    Word,
    /// What stands between quotes.
    String,
    /// The end of a line, outside any list.
    LineEnd,
}

/// Splits source code into tokens, each with its slice of the text.
pub(crate) struct Tokens<'a> {
    /// The whole input, in which errors are placed.
    text: &'a str,
    rest: &'a str,
    /// For each open bracket, whether it is a list. That of `np.array(` only wraps one.
    brackets: Vec<bool>,
    previous: Token,
}

impl<'a> Tokens<'a> {
    /// The tokens of `body`, a slice of `text`.
    pub fn new(text: &'a str, body: &'a str) -> Self {
        Self { text, rest: body, brackets: Vec::new(), previous: Token::LineEnd }
    }

    /// Takes the next piece of the text, which is a token unless it is only there for the language.
    fn take_piece(&mut self) -> Result<Option<(Token, &'a str)>> {
        let (rest, is_outside) = (self.rest, self.brackets.is_empty());
        let starts_line = is_outside && self.previous == Token::LineEnd;
        if starts_line && let Some(length) = declaration(rest) {
            return Ok(Some((Token::Name, self.take(length))));
        }
        if self.previous == Token::Comma && is_keyword_argument(rest) {
            let length = if is_outside { split_line(rest).0.len() } else { arguments(rest).len() };
            return self.skip(length);
        }
        if let Some(length) = constructor(rest) {
            let name = self.take(length);
            return if self.rest.starts_with(QUOTES) { self.string(name) } else { self.open(name) };
        }
        let token = match rest.as_bytes() {
            [b'\n', ..] if is_outside => Token::LineEnd,
            [b' ' | b'\n' | b'\\', ..] | [b'+', b' ' | b'\n' | b'"', ..] => return self.skip(1),
            [b'/', b'/', ..] | [b'-', b'-', b' ', ..] => {
                return self.skip(split_line(rest).0.len());
            }
            [b'#', b' ', next, ..] if !starts_line && next.is_ascii_alphabetic() => {
                return self.skip(split_line(rest).0.len());
            }
            [b'/', b'*', ..] => return self.skip(rest.find("*/").map_or(rest.len(), |at| at + 2)),
            [b']' | b')' | b'}', ..] => return self.close(),
            [b';', ..] if !is_outside => {
                let error = self.error("cannot tell whether this `;` ends a value or a row");
                return Err(error.with_help("put brackets around each row"));
            }
            [b',' | b';', ..] => match self.previous {
                Token::Word | Token::String | Token::Close => Token::Comma,
                _ => return Err(self.error("expected a value before this comma")),
            },
            _ => {
                let is_end = |c| matches!(c, ' ' | '\n' | ',' | ';') || CLOSERS.contains(&c);
                let length = rest.find(is_end).unwrap_or(rest.len());
                return Ok(Some((Token::Word, self.take(length))));
            }
        };
        Ok(Some((token, self.take(1))))
    }

    /// Takes an opening bracket, which has this `name` before it.
    fn open(&mut self, name: &str) -> Result<Option<(Token, &'a str)>> {
        /// NumPy's arrays have 64 axes at most, and each may stand in a call.
        const DEEPEST: usize = 130;
        if self.brackets.len() == DEEPEST {
            return Err(self.error("these brackets go too deep"));
        }
        if computes(name) {
            let cause = format!("cannot tell what {} makes of its values", quoted(name));
            return Err(Error::input(cause)
                .with_help("print the result, and give that")
                .at(self.text, name));
        }
        let bracket = self.take(1);
        let only_wraps = match bracket {
            "(" => !name.is_empty() && has_one_argument(self.rest),
            "{" => key(self.rest.trim_ascii_start()).is_some(),
            _ => false,
        };
        self.brackets.push(!only_wraps);
        Ok((!only_wraps).then_some((Token::Open, bracket)))
    }

    fn close(&mut self) -> Result<Option<(Token, &'a str)>> {
        let is_list = self.brackets.pop().ok_or_else(|| self.error("this closes no list"))?;
        let bracket = self.take(1);
        self.skip_methods(|name| name.starts_with("join") || name == "astype");
        if !is_list {
            // Whatever it held counts as one value, which a comma may follow.
            self.previous = Token::Close;
        }
        Ok(is_list.then_some((Token::Close, bracket)))
    }

    /// Takes a string, which has this `prefix` before it, and any methods that are called on it.
    fn string(&mut self, prefix: &str) -> Result<Option<(Token, &'a str)>> {
        if let Some(length) = key(self.rest) {
            return Ok(Some((Token::Name, self.take(length))));
        }
        let is_triple = self.rest.starts_with("\"\"\"") || self.rest.starts_with("'''");
        let (quote, inside) = self.rest.split_at(if is_triple { 3 } else { 1 });
        let Some((string, after)) = inside.split_once(quote) else {
            return Err(self.error("this string has no end: it may be cut short"));
        };
        // Rust's `r#"` ends in `"#`.
        self.rest = if prefix.ends_with('#') { after.trim_start_matches('#') } else { after };
        self.skip_methods(|_| true);
        Ok(Some((Token::String, string)))
    }

    /// Leaves out calls such as `.trim()`, for as long as their names say that they `change_no_value`.
    fn skip_methods(&mut self, change_no_value: fn(&str) -> bool) {
        while let Some(method) = self.rest.strip_prefix('.')
            && let Some(length) = constructor(method)
            && let Some(inside) = method[length..].strip_prefix('(')
            && change_no_value(&method[..length])
        {
            self.rest = inside.get(arguments(inside).len() + 1..).unwrap_or(inside);
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn skip(&mut self, length: usize) -> Result<Option<(Token, &'a str)>> {
        self.take(length);
        Ok(None)
    }

    fn error(&self, cause: &str) -> Error {
        Error::input(cause).at(self.text, self.rest)
    }
}

impl<'a> Iterator for Tokens<'a> {
    /// Stop at the first error, which would come again.
    type Item = Result<(Token, &'a str)>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            if let Some(piece) = self.take_piece().transpose() {
                return Some(piece.inspect(|&(token, _)| self.previous = token));
            }
        }
        let cause = "expected a closing bracket, found nothing: the list may be cut short";
        (!self.brackets.is_empty()).then(|| Err(self.error(cause)))
    }
}

/// The length of a start such as `let grid: [[u8; 3]; 3] =`, `grid <-` or `Board 1:`.
fn declaration(code: &str) -> Option<usize> {
    if !code.starts_with(|c: char| c.is_alphabetic() || matches!(c, '_' | '$')) {
        return None;
    }
    let line = split_line(head(code, LONGEST_NAME)).0;
    let is_name = |&end: &usize| {
        let name = &line[..end];
        // In `array([0], dtype=u8)` and `Vec::from(`, the sign is part of the value.
        name.matches(OPENERS).count() == name.matches(CLOSERS).count()
            && !name.contains(['"', '`'])
            && !line[end..].starts_with("::")
    };
    let signs = [line.find('='), line.find("<-").map(|at| at + 1), line.find(':')];
    Some(signs.into_iter().flatten().find(is_name)? + 1)
}

/// The length of a key of JSON, such as `"boards":`.
fn key(code: &str) -> Option<usize> {
    let (name, after) = head(code, LONGEST_NAME).strip_prefix(QUOTES)?.split_once(QUOTES)?;
    after.starts_with(':').then_some(name.len() + 3)
}

/// The length of what stands before a bracket or a quote: `np.array`, `new int[3][3] ` or nothing.
fn constructor(code: &str) -> Option<usize> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_.:!&<>#@%".contains(c);
    if !code.starts_with(|c: char| c.is_ascii_alphabetic() || "&@%[".contains(c)) {
        return (code.starts_with(OPENERS) || code.starts_with(QUOTES)).then_some(0);
    }
    // Only before a brace may a name have spaces and brackets of its own, as a type does.
    if let Some((name, _)) = head(code, LONGEST_NAME).split_once('{')
        && name.contains(char::is_alphabetic)
        && name.trim_end().ends_with(|c: char| c == ']' || is_in_name(c))
        && name.matches('[').count() == name.matches(']').count()
        && name.chars().all(|c| is_in_name(c) || "[], ".contains(c))
    {
        return Some(name.len());
    }
    let name = code.strip_prefix("new ").or(code.strip_prefix("[]byte")).unwrap_or(code);
    let rest = name.trim_start_matches(is_in_name);
    (rest.starts_with(OPENERS) || rest.starts_with(QUOTES)).then_some(code.len() - rest.len())
}

/// Whether `name` is a function of NumPy, such as `np.zeros`, that does more than hold its values.
fn computes(name: &str) -> bool {
    const HOLDERS: [&str; 9] =
        ["array", "asarray", "matrix", "int", "uint", "float", "bool", "str", "bytes"];
    let function = name.strip_prefix("np.").or(name.strip_prefix("numpy."));
    function.is_some_and(|function| !HOLDERS.iter().any(|holder| function.starts_with(holder)))
}

/// Whether `code` starts with an argument that says nothing new of the cells, as `dtype=uint8` does.
fn is_keyword_argument(code: &str) -> bool {
    let after_name = ["dtype", "shape", "device"].iter().find_map(|name| code.strip_prefix(name));
    after_name.is_some_and(|after| after.trim_start_matches(' ').starts_with('='))
}

/// `code` up to the first of `ends` that is outside any brackets of its own.
fn up_to<'a>(code: &'a str, ends: &[char]) -> &'a str {
    let mut depth = 0;
    let is_end = |symbol| {
        let is_end = depth == 0 && ends.contains(&symbol);
        depth += i64::from(OPENERS.contains(&symbol)) - i64::from(CLOSERS.contains(&symbol));
        is_end
    };
    &code[..code.find(is_end).unwrap_or(code.len())]
}

/// What is left of the arguments of a call.
fn arguments(code: &str) -> &str {
    up_to(code, &CLOSERS)
}

/// Whether a call has only one argument with no keyword, as in `np.int64(0)` but not `listOf(0, 1)`.
fn has_one_argument(arguments: &str) -> bool {
    let after_first = &arguments[up_to(arguments, &[',', ')']).len()..];
    after_first.strip_prefix(',').is_none_or(|more| is_keyword_argument(more.trim_ascii_start()))
}
