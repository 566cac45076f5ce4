//! The rival: loops over the rows of two padded arrays, compiled for the vectors that `Grid` uses.

use std::time::Duration;

use fearless_simd::{Level, dispatch};
use overcompute::array::{Border, pad_with};
use overcompute::ndarray::{Array, Array1, Array2, Array3, Axis, Dimension, Slice, s};

use crate::race::timed;

/// The level that `OVERCOMPUTE_SIMD` has chosen for the library.
fn level() -> Level {
    match overcompute::simd_level() {
        #[cfg(target_arch = "x86_64")]
        "AVX2" => Level::Avx2(Level::new().as_avx2().unwrap()),
        "SSE2" | "portable" => Level::baseline(),
        _ => Level::new(),
    }
}

/// Pads the cells with `wall`, and has `step(now, next)` fill in the middle of the next array.
#[inline(always)]
fn ping_pong<A: Copy, D: Dimension>(
    cells: &Array<A, D>,
    wall: A,
    steps: usize,
    step: impl Fn(&mut [A], &mut [A]),
) -> (Array<A, D>, Duration) {
    let mut now = pad_with(cells, 1, Border::Constant(wall));
    let time = timed(|| {
        let mut next = now.clone();
        for _ in 0..steps {
            step(now.as_slice_mut().unwrap(), next.as_slice_mut().unwrap());
            std::mem::swap(&mut now, &mut next);
        }
    });
    (now.slice_each_axis(|_| Slice::from(1..-1)).to_owned(), time)
}

/// `rule` is given three cells in a row.
pub fn line<A: Copy>(
    cells: &Array1<A>,
    wall: A,
    steps: usize,
    rule: impl Fn([A; 3]) -> A,
) -> (Array1<A>, Duration) {
    ping_pong(cells, wall, steps, |now, next| {
        dispatch!(level(), _ => for (next, three) in next[1..].iter_mut().zip(now.windows(3)) {
            *next = rule([three[0], three[1], three[2]]);
        });
    })
}

/// One step of a padded plane. `rule` is given the 3 × 3 cells, which lie `channels` apart in a row.
#[inline(always)]
fn step_plane<A: Copy>(
    now: &[A],
    next: &mut [A],
    row: usize,
    channels: usize,
    rule: impl Fn([[A; 3]; 3]) -> A,
) {
    let width = row - 2 * channels;
    for y in 1..now.len() / row - 1 {
        let from = |start: usize| &now[start..][..width];
        let (up, level, down) = ((y - 1) * row, y * row, (y + 1) * row);
        let (a, b, c) = (from(up), from(up + channels), from(up + 2 * channels));
        let (d, e, f) = (from(level), from(level + channels), from(level + 2 * channels));
        let (g, h, i) = (from(down), from(down + channels), from(down + 2 * channels));
        let next = &mut next[y * row + channels..][..width];
        for x in 0..width {
            next[x] = rule([[a[x], b[x], c[x]], [d[x], e[x], f[x]], [g[x], h[x], i[x]]]);
        }
    }
}

pub fn plane<A: Copy>(
    cells: &Array2<A>,
    wall: A,
    steps: usize,
    rule: impl Fn([[A; 3]; 3]) -> A + Copy,
) -> (Array2<A>, Duration) {
    let row = cells.ncols() + 2;
    ping_pong(
        cells,
        wall,
        steps,
        |now, next| dispatch!(level(), _ => step_plane(now, next, row, 1, rule)),
    )
}

/// A plane whose opposite sides are joined.
pub fn torus<A: Copy>(
    cells: &Array2<A>,
    steps: usize,
    rule: impl Fn([[A; 3]; 3]) -> A + Copy,
) -> (Array2<A>, Duration) {
    let row = cells.ncols() + 2;
    ping_pong(cells, cells[[0, 0]], steps, |now, next| {
        now.chunks_exact_mut(row)
            .for_each(|cells| (cells[0], cells[row - 1]) = (cells[row - 2], cells[1]));
        let last = now.len() - row;
        now.copy_within(last - row..last, 0);
        now.copy_within(row..2 * row, last);
        dispatch!(level(), _ => step_plane(now, next, row, 1, rule));
    })
}

