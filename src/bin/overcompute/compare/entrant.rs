//! Who takes part, and which of them are set against each other.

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
    /// It cannot run without symmetry, so it is no fair match for those that do.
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

/// The pairs that take part in `points`: the plain array against each sparse set, and the tuned
/// engines against the rival and each other. If that makes none, every two engines are a pair.
pub fn pairs(points: &[Point]) -> Vec<[Entrant; 2]> {
    let mut plainest: Vec<_> = points.iter().flat_map(Point::contestants).collect();
    plainest.sort();
    plainest.dedup_by_key(|entrant| entrant.engine);
    let all = plainest.iter().flat_map(|&a| plainest.iter().map(move |&b| [a, b]));
    let meet = |[a, b]: &[Entrant; 2]| match (a.role, b.role) {
        (Role::Array, Role::HashSet | Role::Rival) | (Role::Tuned, Role::Rival) => true,
        (Role::Tuned, Role::Tuned) => a < b,
        _ => false,
    };
    let usual: Vec<_> = all.clone().filter(meet).collect();
    if usual.is_empty() { all.filter(|[a, b]| a < b).collect() } else { usual }
}
