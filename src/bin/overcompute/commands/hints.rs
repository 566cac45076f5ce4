//! Names the command that was meant, when its subcommand is missing, misplaced or has another name.
//!
//! The words that say what to do, and to which puzzle, are picked out and put first. What they leave
//! open is told from the file, or else by trying which subcommand takes the flags.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command};
use overcompute::Remedy;
use overcompute::cubes::{AutomatonFile, ReadOptions};

use crate::cli::prose;

/// Each puzzle, and the words that may stand for it.
const PUZZLES: [(&str, &str); 2] = [
    ("cubes", "cubes cube life gol gameoflife conway conwaycubes 17 day17 pattern rle soup"),
    ("bingo", "bingo squid giantsquid 4 04 day4 day04"),
];

/// What may be done, and the words that may stand for it. A `_` is the place of the puzzle, and a
/// `*` that of the other arguments.
const ACTIONS: [(&str, &str); 16] = [
    ("_ *", "solve run simulate sim step evolve"),
    ("fate *", "fate classify identify analyze analyse period lifespan"),
    ("generate _ *", "generate gen random make new create soup"),
    ("compare _ *", "compare bench benchmark race time sweep"),
    ("check _ *", "check verify test"),
    ("explain _ *", "explain learn teach tutorial guide"),
    ("cubes * --watch", "watch play animate view"),
    ("_ * --show", "show print display"),
    ("_ * --picture out.png", "picture draw render image png"),
    ("cubes * --picture run.gif", "gif film movie"),
    ("cubes * --export history.svg", "export plot chart"),
    ("cubes * --cycles 0 --save out.rle", "convert save"),
    ("completions *", "completions completion complete"),
    ("man *", "man manual"),
    ("--help", "usage commands"),
    ("--version", "version"),
];
/// With no word for it, the action is the first of so many that takes the flags.
const LIKELY_ACTIONS: usize = 5;
/// Words that add nothing, as in `2021 day 4` and `game of life`.
const FILLERS: [&str; 6] = ["aoc", "2020", "2021", "day", "game", "of"];

/// Adds a tip to the `error` that `cli` found in the `arguments`, if a subcommand is at fault.
pub fn add(error: &mut clap::Error, cli: &Command, arguments: &[String]) {
    use ErrorKind::{InvalidSubcommand, MissingSubcommand, UnknownArgument};
    if !matches!(error.kind(), InvalidSubcommand | MissingSubcommand | UnknownArgument) {
        return;
    }
    let meant = Request::new(cli, arguments).commands(cli);
    let tips: Vec<String> = if !meant.is_empty() {
        meant.iter().map(|command| format!("try `overcompute {command}`")).collect()
    } else if error.kind() == InvalidSubcommand
        && error.get(ContextKind::SuggestedSubcommand).is_none()
    {
        let parent = arguments.first().and_then(|word| cli.find_subcommand(word)).unwrap_or(cli);
        let names = parent.get_subcommands().map(Command::get_name);
        vec![format!("the subcommands are {}", prose::join(names, ", "))]
    } else {
        return;
    };
    error.remove(ContextKind::SuggestedSubcommand);
    error.remove(ContextKind::SuggestedArg);
    let tips = tips.into_iter().map(Into::into).collect();
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
}

/// A command line, taken apart.
#[derive(Default)]
struct Request<'a> {
    action: Option<&'static str>,
    puzzle: Option<&'static str>,
    /// The other arguments, in their order.
    rest: Vec<&'a str>,
    /// Those of them that are neither a flag nor its value.
    files: Vec<&'a str>,
    /// Whether a word stood for a subcommand of another name.
    has_synonym: bool,
}

impl<'a> Request<'a> {
    fn new(cli: &Command, arguments: &'a [String]) -> Self {
        let (mut request, mut is_value) = (Self::default(), false);
        for argument in arguments {
            let is_word = !is_value && (argument == "-" || !argument.starts_with('-'));
            is_value = !is_value && takes_value(cli, argument);
            match is_word {
                true => request.add_word(argument),
                false => request.rest.push(argument),
            }
        }
        request
    }

    fn add_word(&mut self, word: &'a str) {
        // Late in the line, a 4 is more likely to be the cycles than the day.
        let may_be_puzzle =
            word.parse::<u8>().is_err() || (self.puzzle.is_none() && self.files.is_empty());
        let meaning = if let (None, Some(action)) = (self.action, look_up(&ACTIONS, word)) {
            *self.action.insert(action)
        } else if may_be_puzzle && let Some(puzzle) = look_up(&PUZZLES, word) {
            *self.puzzle.get_or_insert(puzzle)
        } else if word == "help" {
            return self.rest.push("--help");
        } else {
            if !FILLERS.contains(&&*word.to_ascii_lowercase()) || Path::new(word).exists() {
                self.rest.push(word);
                self.files.push(word);
            }
            return;
        };
        self.has_synonym |= !meaning.starts_with(word);
    }

