//! `--watch`. It needs a pseudo-terminal whose modes can be read, and job control.

use std::thread;
use std::time::Duration;

use super::terminal::Terminal;
use super::{BLINKER, Shell};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
const BLOCK: &str = "x = 2, y = 2\n2o$2o!\n";

/// Watches `in.rle`, and returns once the first frame is there.
fn watch(shell: &Shell, flags: &str) -> Terminal {
    let script = format!("exec overcompute cubes in.rle --watch {flags}");
    let mut terminal = Terminal::start(shell, &script);
    terminal.wait_for("q quit");
    terminal
}

fn status_line(terminal: &Terminal) -> String {
    terminal.screen().rows(0, 500).next().unwrap()
}

/// Pauses, and gives the cycle that stays on the screen. A frame may still be on its way.
fn pause(terminal: &mut Terminal) -> u64 {
    terminal.press(" ").wait_for("paused");
    thread::sleep(Duration::from_millis(200));
    terminal.wait_until(|terminal| !status_line(terminal).contains("computing"));
    status_line(terminal).split(' ').nth(1).unwrap().replace(',', "").parse().unwrap()
}

/// Waits for these rows of blocks, wherever they lie, and no others.
#[track_caller]
fn wait_for_picture(terminal: &mut Terminal, expected: &[&str]) {
    terminal.wait_until(|terminal| {
        let rows = terminal.screen().rows(0, 500).filter(|row| row.contains(['█', '▀', '▄', '░']));
        let rows: Vec<String> = rows.collect();
        let margin = rows.iter().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
        rows.iter().map(|row| row[margin..].trim_end()).eq(expected.iter().copied())
    });
}

#[test]
fn it_plays_pauses_and_steps_and_q_saves_what_is_on_the_screen() {
    let shell = Shell::with(&[("in.rle", GLIDER)]);
    let mut terminal = watch(&shell, "--every 4 --save end.rle --export end.csv");
    terminal.wait_until(|terminal| !status_line(terminal).starts_with("cycle 0 "));
    let cycle = pause(&mut terminal) + 8;
    terminal.press("nn").wait_for(&format!("cycle {cycle}  population 5  40/s paused"));
    wait_for_picture(&mut terminal, &["  ██", "    ██", "██████"]);
    assert!(!terminal.is_restored());

    assert_eq!(terminal.press("q").status(), 0);
    assert!(terminal.is_restored());
    assert_eq!(terminal.screen().contents(), format!("2D, stopped at cycle {cycle}: 5"));
    // A glider moves one cell down and right in four cycles.
    let (at, far) = (cycle / 4, cycle / 4 + 2);
    assert!(shell.read("end.rle").starts_with(&format!("#CXRLE Pos={at},{at} Gen={cycle}\n")));
    let rows = shell.read("end.csv");
    assert!(rows.ends_with(&format!("\n{cycle},2,5,{at},{far},{at},{far}\n")), "{rows}");
    assert_eq!(rows.lines().count() as u64, at + 2);
}

#[test]
fn it_zooms_pans_changes_speed_and_follows_a_resize() {
    let shell = Shell::with(&[("in.rle", BLOCK)]);
    let mut terminal = watch(&shell, "");
    wait_for_picture(&mut terminal, &["████", "████"]);
    wait_for_picture(terminal.press("ii"), &["████████"; 4]);
    terminal.press("oooo").wait_for("x=1 y=1  zoom 1:2");
    terminal.press("\x1b[C\x1b[A").wait_for("x=21 y=-9");
    wait_for_picture(terminal.press("llll"), &[]);
    wait_for_picture(terminal.press("f"), &["████", "████"]);
    terminal.press("+++").wait_for(" 100/s").press("-").wait_for(" 50/s");

    for (columns, rows) in [(200, 60), (3, 2), (1, 1), (70, 10)] {
        terminal.resize(columns, rows);
    }
    terminal.wait_until(|terminal| {
        let rows: Vec<String> = terminal.screen().rows(0, 70).collect();
        rows[4].trim_end() == format!("{:32}████", "") && rows[9].starts_with("q quit")
    });
    assert_eq!(terminal.press("\x1b").status(), 0);
    assert!(terminal.is_restored());
}

#[test]
fn keys_go_through_the_layers_of_an_input_from_a_pipe() {
    // A block in x and y keeps still in any dimension, and these two are far apart.
    let blocks = "dims=5\n\nz=0 w=0 v5=0\n##\n##\n\nz=-9 w=0 v5=1\n##\n##\n";
    let shell = Shell::with(&[("in.txt", blocks)]);
    let mut terminal = Terminal::start(&shell, "cat in.txt | overcompute cubes --watch");
    terminal.wait_for("population 8  layer [z=0] w=0: 4").wait_for("z=1 w=1 ─");
    terminal.press("[[[[[[[[[").wait_for("layer [z=-9] w=0: 0");
    wait_for_picture(&mut terminal, &[]);
    terminal.press("\t\t]").wait_for("layer z=-9 w=0 [v5=1]: 4");
    wait_for_picture(&mut terminal, &["██"]);
    assert_eq!(terminal.press("q").status(), 0);
}