/// An image of `[y, x, channels]`, whose channels never mix. Each row is taken as one flat slice.
pub fn image(
    cells: &Array3<f32>,
    steps: usize,
    rule: impl Fn([[f32; 3]; 3]) -> f32 + Copy,
) -> (Array3<f32>, Duration) {
    let (height, width, channels) = cells.dim();
    let mut now = Array3::zeros((height + 2, width + 2, channels));
    now.slice_mut(s![1..-1, 1..-1, ..]).assign(cells);
    let time = timed(|| {
        let mut next = now.clone();
        for _ in 0..steps {
            let (from, to) = (now.as_slice().unwrap(), next.as_slice_mut().unwrap());
            dispatch!(level(), _ => step_plane(from, to, (width + 2) * channels, channels, rule));
            std::mem::swap(&mut now, &mut next);
        }
    });
    (now.slice(s![1..-1, 1..-1, ..]).to_owned(), time)
}

/// `rule` is given a cell and the sum of the six that share a face with it.
pub fn solid(
    cells: &Array3<f32>,
    steps: usize,
    rule: impl Fn(f32, f32) -> f32,
) -> (Array3<f32>, Duration) {
    let (depth, height, width) = cells.dim();
    let (row, layer) = (width + 2, (width + 2) * (height + 2));
    ping_pong(cells, 0.0, steps, |now, next| {
        dispatch!(level(), _ => for z in 1..=depth {
            for y in 1..=height {
                let at = z * layer + y * row + 1;
                let from = |start: usize| &now[start..][..width];
                let (a, b, c, own) = (from(at - layer), from(at - row), from(at - 1), from(at));
                let (d, e, f) = (from(at + 1), from(at + row), from(at + layer));
                let next = &mut next[at..][..width];
                for x in 0..width {
                    next[x] = rule(own[x], a[x] + b[x] + c[x] + d[x] + e[x] + f[x]);
                }
            }
        });
    })
}

/// `N` fields, each in a plane of its own. `rule` is given their values and the sums of four neighbours.
pub fn fields<const N: usize>(
    cells: &Array2<[f32; N]>,
    steps: usize,
    rule: impl Fn([f32; N], [f32; N]) -> [f32; N] + Copy,
) -> (Array2<[f32; N]>, Duration) {
    let (height, width) = cells.dim();
    let mut now = Array3::zeros((N, height + 2, width + 2));
    for (field, mut plane) in now.axis_iter_mut(Axis(0)).enumerate() {
        plane.slice_mut(s![1..-1, 1..-1]).assign(&cells.mapv(|cell| cell[field]));
    }
    let time = timed(|| {
        let mut next = now.clone();
        for _ in 0..steps {
            let (from, to) = (now.as_slice().unwrap(), next.as_slice_mut().unwrap());
            dispatch!(level(), _ => step_fields(from, to, height, width, rule));
            std::mem::swap(&mut now, &mut next);
        }
    });
    let cell = |(y, x)| std::array::from_fn(|field| now[[field, y + 1, x + 1]]);
    (Array2::from_shape_fn((height, width), cell), time)
}

#[inline(always)]
fn step_fields<const N: usize>(
    now: &[f32],
    next: &mut [f32],
    height: usize,
    width: usize,
    rule: impl Fn([f32; N], [f32; N]) -> [f32; N],
) {
    let (row, plane) = (width + 2, now.len() / N);
    for at in (1..=height).map(|y| y * row + 1) {
        let (mut slices, mut outs) = ([[now; 5]; N], [(); N].map(|()| &mut [][..]));
        let mut planes = next.chunks_exact_mut(plane);
        for field in 0..N {
            let from = |start: usize| &now[field * plane + start..][..width];
            slices[field] = [from(at), from(at - row), from(at - 1), from(at + 1), from(at + row)];
            outs[field] = &mut planes.next().unwrap()[at..][..width];
        }
        for x in 0..width {
            let (mut values, mut sums) = ([0.0; N], [0.0; N]);
            for field in 0..N {
                // Slicing again lets the compiler drop the bounds checks.
                let [own, up, left, right, down] = slices[field];
                values[field] = own[..width][x];
                sums[field] =
                    up[..width][x] + left[..width][x] + right[..width][x] + down[..width][x];
            }
            let values = rule(values, sums);
            for field in 0..N {
                outs[field][..width][x] = values[field];
            }
        }
    }
}
