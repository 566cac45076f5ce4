//! `--save`, `generate` and pattern files, through the command.

use std::fs;

use overcompute::cubes::Format;
use tempfile::TempDir;

use crate::common::command::{Run, pipe, run_in};
use crate::samples::GLIDERS;
use crate::{cornered, read};

const GRID: &str = GLIDERS[0].1;
const FAR_BLOCKS: &str = "2o$2o1000000000$1000000000b2o$1000000000b2o!";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn run(&self, arguments: &str, stdin: &str) -> Run {
        run_in(self.0.path(), arguments, stdin)
    }

    fn file(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }
}

#[test]
fn a_pattern_file_runs_in_its_own_dimension_unless_lifted() {
    let (flat, solid) = (GLIDERS[4].1, GLIDERS[11].1);
    assert_eq!(pipe("cubes", flat).ok(), "2D: 5\n");
    assert_eq!(pipe("cubes --dims 3,4", flat).ok(), "3D: 112\n4D: 848\n");
    assert_eq!(pipe("cubes", solid).ok(), "3D: 112\n");
    assert_eq!(pipe("cubes --part 2", solid).ok(), "848\n");
    pipe("cubes --dims 2", solid).fails(1, &["3 dimensions", "--dims 3"]);
    assert_eq!(pipe("cubes", FAR_BLOCKS).ok(), "2D: 8\n");
}

#[test]
fn the_rule_flag_overrides_a_file_that_is_otherwise_refused() {
    let unknown = "x = 3, y = 3, rule = WireWorld\nbo$2bo$3o!";
    pipe("cubes", unknown).fails(1, &["stdin:1:22", "WireWorld", "--rule"]);
    assert_eq!(pipe("cubes --rule Life", unknown).ok(), "2D: 5\n");
}

#[test]
fn a_run_goes_on_from_its_saved_file() {
    let folder = Folder::new();
    let saves = [("a.rle", 2, 5), ("a.cells", 2, 5), ("a.rle3", 3, 112), ("a.NPY", 4, 848)];
    for (name, dims, population) in saves.into_iter().chain([("a.txt", 4, 848)]) {
        folder.run(&format!("cubes --dims {dims} --cycles 2 --save {name}"), GRID).ok();
        let answer = folder.run(&format!("cubes {name} --cycles 4 --save {name}"), "").ok();
        assert_eq!(answer, format!("{dims}D: {population}\n"));
    }
    folder.run("cubes --dims 4 --save whole.txt", GRID).ok();
    assert_eq!(folder.file("a.txt"), folder.file("whole.txt"));
}

#[test]
fn a_save_that_cannot_work_is_refused_before_the_run() {
    let folder = Folder::new();
    // The run itself would be refused for its cycles, with other words.
    let save = |flags: &str| folder.run(&format!("cubes --cycles 2000000000 {flags}"), GRID);
    save("--dims 3 --save a.rle").fails(1, &["rle format holds 2 dimensions", ".txt"]);
    save("--dims 2 --save a.rle3").fails(1, &["rle3 format holds 3 dimensions"]);
    save("--dims 2 --save a.mc").fails(2, &["`.mc`", ".rle"]);
    save("--save a.txt").fails(2, &["--part", "--dims"]);
    save("--dims 2 --save missing/a.txt").fails(1, &["cannot write missing/a.txt"]);
    assert_eq!(folder.count(), 0);
}

#[test]
fn a_failed_save_leaves_the_old_file_whole() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("a.npy"), "old").unwrap();
    let Run { status, stderr, .. } = folder.run("cubes --save a.npy", FAR_BLOCKS);
    assert!(status == 1 && stderr.contains("256 MiB") && stderr.contains(".rle"), "{stderr}");
    assert_eq!((folder.file("a.npy"), folder.count()), (b"old".into(), 1));
}

#[cfg(unix)] // Windows has no limit on the size of a file.
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_whole() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("a.rle"), "old").unwrap();
    // The shell's limit on file size stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" generate cubes --size 200 --output a.rle";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script]).arg(crate::common::command::program()).current_dir(folder.0.path());
    let output = shell.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a.rle"), "{output:?}");
    assert_eq!((folder.file("a.rle"), folder.count()), (b"old".into(), 1));
}

#[test]
fn generate_makes_the_same_cells_in_every_format() {
    let folder = Folder::new();
    for (size, usual) in [("70x9", Format::Grid), ("9x4x3", Format::Layered)] {
        let expected = read(folder.run(&format!("generate cubes --size {size}"), "").ok()).unwrap();
        assert_eq!(expected.format, usual);
        for format in crate::writable(expected.pattern.dims()) {
            folder.run(&format!("generate cubes --size {size} --format {format} -o out"), "").ok();
            let file = read(folder.file("out")).unwrap();
            assert_eq!(file.format, format);
            assert_eq!(cornered(&file.pattern), cornered(&expected.pattern));
        }
    }
    folder.run("generate cubes --output a.cells", "").ok();
    assert_eq!(read(folder.file("a.cells")).unwrap().format, Format::Plaintext);
}

#[test]
fn generate_refuses_what_it_cannot_write() {
    let folder = Folder::new();
    let generate = |flags: &str| folder.run(&format!("generate cubes {flags}"), "");
    generate("--dims 3 --output a.rle").fails(1, &["holds 2 dimensions"]);
    generate("--dims 3 --format grid").fails(1, &["holds 2 dimensions"]);
    generate("--output a.gif").fails(2, &["`.gif`"]);
    generate("--size 20000 --output a.txt").fails(1, &["256 MiB"]);
    generate("--kind oscillators --size 1000000 --density 1e-10 -o a.npy").fails(1, &["256 MiB"]);
    assert_eq!(folder.count(), 0);
}

#[test]
fn an_output_replaces_the_input_only_with_a_later_state_in_the_same_format() {
    let folder = tempfile::tempdir().unwrap();
    let (grid, game) = (".#.\n..#\n###", "1,2\n\n1 2\n3 4");
    for (name, text, arguments) in [
        ("in.txt", grid, "cubes in.txt --part 1 --save ./in.txt"),
        ("in.png", grid, "cubes in.png --part 1 --picture in.png"),
        ("in.png", game, "bingo in.png --picture in.png"),
        ("in.md", grid, "compare cubes in.md --export in.md"),
        ("in.csv", game, "compare bingo in.csv --export in.csv"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        run_in(folder.path(), arguments, "").fails(2, &["would replace the input"]);
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    let run = |arguments| run_in(folder.path(), arguments, "");
    run("cubes in.txt --part 1 --cycles 2 --save state.txt").ok();
    run("cubes state.txt --cycles 2 --save state.txt").ok();
    let last = run("cubes state.txt --cycles 2 --history");
    assert!(last.ok().ends_with("    6  112\n\n3D: 112\n"));
}

#[test]
fn a_rule_that_the_saved_file_drops_gets_a_note() {
    let folder = tempfile::tempdir().unwrap();
    let notes = |flags| run_in(folder.path(), &format!("cubes {flags}"), "3o!").stderr;
    assert!(notes("--rule HighLife --save a.npy").contains("--rule B36/S23"));
    assert_eq!(notes("--rule HighLife --save a.rle") + &notes("--save a.npy"), "");
}
