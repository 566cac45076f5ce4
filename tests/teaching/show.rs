use crate::common::command::{pipe, run};

#[test]
fn each_frame_states_its_origin() {
    // The layers are those that the puzzle gives for its example, whose frame moves down a row.
    let first = "dims=3 rule=B3/S23 cycle=0 x=0 y=0\n\nz=0\n.#.\n..#\n###\n\n";
    let second = "dims=3 rule=B3/S23 cycle=1 x=0 y=1\n\n\
                  z=-1\n#..\n..#\n.#.\n\nz=0\n#.#\n.##\n.#.\n\nz=1\n#..\n..#\n.#.\n\n";
    let show = "cubes inputs/cubes-example.txt --part 1 --cycles 1 --show";
    assert_eq!(run(show).ok(), format!("{second}11\n"));
    let table = "cycle  3D\n    0   5\n    1  11\n\n";
    assert_eq!(run(&format!("{show} --history")).ok(), format!("{first}{second}{table}11\n"));
}

#[test]
fn a_pipe_gets_every_cell_of_both_parts() {
    let text = run("cubes inputs/cubes.txt --show").ok();
    assert!(text.lines().count() > 1000 && text.contains("z=-6, w=6\n"));
    assert!(text.ends_with("Part 1: 372\nPart 2: 2500\n"));
    assert_eq!(text.matches('#').count(), 372 + 2500);
}

#[test]
fn a_single_frame_reads_back_without_its_answer() {
    // After one cycle the answer is `11`, which could pass for a row of cells.
    for (flags, dims) in [("--part 1", "3D: 112"), ("--dims 4", "4D: 848"), ("--dims 2", "2D: 5")] {
        let shown = run(&format!("cubes inputs/cubes-example.txt --cycles 1 --show {flags}")).ok();
        let again = pipe("cubes --cycles 5", shown.replace('\n', "\r\n"));
        assert!(again.stderr.contains("an answer"), "{again:?}");
        assert_eq!(again.ok(), format!("{dims}\n"));
    }
    for (flags, answer) in [("--part 1", "3D: 0\n"), ("--dims 2", "2D: 0\n")] {
        let empty = pipe(&format!("cubes --show {flags}"), "#").ok();
        assert_eq!(pipe("cubes", empty).ok(), answer);
    }
}

#[test]
fn a_last_row_of_digits_is_no_answer() {
    for (text, answer) in [("dims=2\n\n11", "2D: 2\n"), ("dims=3\n\nz=0\n10\n\n11", "3D: 3\n")] {
        assert_eq!(pipe("cubes --cycles 0", text).ok(), answer);
    }
    pipe("cubes", "dims=2\n\n##\n11").fails(1, &["stdin:4:1"]);
}

#[test]
fn several_frames_are_refused_at_the_second() {
    let frames = pipe("cubes --dims 2 --cycles 1 --history --show", "###").ok();
    pipe("cubes", frames).fails(1, &["stdin:5:1", "a second grid"]);
}

#[test]
fn a_vast_frame_is_refused_with_a_way_out() {
    let far = "x = 0, y = 0\no999999999999$999999999999bo!";
    let ended = pipe("cubes --cycles 0 --show", far);
    assert_eq!((ended.status, &*ended.stdout), (1, "2D: 2\n"));
    assert!(
        ["--show", "256 MiB", "--picture"].iter().all(|word| ended.stderr.contains(word)),
        "{ended:?}"
    );
}

#[test]
fn a_view_keeps_its_place_and_its_dead_edges() {
    let shown = pipe("cubes --cycles 8 --every 4 --show --view -1..2,1..2", "bo$2bo$3o!").ok();
    let frame = |cycle, rows| format!("dims=2 rule=B3/S23 cycle={cycle} x=-1 y=1\n\n{rows}\n\n");
    let frames = [frame(0, "...#\n.###"), frame(4, "...#\n...."), frame(8, "....\n....")];
    assert_eq!(shown, frames.concat() + "2D: 5\n");
}

#[test]
fn a_view_of_just_the_cells_is_the_same_as_none() {
    let many_states = "x = 3, y = 2, rule = 345/2/20\nA.L$.B!";
    for (start, flags, view) in [
        (".#.\n..#\n###", "--dims 5 --cycles 1", "0..2,1..3"),
        (many_states, "--cycles 0", "0..2,0..1"),
        // This one is too large to be drawn with its dead edges.
        ("3o!", "--cycles 1", "-1000000000..1000000000,-5..5"),
    ] {
        let show = |view: &str| pipe(&format!("cubes --show {flags} {view}"), start).ok();
        assert_eq!(show(&format!("--view {view}")), show(""));
    }
}

#[test]
fn show_needs_cells_and_text() {
    run("cubes inputs/cubes.txt --show --json").fails(2, &["--show", "--json"]);
    run("bingo inputs/bingo.txt --show --json").fails(2, &["--show", "--json"]);
    run("cubes inputs/cubes.txt --show --engine tally").fails(2, &["--show needs cells"]);
}

#[test]
fn the_winning_boards_of_the_example_are_pinned() {
    let text = run("bingo inputs/bingo-example.txt --show").ok();
    assert_eq!(text, include_str!("expected/show-bingo.txt"));
}

#[test]
fn one_draw_can_complete_two_lines_and_leave_nothing() {
    let text = pipe("bingo --show --part 1", "2,3,1\n\n1 2\n3 1").ok();
    assert!(text.contains("completes row 1 and row 2 and column 1"), "{text}");
    assert!(text.ends_with(" [1] [2]\n [3] [1]\n\nunmarked  none = 0\nscore     0 x 1 = 0\n\n0\n"));
}
