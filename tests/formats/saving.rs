//! A save loses nothing that it replaces, and one that cannot work is refused before the run.

use std::fs;

use crate::common::command::{Run, run_in};
use crate::npy::npy;
use crate::read;

/// Saves the file `name` over itself, and returns how that went and what the file then holds.
fn save_over(name: &str, bytes: impl AsRef<[u8]>, flags: &str) -> (Run, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    let run = run_in(folder.path(), &format!("cubes {name} --save {name} {flags}"), "");
    (run, fs::read(folder.path().join(name)).unwrap())
}

#[test]
fn a_save_that_would_lose_part_of_the_input_is_refused() {
    let inputs: [(&str, &[u8], usize); 11] = [
        ("a.rle", b"My blinker\n3o!", 1),
        ("a.rle", b"```\n3o!\n```", 1),
        ("a.rle", b"#P 4 5\nx = 3, y = 1\n3o!", 1),
        ("a.rle", b"x = 3, y = 1, rule = LifeHistory\nACE!", 2),
        ("a.rle", b"x = 3, y = 1\no2x!", 2),
        ("a.rle", b"x = 3, y = 1, fps = 9\n3o!", 1),
        ("a.rle", b"x = 3, y = 1, rule = B36/S23 HighLife\n3o!", 1),
        ("a.rle", b"x = 3, y = 1\n3o!\n2o!", 3),
        ("a.cells", b"!\n5k10h@!\nOOO", 2),
        ("a.cells", b"!\nO*O", 2),
        ("a.txt", b"Before any cycles:\n\nz=0\n###", 1),
    ];
    for (name, bytes, line) in inputs {
        let (run, after) = save_over(name, bytes, "");
        run.fails(1, &[&format!("{name}:{line}:"), "would lose", "another name"]);
        assert_eq!(after, bytes);
    }
    save_over("a.rle", b"#O Ren\xE9\n3o!", "").0.fails(1, &["would lose", "line 1", "UTF-8"]);
}

#[test]
fn a_save_over_an_array_of_another_dtype_is_refused() {
    let floats = [0.0, 1.0, 1.0, 0.0f32].map(f32::to_le_bytes).concat();
    for flags in ["", "--batch --edge wrap"] {
        for (dtype, data) in
            [("|u1", &[0, 255, 255, 0][..]), ("|i1", &[0, 1, 1, 0]), ("<f4", &floats)]
        {
            let array = npy(1, &format!("'{dtype}'"), "False", "(1, 2, 2)", data);
            let (run, after) = save_over("a.npy", &array, flags);
            run.fails(1, &["would lose its dtype", "another name"]);
            assert_eq!(after, array);
        }
        let array = |dtype| npy(1, dtype, "False", "(1, 2, 2)", &[0, 1, 1, 0]);
        save_over("a.npy", array("'|b1'"), flags).0.ok();
        save_over("a.npy", array("'|u1'"), &format!("{flags} --rule /2/3")).0.ok();
    }
}

#[test]
fn a_save_over_the_input_keeps_its_comments_and_its_dead_edges() {
    let (run, after) =
        save_over("a.rle", "#N Blinker\nx = 3, y = 1\n3o!\nFound in 1970.", "--cycles 2");
    run.ok();
    let expected =
        "#CXRLE Pos=0,0 Gen=2\n#N Blinker\n#C Found in 1970.\nx = 3, y = 1, rule = B3/S23\n3o!\n";
    assert_eq!(String::from_utf8(after).unwrap(), expected);

    let (_, after) = save_over("a.cells", "!Name: Blinker\n....\n.OOO\n....", "--cycles 1");
    assert_eq!(after, b"!Cycle 1 under B3/S23\n! Name: Blinker\n..O.\n..O.\n..O.\n");
    let array = npy(1, "'|b1'", "False", "(3, 4)", &[0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0]);
    let saved = read(save_over("a.npy", array, "--cycles 1").1).unwrap();
    assert_eq!(
        (&saved.pattern.bounds()[..], &saved.frame[..]),
        (&[0..3, 2..3][..], &[0..3, 0..4][..])
    );
}

#[test]
fn a_generated_grid_and_a_save_at_cycle_0_keep_their_rows_and_columns() {
    let folder = tempfile::tempdir().unwrap();
    for extension in ["npy", "cells", "rle", "txt"] {
        let run = |arguments: String| run_in(folder.path(), &arguments, "").ok();
        run(format!("generate cubes --size 8 --density 5% --rule Life -o a.{extension}"));
        run(format!("cubes a.{extension} --cycles 0 --save b.{extension}"));
        for name in ["a", "b"] {
            let path = folder.path().join(format!("{name}.{extension}"));
            let file = read(fs::read(path).unwrap()).unwrap();
            assert!(file.frame == [0..8, 0..8] && file.pattern.bounds() != &file.frame, "{file:?}");
        }
    }
}

#[test]
fn a_save_that_cannot_hold_a_live_background_is_refused_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let save = |flags: &str| run_in(folder.path(), &format!("cubes --dims 2 {flags}"), "#");
    save("--rule B0/S --cycles 1 --save a.npy").fails(1, &["background", ".rle"]);
    save("--rule B0/S8 --cycles 2 --save a.npy").fails(1, &["background"]);
    save("--rule B0/S --cycles 1 --save a.cells").ok();
    assert_eq!(run_in(folder.path(), "cubes a.cells --cycles 1", "").ok(), "2D: 1\n");
}
