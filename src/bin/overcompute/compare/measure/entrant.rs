//! The entrants of a race, and the pairs of them that are compared.

/// An engine's role in the comparison of dense with sparse. Tables list them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// What most people write first for cubes.
    HashSet,
    /// The ordinary loop for bingo.
    Loop,
    /// The plain array program.
    Array,
    /// The best sparse program. Every array engine is compared with it.
    Sparse,
    Tuned,
    /// An engine that depends on symmetry. To be fair, its opponent may use folding.
    Symmetric,
    Auto,
}

impl Role {
    /// Whether this is one of the two roles that every comparison includes by default.
    pub fn is_headline(self) -> bool {
        matches!(self, Self::Array | Self::Sparse)
    }
}

/// The optimisations that an entrant may use. `Plain` has one thread and no folding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variant {
    Plain,
    Folded,
    /// Threads, and folding too where there is an axis to fold.
    Threaded,
    /// The library's own choice of engine, with threads and folding.
    Auto,
}

/// An engine with its settings. It is the same in every race of a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entrant {
    pub role: Role,
    /// The engine's position in the JSON's rows and in the palette, whichever others take part.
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

/// The engines `asked` for, or else `all`, each with its plain entrant. `None` stands for `auto`.
pub(super) fn line_up<E: Copy + PartialEq>(
    asked: &[Option<E>],
    all: &[E],
    describe: fn(E) -> Entrant,
) -> Vec<(Option<E>, Entrant)> {
    let described = all.iter().map(|&engine| (Some(engine), describe(engine)));
    let (mut entries, others): (Vec<_>, Vec<_>) = described.partition(|it| it.1.role.is_headline());
    entries.extend(others);
    let auto = Entrant::plain(Role::Auto, "auto", "the engine that a run takes by default");
    entries.push((None, Entrant { variant: Variant::Auto, ..auto }));
    for (place, (_, entrant)) in entries.iter_mut().enumerate() {
        entrant.place = place;
    }
    entries.retain(|(engine, _)| asked.contains(engine) || asked.is_empty() && engine.is_some());
    entries
}

/// The pairs of the sorted `entrants` to compare. One with no usual opponent is paired with all.
pub(super) fn pairs(entrants: &[Entrant]) -> Vec<[Entrant; 2]> {
    let mut plainest = entrants.to_vec();
    plainest.dedup_by_key(|entrant| entrant.engine);
    let all = plainest.iter().flat_map(|&a| plainest.iter().map(move |&b| [a, b]));
    let usual = Vec::from_iter(all.clone().filter(|[a, b]| match (a.role, b.role) {
        (Role::Array, Role::HashSet) => true,
        (Role::Array | Role::Tuned, Role::Loop | Role::Sparse) => true,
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
