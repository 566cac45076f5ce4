//! For the tests that run NumPy.

use std::process::Command;

/// The interpreter that `$PYTHON` names.
pub fn python() -> Command {
    Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()))
}

/// The NumPy lines of a walk by `explain`, with those of its cycle repeated so many times.
pub fn numpy_of(walk: &str, cycles: usize) -> String {
    let code = |step: &str| {
        let lines = step.lines().take_while(|line| !line.is_empty() && !line.starts_with("   q "));
        lines.map(|line| format!("{}\n", line.trim_start())).collect::<String>()
    };
    let steps: Vec<String> = walk.split("   NumPy    ").skip(1).map(code).collect();
    let [first, cycle @ .., last] = &steps[..] else { panic!("{walk}") };
    format!("{first}{}{last}", cycle.concat().repeat(cycles))
}
