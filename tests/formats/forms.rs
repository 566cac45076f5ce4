//! Files as people really have them, through the command. The populations are bgolly 3.3's in two
//! dimensions, and those of a plain program with a set of points in three.

use crate::common::command::{Run, pipe};
use crate::gzip;
use crate::npy::npy;

fn thirty_cycles(file: impl AsRef<[u8]>) -> Run {
    pipe("cubes --dims 2 --cycles 30", file)
}

#[test]
fn the_r_pentomino_has_27_cells_after_30_cycles_in_any_form() {
    let cells = [0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0f64];
    let savetxt =
        |row: &[f64]| row.iter().map(|cell| format!("{cell:.18}e+00 ")).collect::<String>();
    let texts = [
        "! a pentomino\n2k3h@!\n.OO\nOO\n.O\n",
        "! a pentomino\n.2O\n2O\n.O\n",
        ".xx\nxx.\n.x.\n",
        "[[0, 1, 1],\n [1, 1, 0],\n [0, 1, 0]]\n",
        "[[0 1 1]\n [1 1 0]\n [0 1 0]]\n",
        &cells.chunks(3).map(savetxt).collect::<Vec<_>>().join("\n"),
        "#P -1 -1\n.**\n**\n.*\n",
        "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.**$\n**$.*$\n4 0 1 0 2\n",
        "x = 5, y = 3, rule = LifeHistory\n.AC.D$AEB$.A.B!\n",
        "x = 3, y = 3, rule = 23/3/2\nb2o$2o$bo!\n",
    ];
    let floats = npy(1, "'<f8'", "False", "(3, 3)", cells.map(f64::to_le_bytes).as_flattened());
    let padded = [gzip("x = 3, y = 3\nb2o$2o$bo!"), vec![0; 64]].concat();
    for file in texts.map(Vec::from).into_iter().chain([floats, padded]) {
        assert_eq!(thirty_cycles(&file).ok(), "2D: 27\n", "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_space_for_a_dead_cell_is_named() {
    thirty_cycles(".**\n* *\n.*.\n").fails(1, &["stdin:2:2", "spaces"]);
}

#[test]
fn a_file_may_spell_its_rule_in_other_ways() {
    let soup = "2obo2b2o$b3obo$o2b2ob2o$2b2o3bo$3obob2o$bo3b3o!";
    for (rule, body, population) in
        [("B36/23", soup, 53), ("B36/S23 HighLife", soup, 53), ("Seeds", "b2o$2o$bo!", 8)]
    {
        let run = thirty_cycles(format!("x = 8, y = 6, rule = {rule}\n{body}"));
        assert_eq!(run.ok(), format!("2D: {population}\n"), "{rule}");
    }
}

#[test]
fn rules_for_three_dimensions_run() {
    assert_eq!(pipe("cubes --dims 3 --rule 4-6/3/2/M", ".##\n##.\n.#.").ok(), "3D: 122\n");
    let start = ".##.\n####\n#.##\n.##.";
    assert_eq!(pipe("cubes --dims 3 --cycles 2 --rule 4555", start).ok(), "3D: 6\n");
    assert_eq!(pipe("cubes", "3D version=1 size=30\n2o$2o/2o$2o!").ok(), "3D: 8\n");
}

#[test]
fn a_rule_for_three_dimensions_gets_a_note_in_two() {
    let notes = |flags: &str, rule: &str| {
        pipe(&format!("cubes {flags}"), format!("x = 3, y = 1, rule = {rule}\n3o!")).stderr
    };
    for rule in ["4555", "4-6/3/2/M", "3D5..7/6", "B14-19/S13-26"] {
        assert!(notes("", rule).contains("give --dims 3"), "{rule}");
        assert!(notes(&format!("--rule {rule}"), "Life").contains("give --dims 3"), "{rule}");
        assert_eq!(notes("--dims 3", rule) + &notes("--rule B5/S4-5", rule), "", "{rule}");
    }
}

#[test]
fn a_double_spaced_game_is_played() {
    let game = include_str!("../../inputs/bingo-example.txt").replace('\n', "\n\n");
    assert_eq!(pipe("bingo --part 1", game).ok(), "4512\n");
}

#[test]
fn other_archives_are_refused() {
    let tar = gzip([&[b'a'; 257][..], b"ustar  \0"].concat());
    for start in
        [&b"\xFD7zXZ\0\0"[..], b"BZh91AY&SY", b"\x28\xB5\x2F\xFD\x04", b"PK\x03\x04\x14\0", &tar]
    {
        pipe("bingo", start).fails(1, &["an archive", "unpack it"]);
        pipe("cubes", start).fails(1, &["an archive", "unpack it"]);
    }
    pipe("cubes", "#MCell 4.20\n#L .A$..A$3A").fails(1, &["MCell", "bgolly -m 0 -o"]);
}

#[test]
fn check_knows_the_dead_edges_of_a_packed_grid() {
    // A glider with a dead row below it and a dead column to its right, which never grows sideways.
    let mut live = crate::common::oracle::lift(&crate::samples::glider().points().collect(), 3);
    for _ in 0..6 {
        live = crate::common::oracle::cycle(&live, &[3], &[2, 3]);
        live.retain(|cell| cell[1..].iter().all(|at| (0..4).contains(at)));
    }
    let grid = ".#..\n..#.\n###.\n....";
    let utf16 = format!("\u{FEFF}{grid}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [gzip(grid), utf16, "x = 4, y = 4\nbo$2bo$3o!".into()] {
        let run = pipe(&format!("check cubes --part 1 --answer {}", live.len()), file);
        assert!(run.stdout.contains("never grows sideways"), "{run:#?}");
    }
}
