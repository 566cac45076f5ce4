//! The text of saved files.

use overcompute::cubes::{self, Format, Pattern, Rule};

use crate::samples::glider;
use crate::{life_file, moved, points, read, writable, write};

fn text(pattern: &Pattern, format: Format, rule: &str) -> String {
    let mut file = life_file(pattern.clone(), format);
    (file.automaton, file.cycle) = (rule.parse().unwrap(), 9);
    String::from_utf8(file.to_bytes().unwrap()).unwrap()
}

#[test]
fn a_glider_is_written_as_each_format_defines() {
    let glider = moved(&glider(), &[-1, 4]);
    for (format, expected) in [
        (Format::Layered, "dims=2 rule=B36/S23 cycle=9 x=4 y=-1\n\n.#.\n..#\n###\n"),
        (Format::Rle, "#CXRLE Pos=4,-1 Gen=9\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"),
        (Format::Grid, ".#.\n..#\n###\n"),
        (Format::Plaintext, "!Cycle 9 under B36/S23\n.O.\n..O\nOOO\n"),
        (Format::Life105, "#Life 1.05\n#R 23/36\n#P 4 -1\n.*\n..*\n***\n"),
        (Format::Life106, "#Life 1.06\n5 -1\n6 0\n4 1\n5 1\n6 1\n"),
    ] {
        assert_eq!(text(&glider, format, "HighLife"), expected);
    }
}

#[test]
fn layered_text_leaves_out_empty_layers() {
    assert_eq!(
        text(&points([[1, 0, -2, 0, 0], [1, 0, 2, 0, 1]]), Format::Layered, "Life"),
        "dims=5 rule=B3/S23 cycle=9 x=0 y=0\n\nz=-2, w=0, v5=1\n#.\n\nz=2, w=0, v5=1\n.#\n"
    );
    let empty = text(&points::<3>([]), Format::Layered, "Life");
    assert_eq!(empty, "dims=3 rule=B3/S23 cycle=9 x=0 y=0\n");
}

#[test]
fn rle3_lies_within_the_grid_that_it_names() {
    let pattern = points([[3, 2, 2], [5, 3, 1]]);
    let rest = "gen=9 edge=open\nx=2 y=2 z=3 rule=3D5..7/6\nbo2/$o!\n";
    assert_eq!(
        text(&pattern, Format::Rle3, "B6/S567"),
        format!("3D version=1 size=30 pos=1,2,3 {rest}")
    );
    assert_eq!(
        text(&moved(&pattern, &[-9, 0, 0]), Format::Rle3, "B6/S567"),
        format!("3D version=1 size=30 pos=14,14,13 origin=1,2,-6 {rest}")
    );
}

#[test]
fn rle_wraps_between_runs_at_70_characters() {
    let soup =
        text(&cubes::generate::soup(&[40, 900], 0.05, 1, u64::MAX).unwrap(), Format::Rle, "Life");
    let lines: Vec<&str> = soup.lines().skip(2).collect();
    assert_eq!(lines.iter().map(|line| line.len()).max(), Some(70));
    assert!(lines.iter().all(|line| line.ends_with(['b', 'o', '$', '!'])));
}

#[test]
fn counts_that_a_plane_cannot_have_go_in_a_comment() {
    let saved = text(&glider(), Format::Rle, "B3,14/S2,3,9");
    assert!(saved.contains(", rule = B3/S23\n"), "{saved}");
    assert_eq!(read(&saved).unwrap().automaton.as_rule(), Rule::new([3, 14], [2, 3, 9]).ok());
    let edited = saved.replace("B3/S23", "B36/S23");
    assert_eq!(read(edited).unwrap().automaton.to_string(), "B36/S23");
}

#[test]
fn extensions_and_dimensions_choose_the_format() {
    let named = ["txt", "RLE", "cells", "rle3", "npy"].map(|it| Format::for_extension(it).unwrap());
    assert_eq!(named.map(Format::name), ["layered", "rle", "plaintext", "rle3", "npy"]);
    assert!(Format::for_extension("mc").unwrap_err().message().contains(".rle3"));
    assert!(writable(3).eq([Format::Layered, Format::Rle3, Format::Npy]));
    assert!(writable(65).eq([Format::Layered]));
    assert!(write(&glider(), Format::Macrocell, Rule::LIFE).is_err());
}

#[test]
fn gollys_wrapped_grid_is_written_as_golly_reads_it() {
    let file = read("3D version=1 size=4 pos=1,2,3\nx=2 y=1 z=1 rule=3D2/1\n2o!").unwrap();
    let saved = file.to_bytes().unwrap();
    assert_eq!(
        saved,
        b"3D version=1 size=4 pos=1,2,3 gen=0 edge=wrap\nx=2 y=1 z=1 rule=3D2/1\n2o!\n"
    );
    assert_eq!(
        (read(saved).unwrap().automaton, vec![]),
        (file.automaton.clone(), file.notes_on_saving())
    );

    let unmarked = "3D version=1 size=9 pos=1,2,3 gen=5\nx=2 y=1 z=1 rule=3D2/1\n2o!\n";
    assert_eq!(read(unmarked).unwrap().to_bytes().unwrap(), unmarked.as_bytes());
}