    /// The command lines that may be meant: one, or one for each puzzle.
    fn commands(&self, cli: &Command) -> Vec<String> {
        let is_file =
            |word: &&str| *word == "-" || word.contains(['.', '/']) || Path::new(word).exists();
        if !self.has_synonym && !self.files.iter().all(is_file) {
            return Vec::new();
        }
        let puzzle = self.puzzle.or_else(|| self.files.first().and_then(|file| puzzle_in(file)));
        let puzzles = puzzle.map_or(vec!["cubes", "bingo"], |puzzle| vec![puzzle]);
        let mut actions = Vec::from_iter(self.action);
        if self.action.is_none() {
            // Whoever names a puzzle does not mean `fate`, which takes none.
            let likely = ACTIONS[..LIKELY_ACTIONS].iter().map(|(action, _)| *action);
            actions.extend(likely.filter(|action| self.puzzle.is_none() || action.contains('_')));
        } else if puzzle == Some("bingo") && actions[0].starts_with("cubes") {
            // One plays bingo, too.
            actions = vec![ACTIONS[0].0];
        }
        for action in actions {
            let mut commands: Vec<String> =
                puzzles.iter().filter_map(|puzzle| self.command(cli, action, puzzle)).collect();
            commands.dedup();
            if !commands.is_empty() {
                return commands;
            }
        }
        Vec::new()
    }

    /// The command line for an `action` on a `puzzle`, if `cli` takes it.
    fn command(&self, cli: &Command, action: &str, puzzle: &str) -> Option<String> {
        let mut rest = self.rest.clone();
        let needs_file = ["_", "cubes", "fate", "check"].iter().any(|it| action.starts_with(it));
        if needs_file && self.files.is_empty() && io::stdin().is_terminal() {
            rest.insert(0, "FILE");
        }
        let words = action.split(' ').flat_map(|word| match word {
            "_" => vec![puzzle],
            "*" => rest.clone(),
            _ => vec![word],
        });
        let words: Vec<&str> = words.collect();
        let parsed = cli.clone().no_binary_name(true).try_get_matches_from(&words);
        let is_taken = parsed.map_or_else(
            |error| !error.use_stderr() || error.kind() == ErrorKind::MissingRequiredArgument,
            |_| true,
        );
        is_taken.then(|| prose::join(words.into_iter().map(quoted), " "))
    }
}

/// What `word` stands for in a `table`.
fn look_up(table: &[(&'static str, &str)], word: &str) -> Option<&'static str> {
    let bare = word.to_ascii_lowercase().replace(['-', '_'], "");
    let (meaning, _) = table.iter().find(|(_, names)| names.split(' ').any(|name| name == bare))?;
    // A file called `day17` or `test` is a file.
    let is_file = Path::new(word).is_file() && !meaning.starts_with(word);
    (!is_file).then_some(meaning)
}

/// Whether `flag` is followed by a value, in any subcommand.
fn takes_value(command: &Command, flag: &str) -> bool {
    let is_it = |arg: &Arg| match flag.strip_prefix("--") {
        Some(long) => arg.get_long_and_visible_aliases().is_some_and(|all| all.contains(&long)),
        None => arg.get_short().is_some_and(|short| flag == format!("-{short}")),
    };
    command.get_arguments().any(|arg| is_it(arg) && arg.get_action().takes_values())
        || command.get_subcommands().any(|inner| takes_value(inner, flag))
}

/// The puzzle that a file is for, going by its start, or by its name if it is not there.
fn puzzle_in(name: &str) -> Option<&'static str> {
    const ENOUGH: u64 = 1 << 20;
    let mut start = Vec::new();
    // Only a plain file can be read without taking from it, or waiting for it.
    if !Path::new(name).is_file() {
        let is_pattern =
            [".rle", ".cells", ".lif", ".mc", ".npy"].iter().any(|it| name.contains(it));
        return is_pattern.then_some("cubes");
    }
    File::open(name).and_then(|file| file.take(ENOUGH).read_to_end(&mut start)).ok()?;
    let mut options = ReadOptions::new();
    options.max_memory = ENOUGH;
    match AutomatonFile::read(&start, &options) {
        Err(error) if error.remedies().contains(&Remedy::ReadAsBingo) => Some("bingo"),
        _ => Some("cubes"),
    }
}

/// A word as a shell needs it.
fn quoted(word: &str) -> String {
    let is_plain =
        |character: char| character.is_alphanumeric() || "-_./,:=+%@".contains(character);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
