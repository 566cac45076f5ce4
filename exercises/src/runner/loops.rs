//! Finds the loops in an answer, and makes a copy of it in which each loop counts its iterations.
//!
//! The syntax shows where the loops are, but not whether `0..n` runs over cells or over cycles. One
//! run on a large input decides that (see `exercises::turns`). A loop that the answer never calls
//! has no iterations, so it is accepted.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Pat};

use crate::positions::{Place, Scope, position_names};
use crate::state::{bound_names, carries_state};
use crate::syntax::{
    Names, as_expr, azip_patterns, bare, code_in, is_among, is_few, is_look_up, is_ones, is_shift,
    multiplies, names_in, plain_name, untyped, without_dollars,
};
use crate::task::Accepts;

const TURNS: &str = "::exercises::turns";

/// Iterator methods that express `argmin` or `flatnonzero`, if their closure only reads `a[i]`.
const SEARCHES: &str = "filter find max_by max_by_key min_by min_by_key position rfind";

/// The methods that are a `for` loop written with a closure.
const FOR_EACH: &str = "for_each try_for_each";

/// Where a loop starts in the file, and what the message to the learner calls it.
type Head = (Span, &'static str);

pub struct Loop {
    pub line: usize,
    /// The lines on which the enclosing loops begin.
    pub outer_lines: Vec<usize>,
    pub kind: &'static str,
    pub function: String,
}

/// Returns the loops of a file that compiles, and its text with the counting calls inserted. The
/// insertions keep the line numbers.
pub fn find(text: &str, accepts: Accepts) -> Result<(Vec<Loop>, String), String> {
    let file = syn::parse_file(text).map_err(|error| format!("It cannot be parsed: {error}."))?;
    // A first pass collects the names, since a helper may be defined below the code that uses it.
    let mut first = Finder::default();
    first.scope.has_sets = names_in(&file).iter().any(|name| is_among(name, "HashSet BTreeSet"));
    first.visit_file(&file);
    let (scope, calls) = (first.scope, first.calls);
    let only_by_index = accepts == Accepts::LoopsWithNoIndex;
    let may_pad = accepts == Accepts::LoopsThatPad;
    let mut finder = Finder { scope, calls, only_by_index, may_pad, ..Finder::default() };
    finder.visit_file(&file);
    if let Some(line) = finder.other_file {
        return Err(format!("Line {line} brings in another file. Keep the answer in this one."));
    }

    let mut counting = text.to_owned();
    finder.edits.sort_by_key(|(bytes, _)| bytes.start);
    for (bytes, new) in finder.edits.into_iter().rev() {
        counting.replace_range(bytes, &new);
    }
    Ok((finder.loops, counting))
}

#[derive(Default)]
struct Finder {
    only_by_index: bool,
    may_pad: bool,
    scope: Scope,
    /// The variables that hold the result of `windows` or `exact_chunks`.
    windows: Names,
    /// The variables that hold a closure.
    closures: HashMap<String, syn::ExprClosure>,
    /// The functions that each function calls.
    calls: HashMap<String, Names>,
    function: String,
    outer_lines: Vec<usize>,
    /// The line of a `mod name;` or an `include!`, which could hide loops in another file.
    other_file: Option<usize>,
    loops: Vec<Loop>,
    edits: Vec<(std::ops::Range<usize>, String)>,
}

impl Finder {
    /// Records a loop, and returns its number.
    fn add(&mut self, start: Span, kind: &'static str) -> usize {
        let (function, outer_lines) = (self.function.clone(), self.outer_lines.clone());
        self.loops.push(Loop { line: start.start().line, outer_lines, kind, function });
        self.loops.len() - 1
    }

    fn surround(&mut self, code: Span, before: String, after: &str) {
        let bytes = code.byte_range();
        self.edits.push((bytes.start..bytes.start, before));
        self.edits.push((bytes.end..bytes.end, after.to_owned()));
    }

    /// Records a loop, and counts an iteration whenever `body` runs.
    fn count(&mut self, start: Span, kind: &'static str, body: Span) {
        let number = self.add(start, kind);
        self.surround(body, format!("{{ {TURNS}::turn({number}); "), " }");
    }

    /// Whether a loop with this body is accepted, however many iterations it runs.
    fn is_excused(&self, body: &Expr) -> bool {
        is_shift(body) || self.may_pad && !multiplies(body)
    }

    fn mark_as_window(&mut self, body: Span) {
        self.surround(body, format!("{{ let _window = {TURNS}::window(); "), " }");
    }

    fn has_windows(&self, expr: &Expr) -> bool {
        let methods = "windows axis_windows windows_with_stride exact_chunks exact_chunks_mut";
        match bare(expr) {
            Expr::MethodCall(call) => {
                let name = call.method.to_string();
                let is_lazy = "and and_broadcast enumerate into_iter rev skip zip";
                let mut parts = call.args.iter().chain([&*call.receiver]);
                // A loop over windows of one cell is a loop over cells.
                let is_single = call.args.iter().all(is_ones);
                is_among(&name, methods) && !is_single
                    || is_among(&name, is_lazy) && parts.any(|part| self.has_windows(part))
            }
            Expr::Call(call) => call.args.iter().any(|argument| self.has_windows(argument)),
            _ => plain_name(expr).is_some_and(|name| self.windows.contains(&name)),
        }
    }

    /// Instruments a `for` loop or a `for_each` closure. Both come here, so that they are judged alike.
    ///
    /// `patterns` receive each item, and `place` says where an item holds an index, if it does.
    fn each(&mut self, head: Head, place: Option<Place>, patterns: &[&Pat], body: &Expr) {
        let (start, kind) = head;
        if self.is_excused(body) {
            return;
        }
        let positions = place.map(|place| position_names(place, patterns));
        let accepts_state = self.only_by_index && place != Some(Place::Whole);
        // The arguments of a `macro_rules!` are unknown here, so a loop that uses one is counted.
        let has_dollar = |code: Span| code.source_text().is_some_and(|text| text.contains('$'));
        let is_in_macro =
            has_dollar(body.span()) || patterns.iter().any(|it| has_dollar(it.span()));
        if is_in_macro || self.scope.reads_by(positions.unwrap_or_default(), body) {
            self.count(start, kind, body.span());
        } else if !accepts_state && self.may_change_state(patterns, body) {
            // Only the compiler knows whether the items are cells or whole rows.
            let type_of = |name| format!("::std::any::type_name_of_val(&{name}),");
            let types = String::from_iter(bound_names(patterns).iter().map(type_of));
            let number = self.add(start, kind);
            let call = format!("{{ {TURNS}::turn_unless_array({number}, &[{types}]); ");
            self.surround(body.span(), call, " }");
        }
    }

    /// Whether `body` carries state, by itself or through a closure that it calls.
    fn may_change_state(&self, patterns: &[&Pat], body: &Expr) -> bool {
        let names = names_in(body);
        let mut called = names.iter().filter_map(|name| self.closures.get(name));
        carries_state(patterns, body)
            || called.any(|closure| carries_state(&Vec::from_iter(&closure.inputs), &closure.body))
    }

    fn for_loop(&mut self, each: &syn::ExprForLoop) {
        let body = as_expr(&each.body);
        if self.has_windows(&each.expr) {
            self.mark_as_window(body.span());
        } else if !is_few(&each.expr) {
            let place = self.scope.place(&each.expr);
            self.each((each.for_token.span, "`for`"), place, &[&each.pat], &body);
        }
    }

    /// Instruments one argument of `method`, if it is a function that reads cells by index.
    fn argument(&mut self, method: &syn::Ident, place: Option<Place>, argument: &Expr) {
        let name = method.to_string();
        let is_maker = name == "from_shape_fn";
        let kind = match name.as_str() {
            "from_shape_fn" => "`from_shape_fn`",
            _ if place == Some(Place::Whole) => "an iterator over a range",
            _ => "a closure that is given each index",
        };
        if is_among(&name, FOR_EACH)
            && let Some(closure) = self.closure(argument)
        {
            let patterns = Vec::from_iter(&closure.inputs);
            self.each((method.span(), "`for_each`"), place, &patterns, &closure.body);
        } else if let Expr::Closure(closure) = bare(argument) {
            // NumPy's `a[indices]` translates to a `mapv`, and `argsort` to a sort of the indices,
            // so both are accepted.
            let is_fetch =
                matches!(&*closure.body, Expr::Index(index) if plain_name(&index.index).is_some());
            let is_idiom = is_among(&name, SEARCHES) || name == "mapv" && is_fetch;
            let is_plain = is_idiom && is_look_up(&closure.body);
            if name.starts_with("sort") || is_plain || self.is_excused(&closure.body) {
                return;
            }
            let is_zip_fold = name.contains("fold") && place == Some(Place::FirstParameter);
            let parameters = Vec::from_iter(closure.inputs.iter().skip(usize::from(is_zip_fold)));
            let positions = place.map(|place| position_names(place, &parameters));
            if self.scope.reads_by(positions.unwrap_or_default(), &closure.body) {
                let kind =
                    if place.is_some() { kind } else { "a closure that keeps an index of its own" };
                self.count(method.span(), kind, closure.body.span());
            }
        } else if let Some(function) = plain_name(argument).or(is_maker.then(String::new))
            && place.is_some_and(|place| place != Place::FirstParameter)
        {
            let helper = self.scope.helpers.get(&function);
            let reads = helper.is_none_or(|(parameters, body)| {
                self.scope.reads_by(parameters.clone(), body) && !self.is_excused(body)
            });
            let takes_one = "map mapv for_each flat_map filter_map any all from_shape_fn";
            if reads && is_among(&name, takes_one) {
                let number = self.add(method.span(), kind);
                self.surround(argument.span(), format!("{TURNS}::calls({number}, "), ")");
            } else if let Some((_, body)) = helper.filter(|_| reads && is_among(&name, "fold scan"))
            {
                self.count(method.span(), kind, body.span());
            }
        }
    }

    /// The closure that `argument` is, or that it names.
    fn closure(&self, argument: &Expr) -> Option<syn::ExprClosure> {
        match bare(argument) {
            Expr::Closure(closure) => Some(closure.clone()),
            _ => self.closures.get(&plain_name(argument)?).cloned(),
        }
    }

    fn method_call(&mut self, call: &syn::ExprMethodCall) {
        if is_few(&call.receiver) {
            return;
        }
        let place = self.scope.place(&call.receiver);
        for argument in &call.args {
            match argument {
                Expr::Closure(closure) if self.has_windows(&call.receiver) => {
                    self.mark_as_window(closure.body.span());
                }
                _ => self.argument(&call.method, place, argument),
            }
        }
    }

    fn call(&mut self, call: &syn::ExprCall) {
        let (Expr::Path(path), Some(last)) = (&*call.func, call.args.last()) else { return };
        let Some(name) = path.path.segments.last().map(|segment| &segment.ident) else { return };
        if path.path.segments.len() == 1 {
            self.calls.entry(self.function.clone()).or_default().insert(name.to_string());
            // The learner's own function may be named `all` or `map`. It is not the iterator
            // method, so its last argument need not be a function.
            if self.scope.helpers.contains_key(&name.to_string()) && plain_name(last).is_some() {
                return;
            }
        }
        let place = match name.to_string().as_str() {
            "from_shape_fn" | "from_fn" | "successors" => Some(Place::Whole),
            // As in `Iterator::map(0..n, closure)`.
            _ => self.scope.place(&call.func).or_else(|| self.scope.place(call.args.first()?)),
        };
        self.argument(name, place, last);
    }

    fn function(&mut self, signature: &syn::Signature, body: &Block) {
        let (name, block) = (signature.ident.to_string(), as_expr(body));
        let mut parameters = Names::new();
        for input in &signature.inputs {
            let syn::FnArg::Typed(input) = input else { continue };
            parameters.extend(names_in(&input.pat));
            let kind = input.ty.to_token_stream().to_string();
            let is_range = kind.contains("Range") || kind.contains("Iterator < Item = usize >");
            self.bind(&input.pat, is_range.then_some(Place::Whole));
        }
        if let Some(word) = signature.constness {
            // A `const fn` could not call the counter.
            self.edits.push((word.span.byte_range(), String::new()));
        }
        let outer = std::mem::replace(&mut self.function, name.clone());
        if self.is_recursive(&name) {
            self.count(signature.ident.span(), "recursion", body.span());
        }
        self.visit_block(body);
        self.function = outer;
        self.scope.sources.extend(self.scope.place(&block).map(|place| (name.clone(), place)));
        self.scope.helpers.insert(name, (parameters, block));
    }

    fn is_recursive(&self, function: &str) -> bool {
        let (mut reached, mut next) = (Names::new(), vec![function]);
        while let Some(caller) = next.pop() {
            let called = self.calls.get(caller).into_iter().flatten();
            next.extend(called.filter(|&name| reached.insert(name.clone())).map(String::as_str));
        }
        reached.contains(function)
    }

    /// Records whether the variables of a pattern now yield indices.
    fn bind(&mut self, pattern: &Pat, place: Option<Place>) {
        for name in names_in(untyped(pattern)) {
            match place {
                Some(place) => self.scope.sources.insert(name, place),
                None => self.scope.sources.remove(&name),
            };
        }
    }

    /// Searches a macro's tokens for loops. If they do not parse as code, it looks for the keywords
    /// `for`, `while` and `loop`.
    fn tokens(&mut self, tokens: TokenStream) {
        if let Some(statements) = code_in(tokens.clone()) {
            return statements.iter().for_each(|statement| self.visit_stmt(statement));
        }
        let (mut keyword, mut wants_more) = (None, false);
        for token in tokens {
            let follows_the_head = !wants_more;
            wants_more = matches!(token, TokenTree::Punct(_))
                || is_among(&token.to_string(), "for in while let mut as");
            match token {
                TokenTree::Ident(word) if is_among(&word.to_string(), "for while loop") => {
                    keyword = Some(word.span());
                }
                // The body may be an argument, as in `for $i in 0..$n $body`.
                TokenTree::Ident(word) if follows_the_head => {
                    let is_argument = word.span().source_text().is_some_and(|w| w.starts_with('$'));
                    if let Some(start) = keyword.take_if(|_| is_argument) {
                        self.count(start, "a loop in a macro", word.span());
                    }
                }
                TokenTree::Group(group) => {
                    if let Some(start) = keyword.take_if(|_| group.delimiter() == Delimiter::Brace)
                    {
                        self.count(start, "a loop in a macro", group.span());
                    }
                    self.tokens(group.stream());
                }
                _ => {}
            }
        }
    }

    /// Instruments `azip!((a in &mut a) body)`, which expands to `Zip::for_each`.
    fn azip(&mut self, call: &syn::Macro) -> Option<()> {
        let mut tokens = call.tokens.clone().into_iter();
        let TokenTree::Group(head) = tokens.next()? else { return None };
        let body: Expr = syn::parse2(tokens.collect()).ok()?;
        let (is_indexed, patterns) = azip_patterns(head.stream())?;
        if names_in(&head).contains("windows") {
            self.mark_as_window(body.span());
        } else {
            let place = is_indexed.then_some(Place::FirstParameter);
            self.each((call.path.span(), "`azip!`"), place, &Vec::from_iter(&patterns), &body);
        }
        self.visit_expr(&body);
        Some(())
    }
}

impl Visit<'_> for Finder {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Fn(item) => return self.function(&item.sig, &item.block),
            // Constants are evaluated at compile time, so their loops cannot run over the input.
            syn::Item::Const(item) if !matches!(*item.expr, Expr::Closure(_)) => return,
            syn::Item::Mod(item) if item.content.is_none() => {
                self.other_file = Some(item.ident.span().start().line);
            }
            syn::Item::Macro(item) => self.scope.macros.extend(names_in(&item.ident)),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        self.function(&item.sig, &item.block);
    }

    fn visit_local(&mut self, local: &syn::Local) {
        visit::visit_local(self, local);
        let Some(value) = local.init.as_ref().map(|init| &*init.expr) else { return };
        match (untyped(&local.pat), value) {
            (Pat::Tuple(names), Expr::Tuple(values)) => {
                for (name, value) in names.elems.iter().zip(&values.elems) {
                    self.bind(name, self.scope.place(value));
                }
            }
            (pattern, _) => self.bind(pattern, self.scope.place(value)),
        }
        let has_windows = self.has_windows(value);
        for name in names_in(untyped(&local.pat)) {
            self.windows.remove(&name);
            self.windows.extend(has_windows.then(|| name.clone()));
            if let Expr::Closure(closure) = value {
                self.closures.insert(name.clone(), closure.clone());
                let parameters = closure.inputs.iter().flat_map(|input| names_in(untyped(input)));
                self.scope.helpers.insert(name, (parameters.collect(), *closure.body.clone()));
            }
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = names_in(&call.path);
        if name.contains("include") {
            self.other_file = Some(call.path.span().start().line);
        }
        if !name.contains("azip") || self.azip(call).is_none() {
            self.tokens(without_dollars(call.tokens.clone()));
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let (loops, depth) = (self.loops.len(), self.outer_lines.len());
        match expr {
            Expr::ForLoop(each) => self.for_loop(each),
            Expr::While(each) if self.is_excused(&as_expr(&each.body)) => {}
            Expr::While(each) => self.count(each.while_token.span, "`while`", each.body.span()),
            Expr::Loop(each) => self.count(each.loop_token.span, "`loop`", each.body.span()),
            Expr::MethodCall(call) => self.method_call(call),
            Expr::Call(call) => self.call(call),
            Expr::Assign(assign) => {
                let place = self.scope.place(&assign.right);
                self.scope.sources.extend(plain_name(&assign.left).zip(place));
            }
            _ => {}
        }
        if !matches!(expr, Expr::MethodCall(_)) {
            self.outer_lines.extend(self.loops.get(loops).map(|found| found.line));
        }
        visit::visit_expr(self, expr);
        self.outer_lines.truncate(depth);
    }
}
