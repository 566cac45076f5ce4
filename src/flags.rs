//! The one file of the library that knows the command: it words data as flags and subcommands.

use crate::{Remedy, Setting};

/// The remedies as alternatives in one sentence: "lower --cycles or --dims, or raise --max-memory".
pub(crate) fn word_remedies(remedies: &[Remedy]) -> String {
    let shares_a_verb = |a: &Remedy, b: &Remedy| {
        matches!(
            (a, b),
            (Remedy::Lower(_), Remedy::Lower(_)) | (Remedy::Raise(_), Remedy::Raise(_))
        )
    };
    let mut clauses = Vec::new();
    for group in remedies.chunk_by(shares_a_verb) {
        let mut clause = word_remedy(&group[0]);
        for remedy in &group[1..] {
            if let Remedy::Lower(setting) | Remedy::Raise(setting) = remedy {
                clause += &format!(" or {}", flag(*setting));
            }
        }
        clauses.push(clause);
    }
    clauses.join(", or ")
}

fn word_remedy(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Lower(setting) => format!("lower {}", flag(*setting)),
        Remedy::Raise(setting) => format!("raise {}", flag(*setting)),
        Remedy::UseEngine(name) => format!("try --engine {name}"),
        Remedy::UseDims(dims) => format!("give --dims {dims} or more"),
        Remedy::UseBoard(1, columns) => format!(
            "give --board 1x{columns} for boards of a single row, where any one number wins"
        ),
        Remedy::UseBoard(rows, columns) => {
            format!("for boards of {rows} rows, give --board {rows}x{columns}")
        }
        Remedy::StateBoard => "if the boards are not square, give --board ROWSxCOLUMNS".into(),
        Remedy::StateEdge => "to keep edges, give --edge, or a world in --rule".into(),
        Remedy::SpellRule => {
            "--rule takes B3/S23, B14..19/S13..26, 4-6/3/2/M, B3/S23:T30,20, 345/2/4, R5,C0,M1,S34..58,B34..45,NM or a name such as HighLife".into()
        }
        Remedy::ReadAsBingo => "run `overcompute bingo` on it".into(),
        Remedy::ReadAsCubes => "run `overcompute cubes` on it".into(),
        Remedy::SaveOneState => "write the file with --save".into(),
        Remedy::UseRule(rule) => format!("read this one with --rule {rule}"),
        Remedy::Unpack(program) => {
            format!("unpack it in a pipe, as in `{program} FILE | overcompute ...`")
        }
        Remedy::Edit(advice) => advice.clone(),
    }
}

fn flag(setting: Setting) -> &'static str {
    match setting {
        Setting::Dims => "--dims",
        Setting::Cycles => "--cycles",
        Setting::MaxMemory => "--max-memory",
        Setting::Size => "--size",
        Setting::Density => "--density",
        Setting::Boards => "--boards",
        Setting::Draws => "--draws",
    }
}
