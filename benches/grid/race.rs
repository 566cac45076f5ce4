//! Times several ways to do the same work, in turn, and prints the least time of each.

use std::time::{Duration, Instant};

use overcompute::grid::Grid;
use overcompute::ndarray::{Array, Dimension, ShapeBuilder};

/// Whether the command line asks for the row of this `name`.
pub fn is_wanted(name: &str) -> bool {
    let words: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    words.is_empty() || words.iter().any(|word| name.contains(word))
}

/// An array of `cell(random byte)`, which is the same in every run.
pub fn scattered<A, D: Dimension>(
    shape: impl ShapeBuilder<Dim = D>,
    cell: impl Fn(u8) -> A,
) -> Array<A, D> {
    let mut state = 1u64;
    Array::from_shape_simple_fn(shape, || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        cell((state >> 56) as u8)
    })
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed()
}

/// The least time of each entrant, over at least three rounds and half a second.
pub fn least<const N: usize>(entrants: [&dyn Fn() -> Duration; N]) -> [f64; N] {
    let (began, mut least) = (Instant::now(), [f64::MAX; N]);
    for _ in (0..).take_while(|&round| round < 3 || began.elapsed() < Duration::from_millis(500)) {
        for (least, entrant) in least.iter_mut().zip(entrants) {
            *least = least.min(entrant().as_secs_f64());
        }
    }
    least
}

/// Races `loops`, single steps, and a run on one thread and on two.
///
/// `loops` takes so many steps from the cells, and returns the result with the time of the steps
/// alone. That time includes making its second array, as that of a grid includes making its buffers.
pub fn race<A: Copy + PartialEq + Send + Sync + 'static, D: Dimension>(
    name: &str,
    grid: impl FnOnce() -> Grid<A, D>,
    loops: impl Fn(&Array<A, D>, usize) -> (Array<A, D>, Duration),
    step: impl Fn(&mut Grid<A, D>) -> overcompute::Result<()>,
    run: impl Fn(&mut Grid<A, D>, usize) -> overcompute::Result<()> + Sync,
) {
    if !is_wanted(name) {
        return;
    }
    let grid = grid();
    let start = grid.cells().to_owned();
    let steps = (6_000_000 / start.len()).max(60);
    let expected = loops(&start, steps).0;
    let time = |work: &dyn Fn(&mut Grid<A, D>)| {
        let mut grid = grid.clone();
        let time = timed(|| work(&mut grid));
        assert!(grid.cells() == expected, "{name}: the cells differ");
        time
    };
    let pools =
        [1, 2].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let run_on =
        |pool: &rayon::ThreadPool| time(&|grid| pool.install(|| run(grid, steps)).unwrap());
    let seconds = least([
        &|| loops(&start, steps).1,
        &|| time(&|grid| (0..steps).try_for_each(|_| step(grid)).unwrap()),
        &|| run_on(&pools[0]),
        &|| run_on(&pools[1]),
    ]);
    let [loops, step, one, two] = seconds.map(|it| it * 1e9 / (steps * start.len()) as f64);
    let ratios = format!("{:5.2} {:5.2} {:5.2}", step / loops, one / loops, two / loops);
    println!("{name:32} {loops:7.3} {step:7.3} {one:7.3} {two:7.3}   {ratios}");
}
