//! Puts the library's remedies into words that name flags and subcommands.

use overcompute::{Note, Remedy, Setting};

/// The remedies as alternatives in one sentence: "lower --cycles or --dims, or raise --max-memory".
pub fn sentence(remedies: &[Remedy]) -> Option<String> {
    let mut words = clause(remedies.first()?);
    for pair in remedies.windows(2) {
        words += &match pair {
            [Remedy::Lower(_), Remedy::Lower(setting)]
            | [Remedy::Raise(_), Remedy::Raise(setting)] => format!(" or {}", flag(*setting)),
            _ => format!(", or {}", clause(&pair[1])),
        };
    }
    Some(words)
}

/// What `note` says, and what can be done about it.
pub fn of_note(note: &Note) -> String {
    note.remedy().map_or(note.to_string(), |remedy| format!("{note}: {}", clause(&remedy)))
}

fn clause(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Lower(setting) => format!("lower {}", flag(*setting)),
        Remedy::Raise(setting) => format!("raise {}", flag(*setting)),
        Remedy::UseEngine(name) => format!("try --engine {name}"),
        Remedy::UseDims(dims) => format!("give --dims {dims} or more"),
        Remedy::UseBoard(1, columns) => format!(
            "give --board 1x{columns} for boards of a single row, where any one number wins"
        ),
        Remedy::UseBoard(rows, columns) => format!(
            "for boards of {rows} rows and {columns} columns, give --board {rows}x{columns}"
        ),
        Remedy::StateBoard => "give the shape of one board with --board ROWSxCOLUMNS".into(),
        Remedy::StateEdge => {
            "give --edge wrap for a file from Golly, or --edge open for one saved here".into()
        }
        Remedy::ReadAsPoints(dims) => format!("if each row is a point, give --dims {dims}"),
        Remedy::SpellRule => format!("in a file or after --rule, {remedy}"),
        Remedy::ReadAsBingo => "run `overcompute bingo` on it".into(),
        Remedy::ReadAsCubes => "run `overcompute cubes` on it".into(),
        Remedy::UseRule(rule) => format!("read this one with --rule {rule}"),
        _ => remedy.to_string(),
    }
}

/// Each flag is named after its setting.
fn flag(setting: Setting) -> String {
    format!("--{}", setting.name().replace('_', "-"))
}
