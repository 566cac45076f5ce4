use overcompute::cubes::{self, Engine, Pattern, Rule, Setup, Simulation};
use overcompute::limits::{MAX_COORDINATE, MAX_CYCLES, MAX_DIMS};
use overcompute::{Error, ErrorKind, Remedy, bingo};

use crate::cubes::{EXAMPLE, setup};

fn example() -> Pattern {
    EXAMPLE.parse().unwrap()
}

#[test]
fn a_dense_run_that_cannot_fit_is_refused_before_it_starts() {
    for (dims, cycles) in [(30, 6), (12, 6), (MAX_DIMS, 1), (2, MAX_CYCLES)] {
        let error = Simulation::new(&example(), &setup(Engine::Dense, dims, cycles, Rule::LIFE))
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        let need = if dims == MAX_DIMS { "needs over 10^308 bytes" } else { "needs about" };
        assert!(error.message().contains(need) && error.help().is_some(), "{error}");
    }
}

#[test]
fn a_growing_run_is_refused_at_the_cycle_that_does_not_fit_and_keeps_its_state() {
    for engine in [Engine::Packed, Engine::Sparse, Engine::Hash] {
        let mut setup = setup(engine, 5, 1000, Rule::LIFE);
        setup.max_memory = 1 << 20;
        let mut simulation = Simulation::new(&example(), &setup).unwrap();
        let error = simulation.run().unwrap_err();
        let cycle = simulation.cycle();
        assert!(
            error.message().starts_with(&format!("cycle {} on the {engine}", cycle + 1)),
            "{error}"
        );
        let expected = cubes::solve(&example(), &self::setup(Engine::Packed, 5, cycle, Rule::LIFE));
        assert_eq!(simulation.population(), expected.unwrap());
    }
}

#[test]
fn tally_foresees_from_its_growth_where_it_stops_fitting() {
    let mut setup = setup(Engine::Tally, 50, 30, Rule::LIFE);
    setup.max_memory = 8 << 30;
    let mut simulation = Simulation::new(&example(), &setup).unwrap();
    let error = simulation.run().unwrap_err();
    let named: u64 = error.message().split(' ').nth(1).unwrap().parse().unwrap();
    assert!(
        named > simulation.cycle() + 1 && named < 30,
        "{error} at cycle {}",
        simulation.cycle()
    );
}

