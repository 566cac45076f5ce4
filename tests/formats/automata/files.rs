//! States and worlds in files.

use overcompute::cubes::{AutomatonFile, Edge, Extent, Format, Pattern, ReadOptions};
use overcompute::ndarray::array;
use overcompute::{ErrorKind, Loss, Note};

use super::{automaton, cells, read, read_under};

fn read_with_edge(edge: Edge, bytes: impl AsRef<[u8]>) -> AutomatonFile {
    let mut options = ReadOptions::new();
    options.edge = Some(edge);
    overcompute::cubes::read(bytes.as_ref(), &options).unwrap()
}

fn saved(file: &AutomatonFile, format: Format) -> String {
    let mut file = file.clone();
    file.format = format;
    String::from_utf8_lossy(&file.to_bytes().unwrap()).into()
}

#[test]
fn rle_letters_are_gollys_states() {
    let file = read("x = 9, y = 1, rule = /2/256\nA.2XpAq\nAyOo!").unwrap();
    assert_eq!(
        file.pattern.to_states().unwrap(),
        array![[1, 0, 24, 24, 25, 49, 255, 1]].into_dyn()
    );
    assert_eq!(file.pattern.highest_state(), 255);
    let expected = "#CXRLE Pos=0,0 Gen=0\nx = 9, y = 1, rule = /2/256\nA.2XpAqAyOA!\n";
    assert_eq!(saved(&file, Format::Rle), expected);

    let long = read("x = 0, y = 0, rule = /2/4\n60.4B200CA!").unwrap().pattern;
    assert_eq!(long.states().collect::<Vec<_>>(), [vec![2; 4], vec![3; 200], vec![1]].concat());
    assert_eq!(long.bounds(), [0..1, 60..265]);
}

#[test]
fn layers_draw_a_state_as_a_digit_or_between_spaces() {
    let mut file = read("x = 3, y = 2, rule = /2/30\nA.B$.I!").unwrap();
    assert!(saved(&file, Format::Layered).ends_with("\n\n#.2\n.9.\n"));
    file.pattern = Pattern::from_states(&array![[1], [29], [2]], &[0, 0]).unwrap();
    file.frame = Default::default();
    assert!(saved(&file, Format::Layered).ends_with("\n\n  #  .\n 29  .\n  2  .\n"));
    for rows in ["#.2\n.3.", "102\n030", "1, 0, 2\n0, 3, 0", "# . 2\n. 3 .\n\n3"] {
        let file = read(format!("dims=2 rule=/2/4\n\n{rows}")).unwrap();
        assert_eq!(file.pattern.to_states().unwrap(), array![[1, 0, 2], [0, 3, 0]].into_dyn());
    }
}

