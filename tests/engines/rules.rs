use std::collections::BTreeSet;

use overcompute::cubes::Rule;
use proptest::collection::btree_set;
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::seeded;
use crate::cubes::rules;

#[test]
fn every_spelling_has_its_counts() {
    let cases: &[(&[&str], Vec<u8>, Vec<u8>)] = &[
        (
            &["B3/S23", "b3s23", "S23/B3", "s23b3", "23/3", "Life", " B3 / S32 ", "B3/S2,3"],
            vec![3],
            vec![2, 3],
        ),
        (&["B2", "B2/S", "/2", "B2/"], vec![2], vec![]),
        (
            &["HighLife", "high life", "B36/S23", "B36/23", "S23/36", "23/B36", "36/S23"],
            vec![3, 6],
            vec![2, 3],
        ),
        (&["B36/S23 HighLife", "23/36, (Nathan's rule)", "B36/S23History"], vec![3, 6], vec![2, 3]),
        (
            &["B3/S23:T0,0", "Life:P0", "23/3/2", "B3/S23/C2", "B3/S2-3", "2333"],
            vec![3],
            vec![2, 3],
        ),
        (
            &["Conway's Life", "GAME OF LIFE", "LifeHistory", "LifeHistory:T0,0"],
            vec![3],
            vec![2, 3],
        ),
        (&["Seeds", "B2/S Seeds"], vec![2], vec![]),
        (&["Day & Night", "day-and-night", "DayNight"], vec![3, 6, 7, 8], vec![3, 4, 6, 7, 8]),
        (&["2x2", "B36/S125 2x2"], vec![3, 6], vec![1, 2, 5]),
        (&["3-4 Life", "34 Life"], vec![3, 4], vec![3, 4]),
        (&["B5/S4-5", "4555", "Life 4555", "4-5/5/2/M", "4,5 / 5 / 2 / m"], vec![5], vec![4, 5]),
        (&["13-26/13-14,17-19/2/M"], vec![13, 14, 17, 18, 19], (13..=26).collect()),
        (&["23/3/2/M"], vec![3], vec![23]),
        (&["B14/S0"], vec![1, 4], vec![0]),
        (&["B5/S4,5", "3D4,5/5"], vec![5], vec![4, 5]),
        (&["B14/S4,5"], vec![14], vec![4, 5]),
        (&["B14..19/S13..26"], (14..=19).collect(), (13..=26).collect()),
        (&["3D5..7/6", "3D5-7/6", "5766"], vec![6], vec![5, 6, 7]),
        (&["3D12/13"], vec![13], vec![12]),
        (&["B250..250/S"], vec![250], vec![]),
    ];
    for (spellings, births, survivals) in cases {
        for text in *spellings {
            let rule: Rule = text.parse().unwrap();
            assert_eq!(
                (&rule.births().collect::<Vec<_>>(), &rule.survivals().collect::<Vec<_>>()),
                (births, survivals),
                "{text}"
            );
        }
    }
}

#[test]
fn other_families_are_refused() {
    let cases: &[(&[&str], &str)] = &[
        (&["B0/S8", "B03/S23", "3D4/0..2"], "birth on 0"),
        (&["B3/S23:T100,100", "23/3:P30,20", "Life:T0,5", "B3/S23:K4,4"], "no edge"),
        (
            &[
                "B2/S34H",
                "B13/S012V",
                "3D0..6/1,3F",
                "4-6/3/2/N",
                "4-6/3/2/VN",
                "23/3/2V",
                "B2/S34 hexagonal",
                "Bosco",
                "5,34,45,34,58",
                "R5,C0,M1,S34..58,B34..45,NM",
            ],
            "neighbour",
        ),
        (&["B2-a/S12", "B3/S2-i34q", "B2ce3/S1c", "MAPARYXfhZofugWaH7oaIDogA"], "an `Automaton`"),
        (&["345/2/4", "B2/S/C3", "/2/3", "4/4/5/M", "Brian's Brain", "BriansBrain"], "two states"),
        (&["WireWorld", "Banks-I", "Higlife", "History"], "named rule tables"),
        (&["W110"], "Wolfram"),
        (&["B251,3/S", "B3/S2..999"], "up to 250"),
        (&["B3/S23/", "B3/S23/1"], "states"),
        (&["B10/S10"], "10 itself is 10..10"),
        (&["B14,/S"], "found nothing"),
        (&["B5..3/S", "B3/S5-3", "5455"], "backwards"),
        (
            &[
                "",
                "23",
                "B3/S2,,3",
                "B3/S2.3",
                "B3/S+2",
                "B3/B2",
                "S2/S3",
                "B3_S23",
                "B3 survive 23",
                "4/4/2/X",
                "Life:x",
            ],
            "expected",
        ),
    ];
    for (texts, cause) in cases {
        for text in *texts {
            let error = text.parse::<Rule>().unwrap_err();
            assert!(error.message().contains(cause), "{text}: {error}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_rule_reads_back_from_both_of_its_spellings(
        rule in prop_oneof![rules(9), rules(20), rules(250), (1..=250u8).prop_map(|n| Rule::new([n], [n / 2]).unwrap())],
    ) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
        prop_assert_eq!(format!("{rule:#}").parse(), Ok(rule));
    }

    #[test]
    fn every_form_of_a_rule_means_its_counts(
        births in btree_set(1..9u8, 0..5), survivals in btree_set(0..9u8, 0..5),
        form in 0..8usize,
        ending in select(vec!["", ":T0,0", " Name", "History"]),
    ) {
        let spell = |counts: &BTreeSet<u8>, gap| counts.iter().map(u8::to_string).collect::<Vec<_>>().join(gap);
        let (b, s) = (spell(&births, ""), spell(&survivals, ""));
        let forms = [
            format!("B{b}/{s}"), format!("S{s}/{b}"), format!("{s}/B{b}"), format!("{b}/S{s}"),
            format!("{s}/{b}/2"), format!("B{b}/S{s}/C2"), format!("s{s}b{b}"),
            format!("{}/{}/2/M", spell(&survivals, ","), spell(&births, ",")),
        ];
        prop_assume!(!births.is_empty() || !survivals.is_empty());
        prop_assert_eq!(format!("{}{ending}", forms[form]).parse(), Rule::new(births, survivals));
    }

    #[test]
    fn any_text_is_a_rule_or_an_error_that_quotes_it(text in "[bBsS3DCMT0-9/,.:é -]{0,12}") {
        match text.parse::<Rule>() {
            Ok(rule) => prop_assert_eq!(rule.to_string().parse(), Ok(rule)),
            Err(error) => prop_assert!(error.message().contains(&text)),
        }
    }
}

#[test]
fn a_rule_is_padded_in_a_table() {
    assert_eq!(format!("{0:>8}|{0:<#8}|", Rule::LIFE), "  B3/S23|3D2,3/3 |");
}
