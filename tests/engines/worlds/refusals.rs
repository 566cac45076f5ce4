//! What is said of a job that an engine does not take, or that has no meaning or no room.

use overcompute::cubes::{Engine, Pattern, Setup, Simulation};
use overcompute::ndarray::array;
use overcompute::{Error, ErrorKind, Remedy, Setting};

use super::setup;
use crate::cubes::EXAMPLE;

fn refusal(setup: &Setup) -> Error {
    Simulation::new(&EXAMPLE.parse().unwrap(), setup).unwrap_err()
}

#[test]
fn an_engine_says_what_it_does_not_take_and_names_one_that_does() {
    let causes = [
        ("/2/3", "more than two states"),
        ("R2,C2,S6-9,B7-8", "a range above 1"),
        ("B3/S23:T9,9", "a world with edges"),
        ("B3/S23:K9*,9", "edges"),
        ("B03/S23", "birth on 0"),
        ("B3/S2-i34q", "non-totalistic"),
        ("B13/S012V", "von Neumann"),
        ("B2/S34H", "hexagonal"),
    ];
    let start = EXAMPLE.parse().unwrap();
    for (automaton, cause) in causes {
        let mut refusing = Vec::new();
        for &engine in Engine::ALL {
            let mut setup = setup(automaton, 2, 5);
            setup.engine = Some(engine);
            let Err(error) = Simulation::new(&start, &setup) else { continue };
            assert!(error.message().contains(cause), "{automaton}: {error}");
            let [Remedy::UseEngine(other)] = error.remedies() else { panic!("{error:?}") };
            setup.engine = Some(other.parse().unwrap());
            Simulation::new(&start, &setup).unwrap().run().unwrap();
            refusing.push(engine);
        }
        assert!(refusing.contains(&Engine::Dense), "{automaton}");
    }
}

#[test]
fn an_engine_without_room_is_named_but_not_advised() {
    let mut setup = setup("/2/3:T2000000000,2000000000", 2, 5);
    setup.engine = Some(Engine::Dense);
    let error = refusal(&setup);
    assert!(error.message().ends_with("and stencil, which does, needs more memory"), "{error}");
    assert_eq!(error.remedies(), [Remedy::Raise(Setting::MaxMemory)]);
}

#[test]
fn a_world_or_a_neighbourhood_too_large_is_refused_before_it_starts() {
    for cycles in [0, 5] {
        let error = refusal(&setup("/2/3:T2000000000,2000000000", 2, cycles));
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert_eq!(error.help().unwrap(), "use a smaller world, or raise `max_memory`");
    }
    for (automaton, dims) in [("R500,C2,S1,B1,NC", 5), ("R500,C2,S1,B0,NN", 9), ("/2/3", 100_000)] {
        let error = refusal(&setup(automaton, dims, 1));
        let need =
            if dims == 100_000 { "needs over 10^308" } else { "on the stencil engine needs" };
        assert!(error.message().contains(need), "{error}");
        assert!(error.remedies().contains(&Remedy::Lower(Setting::Dims)), "{error:?}");
    }
}

#[test]
fn a_growing_run_stops_at_the_cycle_that_does_not_fit_and_keeps_its_cells() {
    let mut setup = setup("R20,C3,S1,B1", 2, 1000);
    setup.max_memory = 1 << 20;
    let mut simulation = Simulation::new(&"#".parse().unwrap(), &setup).unwrap();
    let error = simulation.run().unwrap_err();
    let next = simulation.cycle() + 1;
    assert!(next > 2 && error.message().starts_with(&format!("cycle {next} on")), "{error}");
    // The corners of the box are born in every cycle.
    let reach = 20 * simulation.cycle() as i64;
    assert_eq!(simulation.cells().unwrap().bounds()[..], vec![-reach..reach + 1; 2]);
}

#[test]
fn a_start_must_suit_its_rule_and_its_world() {
    let cause = |automaton, dims| refusal(&setup(automaton, dims, 1)).message().to_owned();
    assert!(cause("B3/S23:T4,9", 2).contains("along x it goes from 0 to 2"));
    assert!(cause("B3/S23:T9,9,9", 2).contains("the world has 3 dimensions"));
    for flat in ["B2/S34H", "B3/S2-i34q", "B3/S23:C9,9"] {
        assert!(cause(flat, 3).contains("only 2 dimensions"));
    }
    let aged = Pattern::from_states(&array![[1, 3]], &[0, 0]).unwrap();
    for setup in [setup("/2/3", 2, 1), Setup::new(2, 1)] {
        assert!(Simulation::new(&aged, &setup).unwrap_err().message().contains("state 3"));
    }
}
