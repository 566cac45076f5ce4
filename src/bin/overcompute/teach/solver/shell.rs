//! Gives the user's command to the system's shell: cmd on Windows, and sh elsewhere.
//!
//! Each `{}` becomes a variable that holds the input's path, quoted so that it stays one word inside
//! any quotes. So a file's name never becomes part of the script.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

/// The shell, set to run `command` on the file `input`. That is its stdin, unless it has a `{}`.
pub fn running(command: &str, input: &Path) -> io::Result<Command> {
    let (mut shell, takes_file) = shell_for(command);
    // A file, unlike a pipe, does not make us wait for a program that never reads it.
    let stdin = if takes_file { Stdio::null() } else { File::open(input)?.into() };
    shell.env("OVERCOMPUTE_INPUT", input).stdin(stdin);
    Ok(shell)
}

/// Returns cmd with its script, and whether that names the input.
#[cfg(windows)]
fn shell_for(command: &str) -> (Command, bool) {
    use std::os::windows::process::CommandExt;
    let (mut script, mut is_quoted) = (String::new(), false);
    let mut symbols = command.chars().peekable();
    while let Some(symbol) = symbols.next() {
        let latest_command = script.rsplit(['&', '|']).next().unwrap_or_default().trim_start();
        is_quoted ^= symbol == '"';
        match symbol {
            '{' if symbols.next_if_eq(&'}').is_some() => {
                script += if is_quoted { "%OVERCOMPUTE_INPUT%" } else { "\"%OVERCOMPUTE_INPUT%\"" };
            }
            // cmd would read `./solve` as the program `.` with the option `/solve`.
            '/' if !is_quoted && !latest_command.contains(' ') => script.push('\\'),
            _ => script.push(symbol),
        }
    }
    let mut shell = Command::new("cmd");
    // With /s, cmd removes the outer quotes and leaves the script as it is.
    shell.raw_arg(format!("/d /v:off /s /c \"{script}\""));
    // In a pipe, Python would use a code page such as cp1252, and crash on a character that it lacks.
    shell.env("PYTHONIOENCODING", "utf-8");
    (shell, command.contains("{}"))
}

/// Returns sh with its script, and whether that names the input.
#[cfg(not(windows))]
fn shell_for(command: &str) -> (Command, bool) {
    let (mut script, mut symbols) = (String::new(), command.chars().peekable());
    // The quotes and brackets that are open, with the innermost last.
    let mut open = Vec::new();
    while let Some(symbol) = symbols.next() {
        let within = open.last().copied();
        if symbol == '{' && symbols.next_if_eq(&'}').is_some() {
            script += match within {
                Some('\'') => r#"'"$OVERCOMPUTE_INPUT"'"#,
                Some('"') => "${OVERCOMPUTE_INPUT}",
                _ => r#""$OVERCOMPUTE_INPUT""#,
            };
            continue;
        }
        let follows_dollar = script.ends_with('$');
        script.push(symbol);
        match (within, symbol) {
            (Some('\''), '\'') | (Some('"'), '"') | (Some('('), ')') => _ = open.pop(),
            (Some('\''), _) => {}
            (_, '\\') => script.extend(symbols.next()),
            (Some('"'), '(') if follows_dollar => open.push(symbol),
            (None | Some('('), '\'' | '"' | '(') => open.push(symbol),
            _ => {}
        }
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]);
    (shell, script != command)
}
