//! What each spelling means, told by how it is written back.

use overcompute::ErrorKind;
use overcompute::cubes::{Automaton, Edge, Extent, Rule, Space};

use super::automaton;

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn every_spelling_has_its_canonical_form() {
    let cases: &[(&str, &[&str])] = &[
        (
            "B3/S23",
            &[LIFE_AS_MAP, "1,3,3,3,4", "R1,C0,M0,S2..3,B3..3,NM", "R1,C2,S2-3,B3", "Life:T"],
        ),
        ("B3/S23:T30,20", &["life:t30,20", "23/3 : T30, 20", "LifeHistory:T30+30,20"]),
        ("B3/S23:T7,7", &["Life:T7", "Life:T7,", "Life:T7,7,0"]),
        ("B3/S23:P30,0", &["Life:P30,0"]),
        ("B3/S23:T30,20,10", &["Life:T30,20,10"]),
        ("B3/S23:T8+1,6", &["Life:T8+9,6"]),
        ("B3/S23:T8,6-2", &["Life:T8,6-2"]),
        ("B3/S23:K7,6*", &["Life:K7,6"]),
        ("B3/S23:K7*,6", &["Life:K7*+1,6"]),
        ("B3/S23:K8*+1,6", &["Life:K8*+2,6", "Life:K8*-1,6"]),
        ("B3/S23:C30,20", &["Life:c30,20"]),
        ("B3/S23:S30", &["Life:S30", "Life:S30,30"]),
        ("B13/S012V", &["012/13v", "b13s012V", "012/13/2V", "0-2/1,3/2/N"]),
        ("B13/S0123456V", &["3D0..6/1,3F"]),
        ("B2/S34H", &["34/2H"]),
        ("B03/S23", &["23/03"]),
        ("/2/3", &["Brian's Brain", "BRIANSBRAIN", "B2/S/C3", "B2/S/3", "B2/S/G3"]),
        ("345/2/4", &["Star Wars", "3-5/2/4/M"]),
        ("12/13/40V", &["1,2/1,3/40/VN"]),
        ("4/4/5", &["4/4/5/M"]),
        ("9-26/5-7,12,13,15/5/M", &["9-26/5-7,12-13,15/5/M"]),
        ("B2-a/S12", &["B2cekin/S12", "Just Friends", "b2-A_s12", "12/2-a", "B2-as12"]),
        ("B2cin/S", &["B2nic/S", "B2n2ic"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("B23/S", &["B2aceikn3/S"]),
        ("2a/2-c/4", &["B2-c/S2a/C4", "2a_2-c_4"]),
        (
            "R5,C0,M1,S34..58,B34..45,NM",
            &["Bosco", "Bosco's Rule", "5,34,45,34,58", "R5,C2,S33-57,B34-45"],
        ),
        ("R2,C0,M1,S7..10,B7..8,NM", &["R2,C2,S6-9,B7-8", "r2, c1, m0, s6..9, b7..8, nm"]),
        // Golly refuses `S0..0` after `M1`, and misreads birth on 0 after it.
        ("R3,C4,S,B6-11,NC", &["R3,C4,M1,S0..0,B6..11,NC"]),
        ("R2,C2,S5-13,B0-5,NM", &["R2,C0,S5-13,B0-5", "R2,C0,M1,S6..14,B0..5,NM"]),
        ("B34/S34", &["3-4 Life", "\"34 life\"", "(34_Life)", "B34/S34 - Conway--"]),
        ("B3678/S34678", &["Day & Night", "day-and-night", "Day&Night-History"]),
        ("R2,C2,S2,4-6,B3,9,NN", &["R2,C0,M1,S3,5..7,B9,3,NN"]),
        ("B1000..1000/S", &["B1000-1000/S"]),
    ];
    for (canonical, spellings) in cases {
        for text in *spellings {
            assert_eq!(automaton(text).to_string(), *canonical, "{text}");
            assert_eq!(automaton(text), automaton(canonical), "{text}");
        }
    }
    assert_eq!(format!("{:#}", automaton("B13/S0123456V")), "3D0..6/1,3F");
}

#[test]
fn what_cannot_run_is_refused_with_its_cause() {
    let cases: &[(&str, &[&str])] = &[
        ("rule tables", &["WireWorld", "Langtons-Loops:T20,20"]),
        ("no rule has this name", &["Conway--", "Life'", "High--Life", "Life()", "Life_"]),
        ("a count", &["B3/S2 -cek", "B3/S23 ain"]),
        ("births and survivals", &["-Life"]),
        ("Wolfram", &["W110"]),
        ("supported neighbourhood", &["R2,C2,S2-3,B3,N+", "R1,C2,S2-3,B3,NW111101111"]),
        ("supported neighbourhood", &["R2,C2,S2-3,B3,N@891891", "R2,C2,S2-3,B3,NL"]),
        ("triangular", &["B4/S345L", "B4/S345LE"]),
        ("corner", &["3D4/4C"]),
        ("edge", &["3D4/4E"]),
        ("hexahedral", &["3D4/4H"]),
        ("hexagons", &["B2o/S2m34H"]),
        ("only 6", &["B2/S7H"]),
        ("3 x 3", &["B2a/S2V"]),
        ("letter `a`", &["B1a/S"]),
        ("letter `z`", &["B5z/S"]),
        ("twice", &["B2a2-a/S", "B22a/S", "R2,S1,S2,B3"]),
        ("from 0 to 8", &["B2a9/S"]),
        ("86, 22 or 6", &["MAPARYX", "MAP"]),
        ("no `*`", &["MAPAAA*AA"]),
        ("two states", &["23/03/3", "R2,C3,S1,B0"]),
        ("both", &["R2,C0,M1,S5..12"]),
        ("backwards", &["R2,C0,M1,S4..3,B1..2,NM", "2,9,6,5,12"]),
        ("0 or 1", &["R2,C0,M2,S4..5,B1..2,NM"]),
        ("plain torus", &["Bosco:K30*,20", "Bosco:T30+1,20"]),
        ("only a Klein", &["Life:T7*,6", "Life:C7,6*"]),
        ("has a shift", &["Life:P8+1,6", "Life:S8+1"]),
        ("only one side", &["Life:T8+1,6+1"]),
        ("one side with", &["Life:K8*,6*", "Life:K8*,6+1"]),
        ("neither is 0", &["Life:T8+1,0", "Life:C8,0", "Life:K8,8,8", "Life:S0"]),
        ("equal", &["Life:S8,6"]),
        ("expected", &["Life:Q8", "Life:T-8,8", "Life:T8x8", "Life:T0+1,8"]),
    ];
    for (cause, texts) in cases {
        for text in *texts {
            let error = text.parse::<Automaton>().unwrap_err();
            assert!(error.message().contains(cause), "{text}: {error}");
            assert_eq!(error.kind(), ErrorKind::Input, "{text}");
        }
    }
}

#[test]
fn each_limit_is_reached_and_not_passed() {
    for (at, past) in [
        ("R500,C0,M1,S1..2,B1..2,NC", "R501,C0,M1,S1..2,B1..2,NC"),
        ("1,1,1,1,1", "0,1,1,1,1"),
        ("/2/256", "/2/257"),
        ("R2,C256,S1,B1", "R2,C99999999999999999999999,S1,B1"),
        ("Life:T2000000000,1", "Life:T2000000001,1"),
        ("Life:P1,1", "Life:P1,99999999999999999999999"),
        ("B3/S2..1000000000000000000", "B3/S2..1000000000000000001"),
    ] {
        automaton(at);
        assert_eq!(past.parse::<Automaton>().unwrap_err().kind(), ErrorKind::Limit, "{past}");
    }
    assert_eq!(
        Space::framed(&[0..1, 0..1 << 31], Edge::Dead).unwrap_err().kind(),
        ErrorKind::Limit
    );
    assert!(Space::framed(&[0..0, 0..1], Edge::Dead).is_err());
}

#[test]
fn a_spelled_world_is_centred_as_in_golly() {
    let automaton = automaton("Life:P5,4,1");
    let extents: Vec<Extent> = (0..4).map(|axis| automaton.space().axis(4, axis)).collect();
    let walls = [0..1, -2..2, -2..3].map(Extent::Wall);
    assert_eq!((&extents[0], &extents[1..]), (&Extent::Open, &walls[..]));
    assert_eq!(automaton.as_rule(), None);
    assert_eq!(automaton.with_space(Space::default()).as_rule(), Some(Rule::LIFE));
}

#[test]
fn the_background_lives_in_odd_cycles_or_in_all() {
    let lives =
        |rule, dims| [0, 1, 2].map(|cycle| automaton(rule).is_background_alive(dims, cycle));
    let (never, odd, always) = ([false; 3], [false, true, false], [true; 3]);
    assert_eq!(lives("B3/S8", 2), never);
    assert_eq!([lives("B0/S8", 2), lives("B0/S8", 3)], [always, odd]);
    assert_eq!([lives("B0/S6V", 2), lives("B0/S6V", 3)], [odd, always]);
    // A circle of range 2 is a 5 x 5 box without its corners, and a diamond in 3-D has 25 cells.
    assert_eq!([lives("R2,S20,B0,NC", 2), lives("R2,S24,B0,NN", 3)], [always; 2]);
    assert_eq!(lives("R500,S20,B0,NC", 100_000), odd);
}