#[test]
fn the_last_cycle_ends_it_and_stays_with_its_states_told_apart() {
    // Under Brian's Brain, a pair gives birth on both sides and begins to die.
    let shell = Shell::with(&[("in.rle", "x = 2, y = 1, rule = /2/3\n2A!\n")]);
    let colours = |environment: &str, middle: &str| {
        let script = format!("{environment} overcompute cubes in.rle --watch --cycles 1");
        let mut terminal = Terminal::start(&shell, &script);
        assert_eq!(terminal.status(), 0);
        assert!(terminal.is_restored() && terminal.screen().contents().ends_with("\n2D: 6"));
        wait_for_picture(&mut terminal, &["████", middle, "████"]);
        [1, 2, 3].map(|row| terminal.screen().cell(row, 40).unwrap().fgcolor())
    };
    let [above, dying, below] = colours("", "████");
    assert!(above == below && above != dying);
    assert_eq!(colours("NO_COLOR=1", "░░░░"), [vt100::Color::Default; 3]);
}

#[test]
fn a_view_hides_the_rest_until_the_camera_moves() {
    let shell = Shell::with(&[("in.rle", "2o20b2o$2o20b2o!")]);
    let mut terminal = watch(&shell, "--view -19..20,-22..21");
    wait_for_picture(&mut terminal, &["██"]);
    wait_for_picture(terminal.press("l"), &[&format!("██{:20}██", "")]);
}

#[test]
fn a_dead_world_waits_and_one_with_an_end_goes_straight_there() {
    let shell = Shell::with(&[("in.rle", "x = 1, y = 1\no!")]);
    let mut terminal = watch(&shell, "");
    terminal.wait_for("died out").press("nnnq").wait_for("2D, stopped at cycle 1: 0");
    let mut terminal = Terminal::start(&shell, "overcompute cubes in.rle --watch --cycles 1e6");
    assert_eq!(terminal.wait_for("2D: 0").status(), 0);
}

#[test]
fn keys_answer_while_a_step_takes_minutes() {
    let shell = Shell::with(&[("in.rle", BLINKER)]);
    let mut terminal = watch(&shell, "--engine sparse --every 9e8");
    terminal.wait_for("computing").press("o").wait_for("zoom 1:1");
    assert_eq!(terminal.press("q").status(), 0);
}

#[test]
fn a_run_that_is_cut_short_restores_the_terminal_and_saves_under_a_new_name() {
    type Leave = fn(&mut Terminal);
    let ways_out: [(Leave, i32); 6] = [
        (|terminal| _ = terminal.press("q"), 0),
        (|terminal| _ = terminal.press("\x03"), -libc::SIGINT),
        (|terminal| terminal.signal(libc::SIGINT), -libc::SIGINT),
        (|terminal| terminal.signal(libc::SIGTERM), -libc::SIGTERM),
        (|terminal| terminal.signal(libc::SIGHUP), -libc::SIGHUP),
        (|terminal| terminal.signal(libc::SIGQUIT), -libc::SIGQUIT),
    ];
    for (leave, status) in ways_out {
        let shell = Shell::with(&[("in.rle", BLINKER)]);
        let mut terminal = watch(&shell, "--cycles 1e9 --save end.rle");
        leave(&mut terminal);
        assert_eq!(terminal.status(), status);
        assert!(terminal.is_restored(), "{status}");
        assert!(shell.names().iter().any(|name| name.starts_with("end.cycle-")), "{status}");
    }
}

#[test]
fn a_terminal_that_has_gone_ends_the_run_and_its_state_is_kept() {
    let shell = Shell::with(&[("in.rle", BLINKER)]);
    let mut terminal = watch(&shell, "--save end.rle");
    let cycle = pause(&mut terminal);
    terminal.hang_up();
    assert_eq!(terminal.status(), -libc::SIGHUP);
    assert_eq!(shell.names(), [&format!("end.cycle-{cycle}.rle"), "in.rle"]);
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_takes_it_back() {
    let shell = Shell::with(&[("in.rle", BLOCK)]);
    // The inner shell belongs to the job, and must be suspended with it.
    let script = "set -m; sh -c 'overcompute cubes in.rle --watch; true'; echo back; read _; fg";
    let mut terminal = Terminal::start(&shell, script);
    terminal.wait_for("q quit").press("\x1a").wait_for("back");
    assert!(terminal.is_restored());
    wait_for_picture(terminal.press("\n").wait_for("q quit"), &["████", "████"]);
    assert_eq!(terminal.press("q").status(), 0);
    assert!(terminal.is_restored());
}

#[test]
fn the_memory_limit_is_told_on_a_restored_terminal() {
    let shell = Shell::with(&[("in.rle", GLIDER)]);
    let mut terminal = watch(&shell, "--dims 4 --every 20 --max-memory 100K");
    assert_eq!(terminal.status(), 1);
    assert!(terminal.is_restored());
    terminal.wait_for("error: ").wait_for("100 KiB");
}

#[test]
fn a_dumb_terminal_is_refused() {
    let shell = Shell::with(&[("in.rle", BLOCK)]);
    let mut terminal = Terminal::start(&shell, "TERM=dumb overcompute cubes in.rle --watch");
    assert_eq!(terminal.wait_for("TERM=dumb says").status(), 1);
}
