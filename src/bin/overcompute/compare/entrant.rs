//! Who takes part, and which of them are set against each other.

use std::collections::BTreeSet;

use super::Point;

/// An engine's part in the question of dense against sparse. Tables have them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// The hash set that most people write first.
    HashSet,
    /// The plain array program.
    Array,
    /// The best sparse program, which every array is set against.
    Rival,
    Tuned,
    /// It cannot run without symmetry, so an engine that meets it may fold.
    Symmetric,
    Auto,
}

impl Role {
    /// Whether it is one of the two that every comparison starts from.
    pub fn is_headline(self) -> bool {
        matches!(self, Self::Array | Self::Rival)
    }
}

/// What an entrant is allowed beyond one thread and no symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variant {
    Plain,
    Folded,
    /// Threads, and folding too where there is an axis to fold.
    Threaded,
    /// The library's own choice of engine, with every means.
    Auto,
}

/// An engine with its settings. It is the same at every point of a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entrant {
    pub role: Role,
    /// The engine's place in the JSON and in the palette, whichever others take part.
    pub place: usize,
    pub variant: Variant,
    pub engine: &'static str,
    /// What the engine is, in a few words.
    pub summary: &'static str,
}

impl Entrant {
    pub const fn plain(role: Role, engine: &'static str, summary: &'static str) -> Self {
        Self { role, place: 0, variant: Variant::Plain, engine, summary }
    }

    pub fn label(self) -> String {
        match self.variant {
            Variant::Plain | Variant::Auto => self.engine.into(),
            Variant::Folded => format!("{} + folding", self.engine),
            Variant::Threaded => format!("{} + threads", self.engine),
        }
    }

    /// Its label, and that of the other one of `pair`.
    pub fn against(self, [a, b]: [Self; 2]) -> [String; 2] {
        [self, if self == a { b } else { a }].map(Self::label)
    }
}

/// An engine that was asked for by name, or `None` for `auto`.
pub type Asked<E> = Option<E>;

/// The engines to race, each with its plainest entrant: those asked for, or else `all`.
pub(super) fn line_up<E: Copy + PartialEq>(
    asked: Option<&[Asked<E>]>,
    all: &[E],
    describe: fn(E) -> Entrant,
) -> Vec<(Asked<E>, Entrant)> {
    let auto = Entrant::plain(Role::Auto, "auto", "the engine that a run takes by default");
    let mut entries = Vec::from_iter(all.iter().map(|&engine| (Some(engine), describe(engine))));
    entries.sort_by_key(|(_, entrant)| !entrant.role.is_headline());
    entries.push((None, Entrant { variant: Variant::Auto, ..auto }));
    for (place, (_, entrant)) in entries.iter_mut().enumerate() {
        entrant.place = place;
    }
    entries.retain(|(engine, _)| asked.map_or(engine.is_some(), |list| list.contains(engine)));
    entries
}

/// The pairs that take part in `points`. An engine that has no usual opponent meets every other.
pub fn pairs(points: &[Point]) -> Vec<[Entrant; 2]> {
    let entrants = BTreeSet::from_iter(points.iter().flat_map(Point::contestants));
    let mut plainest = Vec::from_iter(entrants.iter().copied());
    plainest.dedup_by_key(|entrant| entrant.engine);
    let all = plainest.iter().flat_map(|&a| plainest.iter().map(move |&b| [a, b]));
    let usual = Vec::from_iter(all.clone().filter(|[a, b]| match (a.role, b.role) {
        (Role::Array, Role::HashSet | Role::Rival) | (Role::Tuned, Role::Rival) => true,
        (Role::Tuned | Role::Symmetric, Role::Tuned | Role::Symmetric) => a < b,
        _ => false,
    }));
    let is_left_over = |entrant| !usual.as_flattened().contains(&entrant);
    let others = all.filter(|&[a, b]| a < b && (is_left_over(a) || is_left_over(b)));
    let made_fair = |[a, b]: [Entrant; 2]| {
        let folded = Entrant { variant: Variant::Folded, ..a };
        [if b.role == Role::Symmetric && entrants.contains(&folded) { folded } else { a }, b]
    };
    usual.iter().copied().chain(others).map(made_fair).collect()
}
