//! What holds for any rule, world and file.

use overcompute::cubes::{Automaton, AutomatonFile, Edge, Format, Pattern, ReadOptions, Space};
use overcompute::ndarray::{ArrayD, Dimension};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::strategies::{draws, soup_under, spelling};
use super::{after, automaton, cells, read, read_under};
use crate::common::seeded;

/// Rules and worlds that Golly does not have, with their dimensions.
const OURS: [(&str, usize); 7] = [
    ("4/4/5/M:T5,4,3", 3),
    ("9-26/5-7,12/30/M", 2),
    ("B0,13/S4..26:P4,0,3", 3),
    ("3D0..6/1,3F", 3),
    ("R2,C40,S2,5-9,B3,7,NN:T3,70,2,2", 4),
    ("R3,C0,M1,S2..9,B0..4,NC:T70,2", 2),
    ("/2/256:P130,2", 2),
];

fn soup() -> impl Strategy<Value = AutomatonFile> {
    let ours = select(&OURS[..]).prop_map(|(rule, dims)| (rule.to_owned(), dims));
    let rule = prop_oneof![3 => (spelling(), Just(2)), 1 => ours];
    (rule, draws()).prop_map(|((rule, dims), draws)| soup_under(&rule, dims, &draws))
}

/// `text` with some characters replaced.
fn damaged(text: &[u8], changes: &[(Index, String)]) -> Vec<u8> {
    let mut text = text.to_vec();
    for (place, new) in changes {
        let at = place.index(text.len());
        text.splice(at..=at, new.bytes());
    }
    text
}

fn changes() -> impl Strategy<Value = Vec<(Index, String)>> {
    vec((any::<Index>(), "[-+*/,.:_=#$ \n0-9ABXaceopyRCMSNTPKVHé]{0,2}|9{1,20}"), 1..4)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_rule_reads_back_from_both_of_its_spellings(text in spelling()) {
        let automaton = automaton(&text);
        prop_assert_eq!(&format!("{automaton:#}").parse(), &Ok(automaton.clone()));
        prop_assert_eq!(automaton.to_string().parse(), Ok(automaton));
    }

    #[test]
    fn a_damaged_spelling_is_an_error_or_reads_back(text in spelling(), changes in changes()) {
        let text = damaged(text.as_bytes(), &changes);
        match String::from_utf8_lossy(&text).parse::<Automaton>() {
            Ok(automaton) => prop_assert_eq!(automaton.to_string().parse(), Ok(automaton)),
            Err(error) => prop_assert!(error.message().starts_with("cannot run the rule")),
        }
    }

    #[test]
    fn a_pattern_keeps_the_states_of_its_array(
        shape in (1..3usize, 1..4usize, 1..140usize), origin in [-70..70i64, -70..70, -70..70],
        most in 1..=255u8, draws in draws(),
    ) {
        let mut draws = draws.iter().cycle().map(|&draw| draw.min(most) * (draw % 3).min(1));
        let states = ArrayD::from_shape_simple_fn(vec![shape.0, shape.1, shape.2], || draws.next().unwrap());
        let place = |index: &[usize]| index.iter().zip(origin).map(|(&at, by)| at as i64 + by).collect();
        let held = states.indexed_iter().filter(|(_, state)| **state > 0);
        let expected: Vec<_> = held.map(|(index, &state)| (place(index.slice()), state)).collect();
        let pattern = Pattern::from_states(&states, &origin).unwrap();
        prop_assert_eq!(cells(&pattern), expected);
        prop_assert_eq!(pattern.highest_state(), *states.iter().max().unwrap());
    }

    #[test]
    fn a_saved_run_carries_on_as_if_it_had_not_stopped(
        mut file in soup(), a in 0..4u64, b in 0..3u64, is_layered: bool,
        edge in select(vec![None, None, Some(Edge::Wrap), Some(Edge::Dead)]),
    ) {
        if let Some(edge) = edge {
            let frame: Vec<_> = file.frame.iter().map(|side| side.start..side.end + 3).collect();
            file.automaton = file.automaton.with_space(Space::framed(&frame, edge).unwrap());
        }
        file.format = match file.pattern.dims() {
            2 if !is_layered => Format::Rle,
            3 if !is_layered => Format::Rle3,
            _ => Format::Layered,
        };
        let saved = read(after(&file, a).to_bytes().unwrap()).unwrap();
        prop_assert_eq!((&saved.automaton, saved.cycle), (&file.automaton, a));
        let end = after(&file, a + b).pattern;
        prop_assert_eq!(&after(&saved, b).pattern, &end);

        // Plaintext has no origin, so only the shape of the future is the same.
        file.format = Format::Plaintext;
        if file.dims() == 2 && file.automaton.states() == 2 {
            let saved = read(after(&file, a).to_bytes().unwrap()).unwrap();
            prop_assert_eq!(after(&saved, b).pattern.to_states(), end.to_states());
        }
    }

    #[test]
    fn an_array_keeps_every_state_and_its_place_between_edges(mut file in soup()) {
        prop_assume!(!file.automaton.is_background_alive(file.dims(), 0));
        file.format = Format::Npy;
        let again = read_under(&file.automaton.to_string(), file.to_bytes().unwrap()).unwrap().pattern;
        prop_assert_eq!(again.to_states(), file.pattern.to_states());
        for axis in 0..again.dims() {
            if file.automaton.space().axis(again.dims(), axis).cells().is_some() {
                prop_assert_eq!(&again.bounds()[axis], &file.pattern.bounds()[axis]);
            }
        }
    }

    #[test]
    fn a_damaged_file_is_an_error_or_can_be_saved_again(
        mut file in soup(), format in select(vec![Format::Rle, Format::Layered, Format::Npy]),
        changes in changes(), edge in select(vec![None, None, Some(Edge::Wrap)]), is_given: bool,
    ) {
        file.format = if format.check_dims(file.pattern.dims()).is_ok() { format } else { Format::Layered };
        let mut options = ReadOptions::new();
        (options.max_memory, options.edge) = (1 << 20, edge);
        options.rule = is_given.then(|| file.automaton.clone());
        prop_assume!(file.format != Format::Npy || !file.automaton.is_background_alive(file.dims(), 0));
        match overcompute::cubes::read(&damaged(&file.to_bytes().unwrap(), &changes), &options) {
            Ok(mut file) if file.pattern.dims() == 2 => {
                file.format = Format::Rle;
                let again = read(file.to_bytes().unwrap()).unwrap();
                prop_assert_eq!((again.pattern, again.automaton), (file.pattern, file.automaton));
            }
            Ok(file) => prop_assert!(usize::from(file.pattern.highest_state()) < file.automaton.states()),
            Err(error) => prop_assert!(!error.message().is_empty()),
        }
    }
}