/// A `.npy` file of shape (2, 2).
fn npy(item: &str, order: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{item}', 'fortran_order': {order}, 'shape': (2, 2), }}\n");
    [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
}

#[test]
fn integers_in_an_array_are_states_if_the_rule_has_them() {
    for bytes in [
        npy("|u1", "False", &[1, 200, 0, 3]),
        npy("<i2", "True", &[1, 0, 0, 0, 200, 0, 3, 0]),
        npy(">u2", "False", &[0, 1, 0, 200, 0, 0, 0, 3]),
    ] {
        let states = |rule| read_under(rule, &bytes).map(|it| it.pattern.to_states().unwrap());
        assert_eq!(states("/2/201"), Ok(array![[1, 200], [0, 3]].into_dyn()));
        assert!(states("Life").unwrap_err().help().unwrap().contains("give the rule"));
        assert!(states("/2/200").unwrap_err().message().contains("state 200"));
    }
    for bytes in
        [npy("|i1", "False", &[0, 0, 255, 0]), npy("<u2", "True", &[0, 0, 0, 1, 0, 0, 0, 0])]
    {
        assert!(read_under("/2/256", bytes).unwrap_err().message().contains("index [1, 0]"));
    }
}

#[test]
fn a_pattern_with_no_position_lies_where_golly_puts_it() {
    for (header, corner) in [
        ("x = 3, y = 2, rule = Life:P8,7", [-1, -1]),
        ("x = 8, y = 7, rule = Life:P8,7", [-3, -4]),
        ("x = 5, y = 4, rule = Life:T0,7", [-2, -2]),
        ("x = 0, y = 0, rule = Life:P8,7", [-3, -4]),
        ("x = 9, y = 2, rule = Life:P8,7", [-3, -4]),
        ("#CXRLE Pos=1,2\nx = 3, y = 2, rule = Life:P8,7", [2, 1]),
        ("x = 3, y = 2, rule = B03/S23", [0, 0]),
    ] {
        let file = read(format!("{header}\no!")).unwrap();
        assert_eq!(cells(&file.pattern), [(corner.to_vec(), 1)], "{header}");
    }
    let grid = read_under("Life:P4,3", "#...\n....\n...#").unwrap();
    assert_eq!((grid.frame, grid.notes), ([-1..2, -2..2].into(), vec![]));
}

#[test]
fn a_given_world_takes_in_a_pattern_that_lay_outside() {
    let file = read_under("Life:T4,4", "#CXRLE Pos=0,0\nx = 4, y = 4\n3$3bo!").unwrap();
    assert_eq!(
        (cells(&file.pattern), file.notes),
        (vec![(vec![1, 1], 1)], vec![Note::MovedIntoWorld])
    );
}

#[test]
fn what_does_not_suit_its_rule_or_world_is_refused() {
    for (text, cause) in [
        ("x = 5, y = 1, rule = Life:T4,4\n5o!", "along x it goes from -2 to 2"),
        ("#CXRLE Pos=0,2\nx = 1, y = 1, rule = Life:P4,4\no!", "along y"),
        ("dims=3 rule=Life:P4,4,4 x=0 y=0\n\nz=2\n#", "along z"),
        ("x = 2, y = 1, rule = /2/3\nAC!", "line 2, column 2: this cell is in state 3"),
        ("x = 2, y = 1, rule = /2/256\nyP!", "state 256"),
        ("dims=2 rule=/2/3\n\n#3", "state 3"),
        ("dims=2 rule=/2/256\n\n# 256", "line 3, column 3"),
        ("x = 1, y = 1, rule = R2,C0,M1,S1..2,B0..3,NM:T9,9\no!", "birth on 0"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!(read_under("Life:T2,2", "###").unwrap_err().message().contains("does not fit"));
    let bomb = read("x = 1, y = 1, rule = /2/3\n999999999999999B!").unwrap_err();
    assert_eq!(bomb.kind(), ErrorKind::Limit);
}

#[test]
fn an_edge_makes_the_frame_the_world_and_a_save_keeps_it() {
    let file = read_with_edge(Edge::Dead, "....\n.##.\n....");
    let extents = [0, 1].map(|axis| file.automaton.space().axis(2, axis));
    assert_eq!(extents, [Extent::Wall(0..3), Extent::Wall(0..4)]);
    let rle = "#CXRLE Pos=-2,-1 Gen=0 Centre=2,1\nx = 4, y = 3, rule = B3/S23:P4,3\n$b2o!\n";
    let layered = "dims=2 rule=B3/S23:P4,3 cycle=0 x=0 y=0 centre=2,1\n\n....\n.##.\n....\n";
    for (format, text) in [(Format::Rle, rle), (Format::Layered, layered)] {
        assert_eq!(saved(&file, format), text);
        let ways = [
            read(text).unwrap(),
            read_with_edge(Edge::Dead, text),
            read_under("Life:P4,3", text).unwrap(),
        ];
        for again in ways {
            assert_eq!((&again.pattern, &again.automaton), (&file.pattern, &file.automaton));
        }
    }
    assert_eq!(saved(&file, Format::Grid), "....\n.##.\n....\n");
}

#[test]
fn a_narrow_world_of_larger_than_life_is_widened_as_in_golly_unless_we_saved_it() {
    let gollys = read("x = 1, y = 1, rule = R2,C0,M1,S1..3,B1..3,NM:T0,3\no!").unwrap();
    let rule = "R2,C0,M1,S1..3,B1..3,NM:T4,4";
    assert_eq!(gollys.automaton, automaton(rule));
    assert_eq!(gollys.notes, [Note::WorldWidened { rule: rule.into() }]);

    let ours = read_under("R2,C0,M1,S1..3,B1..3,NM:T0,3", "o!").unwrap();
    assert!(matches!(ours.notes_on_saving()[..], [Note::BeyondGolly { .. }]));
    assert_eq!(read(ours.to_bytes().unwrap()).unwrap().automaton, ours.automaton);
}

#[test]
fn a_format_refuses_what_it_cannot_hold_and_notes_what_it_drops() {
    let mut file = read("x = 2, y = 1, rule = /2/3\nAB!").unwrap();
    for format in [Format::Plaintext, Format::Grid, Format::Life105, Format::Life106] {
        file.format = format;
        assert!(file.to_bytes().unwrap_err().message().contains("two states"), "{format}");
        assert!(format.check_automaton(&file.automaton).is_err());
    }
    assert!(Format::Life105.check_automaton(&automaton("Life:T4,4")).is_err());

    let mut file = read("#CXRLE Gen=3\nx = 1, y = 1, rule = B03/S23:T4,4\no!").unwrap();
    file.format = Format::Npy;
    assert!(file.to_bytes().unwrap_err().message().contains("background"));
    file.cycle = 4;
    let what = Loss::Rule("B03/S23:T4,4".into());
    assert!(
        file.to_bytes().is_ok()
            && file.notes_on_saving() == [Note::Dropped { format: "npy", what }]
    );
}

#[test]
fn a_rule_of_two_states_does_not_take_cells_in_others() {
    for text in ["x = 2, y = 1, rule = /2/3\nAB!", "dims=2 rule=/2/3\n\n#2"] {
        assert!(read_under("Life", text).unwrap_err().message().contains("state 2"));
    }
}
