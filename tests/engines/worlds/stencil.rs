//! What is particular to `stencil`: its counts, its bands and its trimming.

use overcompute::cubes::stencil::Stencil;
use overcompute::cubes::{Automaton, Engine, Pattern, Setup, Simulation, generate};
use overcompute::limits::MAX_COORDINATE;
use overcompute::ndarray::{ArrayD, Ix2, s};

use super::setup;
use crate::cubes::EXAMPLE;

fn on_stencil(start: &Pattern, mut setup: Setup) -> Simulation {
    setup.engine = Some(Engine::Stencil);
    let mut simulation = Simulation::new(start, &setup).unwrap();
    simulation.run().unwrap();
    simulation
}

#[test]
fn counts_do_not_wrap_on_either_side_of_a_byte_or_of_two() {
    // On a torus of one cell, every neighbour of that cell is itself.
    let boxes = [7, 8, 127, 128, 500].map(|r: u64| (r, 'M', (2 * r + 1).pow(2) - 1));
    let diamonds = [10, 11, 180, 181].map(|r: u64| (r, 'N', 2 * r * (r + 1)));
    for (range, shape, neighbours) in boxes.into_iter().chain(diamonds) {
        for (survivals, population) in
            [(format!("{neighbours}"), 1u8), (format!("0-{}", neighbours - 1), 0)]
        {
            let automaton = format!("R{range},C2,S{survivals},B1,N{shape}:T1,1");
            let end = on_stencil(&"#".parse().unwrap(), setup(&automaton, 2, 1));
            assert_eq!(end.population(), population.into(), "{automaton}");
        }
    }
}

#[test]
#[should_panic(expected = "the type holds every sum")]
fn a_type_too_narrow_for_the_sums_is_not_taken() {
    let stencil = Stencil::new(&Automaton::default(), 6).unwrap();
    stencil.sum::<u8>(&stencil.pad(&ArrayD::ones(vec![1; 6])));
}

#[test]
fn a_glider_takes_its_array_along_even_beyond_the_coordinates_of_an_input() {
    let glider: Pattern = EXAMPLE.parse().unwrap();
    let corner = MAX_COORDINATE - 2;
    let start = Pattern::from_states(&glider.to_states().unwrap(), &[corner; 2]).unwrap();
    let mut setup = Setup::new(2, 4000);
    setup.max_memory = 2000;
    let end = on_stencil(&start, setup);
    assert_eq!(end.bounds().unwrap()[..], vec![corner + 1000..corner + 1003; 2]);
    assert_eq!(end.cells().unwrap().to_states(), glider.to_states());
    assert_eq!(end.cells_touched(), 4000 * 5 * 5);
}

#[test]
fn bands_and_threads_give_what_the_steps_give_on_the_whole_array() {
    let states = generate::soup(&[901, 1000], 0.4, 3, u64::MAX).unwrap().to_states().unwrap();
    let soup = Pattern::from_states(&states, &[-450, -500]).unwrap();
    // Each with how far its array grows beyond the soup, along y and along x.
    let rules = [
        ("B3/S23:P1000,901", [0, 0]),
        ("B2ce3ai/S12-a3k:K1000,901*", [0, 0]),
        ("R9,C4,S90-150,B100-140,NC:T1000,0", [9, 0]),
        ("R30,C2,S0-1490,B1490-1600:T0,901", [0, 30]),
    ];
    for (rule, [up, left]) in rules {
        let automaton: Automaton = rule.parse().unwrap();
        let stencil = Stencil::new(&automaton, 2).unwrap();
        let padded = stencil.pad(&states);
        let whole = stencil.look_up(&padded, &stencil.sum::<u32>(&padded), 0);
        let whole = Pattern::from_states(&whole, &[-450 - up, -500 - left]).unwrap();
        assert!(whole.population() > 100_000, "{rule}");
        for threads in [1, 2] {
            let mut setup = Setup::new(2, 1);
            (setup.rule, setup.threads) = (automaton.clone(), threads);
            assert!(on_stencil(&soup, setup).cells().unwrap() == whole, "{rule} on {threads}");
        }
    }
}

#[test]
fn borders_are_those_that_gollys_help_draws() {
    let borders = [
        ("T4+1,3", "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB"),
        ("T4,3+1", "HIJKLA LABCDE DEFGHI HIJKLA LABCDE"),
        ("K4*,3", "ILKJIL DABCDA HEFGHE LIJKLI ADCBAD"),
        ("K4,3*", "DIJKLA LABCDI HEFGHE DIJKLA LABCDI"),
        // The help draws these two with the opposite shift to the one that bgolly runs.
        ("K4*+1,3", "LKJILK DABCDA HEFGHE LIJKLI DCBADC"),
        ("K3,4*+1", "LJKLJ IABCG FDEFD CGHIA LJKLJ IABCG"),
        ("C4,3", "ALKJID LABCDI HEFGHE DIJKLA IDCBAL"),
        ("S3", "AADGC AABCG BDEFH CGHII GCFII"),
    ];
    for (world, drawn) in borders {
        let rows: Vec<&str> = drawn.split(' ').collect();
        let shape = vec![rows.len(), rows[0].len()];
        let drawn = ArrayD::from_shape_vec(shape, rows.concat().into_bytes()).unwrap();
        let inside =
            drawn.view().into_dimensionality::<Ix2>().unwrap().slice_move(s![1..-1, 1..-1]);
        let stencil = Stencil::new(&format!("B3/S23:{world}").parse().unwrap(), 2).unwrap();
        assert_eq!(stencil.pad(&inside.into_dyn()), drawn, "{world}");
    }
}

#[test]
fn auto_takes_stencil_only_where_no_other_engine_takes_the_rule() {
    let start = EXAMPLE.parse().unwrap();
    let engine = |setup| Simulation::new(&start, &setup).unwrap().engine();
    assert_eq!(engine(setup("/2/3", 2, 6)), Engine::Stencil);
    assert_eq!(engine(setup("B3/S23", 3, 6)), Engine::Packed);
    assert_eq!(engine(setup("B3/S23", 2, 1000)), engine(Setup::new(2, 1000)));
    assert_ne!(engine(Setup::new(2, 1000)), Engine::Stencil);
}