#[test]
fn tally_stops_within_a_cycle_that_outgrows_the_forecast() {
    let mut setup = setup(Engine::Tally, 50, 6, Rule::LIFE);
    setup.max_memory = 64 << 10;
    assert_eq!(cubes::solve(&example(), &setup).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn dimensions_cycles_and_coordinates_have_limits() {
    let kind =
        |dims, cycles| cubes::solve(&example(), &Setup::new(dims, cycles)).unwrap_err().kind();
    assert_eq!([kind(1, 1), kind(MAX_DIMS + 1, 1), kind(2, MAX_CYCLES + 1)], [ErrorKind::Limit; 3]);
    for far in [MAX_COORDINATE + 1, i64::MIN, i64::MAX] {
        assert_eq!(Pattern::from_points(2, [[0, far]]).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn the_widest_box_is_refused_by_every_engine_that_would_allocate_it() {
    let corners = [[-MAX_COORDINATE; 2], [MAX_COORDINATE; 2]];
    let start = Pattern::from_points(2, corners).unwrap();
    assert_eq!(start.to_array().unwrap_err().kind(), ErrorKind::Limit);
    for engine in [Engine::Dense, Engine::Packed, Engine::Tally, Engine::Classes] {
        let mut setup = setup(engine, 2, 0, Rule::LIFE);
        setup.max_memory = u64::MAX;
        assert_eq!(cubes::solve(&start, &setup).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn no_cycles_in_the_most_dimensions_is_the_start() {
    let has_no_most_dims =
        |engine: &&Engine| !matches!(engine, Engine::Tiles | Engine::Hash | Engine::FxHash);
    for &engine in Engine::ALL.iter().filter(has_no_most_dims) {
        let population = cubes::solve(&example(), &setup(engine, MAX_DIMS, 0, Rule::LIFE));
        assert_eq!(population.unwrap(), 5u8.into(), "{engine}");
    }
}

#[test]
fn hash_runs_in_up_to_eight_dimensions_and_says_so_of_more() {
    let solve = |engine, dims| cubes::solve(&example(), &setup(engine, dims, 1, Rule::LIFE));
    for engine in [Engine::Hash, Engine::FxHash] {
        for dims in 2..=8 {
            assert_eq!(solve(engine, dims).unwrap(), solve(Engine::Dense, dims).unwrap());
        }
        assert!(solve(engine, 9).unwrap_err().message().contains("at most 8 dimensions"));
    }
}

#[test]
fn a_board_whose_tensor_does_not_fit_is_refused_by_scan_and_played_by_auto() {
    let game = bingo::generate::game((1, 40, 40), 1600, 1, u64::MAX).unwrap();
    let mut setup = bingo::Setup::new();
    setup.max_memory = 1 << 20;
    assert!(bingo::solve(&game, &setup).is_ok());
    setup.engine = Some(bingo::Engine::Scan);
    assert!(bingo::solve(&game, &setup).unwrap_err().help().unwrap().contains("engine `turns`"));
}

#[test]
fn packed_is_trimmed_to_what_lives() {
    // Untrimmed, this still life would need 201^8 planes.
    let mut setup = setup(Engine::Packed, 10, 200, Rule::LIFE);
    setup.max_memory = 32 << 20;
    assert_eq!(cubes::solve(&"##\n##".parse().unwrap(), &setup).unwrap(), 4u8.into());
}

#[test]
fn auto_does_not_move_to_an_engine_that_cannot_go_on() {
    // The lone cell dies at once, but it leaves out the engines that need a flat start.
    let glider = example().points().map(|point| vec![0, point[0], point[1]]).collect::<Vec<_>>();
    let start = Pattern::from_points(3, glider.into_iter().chain([vec![1, 6, 6]])).unwrap();
    let mut setup = Setup::new(8, 6);
    setup.max_memory = 4 << 20;
    let error = cubes::solve(&start, &setup).unwrap_err();
    assert!(error.message().contains("on the packed engine"), "{error}");
}

#[test]
fn tally_does_not_take_a_pruned_table_to_grow_for_ever() {
    let start = cubes::generate::soup(&[300, 300], 0.35, 1, u64::MAX).unwrap();
    let mut tally = setup(Engine::Tally, 2, 16, Rule::LIFE);
    tally.max_memory = 64 << 20;
    assert_eq!(
        cubes::solve(&start, &tally),
        cubes::solve(&start, &setup(Engine::Packed, 2, 16, Rule::LIFE))
    );
}

fn advised_engine(error: &Error) -> Option<Engine> {
    error.remedies().iter().find_map(|remedy| match remedy {
        Remedy::UseEngine(name) => name.parse().ok(),
        _ => None,
    })
}

#[test]
fn following_the_advice_never_leads_back_to_an_engine() {
    let mut hops = 0;
    for (dims, cycles) in [(4, 12), (6, 6), (8, 5), (10, 12), (30, 4), (30, 12)] {
        for &first in Engine::ALL {
            let mut tried = vec![first];
            let mut setup = setup(first, dims, cycles, Rule::LIFE);
            setup.max_memory = 2 << 20;
            while let Err(error) = cubes::solve(&example(), &setup)
                && let Some(next) = advised_engine(&error)
            {
                assert!(!tried.contains(&next), "{tried:?}, then {next}, in {setup:?}");
                assert!(!matches!(next, Engine::Hash | Engine::FxHash));
                tried.push(next);
                (setup.engine, hops) = (Some(next), hops + 1);
            }
        }
    }
    assert!(hops > 5, "only {hops} pieces of advice were tried");
}

#[test]
fn advice_names_only_an_engine_that_takes_the_job() {
    let mut setup = setup(Engine::Dense, 30, 4, Rule::LIFE);
    let advice = |setup: &Setup| advised_engine(&cubes::solve(&example(), setup).unwrap_err());
    assert_eq!(advice(&setup), Some(Engine::Tally));
    setup.needs_cells = true;
    assert_eq!(advice(&setup), None);
}

#[test]
fn a_need_that_later_cycles_will_pass_is_given_as_a_lower_bound() {
    let mut setup = setup(Engine::Packed, 8, 30, Rule::LIFE);
    setup.max_memory = 4 << 20;
    let mut simulation = Simulation::new(&example(), &setup).unwrap();
    assert!(simulation.run().unwrap_err().message().contains("needs at least"));
    setup.cycles = simulation.cycle() + 1;
    let error = cubes::solve(&example(), &setup).unwrap_err();
    assert!(error.message().contains("needs about"), "{error}");
}

#[test]
fn a_need_that_rounds_to_the_limit_is_said_to_be_more() {
    // Four arrays of 515 x 515 bytes are 1.01 MiB.
    let mut setup = setup(Engine::Dense, 2, 256, Rule::LIFE);
    setup.max_memory = 1 << 20;
    let error = cubes::solve(&example(), &setup).unwrap_err();
    assert!(error.message().contains("needs more than 1 MiB of memory"), "{error}");
}

#[test]
fn a_list_of_dimensions_keeps_the_answers_that_fit() {
    let mut setup = setup(Engine::Dense, 2, 6, Rule::LIFE);
    setup.max_memory = 16 << 20;
    let solved = cubes::solve_each(&example(), &setup, &[4, 9, 7, 3], |run, _| run.run());
    let answers = solved.answers.iter().map(|answer| (answer.dims, answer.population.to_string()));
    assert_eq!(Vec::from_iter(answers), [(4, "848".into()), (3, "112".into())]);
    assert!(solved.error.unwrap().message().contains("in 7 dimensions"));
}

#[test]
fn tally_is_not_refused_on_a_forecast_that_is_far_above_its_peak() {
    // The run peaks below 250 MiB. Cycle 8 grows so much that a plain forecast comes to 1 GiB.
    let mut setup = setup(Engine::Tally, 10, 9, Rule::LIFE);
    setup.max_memory = 500 << 20;
    assert!(cubes::solve(&example(), &setup).is_ok());
}
