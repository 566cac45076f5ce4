use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;

use super::{BLINKER, Shell};
use crate::common::command::{Run, status_of};

/// An engine that is named does each cycle's work, so this takes minutes.
const ENDLESS: &str = "cubes in.rle --engine sparse --cycles 1e9";

/// A command that is under way, and is killed if a test fails.
struct Running<'a> {
    shell: &'a Shell,
    child: Child,
    stdout: BufReader<ChildStdout>,
}

impl<'a> Running<'a> {
    /// Returns once the command has begun to catch SIGTERM, the later of the two.
    fn start(shell: &'a Shell, arguments: &str) -> Self {
        const SIGTERM_BIT: u64 = 1 << 14;
        let mut command = shell.command(&format!("exec overcompute {arguments}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        loop {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            let caught = u64::from_str_radix(caught.trim(), 16).unwrap();
            let is_ready = status.contains("overcompute") && caught & SIGTERM_BIT != 0;
            if is_ready || child.try_wait().unwrap().is_some() {
                let stdout = BufReader::new(child.stdout.take().unwrap());
                return Self { shell, child, stdout };
            }
            thread::sleep(Duration::from_millis(2));
        }
    }

    fn skip_lines(&mut self, count: usize) {
        assert_eq!(self.stdout.by_ref().lines().take(count).count(), count);
    }

    fn send(&self, signal: &str) {
        self.shell.run(&format!("kill -{signal} {}", self.child.id())).ok();
    }

    fn stop(mut self, signal: &str) -> Run {
        self.send(signal);
        let stdout = std::io::read_to_string(&mut self.stdout).unwrap();
        let stderr = std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        Run { status: status_of(self.child.wait().unwrap()), stdout, stderr }
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_stopped_run_prints_what_it_knows_and_writes_each_output_under_a_new_name() {
    for (signal, status) in [("INT", -libc::SIGINT), ("TERM", -libc::SIGTERM)] {
        let shell = Shell::with(&[("in.rle", BLINKER), ("end.txt", "old")]);
        let files = "--save end.txt --picture run.gif --export a.csv --export a.svg";
        let mut running = Running::start(&shell, &format!("{ENDLESS} {files} --every 1e6 --show"));
        running.skip_lines(1);
        let ended = running.stop(signal);
        assert_eq!(ended.status, status, "{ended:?}");

        let last = ended.stdout.lines().last().unwrap();
        let cycle =
            last.strip_prefix("2D, stopped at cycle ").unwrap().strip_suffix(": 3").unwrap();
        let names = ["a.*.csv", "a.*.svg", "end.*.txt", "end.txt", "in.rle", "run.*.gif"]
            .map(|name| name.replace('*', &format!("cycle-{cycle}")));
        assert_eq!(shell.names(), names);
        assert!(ended.stderr.contains(&format!("wrote {} in place of end.txt", names[2])));
        let is_even = cycle.parse::<u64>().unwrap().is_multiple_of(2);
        let cells = if is_even { "x=0 y=0\n\n###\n" } else { "x=1 y=-1\n\n#\n#\n#\n" };
        assert_eq!(shell.read(&names[2]), format!("dims=2 rule=B3/S23 cycle={cycle} {cells}"));
        assert!(
            shell.read(&names[0]).lines().last().unwrap().starts_with(&format!("{cycle},2,3,"))
        );
        assert_eq!(shell.read("end.txt"), "old");
    }
}

#[test]
fn a_new_name_is_never_too_long() {
    let shell = Shell::with(&[("in.rle", BLINKER)]);
    Running::start(&shell, &format!("{ENDLESS} --save {}.rle", "é".repeat(125))).stop("INT");
    let name = &shell.names()[1];
    assert!(name.contains("é.cycle-") && shell.read(name).contains("x = "), "{name}");
}

#[test]
fn json_keeps_a_stopped_run_out_of_the_results() {
    let shell = Shell::with(&[("in.rle", BLINKER)]);
    let ended = Running::start(&shell, &format!("{ENDLESS} --json")).stop("INT");
    let json: Value = serde_json::from_str(&ended.stdout).unwrap();
    assert_eq!(json["results"], Value::Array(vec![]));
    assert_eq!(json["stopped"][0]["population"], "3");
    assert!(json["stopped"][0]["cycles"].as_u64().unwrap() < 1_000_000_000);
}

#[test]
fn a_second_signal_quits_at_once_and_leaves_no_file() {
    let shell = Shell::with(&[("in.rle", BLINKER)]);
    shell.run("overcompute generate cubes --size 2000 -o in.rle").ok();
    // Nobody reads on, so it is stuck in its first frame, and cannot come to a next cycle.
    let mut running =
        Running::start(&shell, "cubes in.rle --show --history --save a.rle --export a.csv");
    running.skip_lines(1);
    while running.child.try_wait().unwrap().is_none() {
        running.send("TERM");
        thread::sleep(Duration::from_millis(30));
    }
    assert_eq!(status_of(running.child.wait().unwrap()), -libc::SIGTERM);
    assert_eq!(shell.names(), ["in.rle"]);
}

#[test]
fn a_signal_during_a_save_leaves_the_whole_file_and_no_other() {
    let shell = Shell::with(&[]);
    // This command catches signals only from the moment that it begins to write.
    let mut running = Running::start(&shell, "generate cubes --size 4000 --density 0 -o a.txt");
    if running.child.try_wait().unwrap().is_none() {
        running.stop("TERM");
    }
    assert_eq!(shell.names(), ["a.txt"]);
    assert_eq!(shell.read("a.txt").len(), 4000 * 4001);
}

#[test]
fn a_stopped_sweep_reports_its_points_and_replaces_no_file() {
    for sweeps in ["--sweep cycles=1-9", "--sweep cycles=1-9 --sweep dims=2,3"] {
        let shell = Shell::with(&[("a.partial.json", "old")]);
        let exports = "--export a.json --export a.svg --export a.md --export a.csv";
        let arguments = format!("compare cubes {sweeps} --budget 10s {exports}");
        let ended = Running::start(&shell, &arguments).stop("INT");
        assert_eq!(ended.status, -libc::SIGINT, "{ended:?}");
        assert!(ended.stderr.contains("after 1 input") && ended.stdout.contains("sparse"));
        let names = ["2.json", "csv", "json", "md", "svg"].map(|end| format!("a.partial.{end}"));
        assert_eq!(shell.names(), names);
        assert!(serde_json::from_str::<Value>(&shell.read(&names[0])).is_ok());
        assert_eq!(shell.read("a.partial.json"), "old");
    }
}

#[test]
fn a_stopped_batch_saves_all_its_worlds_at_one_cycle() {
    let shell = Shell::with(&[]);
    shell.run("overcompute generate cubes --size 150x150x12 --output stack.npy").ok();
    // These worlds never settle, so the whole run would take days.
    let batch = "cubes stack.npy --batch --edge wrap --rule /2/3";
    let ended = Running::start(&shell, &format!("{batch} --cycles 1e9 --save end.npy")).stop("INT");
    assert_eq!((ended.status, &*ended.stdout), (-libc::SIGINT, ""), "{ended:?}");
    let after_cycle = ended.stderr.split("stopped by a signal at cycle ").nth(1).unwrap();
    let cycle = after_cycle.lines().next().unwrap();
    shell.run(&format!("overcompute {batch} --cycles {cycle} --save whole.npy")).ok();
    shell.run(&format!("cmp whole.npy end.cycle-{cycle}.npy")).ok();
}
