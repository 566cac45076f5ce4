use crate::common::command::{finish, pipe, run};
use crate::common::numpy::{numpy_of, python};

/// The output, which must fit 80 columns, with each run of white space as one space.
#[track_caller]
fn explain(arguments: &str, stdin: &str) -> String {
    let text = pipe(&format!("explain {arguments}"), stdin).ok();
    assert_eq!(text.lines().find(|line| line.len() > 80), None);
    assert!(text.lines().count() < 500);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_examples_are_pinned() {
    assert_eq!(run("explain bingo").ok(), include_str!("expected/explain-bingo.txt"));
    assert_eq!(run("explain cubes").ok(), include_str!("expected/explain-cubes.txt"));
}

#[test]
fn the_examples_reach_the_published_answers() {
    let bingo = explain("bingo", "");
    assert!(bingo.contains("waits 13 14 11") && bingo.contains("188 x 24 = 4512"));
    let last = explain("bingo --part 2", "");
    assert!(
        last.contains("are for boards[1]")
            && last.contains("148 x 13 = 1924")
            && !last.contains("4512")
    );
    assert!(explain("cubes", "").ends_with("after 6 cycles is 112."));
    assert!(explain("cubes --part 2", "").ends_with("after 6 cycles is 848."));
    assert!(explain("cubes --dims 2 --cycles 40", "").ends_with("after 40 cycles is 5."));
}

/// The suite has no q to run, but it can see a line whose result is never used.
#[test]
fn each_line_of_q_names_a_value_that_a_later_line_uses() {
    let text = run("explain bingo").ok();
    let steps = text.split("\n   q ").skip(1).map(|rest| rest.split("\n\n").next().unwrap());
    let lines = steps.flat_map(str::lines).map(|line| line.trim().split_once(": ").expect(line));
    let lines = Vec::from_iter(lines);
    let (last, earlier) = lines.split_last().unwrap();
    assert_eq!(last.0, "scores");
    for (at, (name, _)) in earlier.iter().enumerate() {
        let uses = |code: &str| code.split(|c: char| !c.is_alphabetic()).any(|word| word == *name);
        assert!(lines[at + 1..].iter().any(|(_, code)| uses(code)), "nothing uses {name}");
    }
}

#[test]
fn every_cubes_engine_that_has_a_walk_reaches_the_published_answers() {
    for engine in ["dense", "stencil", "hash"] {
        for (part, answer) in [(1, 112), (2, 848)] {
            let text = explain(&format!("cubes --engine {engine} --part {part}"), "");
            assert!(text.contains(&format!("as the {engine} engine runs it")), "{text}");
            assert!(text.ends_with(&format!("after 6 cycles is {answer}.")), "{text}");
        }
    }
    // The puzzle's glider keeps three of its cells in the first cycle.
    assert!(
        explain("cubes --engine hash", "").contains("survive [0, 1, 2] [0, 2, 1] [0, 2, 2] born")
    );
    run("explain cubes --engine hash --dims 5").fails(1, &["2 to 4 dimensions"]);
    run("explain cubes --engine hash --edge wrap").fails(1, &["no edge", "--engine stencil"]);
}

#[test]
fn every_bingo_engine_that_has_a_walk_reaches_the_published_answers() {
    for engine in ["scan", "packed", "turns"] {
        let text = explain(&format!("bingo --engine {engine}"), "");
        assert!(text.contains("waits 13 14 11") && text.contains("188 x 24 = 4512"), "{text}");
        assert!(text.contains("unmarked 10 16 15 19 18 8 26 20 22 13 6 12 3 188"), "{text}");
        // Its 100 draws take two words.
        let text = explain(&format!("bingo inputs/bingo.txt --part 2 --engine {engine}"), "");
        assert!(text.contains("Part 2 is 5198: board 70"), "{text}");
    }
    // The winner's first cell is 14, the tenth number drawn, and its top row is full at the twelfth.
    assert!(explain("bingo --engine packed", "").contains("marked[2, :, 0] .........1111"));
    assert!(explain("bingo --engine turns", "").contains("drawn_at[2, 0] 9 10 5 11 1"));
}

#[test]
#[ignore = "needs NumPy"]
fn the_numpy_lines_reach_the_same_answers() {
    let mut script = "import numpy as np\n".to_owned();
    // In six dimensions this rule makes totals that pass 255.
    for (flags, cycles) in [
        ("--dims 3", 6),
        ("--dims 4", 6),
        ("--dims 2 --rule B1357/S02348", 5),
        ("--dims 6 --rule B1..250/S0..250", 3),
    ] {
        let flags = format!("{flags} --cycles {cycles}");
        script += "grid = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8)\n";
        script += &numpy_of(&run(&format!("explain cubes {flags}")).ok(), cycles);
        let answer = run(&format!("cubes inputs/cubes-example.txt --engine sparse {flags}")).ok();
        let population = answer.split_whitespace().last().unwrap();
        script += &format!("assert population == {population}, {flags:?}\n");
    }
    // The steps to a neighbour are listed anew in each cycle, which does no harm.
    script += &numpy_of(&run("explain cubes --engine hash").ok().replace("Python ", "NumPy  "), 6);
    script += "assert population == 112\n";
    for (file, scores) in [("bingo-example", [4512, 1924]), ("bingo", [69420, 5198])] {
        script += &format!(
            "draws, *rows = open('inputs/{file}.txt').read().split()\n\
             draws = np.array(draws.split(','), int)\n\
             boards = np.array(rows, int).reshape(-1, 25)\n"
        );
        for engine in ["scan", "packed", "turns"] {
            let walk = run(&format!("explain bingo inputs/{file}.txt --engine {engine}")).ok();
            script += &numpy_of(&walk, 1);
            script += &format!("assert scores == {scores:?}, {engine:?}\n");
        }
    }
    finish(python().current_dir(env!("CARGO_MANIFEST_DIR")), script).ok();
}

#[test]
fn large_grids_and_long_rules_fit_the_page() {
    let wide = run("generate cubes --size 300x40").ok();
    assert!(explain("cubes - --cycles 1", &wide).contains("the top left 12 x 12 of 42 x 302"));
    assert!(explain("cubes --dims 9 --cycles 1", "").contains("of 2187 layers"));
    assert!(explain("cubes --rule B1..250/S0..250 --cycles 1", "").ends_with("is 66."));
    assert!(explain("cubes -", "...").ends_with("is 0."));
}

#[test]
fn large_games_and_numbers_fit_the_page() {
    let game = run("generate bingo --boards 3 --size 40 --draws 2000").ok();
    assert!(explain("bingo -", &game).contains("[3, 2000, 1600]"));
    assert!(explain("bingo - --engine packed", &game).contains("[3, 32, 1600]"));
    assert!(explain("bingo - --engine turns", &game).contains("[3, 40, 40]"));
    let game = "4294967295\n\n".to_owned() + &"4294967295 4294967294 4294967293 ".repeat(4);
    let score = 4 * (4294967294u128 + 4294967293) * 4294967295;
    assert!(explain("bingo - --board 1x12", &game).contains(&format!("Part 1 is {score}")));
}

#[test]
fn what_does_not_fit_in_memory_is_walked_in_part() {
    let bingo = explain("bingo inputs/bingo.txt --max-memory 60K", "");
    assert!(bingo.contains("of its 100 boards"));
    assert!(
        bingo.contains("Part 1 is 69420: board 29") && bingo.contains("Part 2 is 5198: board 70")
    );
    let soup = run("generate cubes --size 200").ok();
    assert!(
        explain("cubes - --max-memory 100K", &soup).contains("too large to walk through whole")
    );
    assert!(explain("cubes --max-memory 10K", "").contains("The walk stops here"));
    run("explain cubes --dims 100000").fails(1, &["100000 dimensions", "memory"]);
}
