//! Tracks indices, here called positions, through an answer: which iterators yield them, and which
//! code reads cells with them.
//!
//! `(0..n).map(|i| a[i] + b[i])` is an index loop. `(0..n).collect()` is not, because it reads no
//! cell: it is `np.arange`. Nor is `labels.mapv(|label| names[label])`, whose index is data and not
//! a loop counter.

use std::collections::HashMap;

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Expr, Pat};

use crate::syntax::{Names, bare, code_in, is_among, last_name, names_in, plain_name};

/// Which part of an item is the position, for the items of an iterator, an array or a `Zip`.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Whole,
    FirstOfPair,
    LastOfPair,
    FirstParameter,
}

/// Functions that make positions, or give them to a closure.
const MAKERS: &str = "indices indices_of successors from_fn  from_shape_fn range";
/// Methods that pass positions through: if the receiver yields them, so does the result.
const CARRIERS: &str = "and and_broadcast by_ref chain clone cloned collect copied cycle expect \
    filter filter_map flat_map flatten into_iter into_shape_with_order inspect iter iter_mut map \
    mapv peekable rev scan skip skip_while step_by take take_while to_owned to_shape to_vec \
    unwrap view";
/// Methods that pick a part of an array, or of a map of points, by their arguments.
const PICKERS: &str = "add column column_mut contains_key entry get get_mut get_ptr get_unchecked \
    get_unchecked_mut index index_axis index_axis_move index_axis_mut index_mut nth offset row \
    row_mut select skip slice slice_axis slice_axis_mut slice_each_axis slice_move slice_mut \
    split_at swap take uget uget_mut";

/// The names that a closure's parameters, or the pattern of a `for`, give to the position.
pub fn position_names(place: Place, parameters: &[&Pat]) -> Names {
    let (Some(first), Some(mut last)) = (parameters.first(), parameters.last().copied()) else {
        return Names::new();
    };
    loop {
        last = match (place, last) {
            (Place::FirstParameter, _) => return names_in(first),
            (_, Pat::Reference(inner)) => &inner.pat,
            (_, Pat::Type(inner)) => &inner.pat,
            (Place::FirstOfPair, Pat::Tuple(pair)) => return names_in(&pair.elems.first()),
            (Place::LastOfPair, Pat::Tuple(pair)) => return names_in(&pair.elems.last()),
            _ => return names_in(last),
        }
    }
}

/// What is known of the names in a file.
#[derive(Default)]
pub struct Scope {
    /// The variables and functions that give positions.
    pub sources: HashMap<String, Place>,
    /// The parameters and the body of each function, and of each closure that has a name.
    pub helpers: HashMap<String, (Names, Expr)>,
    pub macros: Names,
    /// Whether the file uses a set, so that `contains` may look up a point. Otherwise `contains` is
    /// taken to be a range test, as used to build a mask.
    pub has_sets: bool,
}

impl Scope {
    /// Where the positions are in the items of `expr`, if it has any.
    pub fn place(&self, expr: &Expr) -> Option<Place> {
        match bare(expr) {
            Expr::Range(_) => Some(Place::Whole),
            Expr::Path(_) if last_name(expr)? == "from_shape_fn" => Some(Place::Whole),
            Expr::Path(_) => self.sources.get(&plain_name(expr)?).copied(),
            Expr::Struct(range) => names_in(&range.path).contains("Range").then_some(Place::Whole),
            Expr::Block(block) => match block.block.stmts.last()? {
                syn::Stmt::Expr(last, None) => self.place(last),
                _ => None,
            },
            Expr::Call(call) => match last_name(&call.func)?.as_str() {
                "indexed" => Some(Place::FirstParameter),
                "from" if names_in(&call.func).contains("Zip") => {
                    self.place(call.args.first()?).and(Some(Place::FirstParameter))
                }
                "from" | "from_iter" | "from_vec" | "from_shape_vec" | "into_iter" => {
                    self.place(call.args.last()?)
                }
                "zip" => self.zipped(call.args.first()?, call.args.last()?),
                name if is_among(name, MAKERS) => Some(Place::Whole),
                _ => self.place(&call.func),
            },
            Expr::MethodCall(call) => match call.method.to_string().as_str() {
                "enumerate" if self.place(&call.receiver).is_some() => Some(Place::Whole),
                "enumerate" | "indexed_iter" | "indexed_iter_mut" => Some(Place::FirstOfPair),
                "zip" => self.zipped(&call.receiver, call.args.first()?),
                // As in `Zip::from(&a).and(indices(shape))`.
                "and" if matches!(call.args.first()?, Expr::Call(_)) => {
                    self.place(&call.receiver).or(self.place(call.args.first()?))
                }
                "flat_map" => self.place(&call.receiver).or_else(|| match call.args.first()? {
                    Expr::Closure(closure) => self.place(&closure.body),
                    _ => None,
                }),
                name if is_among(name, CARRIERS) => self.place(&call.receiver),
                _ => None,
            },
            _ => None,
        }
    }

