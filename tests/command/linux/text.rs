//! Text on a terminal. It needs a pseudo-terminal, or names of files with control characters.

use super::terminal::Terminal;
use super::{GRID, Shell};
use crate::common::command::finish;

/// It turns the text red, forges a line, and turns the direction of writing round.
const NAME: &str = "a\x1b[31m\nerror: b\u{202e}c";
const SHOWN: &str = r"a\u{1b}[31m\nerror: b\u{202e}c";

#[test]
fn outside_text_never_reaches_the_terminal_raw() {
    let (titled, damaged) = (format!("{NAME}.txt"), format!("{NAME}.bad"));
    let shell = Shell::with(&[(&titled, &format!("Day 17\n{GRID}")), (&damaged, ".#.\n.x#\n###")]);
    for arguments in [
        r#"cubes "$NAME""#,
        r#"cubes "$NAME.txt""#,
        r#"cubes "$NAME.bad""#,
        r#"cubes "$NAME.txt" --part 1 --save "$NAME.txt" -q"#,
        r#"cubes "$NAME.txt" --part 1 --save "$NAME/a.txt" -q"#,
        r#"cubes --export "$NAME""#,
        r#"cubes --dims "$NAME""#,
        r#"cubes "--$NAME""#,
        r#"compare cubes "$NAME.txt" --budget 1ms -q"#,
        r#"man "$NAME""#,
        r#""$NAME""#,
    ] {
        // Styles are forced, as a pipe would otherwise strip the escape that a terminal obeys.
        let mut command = shell.command(&format!("overcompute {arguments}"));
        let ended = finish(command.env("NAME", NAME).env("CLICOLOR_FORCE", "1"), "");
        let text = ended.stdout + &ended.stderr;
        assert!(text.contains(SHOWN), "{arguments}: {text:?}");
        for raw in ["a\x1b[31m", "\nerror: b", "\u{202e}"] {
            assert!(!text.contains(raw), "{arguments}: {text:?}");
        }
    }
}

#[test]
fn json_escapes_every_control_character_in_a_name() {
    let name = "a\x1b\x7f\u{9b}\u{202e}\"é.txt";
    let shell = Shell::with(&[(name, GRID)]);
    for arguments in ["fate", "compare cubes --budget 1ms"] {
        let mut command = shell.command(&format!("overcompute {arguments} \"$NAME\" --json"));
        let json = finish(command.env("NAME", name), "").ok();
        assert!(json.contains(r#"a\u001b\u007f\u009b\u202e\"é.txt"#), "{json:?}");
        assert!(!json.contains(['\x7f', '\u{9b}']) && json.ends_with("}\n"), "{json:?}");
    }
}

#[test]
fn a_terminal_is_shown_what_fits_it_with_a_note() {
    for (start, flags, shown) in [
        ("o5000$5000b2o$5000b2o!", "--cycles 0", "x=5000 y=5000\n\n##\n##\n... and 1 more live\n"),
        ("90o!", "--cycles 0", &format!("{}\n... and 10 more live\n", "#".repeat(80))),
        // Each frame takes five lines, so the thousand lines end within cycle 199.
        ("2o$2o!", "--cycles 5000 --every 1", "cycle=199 x=0 y=0\n\n##\n... and 2 more"),
    ] {
        let shell = Shell::with(&[("in.rle", start)]);
        let mut terminal =
            Terminal::start(&shell, &format!("overcompute cubes in.rle --show {flags}"));
        assert_eq!(terminal.wait_for("cut to fit the terminal").status(), 0);
        let screen = terminal.screen().contents();
        assert!(screen.contains(shown), "{screen}");
    }
}
