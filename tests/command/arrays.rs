//! `--batch`, and `--export` to `.npy`.

use std::fs;
use std::path::Path;

use overcompute::cubes::{Automaton, npy};
use overcompute::ndarray::{ArrayD, Axis, Dimension, array};

use crate::common::command::{run_in, scratch};
use crate::common::{numpy, oracle};

fn load(path: impl AsRef<Path>) -> ArrayD<u8> {
    npy::read(&fs::read(path).unwrap(), &"/2/3".parse().unwrap()).unwrap()
}

fn save(path: impl AsRef<Path>, cells: &ArrayD<u8>) {
    let header = npy::header(cells.shape(), &Automaton::default()).unwrap();
    fs::write(path, header.into_iter().chain(cells.iter().copied()).collect::<Vec<u8>>()).unwrap();
}

#[test]
fn a_batch_prints_and_saves_what_each_world_gives_alone() {
    let folder = scratch();
    let (run, path) =
        (|line: &str| run_in(folder.path(), line, ""), |name| folder.path().join(name));
    let stack = ArrayD::from_shape_fn(vec![65, 5, 7], |at| {
        u8::from((at[0] * 7 + at[1] * at[1] * 3 + at[2] * at[0]) % 5 < 2)
    });
    save(path("stack.npy"), &stack);
    for flags in ["--edge wrap --cycles 9", "--edge dead --rule /2/3 --cycles 2"] {
        let printed = run(&format!("cubes stack.npy --batch {flags} --save end.npy")).ok();
        let (lines, end) = (Vec::from_iter(printed.lines()), load(path("end.npy")));
        assert_eq!((lines.len(), end.shape()), (65, stack.shape()));
        for world in [0, 33, 64] {
            save(path("one.npy"), &stack.index_axis(Axis(0), world).to_owned());
            assert_eq!(
                run(&format!("cubes one.npy {flags} --save one.npy")).ok(),
                format!("2D: {}\n", lines[world])
            );
            assert_eq!(load(path("one.npy")), end.index_axis(Axis(0), world));
        }
        let json = run(&format!("cubes stack.npy --batch {flags} --json")).json();
        assert_eq!(json["populations"], serde_json::json!(lines));
    }
}

#[test]
fn a_batch_that_cannot_run_says_why_and_writes_nothing() {
    let folder = scratch();
    save(folder.path().join("stack.npy"), &ArrayD::ones(vec![2, 3, 3]));
    save(folder.path().join("flat.npy"), &ArrayD::ones(vec![3, 3]));
    for (line, status, cause) in [
        ("stack.npy", 2, "--edge wrap or --edge dead"),
        ("stack.npy --edge open", 2, "--edge wrap or --edge dead"),
        ("stack.npy --edge wrap --rule Life:T3,3", 2, "leave the world out of --rule"),
        ("stack.npy --edge wrap --save end.rle", 2, "must end in .npy"),
        ("stack.npy --edge wrap --show", 2, "cannot be used with"),
        ("stack.npy --edge wrap --rule B0/S --cycles 1 --save end.npy", 1, "alive at cycle 1"),
        ("stack.npy --edge wrap --engine sparse --save end.npy", 1, "sparse"),
        ("flat.npy --edge wrap", 1, "an axis for its worlds"),
        ("inputs/cubes.txt --edge wrap", 1, "not a .npy file"),
    ] {
        run_in(folder.path(), &format!("cubes --batch {line}"), "").fails(status, &[cause]);
    }
    assert!(!folder.path().join("end.npy").exists());
}