    fn zipped(&self, first: &Expr, last: &Expr) -> Option<Place> {
        match (self.place(first), self.place(last)) {
            (Some(_), Some(_)) => Some(Place::Whole),
            (Some(_), None) => Some(Place::FirstOfPair),
            (None, last) => last.and(Some(Place::LastOfPair)),
        }
    }

    /// Whether `body` indexes an array with one of `positions`, or with a counter that it
    /// increments.
    pub fn reads_by(&self, positions: Names, body: &Expr) -> bool {
        self.reads_within(positions, body, 4)
    }

    fn reads_within(&self, positions: Names, body: &Expr, depth: usize) -> bool {
        let mut reader = Reader { scope: self, positions, depth, has_read: false };
        // Visit twice, because a counter may be used above the line that increments it.
        reader.visit_expr(body);
        reader.visit_expr(body);
        reader.has_read
    }
}

struct Reader<'a> {
    scope: &'a Scope,
    /// The variables that hold a position, or a value computed from one.
    positions: Names,
    /// How many more levels of helper calls to follow.
    depth: usize,
    has_read: bool,
}

impl Reader<'_> {
    fn uses_position(&self, code: &impl ToTokens) -> bool {
        !names_in(code).is_disjoint(&self.positions)
    }

    fn derive(&mut self, names: &impl ToTokens, from: &impl ToTokens) {
        if self.uses_position(from) {
            self.positions.extend(names_in(names));
        }
    }

    /// Whether the helper of this name uses its parameters as indices, or `None` if there is no
    /// such helper.
    fn helper_reads(&self, name: &str) -> Option<bool> {
        let (parameters, body) = self.scope.helpers.get(name)?;
        Some(self.depth > 0 && self.scope.reads_within(parameters.clone(), body, self.depth - 1))
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_local(&mut self, local: &syn::Local) {
        if let Some(init) = &local.init {
            self.derive(&local.pat, &init.expr);
        }
        visit::visit_local(self, local);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let is_own = !names_in(&call.path).is_disjoint(&self.scope.macros);
        self.has_read |= is_own && self.uses_position(&call.tokens);
        code_in(call.tokens.clone()).iter().flatten().for_each(|s| self.visit_stmt(s));
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Index(index) => self.has_read |= self.uses_position(&index.index),
            Expr::Binary(sum) if matches!(sum.op, syn::BinOp::AddAssign(_)) => {
                if let (Some(counter), Expr::Lit(_)) = (plain_name(&sum.left), &*sum.right) {
                    self.positions.insert(counter);
                }
            }
            Expr::Assign(assign) if plain_name(&assign.left).is_some() => {
                self.derive(&assign.left, &assign.right);
                if let Expr::Binary(sum) = &*assign.right
                    && matches!(*sum.right, Expr::Lit(_))
                    && plain_name(&sum.left) == plain_name(&assign.left)
                {
                    self.positions.extend(plain_name(&assign.left));
                }
            }
            Expr::Let(test) => self.derive(&test.pat, &test.expr),
            Expr::ForLoop(each) => self.derive(&each.pat, &each.expr),
            Expr::Match(choice) => {
                choice.arms.iter().for_each(|arm| self.derive(&arm.pat, &choice.expr));
            }
            Expr::Call(call) if self.uses_position(&call.args) => {
                // An unknown function is probably a closure parameter, so assume that it reads
                // cells.
                let known = last_name(&call.func).and_then(|name| self.helper_reads(&name));
                let is_passed_in = |name: String| !is_among(&name, "min max");
                self.has_read |= known.unwrap_or(plain_name(&call.func).is_some_and(is_passed_in));
            }
            Expr::MethodCall(call) => {
                let name = call.method.to_string();
                let picks = is_among(&name, PICKERS)
                    || name == "contains" && self.scope.has_sets
                    || self.helper_reads(&name) == Some(true);
                self.has_read |= picks && self.uses_position(&call.args);
                if is_among(&name, "push extend") && plain_name(&call.receiver).is_some() {
                    self.derive(&call.receiver, &call.args);
                }
                for argument in &call.args {
                    if let Expr::Closure(closure) = argument {
                        self.derive(&closure.inputs, &call.receiver);
                    }
                }
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }
}
