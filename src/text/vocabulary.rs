//! The names that may stand around pasted data, because they are known to keep its values.
//!
//! Each list is closed: a name that is missing here makes the input an error. The names in a list are
//! separated by spaces.

use super::is_number;

/// What a name before a bracket does with the values inside.
pub(super) enum Call {
    /// It takes one value and keeps it, as `np.array(…)` does.
    Wrapper,
    /// Its arguments are the items of a list, as in `listOf(…)` and `vec![…]`.
    List,
    /// Its arguments are the items of a tuple, as in `Pair(…)`.
    Tuple,
}

const MODULES: &str = "np. numpy. jnp. cp. torch. tf. textwrap. ndarray:: std::collections::";

const WRAPPERS: &str = r#"array asarray matrix tensor Tensor constant list tuple dedent arr1 arr2 arr3
    Vec::from String::from Array2::from indoc! Object.freeze str_ []byte "\n".join '\n'.join
    set frozenset HashSet::from HashSet::from_iter BTreeSet::from Set.new"#;
const LISTS: &str = "vec! array! listOf mutableListOf arrayOf intArrayOf booleanArrayOf charArrayOf \
    List.of Arrays.asList List Seq Vector Array c rbind %w @ setOf mutableSetOf hashSetOf Set.of Set";
const TUPLES: &str = "Pair Triple Point";

/// Words in a name or a type that say that the value is a collection of points.
const SETS: &str = "set frozenset unordered_set Set HashSet BTreeSet FxHashSet setOf mutableSetOf \
    hashSetOf Point pair";

/// The types of NumPy's scalars. They may wrap a value, or be the `dtype` of an array.
const DTYPES: &str = "bool bool_ int int8 int16 int32 int64 uint8 uint16 uint32 uint64 long \
    float float16 float32 float64";

/// The other words that may stand before a brace, as in `new char[][] {` and `[]string{`.
const TYPES: &str = "new boolean byte char rune string String Integer List Point";

/// What may stand before the quote of a string.
pub(super) const STRING_PREFIXES: [&str; 7] = ["r", "b", "br", "f", "r#", "br#", "@"];

/// Calls that may follow a value. In them, `'` stands for any kind of quote.
const METHODS: &str = r".trim() .strip() .lstrip() .rstrip() .trimIndent() .stripIndent() .lines()
    .splitlines() .split() .split('\n') .split('\n\n') .split(',') .strip('\n') .join('\n') .joinToString('\n') .chars()
    .toCharArray() .iter() .into_iter() .collect() .into() .to_string() .to_owned() .to_vec()
    .tolist() .toList()";

fn is_among(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|known| known == name)
}

fn without_module(name: &str) -> &str {
    MODULES.split(' ').find_map(|module| name.strip_prefix(module)).unwrap_or(name)
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// What `name` does with the values in its brackets, if that is known.
pub(super) fn call(name: &str) -> Option<Call> {
    // The type of the items, as in `listOf<String>`, changes nothing.
    let generic = name.split_once('<').filter(|_| name.ends_with('>'));
    match without_module(generic.map_or(name, |(name, _)| name)) {
        "new Set" => Some(Call::Wrapper),
        name if is_among(WRAPPERS, name) || is_dtype(name) => Some(Call::Wrapper),
        name if name == "new Point" || is_among(TUPLES, name) => Some(Call::Tuple),
        name => is_among(LISTS, name).then_some(Call::List),
    }
}

pub(super) fn is_dtype(name: &str) -> bool {
    is_among(DTYPES, without_module(name))
}

/// Whether `code` is an array type that a brace may follow, such as `new int[3, 3]` or `[][]bool`.
pub(super) fn is_array_type(code: &str) -> bool {
    code.chars().all(|c| c.is_ascii_alphanumeric() || "[]<>,. ".contains(c))
        && words(code).any(|word| !is_number(word))
        && words(code).all(|word| is_number(word) || is_among(TYPES, word) || is_dtype(word))
}

/// Whether `code` names a set or the type of a point. In `set = …`, the word is only a variable.
pub(super) fn names_points(code: &str) -> bool {
    let is_called =
        |word: &str| super::onward(code, word)[word.len()..].starts_with(|c| !" =".contains(c));
    words(code).any(|word| is_among(SETS, word) && is_called(word))
}

/// The length of the known method call at the start of `code`.
pub(super) fn method_length(code: &str) -> Option<usize> {
    let call = &code[..=super::head(code, 32).find(')')?];
    let dtype = call.strip_prefix(".astype(").map(|argument| argument.trim_end_matches(')'));
    let is_known = dtype.is_some_and(is_dtype) || is_among(METHODS, &call.replace(['"', '`'], "'"));
    is_known.then_some(call.len())
}
