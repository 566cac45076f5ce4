//! The grammar of data that was pasted from source code, or printed by a program.
//!
//! The grammar is closed. Text is accepted only if these rules account for all of it, and the error
//! points at the first thing that they do not. The names are listed in [`vocabulary`].
//!
//! ```text
//! file   = { [declaration | label] value [separator] }
//! value  = word | (string | list | wrapper "(" value {"," keyword} ")" | object) {method}
//! list   = [name | array type] opening-bracket {value [","]} closing-bracket
//! object = "{" {label value [","]} "}"
//! ```
//!
//! Comments may stand between any two values. One list, or one line, has one kind of separator.

use super::declaration::{self, declaration, declared_shape, label};
use super::vocabulary::{self, Call, STRING_PREFIXES};
use super::{before, head, split_line, truth};
use crate::error::{expected, quoted};
use crate::{Error, Result};

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// A part of the text that matters to the data.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Token {
    /// A declaration or a label, which starts a new value.
    Name,
    /// The start of a list. It holds `(` for a tuple, `{` for braces, and `[` for any other list.
    Open(char),
    Close,
    Comma,
    /// A value with no quotes, such as `0`, `1.0` or `True`.
    Word,
    /// What stands between quotes.
    String,
    /// The end of a line, outside any list.
    LineEnd,
}

/// Parses `body`, a slice of `text`, and gives `visit` each token with its slice of the text.
pub(crate) fn parse<'a>(
    text: &'a str,
    body: &'a str,
    visit: impl FnMut(Token, &'a str) -> Result<()>,
) -> Result<()> {
    let (depth, nesting, follows_bracket, lengths) = (0, 0, false, Vec::new());
    Parser { text, rest: body, visit, depth, nesting, follows_bracket, lengths }.file()
}

/// The bracket that closes the one at the start of `code`.
fn closer_of(code: &str) -> u8 {
    b"])}"[OPENERS.iter().position(|&opener| code.starts_with(opener)).expect("a bracket is next")]
}

struct Parser<'a, F> {
    text: &'a str,
    rest: &'a str,
    visit: F,
    /// The number of open lists.
    depth: usize,
    /// The number of open brackets, including those of wrappers.
    nesting: usize,
    /// Whether the last value ended in a bracket or a quote, with no other value started since.
    follows_bracket: bool,
    /// For each depth, the length of the last list that closed there.
    lengths: Vec<usize>,
}

