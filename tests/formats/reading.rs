//! What each text format means.

use overcompute::cubes::{self, Format, Pattern, ReadOptions, Rule};

use crate::samples::{GLIDERS, glider, glider_in};
use crate::{after, gzip, moved, points, read};

#[track_caller]
fn cells(text: &str) -> Pattern {
    read(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).pattern
}

fn rule(text: &str) -> String {
    read(text).unwrap().automaton.to_string()
}

#[test]
fn each_format_is_told_from_its_content() {
    for (format, text) in GLIDERS {
        let file = read(text).unwrap();
        assert_eq!((file.format, file.automaton.as_rule()), (format, Some(Rule::LIFE)), "{text}");
        assert_eq!(file.pattern, glider_in(file.pattern.dims()), "{text}");
        assert_eq!(file.notes, [], "{text}");
    }
}

#[test]
fn a_bingo_game_may_be_packed_too() {
    use overcompute::bingo::{self, ReadOptions};
    let game = bingo::read(&gzip("4,3\n\n1 2\n3 4"), &ReadOptions::new()).unwrap().game;
    assert_eq!(game.to_string(), "4,3\n\n1 2\n3 4\n");
}

#[test]
fn line_ends_spaces_encodings_and_gzip_change_nothing() {
    for (_, text) in GLIDERS {
        let mut forms = crate::common::saved(text);
        forms.extend([gzip(text), gzip(gzip(text)), [gzip(&text[..9]), gzip(&text[9..])].concat()]);
        for bytes in forms {
            assert_eq!(read(&bytes), read(text), "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn titles_and_fences_are_skipped_above_every_format() {
    let titles =
        ["Day 17 input", "Oscillator", "3D glider", "**Day 17**", "Look at this!", "robot", "foo"];
    for (_, text) in GLIDERS {
        let plain = read(text).unwrap();
        for title in titles {
            let file = read(format!("{title}\n{text}")).unwrap();
            assert_eq!((&file.pattern, file.format), (&plain.pattern, plain.format), "{title}");
            assert!(file.notes[0].to_string().contains(title), "{title}\n{text}");
        }
        let file = read(format!("# Day 17\n\n```text\n{text}```\n")).unwrap();
        assert_eq!((file.pattern, file.notes.len()), (plain.pattern, plain.notes.len() + 3));
    }
}

#[test]
fn rle_takes_every_spelling_of_a_run() {
    for text in [
        "x = 99, y = 1\nbo$2bo$3o!",
        ".A$2.A$3A!",
        "bx$2by$3p!",
        "bo5b$2bo$3o2$!  and so on $3o",
        "x = 3, y = 3\nb o $ 2 b o\n#C 5o! is no cell\n$3\no\n!",
        "#C No header\nbo$02bo$3o",
    ] {
        assert_eq!(cells(text), glider(), "{text}");
    }
    assert_eq!(cells("o3$1\n2bo!"), points([[0, 0], [3, 12]]));
    assert_eq!(cells("3o!"), points([[0, 0], [0, 1], [0, 2]]));
    assert_eq!(cells("63b130ob2o!"), points((63..193).chain([194, 195]).map(|x| [0, x])));
    assert_eq!(cells("x = 0, y = 0\n!").population(), 0);
}

#[test]
fn rle_gives_its_rule_origin_and_generation() {
    let file = read("#CXRLE Pos=-65,7 Gen=12\nx = 3, y = 3, rule = 23/36\nbo$2bo$3o!").unwrap();
    assert_eq!((file.pattern, file.cycle), (moved(&glider(), &[7, -65]), 12));
    assert_eq!(file.automaton.to_string(), "B36/S23");
    assert_eq!(rule("#r 23/36\nx = 1, y = 1\no!"), "B36/S23");
    assert_eq!(rule("#R 23/36\nx = 1, y = 1\no!"), "B36/S23");
    assert_eq!(rule("#R 23/36\nx = 1, y = 1, rule = B2/S\no!"), "B2/S");
    assert_eq!(rule("#r23/36\n#rabbits\no!"), "B36/S23");
    assert_eq!(rule("#Life 1.05\n#RB36/S23\n#Rabbits\n*"), "B36/S23");
    assert_eq!(rule("x = 1, y = 1\n#r 23/36\no!"), "B36/S23");
    assert_eq!(rule("x=1,y=1,rule=B5/S4,5, h = 2\no!"), "B5/S45");
    assert_eq!(cells("x = 3, y = 3\n#CXRLE Pos=5,5\nbo$2bo$3o!"), glider());
}

#[test]
fn a_given_rule_overrides_even_one_that_cannot_run() {
    let mut options = ReadOptions::new();
    options.rule = Some("B2/S".parse().unwrap());
    for text in [
        "x = 1, y = 1, rule = WireWorld\no!",
        "#r B9x/S\no!",
        "#Life 1.05\n#R W110\n*",
        "!Rule: see the wiki\nO",
        "dims=2 rule=Langton\n#",
        "3D edge=open\nx=1 y=1 z=1 rule=3D4/4C\no!",
    ] {
        assert!(read(text).unwrap_err().message().contains("cannot run the rule"), "{text}");
        let file = cubes::read(text.as_bytes(), &options).unwrap();
        assert_eq!((Some(file.automaton), file.pattern.population()), (options.rule.clone(), 1));
    }
}

#[test]
fn plaintext_rows_are_ragged_and_a_blank_one_is_dead() {
    assert_eq!(cells("!\nOOO\n\n!A comment\n.o"), points([[0, 0], [0, 1], [0, 2], [2, 1]]));
    assert_eq!(cells("!Costs $5!\n\n…O"), points([[1, 3]]));
    assert_eq!(cells("  OO\n  OO"), points([[0, 0], [0, 1], [1, 0], [1, 1]]));
    assert_eq!(cells(". O .\n. . O\nO O O"), glider());
    assert_eq!(cells(&format!("{}OO", ".".repeat(63))), points([[0, 63], [0, 64]]));
    assert_eq!(read("ooo\n.o.\n!Done!").unwrap().format, Format::Plaintext);
}

#[test]
fn life_105_places_its_blocks_and_106_takes_any_order() {
    let text = "#Life 1.05\n#R B234\n#P 5 -2\n*\n.\n.*\n#P\n**\n#D The end";
    assert_eq!(cells(text), points([[-2, 5], [0, 6], [0, 0], [0, 1]]));
    assert_eq!(
        (rule(text), rule("#Life 1.05\n#R 125/36\n*")),
        ("B234/S".into(), "B36/S125".into())
    );
    assert_eq!(cells("#Life 1.06\n4 +9\n#D\n-70  -1\n4 9"), points([[9, 4], [-1, -70]]));
}

#[test]
fn layers_lie_where_their_headers_say() {
    let text =
        "dims=5 rule=B14..19/S13,15 cycle=3 x=-1 y=4\n\nz=1, w=2, v5=3\n#.\n\nz=0, w=0, v5=-3\n.#";
    let file = read(text).unwrap();
    assert_eq!((file.pattern, file.cycle), (points([[3, 2, 1, 4, -1], [-3, 0, 0, 4, 0]]), 3));
    assert_eq!(file.automaton.as_rule(), Rule::new(14..=19, [13, 15]).ok());
    assert_eq!(cells("dims=7 rule=B3/S23 cycle=0 x=0 y=0"), points::<7>([]));
    assert_eq!(cells("After 1 cycle:\n\nz=-1\n#.\n\n\nz=1\n.#"), points([[-1, 0, 0], [1, 0, 1]]));
}

#[test]
fn rle3_gives_its_position_and_wraps_at_its_size() {
    let file = read("3D version=1 size=40 pos=1,2,3 gen=7 new=1\nx=2 y=2 z=3\nbo$o2/o!").unwrap();
    assert_eq!((file.pattern, file.cycle), (points([[3, 2, 2], [3, 3, 1], [5, 2, 1]]), 7));
    assert_eq!(rule("3D version=1 size=40\no!"), "B6/S567:T40,40,40");
    assert_eq!(rule("3D version=1\no!"), "B6/S567:T100,100,100");
    assert_eq!(rule("3D version=1 size=40\nx=1 y=1 z=1 rule=B6/S:P8,8,8\no!"), "B6/S:P8,8,8");
}

#[test]
fn a_header_gives_the_rule_and_a_label_does_where_there_is_none() {
    for text in [
        "!Cycle 4 under B36/S23\n!Rule: B2/S\nO",
        "!Rule: B2/S\n!Cycle 4 under B36/S23\nO",
        "#C Rule: nonsense\nx = 1, y = 1, rule = B36/S23\no!",
        "Rule: B2/S\ndims=2 rule=B36/S23\n\n#",
        "!Rule: B36/S23\nO",
        "! rule = HighLife\nO",
        "O\n!Rule 23/36",
        "!B36/S23\nO",
        "!Name: Dot, rule: B36/S23\nO",
        "#C Rulestring: b36/s23\nx = 1, y = 1\no!",
        "#R B36/S23\nx = 1, y = 1\no!",
        "x = 1, y = 1\no!\nRule: HighLife",
        "#Life 1.05\n#D Rule: B36/S23\n*",
        "#Life 1.06\n#Rule B36/S23\n0 0",
        "[M2]\n#C Rule HighLife\n*$\n4 1 0 0 0",
        "Rule: B36/S23\n.#.",
        "rule=B36/S23\n.#.",
        "**Rule:** B36/S23\n.#.",
        "A dot (rule: B36/S23)\n.#.",
        "# rule: B36/S23\n0 1\n1 0",
    ] {
        assert_eq!(rule(text), "B36/S23", "{text}");
    }
    for remark in ["Rule found by J. Elliott", "Rule 8229 (an edge)", "It works in rule B2/S too"] {
        assert_eq!(rule(&format!("!{remark}\nO")), "B3/S23", "{remark}");
    }
}

#[test]
fn a_given_rule_keeps_the_files_world_unless_it_has_one_or_the_edge_is_opened() {
    for (own, given, edge, expected) in [
        ("Life:T9,8", "B2/S", None, "B2/S:T9,8"),
        ("WireWorld:P9,8", "B2/S", None, "B2/S:P9,8"),
        ("Life:T9,8", "B2/S:P5,5", None, "B2/S:P5,5"),
        ("Life:T9,8", "B2/S", Some(cubes::Edge::Open), "B2/S"),
    ] {
        let mut options = ReadOptions::new();
        (options.rule, options.edge) = (given.parse().ok(), edge);
        let file = cubes::read(format!("x = 1, y = 1, rule = {own}\no!").as_bytes(), &options);
        assert_eq!(file.unwrap().automaton.to_string(), expected);
    }
}

#[test]
fn known_3d_patterns_have_their_periods_and_displacements() {
    let known = [
        ("3D5..7/6", "bo$2bo$3o/bo$2bo$3o!", 10, 4, [1, 1, 0]),
        ("3D4,5/5", "obbo$boo/obbo$boo/boo!", 10, 4, [0, 1, 1]),
        ("3D5..7/6", "3o/3o!", 6, 2, [0, 0, 0]),
        ("3D5..7/6", "2o$2o/2o$2o!", 8, 1, [0, 0, 0]),
    ];
    for (rule, body, population, period, [x, y, z]) in known {
        let file =
            read(format!("3D version=1 edge=open\nx=4 y=3 z=3 rule={rule}\n{body}")).unwrap();
        assert_eq!(file.pattern.population(), population);
        assert_eq!(after(&file, period), moved(&file.pattern, &[z, y, x]), "{body}");
        for cycles in 1..period {
            let now = crate::cornered(&after(&file, cycles));
            assert_ne!(now, crate::cornered(&file.pattern), "{body} at {cycles}");
        }
    }
}