#[test]
fn a_run_is_exported_in_the_box_of_all_its_cycles() {
    let folder = scratch();
    let line = "cubes inputs/cubes-example.txt --dims 3 --cycles 5 --every 2 --export run.npy";
    let run = run_in(folder.path(), line, "");
    let mut history = vec![oracle::Cells::from(
        [[0, 0, 1], [0, 1, 2], [0, 2, 0], [0, 2, 1], [0, 2, 2]].map(Vec::from),
    )];
    (0..5).for_each(|cycle| history.push(oracle::cycle(&history[cycle], &[3], &[2, 3])));
    let kept = [0, 2, 4, 5].map(|cycle| &history[cycle]);
    let frame = oracle::bounds(&kept.into_iter().flatten().cloned().collect()).unwrap();
    let shape: Vec<usize> =
        [4].into_iter().chain(frame.iter().map(|side| side.clone().count())).collect();
    let expected = ArrayD::from_shape_fn(shape, |index| {
        let point = index.slice()[1..].iter().zip(&frame).map(|(&at, side)| side.start + at as i64);
        u8::from(kept[index[0]].contains(&point.collect::<Vec<_>>()))
    });
    assert_eq!(load(folder.path().join("run.npy")), expected);
    assert!(
        run.stderr.contains(&format!("starts at x={}, y={}", frame[2].start, frame[1].start)),
        "{run:?}"
    );
}

#[test]
fn a_run_within_edges_is_exported_as_its_whole_world_with_its_states() {
    let folder = scratch();
    let line = "cubes --dims 2 --edge dead --rule /2/3 --cycles 2 --export run.npy";
    run_in(folder.path(), line, "##.\n...").ok();
    let expected = array![[[1, 1, 0], [0, 0, 0]], [[2, 2, 0], [1, 1, 0]], [[0, 0, 0], [2, 2, 0]]];
    assert_eq!(load(folder.path().join("run.npy")), expected.into_dyn());
}

#[test]
fn an_array_that_cannot_be_made_is_refused_before_the_run() {
    let folder = scratch();
    for (flags, status, cause) in [
        (
            "--dims 2 --rule Life:T1024,1024 --cycles 1048575 --max-memory 1G",
            1,
            "1,048,576 states takes at least 1 TiB",
        ),
        ("--dims 2 --cycles 1e9 --max-memory 1G", 1, "takes at least 59.6 GiB"),
        ("--dims 2 --rule B0/S", 1, "alive at cycle 1"),
        ("--dims 64", 1, "2 to 64 axes"),
        ("--dims 3,4", 2, "--export to .npy"),
        ("--dims 3 --engine tally", 2, "needs cells"),
    ] {
        run_in(folder.path(), &format!("cubes inputs/cubes.txt --export run.npy {flags}"), "")
            .fails(status, &[cause]);
    }
    // A glider's box is known only as it goes.
    let line =
        "cubes inputs/cubes-example.txt --dims 2 --cycles 1000 --max-memory 1M --export run.npy";
    run_in(folder.path(), line, "").fails(1, &["1,001 states takes at least 1.0 MiB"]);
    assert!(!folder.path().join("run.npy").exists());
}

#[test]
#[ignore = "it needs NumPy"]
fn numpy_gives_a_stack_and_loads_the_batch_and_the_run() {
    let folder = scratch();
    let python = |code: &str| {
        let status = numpy::python()
            .args(["-c", &format!("import numpy as np\n{code}")])
            .current_dir(&folder)
            .status();
        assert!(status.unwrap().success(), "{code}");
    };
    python(
        "a = np.random.default_rng(1).integers(0, 2, (70, 9, 11))\nnp.save('stack.npy', np.asfortranarray(a))\nnp.save('one.npy', a[69])",
    );
    run_in(folder.path(), "cubes stack.npy --batch --edge wrap --cycles 5 --save end.npy", "").ok();
    run_in(folder.path(), "cubes one.npy --edge wrap --cycles 5 --export run.npy", "").ok();
    python(
        "run = [np.load('stack.npy')]\n\
         for _ in range(5):\n \
           total = sum(np.roll(run[-1], (y, x), (1, 2)) for y in (-1, 0, 1) for x in (-1, 0, 1))\n \
           run.append(((total == 3) | (total == 4) & (run[-1] == 1)).astype(int))\n\
         assert np.array_equal(np.load('end.npy'), run[-1])\n\
         assert np.array_equal(np.load('run.npy'), np.array(run)[:, 69])",
    );
}
