//! The tasks, their files, and the subset that makes up the one-evening course.

use std::path::Path;
use std::{env, fs};

pub const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// Each chapter of the one-evening course, and the tasks that follow it.
pub const EVENING: [(&str, &[&str]); 4] = [
    ("ch01_views.md", &["07", "10"]),
    ("ch02_broadcasting.md", &["19", "49", "51"]),
    ("ch03_scans.md", &["28", "53", "54", "61"]),
    ("ch04_shifts.md", &["36", "58", "48"]),
];

/// Which loops over cells a task accepts.
#[derive(Clone, Copy, PartialEq)]
pub enum Accepts {
    /// The task is not about replacing a loop.
    AnyLoop,
    /// A loop may step through the values of a lane and carry state, but may not index cells.
    LoopsWithNoIndex,
    /// Any loop may be used to pad the input, as in task 35.
    LoopsThatPad,
    NoLoop,
}

/// A file `tasks/TIER/NUMBER_NAME.rs`, which Cargo.toml lists as the example `NUMBER`.
#[derive(Clone, Copy, PartialEq)]
pub struct Task {
    pub tier: &'static str,
    file: &'static str,
}

impl Task {
    pub fn all() -> Vec<Task> {
        let quoted = include_str!("../../Cargo.toml").split('"');
        let paths = quoted.filter_map(|text| text.strip_prefix("tasks/")?.split_once('/'));
        paths.map(|(tier, file)| Task { tier, file }).collect()
    }

    pub fn numbered(number: &str) -> Option<Task> {
        Task::all().into_iter().find(|task| task.number() == format!("{number:0>2}"))
    }

    pub fn number(&self) -> &'static str {
        &self.file[..2]
    }

    /// The name of the function to fill in.
    pub fn function(&self) -> &'static str {
        self.file[3..].trim_end_matches(".rs")
    }

    pub fn accepts(&self) -> Accepts {
        match self.number() {
            "01" | "02" | "03" | "06" | "25" | "35" => Accepts::AnyLoop,
            "24" | "32" | "39" | "45" => Accepts::LoopsWithNoIndex,
            "44" => Accepts::LoopsThatPad,
            _ => Accepts::NoLoop,
        }
    }

    /// The task's file under `tasks` or under `solutions`.
    pub fn path(&self, folder: &str) -> String {
        from_here(&Path::new(FOLDER).join(folder).join(self.tier).join(self.file))
    }

    pub fn read(&self, folder: &str) -> String {
        read(&self.path(folder))
    }

    /// Whether the function still holds nothing but `todo!()`, and is not worth compiling.
    pub fn is_untouched(&self) -> bool {
        self.read("tasks").split_whitespace().collect::<String>().contains("{todo!()}fnmain()")
    }
}

/// The tasks of the one-evening course in order, each with its chapter.
pub fn evening() -> impl Iterator<Item = (&'static str, Task)> {
    EVENING.into_iter().flat_map(|(chapter, numbers)| {
        numbers.iter().map(move |number| (chapter, Task::numbered(number).expect("a task")))
    })
}

pub fn chapter_path(file: &str) -> String {
    from_here(&Path::new(FOLDER).with_file_name("src").join("guide").join(file))
}

/// A path relative to the current directory, if it lies below it.
fn from_here(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// A file's text, without the byte order mark that some editors write.
pub fn read(path: &str) -> String {
    let text = fs::read_to_string(path).unwrap_or_else(|error| crate::give_up("read", path, error));
    text.trim_start_matches('\u{feff}').to_owned()
}