impl<'a, F: FnMut(Token, &'a str) -> Result<()>> Parser<'a, F> {
    fn file(&mut self) -> Result<()> {
        let (mut separator, mut starts_line) = (None, true);
        while let Some(next) = self.peek(false) {
            if next == b'\n' {
                (separator, starts_line) = (None, true);
                self.emit(Token::LineEnd, 1)?;
                continue;
            }
            if !next.is_ascii_digit() && (starts_line || self.follows_bracket) {
                self.named_value()?;
            } else {
                self.value()?;
            }
            starts_line = false;
            match self.peek(false) {
                None | Some(b'\n') => {}
                Some(b';') if self.follows_bracket => {
                    self.lengths.clear();
                    self.emit(Token::Comma, 1)?;
                }
                // ndarray's `Debug` prints the shape and the memory layout after the values.
                Some(b',') if self.follows_bracket && self.rest.starts_with(", shape=[") => {
                    self.keywords()?;
                }
                Some(next) => self.separator(next, &mut separator)?,
            }
        }
        Ok(())
    }

    /// Takes a value, with any declaration or label before it.
    fn named_value(&mut self) -> Result<()> {
        let declaration = declaration(self.rest);
        if let Some(name) = declaration.or_else(|| label(self.rest)) {
            self.emit(Token::Name, name.len())?;
            self.peek(true);
        }
        self.lengths.clear();
        self.value()?;
        declaration.map_or(Ok(()), |types| self.check_shape(types))
    }

    /// Checks the lists that have just closed against the shape that the `types` declare.
    fn check_shape(&self, types: &str) -> Result<()> {
        let (declared, found) = (declared_shape(types), self.lengths.get(self.depth..));
        let found = found.unwrap_or_default();
        let differs = |(side, found): (&Option<usize>, &usize)| side.is_some_and(|it| it != *found);
        let code = before(self.text, self.rest).get(before(self.text, types).len()..).unwrap_or("");
        // Strings are a further axis, but a flat list of words has no rows.
        let is_flat = found.len() == 1 && declared.len() > 1 && !code.contains(QUOTES);
        let is_one_string = found.is_empty() && declared.iter().flatten().count() > 1;
        if is_flat || is_one_string || declared.iter().zip(found).any(differs) {
            let cause = format!("the rows are not as declared here: their shape is {found:?}");
            return Err(Error::input(cause).at(self.text, types));
        }
        Ok(())
    }

    /// Takes the separator that starts with `next`. It must be the same as the `first` one.
    #[inline(always)]
    fn separator(&mut self, next: u8, first: &mut Option<u8>) -> Result<()> {
        let separator = if matches!(next, b',' | b';') { next } else { b' ' };
        if separator != *first.get_or_insert(separator) {
            return Err(self.unexpected("the same separator as between the values before"));
        }
        if separator == b' ' { Ok(()) } else { self.emit(Token::Comma, 1) }
    }

    #[inline(always)]
    fn value(&mut self) -> Result<()> {
        let length = match self.rest.as_bytes() {
            [b'0'..=b'9', b',' | b' ', ..] => 1,
            _ => match self.word() {
                Some(word) => word.len(),
                None => return self.bracketed_value(),
            },
        };
        self.follows_bracket = false;
        self.emit(Token::Word, length)
    }

    /// The word that comes next, if it looks like a number, a truth value or cells.
    fn word(&self) -> Option<&'a str> {
        let is_end = |byte| b" \n,;])}[({\"'`".contains(&byte);
        let length = self.rest.bytes().position(is_end).unwrap_or(self.rest.len());
        let (word, after) = self.rest.split_at(length);
        let is_value = match word.as_bytes() {
            [] => false,
            [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9', ..] => true,
            [b'*' | b'O' | b'o' | b'X' | b'x'] => !self.follows_bracket,
            _ => word.bytes().all(|byte| b"#.".contains(&byte)) || truth(word).is_some(),
        };
        (is_value && !after.starts_with(OPENERS) && !after.starts_with(QUOTES)).then_some(word)
    }

    /// Takes any value but a word, and the methods that are called on it.
    fn bracketed_value(&mut self) -> Result<()> {
        /// NumPy's arrays have at most 64 axes, and each may stand in a wrapper.
        const DEEPEST: usize = 130;
        if self.nesting == DEEPEST {
            return Err(Error::limit("these brackets go too deep").at(self.text, self.rest));
        }
        self.nesting += 1;
        self.string_list_or_call()?;
        (self.nesting, self.follows_bracket) = (self.nesting - 1, true);
        while let method = self.rest.trim_ascii_start()
            && method.starts_with('.')
            && let Some(length) = vocabulary::method_length(method)
        {
            self.rest = &method[length..];
        }
        match self.rest.bytes().next() {
            None | Some(b' ' | b'\n' | b',' | b';' | b']' | b')' | b'}' | b'#' | b'/') => Ok(()),
            Some(_) => Err(self.unexpected("the end of the value")),
        }
    }

    fn string_list_or_call(&mut self) -> Result<()> {
        self.rest = self.rest.strip_prefix('&').unwrap_or(self.rest);
        let start = head(self.rest, declaration::LONGEST);
        // Go's types start with brackets, as `[3]int` does, and Python's `"\n".join` with a string.
        let after_length = start.trim_start_matches(|c| matches!(c, '[' | '.' | '0'..='9'));
        let is_type = after_length
            .strip_prefix(']')
            .is_some_and(|it| it.starts_with(|c: char| c == '[' || c.is_alphabetic()));
        match start.as_bytes() {
            [b'{', ..] if label(self.rest[1..].trim_ascii_start()).is_some() => self.object(),
            [bracket @ (b'[' | b'(' | b'{'), ..] if !is_type => self.list(char::from(*bracket)),
            [b'"' | b'\'', b'\\', b'n', _, b'.', b'j', ..] => self.call(start),
            [b'"' | b'\'' | b'`', ..] => self.string(""),
            _ => self.call(start),
        }
    }

    /// Takes a value that begins with a name or a type. `start` is the first part of the text left.
    fn call(&mut self, start: &'a str) -> Result<()> {
        let before = |marks: &[char]| start.find(marks).map(|at| &start[..at]);
        if let Some(types) = before(&['{']).filter(|it| vocabulary::is_array_type(it)) {
            self.take(types.len());
            return self.list('[').and_then(|()| self.check_shape(types));
        } else if let Some(prefix) = before(&QUOTES).filter(|it| STRING_PREFIXES.contains(it)) {
            return self.string(prefix);
        }
        let known = |name: &'a str| Some((name, vocabulary::call(name.trim_end())?));
        let call = before(&['(']).and_then(known).or_else(|| known(before(&OPENERS)?));
        let (name, call) = call.ok_or_else(|| self.unexpected("a value"))?;
        self.take(name.len());
        match call {
            // JAX prints `Array([…])`, while Scala writes `Array(…)` around the items.
            Call::List if start.starts_with("Array([") => self.wrapper(),
            Call::List => self.list('['),
            Call::Tuple => self.list('('),
            Call::Wrapper if name.contains('!') || self.rest.starts_with('(') => self.wrapper(),
            Call::Wrapper => Err(self.unexpected("`(`")),
        }
    }

    /// Takes a list from its opening bracket on. The visitor is told that it is of this `kind`.
    fn list(&mut self, kind: char) -> Result<()> {
        let closer = closer_of(self.rest);
        self.emit(Token::Open(kind), 1)?;
        (self.depth, self.follows_bracket) = (self.depth + 1, false);
        let (mut length, mut separator) = (0, None);
        while self.peek(true).is_some_and(|next| next != closer) {
            self.value()?;
            length += 1;
            match self.peek(true) {
                Some(b';') => return Err(self.unexpected("`,` and brackets around each row")),
                Some(next) if next != closer => self.separator(next, &mut separator)?,
                _ => break,
            }
        }
        self.lengths.resize(self.lengths.len().max(self.depth), 0);
        self.depth -= 1;
        self.lengths[self.depth] = length;
        let bracket = self.close(closer)?;
        (self.visit)(Token::Close, bracket)
    }

    /// Takes the brackets of a call that keeps its one argument, such as those of `np.array`.
    fn wrapper(&mut self) -> Result<()> {
        let closer = closer_of(self.rest);
        self.take(1);
        self.peek(true);
        self.value()?;
        self.keywords()?;
        self.close(closer).map(drop)
    }

    /// Takes the arguments that only describe the array before them, such as `, dtype=uint8`.
    fn keywords(&mut self) -> Result<()> {
        while self.peek(true) == Some(b',') {
            self.take(1);
            self.peek(true);
            let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_.:<>|'\"".contains(c);
            let (key, after) = self.rest.split_at(self.rest.find(|c| !is_in_word(c)).unwrap_or(0));
            let value = after.trim_ascii_start().strip_prefix('=').map(str::trim_ascii_start);
            self.rest = match (key, value) {
                ("dtype" | "device", Some(value)) => value.trim_start_matches(is_in_word),
                ("shape", Some(value)) => {
                    let (shape, after) = value.split_at(value.find(CLOSERS).map_or(0, |at| at + 1));
                    self.check_shape(shape).map(|()| after)?
                }
                ("strides", Some(value)) if self.nesting == 0 => split_line(value).1,
                (_, None) if key.is_empty() || vocabulary::is_dtype(key) => after,
                _ => return Err(self.unexpected("`dtype` or the end of the call")),
            };
        }
        Ok(())
    }

    /// Takes an object of JSON, which gives each of its values a name.
    fn object(&mut self) -> Result<()> {
        self.take(1);
        if self.depth > 0 {
            self.peek(true);
            return Err(self.unexpected("a value, and not a name within the list"));
        }
        while self.peek(true).is_some() && label(self.rest).is_some() {
            self.named_value()?;
            if self.peek(true) == Some(b',') {
                self.take(1);
            }
        }
        self.close(b'}').map(drop)
    }

    /// Takes a string with this `prefix`, and any further strings that are joined to it at a line end.
    fn string(&mut self, prefix: &str) -> Result<()> {
        self.take(prefix.len());
        loop {
            let is_triple = self.rest.starts_with("\"\"\"") || self.rest.starts_with("'''");
            let (quote, inside) = self.rest.split_at(if is_triple { 3 } else { 1 });
            let Some((string, after)) = inside.split_once(quote) else {
                return Err(self.unexpected("a string with an end, as the text may be cut short"));
            };
            (self.visit)(Token::String, string)?;
            // Rust's `r#"` ends in `"#`.
            self.rest = after.strip_prefix('#').filter(|_| prefix.ends_with('#')).unwrap_or(after);
            let next = self.rest.trim_start_matches([' ', '\n', '\\']);
            let next = next.strip_prefix('+').map_or(next, str::trim_ascii_start);
            if !(string.ends_with("\\n") && next.starts_with(QUOTES)) {
                return Ok(());
            }
            self.rest = next;
        }
    }

    fn close(&mut self, closer: u8) -> Result<&'a str> {
        if self.peek(true) != Some(closer) {
            return Err(self.unexpected(&format!("`{}`", char::from(closer))));
        }
        Ok(self.take(1))
    }

    /// Skips spaces and comments, and line ends too if it `crosses_lines`. Returns the next byte.
    #[inline(always)]
    fn peek(&mut self, crosses_lines: bool) -> Option<u8> {
        loop {
            let length = match *self.rest.as_bytes().first()? {
                b' ' => 1,
                b'\n' if crosses_lines => 1,
                next @ (b'/' | b'-' | b'#' | b'\\') => match self.comment_length() {
                    Some(length) => length,
                    None => return Some(next),
                },
                next => return Some(next),
            };
            self.take(length);
        }
    }

    /// The length of the comment, or of the backslash that continues a line, if one comes next.
    fn comment_length(&self) -> Option<usize> {
        let is_after_array = self.depth == 0 && self.lengths.len() > 1;
        let is_comment = match self.rest.as_bytes() {
            [b'\\', b'\n', ..] => return Some(2),
            [b'/', b'*', ..] => return self.rest.find("*/").map(|at| at + 2),
            // After a whole array, `// 2` is Python's division.
            [b'/', b'/', b' ', b'0'..=b'9', ..] | [b'/', b'/', b'0'..=b'9', ..] => !is_after_array,
            [b'/', b'/', ..] | [b'-', b'-', b' ', ..] => true,
            // A `#` may also be a cell, or start a spreadsheet's `#N/A`.
            [b'#', b' ', next, ..] if next.is_ascii_alphanumeric() => true,
            [b'#', b' ', ..] => self.follows_bracket,
            [b'#', next, ..] => {
                next.is_ascii_alphabetic() && (self.follows_bracket || self.depth > 0)
            }
            _ => false,
        };
        is_comment.then(|| split_line(self.rest).0.len())
    }

    #[inline(always)]
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    #[inline(always)]
    fn emit(&mut self, token: Token, length: usize) -> Result<()> {
        let slice = self.take(length);
        (self.visit)(token, slice)
    }

    /// The error for what comes next, where the grammar needs `what`.
    #[cold]
    fn unexpected(&self, what: &str) -> Error {
        let start = head(self.rest, declaration::LONGEST);
        let is_end = |c| " \n,;".contains(c) || OPENERS.contains(&c) || CLOSERS.contains(&c);
        let (found, after) = start.split_at(start.find(is_end).unwrap_or(start.len()));
        let found = if found.is_empty() { head(after, 1) } else { found };
        let is_table = !head(self.text, 1 << 16).contains(['[', '(', '{', '"', '\'', '`', '=']);
        let error = match after.chars().next() {
            None if found.is_empty() => {
                expected(&format!("{what}, as the text may be cut short"), found)
            }
            Some('(') if found.contains(char::is_alphabetic) => {
                Error::input(format!("this is code: {} may compute new values", quoted(found)))
                    .with_help("keep only the data, or run the code and give what it prints")
            }
            _ if is_table => expected(what, found),
            _ => expected(what, found).with_help("if this is code, keep only the data"),
        };
        error.at(self.text, self.rest)
    }
}
