//! Ctrl-C and SIGTERM.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;

use crate::common::command::{Run, status_of};
use crate::common::signal::{self, CTRL_C, STOP, Signal};
use crate::folder::{BLINKER, Folder};

/// An engine that is named does each cycle's work, so this takes minutes.
const ENDLESS: &str = "cubes in.rle --engine sparse --cycles 1e9";

/// A command that is under way, and is killed if a test fails.
struct Running {
    child: Child,
    stdout: BufReader<ChildStdout>,
}

impl Running {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let mut command = folder.command(arguments);
        let mut child = signal::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
        Self { stdout: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn skip_line(&mut self) {
        assert_ne!(self.stdout.read_line(&mut String::new()).unwrap(), 0);
    }

    fn stop(mut self, signal: Signal) -> Run {
        signal.send(&mut self.child);
        let stdout = io::read_to_string(&mut self.stdout).unwrap();
        let stderr = io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        Run { status: status_of(self.child.wait().unwrap()), stdout, stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Stops a command that prints nothing while it runs. A signal that comes before the work has begun
/// ends it without a word, so then it is tried again with a longer wait.
fn stopped(folder: &Folder, arguments: &str) -> Run {
    let attempt = |milliseconds| {
        let running = Running::start(folder, arguments);
        thread::sleep(Duration::from_millis(milliseconds));
        running.stop(STOP)
    };
    let mut attempts = (5..15).map(|power| attempt(1 << power));
    let ended = attempts.find(|ended| !ended.stderr.is_empty()).expect("the signal is caught");
    assert_eq!(ended.status, STOP.status(), "{ended:?}");
    ended
}

#[test]
fn a_stopped_run_prints_what_it_knows_and_writes_each_output_under_a_new_name() {
    for &signal in signal::STOPS {
        let folder = Folder::with(&[("in.rle", BLINKER), ("end.txt", "old")]);
        let files = "--save end.txt --picture run.gif --export a.csv --export a.svg";
        let mut running = Running::start(&folder, &format!("{ENDLESS} {files} --every 1e6 --show"));
        running.skip_line();
        let ended = running.stop(signal);
        assert_eq!(ended.status, signal.status(), "{ended:?}");

        let last = ended.stdout.lines().last().unwrap();
        let cycle =
            last.strip_prefix("2D, stopped at cycle ").unwrap().strip_suffix(": 3").unwrap();
        let names = ["a.*.csv", "a.*.svg", "end.*.txt", "end.txt", "in.rle", "run.*.gif"]
            .map(|name| name.replace('*', &format!("cycle-{cycle}")));
        assert_eq!(folder.names(), names);
        assert!(ended.stderr.contains(&format!("wrote {} in place of end.txt", names[2])));
        let is_even = cycle.parse::<u64>().unwrap().is_multiple_of(2);
        let cells = if is_even { "x=0 y=0\n\n###\n" } else { "x=1 y=-1\n\n#\n#\n#\n" };
        assert_eq!(folder.read(&names[2]), format!("dims=2 rule=B3/S23 cycle={cycle} {cells}"));
        assert!(
            folder.read(&names[0]).lines().last().unwrap().starts_with(&format!("{cycle},2,3,"))
        );
        assert_eq!(folder.read("end.txt"), "old");
    }
}

#[test]
fn a_new_name_is_never_too_long() {
    let folder = Folder::with(&[("in.rle", BLINKER)]);
    stopped(&folder, &format!("{ENDLESS} --save {}.rle", "é".repeat(125)));
    let name = &folder.names()[1];
    assert!(name.contains("é.cycle-") && folder.read(name).contains("x = "), "{name}");
}

#[test]
fn json_keeps_a_stopped_run_out_of_the_results() {
    let folder = Folder::with(&[("in.rle", BLINKER)]);
    let ended = stopped(&folder, &format!("{ENDLESS} --json"));
    let json: Value = serde_json::from_str(&ended.stdout).unwrap();
    assert_eq!(json["results"], Value::Array(vec![]));
    assert_eq!(json["stopped"][0]["population"], "3");
    assert!(json["stopped"][0]["cycles"].as_u64().unwrap() < 1_000_000_000);
}

#[test]
fn a_second_signal_quits_at_once_and_leaves_no_file() {
    let folder = Folder::with(&[("in.rle", BLINKER)]);
    folder.run("generate cubes --size 2000 -o in.rle").ok();
    // Nobody reads on, so it is stuck in its first frame, and cannot come to a next cycle.
    let mut running =
        Running::start(&folder, "cubes in.rle --show --history --save a.rle --export a.csv");
    running.skip_line();
    while running.child.try_wait().unwrap().is_none() {
        CTRL_C.send(&mut running.child);
        thread::sleep(Duration::from_millis(30));
    }
    assert_eq!(status_of(running.child.wait().unwrap()), CTRL_C.status());
    assert_eq!(folder.names(), ["in.rle"]);
}

#[test]
fn a_stopped_sweep_reports_its_points_and_replaces_no_file() {
    for sweeps in ["--sweep cycles=1-9", "--sweep cycles=1-9 --sweep dims=2,3"] {
        let folder = Folder::with(&[("a.partial.json", "old")]);
        let exports = "--export a.json --export a.svg --export a.md --export a.csv";
        let arguments = format!("compare cubes {sweeps} --budget 10s {exports}");
        let ended = stopped(&folder, &arguments);
        assert!(ended.stderr.contains("after 1 input") && ended.stdout.contains("sparse"));
        let names = ["2.json", "csv", "json", "md", "svg"].map(|end| format!("a.partial.{end}"));
        assert_eq!(folder.names(), names);
        assert!(serde_json::from_str::<Value>(&folder.read(&names[0])).is_ok());
        assert_eq!(folder.read("a.partial.json"), "old");
    }
}

#[test]
fn a_stopped_batch_saves_all_its_worlds_at_one_cycle() {
    let folder = Folder::with(&[]);
    folder.run("generate cubes --size 150x150x12 --output stack.npy").ok();
    // These worlds never settle, so the whole run would take days.
    let batch = "cubes stack.npy --batch --edge wrap --rule /2/3";
    let ended = stopped(&folder, &format!("{batch} --cycles 1e9 --save end.npy"));
    assert_eq!(ended.stdout, "");
    let after_cycle = ended.stderr.split("stopped by a signal at cycle ").nth(1).unwrap();
    let cycle = after_cycle.lines().next().unwrap();
    folder.run(&format!("{batch} --cycles {cycle} --save whole.npy")).ok();
    let bytes = |name: &str| fs::read(folder.path(name)).unwrap();
    assert!(bytes("whole.npy") == bytes(&format!("end.cycle-{cycle}.npy")));
}
