//! What may stand before a pasted value: a declaration up to its `=`, or a label up to its `:`.

use super::{head, split_line};

/// The most bytes in a declaration, including its type.
pub(super) const LONGEST: usize = 200;

/// The declaration at the start of `code`, such as `let grid: [[u8; 3]; 3] =`, `g :=` or `g <-`.
pub(super) fn declaration(code: &str) -> Option<&str> {
    let line = split_line(head(code, LONGEST)).0;
    let assigned = ["<-", "="].iter().find_map(|&sign| Some((line.split_once(sign)?.0, sign)));
    // C++ may leave the sign out.
    let braced = || line.split_once('{').filter(|(name, _)| name.contains("vector<"));
    let (name, sign) = assigned.or_else(|| Some((braced()?.0, "")))?;
    // This tells `g =` from `g *=`, and the test for open brackets tells it from `f(dtype=`.
    let is_assignment = name.ends_with(|c: char| c.is_alphanumeric() || " _:]>".contains(c));
    let is_declaration = name.starts_with(|c: char| c.is_alphabetic() || "_$@".contains(c))
        && name.chars().all(|c| c.is_alphanumeric() || " _$@:;,.&*'?<>[]()".contains(c))
        && name.matches(['(', '[', '<']).count() == name.matches([')', ']', '>']).count();
    (is_assignment && is_declaration).then(|| &code[..name.len() + sign.len()])
}

/// The label at the start of `code`, such as `Board 1:`, `Out[3]:` or JSON's `"boards":`.
pub(super) fn label(code: &str) -> Option<&str> {
    let (name, after) = head(code, LONGEST).split_once(':')?;
    let words = name.trim_matches(['"', '\'']);
    let is_label = words.starts_with(char::is_alphabetic)
        && words.chars().all(|c| c.is_alphanumeric() || " _#[]".contains(c))
        && !after.starts_with(':');
    is_label.then(|| &code[..=name.len()])
}

/// The shape that the types in `declaration` give, from the outermost axis inwards. An axis whose
/// length is not a number is `None`.
///
/// Each opening bracket starts an axis, and the number before its closing bracket is its length. So
/// both `int g[2][3]` and `[[u8; 3]; 2]` have the shape 2 x 3, as does the `int[2, 3]` of C#.
pub(super) fn declared_shape(declaration: &str) -> Vec<Option<usize>> {
    let (mut shape, mut open) = (Vec::new(), Vec::new());
    for (at, symbol) in declaration.char_indices() {
        // NumPy prints a shape as a tuple, but the brackets of a tuple's type start no axis.
        if matches!((symbol, at), ('[' | '<', _) | ('(', 0)) {
            open.push((shape.len(), at + 1));
            shape.push(None);
        } else if (matches!(symbol, ']' | '>') || (symbol == ')' && declaration.starts_with('(')))
            && let Some((axis, start)) = open.pop()
        {
            let inside = declaration[start..at].trim_end_matches(',');
            let mut lengths = inside.split([',', ';']).map(|length| length.trim().parse().ok());
            if inside.contains(char::is_alphabetic) {
                shape[axis] = lengths.next_back().flatten();
            } else {
                shape.splice(axis..=axis, lengths);
            }
        }
    }
    // The `<` of R's `<-` is never closed, and starts no axis.
    shape.truncate(open.first().map_or(shape.len(), |&(axis, _)| axis));
    shape
}
