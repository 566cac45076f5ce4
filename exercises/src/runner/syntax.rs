//! Small queries on parsed Rust code.

use std::collections::HashSet;

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Pat, Stmt, Token};

pub type Names = HashSet<String>;

pub fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|other| other == word)
}

/// Every identifier in some code.
pub fn names_in(code: &impl ToTokens) -> Names {
    fn collect(tokens: TokenStream, names: &mut Names) {
        for token in tokens {
            match token {
                TokenTree::Ident(name) => drop(names.insert(name.to_string())),
                TokenTree::Group(group) => collect(group.stream(), names),
                _ => {}
            }
        }
    }
    let mut names = Names::new();
    collect(code.to_token_stream(), &mut names);
    names.retain(|name| !is_among(name, "_ mut ref usize isize"));
    names
}

/// An expression without the brackets and `&` around it.
pub fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(inner) => bare(&inner.expr),
        Expr::Reference(inner) => bare(&inner.expr),
        _ => expr,
    }
}

/// The `name` of `name` or `some::name`.
pub fn last_name(expr: &Expr) -> Option<String> {
    let Expr::Path(path) = bare(expr) else { return None };
    Some(path.path.segments.last()?.ident.to_string())
}

/// The name of a variable or a plain function, but not of a type or of `some::name`.
pub fn plain_name(expr: &Expr) -> Option<String> {
    let Expr::Path(path) = bare(expr) else { return None };
    Some(path.path.get_ident()?.to_string()).filter(|name| !name.starts_with(char::is_uppercase))
}

/// The arguments of a macro, if they are expressions or statements.
pub fn code_in(tokens: TokenStream) -> Option<Vec<Stmt>> {
    match Punctuated::<Expr, Token![,]>::parse_terminated.parse2(tokens.clone()) {
        Ok(list) => Some(list.into_iter().map(|expr| Stmt::Expr(expr, None)).collect()),
        Err(_) => Block::parse_within.parse2(tokens).ok(),
    }
}

/// The patterns in the head of an `azip!`, such as `index at, &a in &left, b in &mut right`, and
/// whether the first of them receives the index.
pub fn azip_patterns(head: TokenStream) -> Option<(bool, Vec<Pat>)> {
    fn part(input: ParseStream) -> syn::Result<Pat> {
        let pattern = Pat::parse_single(input)?;
        if input.parse::<Option<Token![in]>>()?.is_some() {
            input.parse::<Expr>()?;
        }
        Ok(pattern)
    }
    let start = Vec::from_iter(head.clone().into_iter().take(2).map(|token| token.to_string()));
    let is_indexed = matches!(&start[..], [first, second] if first == "index" && second != "in");
    let parts = |input: ParseStream| input.parse_terminated(part, Token![,]);
    let patterns = parts.parse2(head.into_iter().skip(usize::from(is_indexed)).collect()).ok()?;
    Some((is_indexed, patterns.into_iter().collect()))
}

pub fn as_expr(block: &Block) -> Expr {
    Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: None, block: block.clone() })
}

pub fn untyped(pattern: &Pat) -> &Pat {
    if let Pat::Type(typed) = pattern { &typed.pat } else { pattern }
}

/// Whether this is a list that is written out, or a range between two digits such as `-1..=1`.
pub fn is_few(items: &Expr) -> bool {
    fn is_digit(end: &Expr) -> bool {
        match end {
            Expr::Unary(negative) => is_digit(&negative.expr),
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(n), .. }) => n.base10_digits().len() == 1,
            _ => false,
        }
    }
    match bare(items) {
        Expr::Array(_) => true,
        Expr::MethodCall(call) if is_among(&call.method.to_string(), "iter into_iter") => {
            is_few(&call.receiver)
        }
        Expr::Range(range) => {
            [&range.start, &range.end].iter().all(|end| end.as_deref().is_some_and(is_digit))
        }
        _ => false,
    }
}

/// Whether `body` combines an array with a shifted slice of itself, such as `s![k..]` with
/// `s![..n - k]`, and indexes no single cell. Such a loop runs over offsets, even if there are as
/// many offsets as cells.
pub fn is_shift(body: &Expr) -> bool {
    #[derive(Default)]
    struct Parts {
        has_head: bool,
        has_tail: bool,
        has_index: bool,
    }
    impl Visit<'_> for Parts {
        fn visit_macro(&mut self, call: &syn::Macro) {
            code_in(call.tokens.clone()).iter().flatten().for_each(|s| self.visit_stmt(s));
        }

        fn visit_expr(&mut self, expr: &Expr) {
            match expr {
                Expr::Index(_) => self.has_index = true,
                Expr::Range(range) => match (&range.start, &range.end) {
                    (None, Some(end)) => {
                        self.has_head |= end.to_token_stream().to_string().contains('-');
                    }
                    (Some(_), None) => self.has_tail = true,
                    _ => {}
                },
                _ => {}
            }
            visit::visit_expr(self, expr);
        }
    }
    let mut parts = Parts::default();
    parts.visit_expr(body);
    parts.has_head && parts.has_tail && !parts.has_index
}

/// Whether `body` multiplies. That tells a weighted sum from a loop that only pads.
pub fn multiplies(body: &Expr) -> bool {
    struct Products(bool);
    impl Visit<'_> for Products {
        fn visit_bin_op(&mut self, sign: &BinOp) {
            self.0 |= matches!(sign, BinOp::Mul(_) | BinOp::MulAssign(_));
        }
    }
    let mut products = Products(names_in(body).contains("dot"));
    products.visit_expr(body);
    products.0
}

/// Turns each `$name` of a `macro_rules!` into a plain name, so that its body can be parsed.
pub fn without_dollars(tokens: TokenStream) -> TokenStream {
    let mut dollar: Option<Span> = None;
    let plain = |token| match token {
        TokenTree::Punct(sign) if sign.as_char() == '$' => {
            dollar = Some(sign.span());
            None
        }
        mut token => {
            let span = dollar.take().and_then(|at| at.join(token.span())).unwrap_or(token.span());
            if let TokenTree::Group(group) = &token {
                token = Group::new(group.delimiter(), without_dollars(group.stream())).into();
            }
            token.set_span(span);
            Some(token)
        }
    };
    tokens.into_iter().filter_map(plain).collect()
}

/// Whether this is `1`, or a shape such as `(1, 1)`.
pub fn is_ones(shape: &Expr) -> bool {
    shape.to_token_stream().to_string().chars().all(|sign| "1()[], ".contains(sign))
}

/// Whether this only fetches or compares elements such as `a[i]`, and does no arithmetic.
pub fn is_look_up(body: &Expr) -> bool {
    match bare(body) {
        Expr::Path(_) | Expr::Lit(_) => true,
        Expr::Index(index) => plain_name(&index.expr).is_some() && is_look_up(&index.index),
        Expr::Unary(inner) => is_look_up(&inner.expr),
        Expr::Tuple(tuple) => tuple.elems.iter().all(is_look_up),
        Expr::Array(list) => list.elems.iter().all(is_look_up),
        Expr::Call(call) => {
            last_name(&call.func).is_some_and(|name| name == "Reverse")
                && call.args.iter().all(is_look_up)
        }
        Expr::MethodCall(call) => {
            is_among(&call.method.to_string(), "abs cmp partial_cmp total_cmp unwrap")
                && call.args.iter().chain([&*call.receiver]).all(is_look_up)
        }
        Expr::Binary(test) => {
            use BinOp::{Eq, Ge, Gt, Le, Lt, Ne};
            matches!(test.op, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_))
                && is_look_up(&test.left)
                && is_look_up(&test.right)
        }
        _ => false,
    }
}
