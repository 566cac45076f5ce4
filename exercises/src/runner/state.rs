//! Detects a loop body that carries state from one item to the next.
//!
//! `*cell += 1` writes only to the current item, so it is an elementwise operation whether it stands
//! in a `for` or in a `for_each`. `peak = peak.max(price)` and `results.push(gap)` change a variable
//! that was declared outside the loop, which is the work that a scan or a reduction should do.

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Expr, Pat};

use crate::syntax::{Names, code_in, is_among};

/// Methods that change their receiver, besides those whose names end in `_mut`.
const MUTATORS: &str = "append entry extend insert next pop pop_back pop_front push push_back \
    push_front push_str remove replace set";

/// The variables that these patterns declare.
pub fn bound_names(patterns: &[&Pat]) -> Names {
    Variables::in_patterns(patterns).declared
}

/// Whether `body` changes a variable that neither it nor the loop's `patterns` declare.
pub fn carries_state(patterns: &[&Pat], body: &Expr) -> bool {
    let mut variables = Variables::in_patterns(patterns);
    variables.visit_expr(body);
    !variables.changed.is_subset(&variables.declared)
}

#[derive(Default)]
struct Variables {
    declared: Names,
    changed: Names,
}

impl Variables {
    fn in_patterns(patterns: &[&Pat]) -> Variables {
        let mut variables = Variables::default();
        patterns.iter().for_each(|pattern| variables.visit_pat(pattern));
        variables
    }

    /// Records a write to the first name in `target`, such as `counts` in `*counts.entry(key)`.
    fn change(&mut self, target: &Expr) {
        if let Expr::Tuple(targets) = target {
            return targets.elems.iter().for_each(|target| self.change(target));
        }
        let text = target.to_token_stream().to_string();
        let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        self.changed.extend(words.find(|word| !["", "_", "mut"].contains(word)).map(str::to_owned));
    }
}

impl Visit<'_> for Variables {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.declared.insert(pattern.ident.to_string());
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        code_in(call.tokens.clone()).iter().flatten().for_each(|code| self.visit_stmt(code));
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Assign(assign) => self.change(&assign.left),
            Expr::Binary(binary) => {
                let operator = binary.op.to_token_stream().to_string();
                if is_among(&operator, "+= -= *= /= %= &= |= ^= <<= >>=") {
                    self.change(&binary.left);
                }
            }
            Expr::Reference(borrow) if borrow.mutability.is_some() => self.change(&borrow.expr),
            Expr::MethodCall(call) => {
                let method = call.method.to_string();
                if is_among(&method, MUTATORS) || method.ends_with("_mut") {
                    self.change(&call.receiver);
                }
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }
}
