//! The suite of rules. Each is written once, and is given to both `Grid` and the loops.

use overcompute::array::Border;
use overcompute::grid::{Grid, Neighbourhood};
use overcompute::ndarray::array;

use crate::loops;
use crate::race::{race, scattered};

/// A row in which `Grid` sums a `measure` over the neighbours.
macro_rules! by_sums {
    ($name:expr, $cells:expr, $wall:expr, $around:expr, $measure:expr, $rule:expr, $loops:expr) => {{
        let around = $around;
        race(
            &$name,
            || Grid::new($cells, Border::Constant($wall)),
            $loops,
            |grid| grid.step(&around, $measure, $rule),
            |grid, steps| grid.run(steps, &around, $measure, $rule),
        );
    }};
}

/// A row in which `Grid` gives the rule all eight neighbours.
macro_rules! by_each {
    ($name:expr, $cells:expr, $border:expr, $rule:expr, $loops:expr) => {
        race(
            &$name,
            || Grid::new($cells, $border),
            $loops,
            |grid| grid.step_each(&Neighbourhood::moore(1), $rule),
            |grid, steps| grid.run_each(steps, &Neighbourhood::moore(1), $rule),
        );
    };
}

pub fn all() {
    println!("{:32} ns for each cell and step         Against the loops", "");
    println!("{:32}   loops    step     run   run ×2    step   run  run ×2", "");
    for shape in [[64, 64], [256, 256], [1000, 1000], [6500, 6500], [50_000, 5]] {
        life_at(shape);
    }
    for shape in [[64, 64], [256, 256], [512, 512], [1024, 1024], [4096, 4096], [50_000, 5]] {
        heat_at(shape);
    }
    heat_in_other_shapes();
    for side in [64, 512, 2048] {
        fields_at([side, side]);
    }
    for shape in [[64, 64], [512, 512], [2048, 2048], [50_000, 5]] {
        others_at(shape);
    }
}

/// A cell and its eight neighbours, in reading order.
#[inline]
fn split<A>([[a, b, c], [d, cell, e], [f, g, h]]: [[A; 3]; 3]) -> (A, [A; 8]) {
    (cell, [a, b, c, d, e, f, g, h])
}

#[inline]
fn life(cell: bool, around: u8) -> bool {
    (around == 3) | (cell & (around == 2))
}

fn life_at(shape: [usize; 2]) {
    let in_loops = |nine: [[bool; 3]; 3]| {
        let (cell, around) = split(nine);
        life(cell, around.into_iter().map(u8::from).sum())
    };
    let (name, moore) = (format!("life {shape:?}"), Neighbourhood::moore(1));
    by_sums!(
        name,
        scattered(shape, |byte| byte < 90),
        false,
        moore,
        u8::from,
        life,
        |cells, steps| { loops::plane(cells, false, steps, in_loops) }
    );
}

/// So little heat leaves through the walls that no cell falls to a subnormal number, which is slow.
#[inline]
fn heat(cell: f32, sum: f32) -> f32 {
    0.6 * cell + 0.1 * sum + 0.001
}

#[inline]
fn heat_in_loops([[_, up, _], [left, cell, right], [_, down, _]]: [[f32; 3]; 3]) -> f32 {
    heat(cell, up + left + right + down)
}

fn heat_at(shape: [usize; 2]) {
    let (name, faces) = (format!("heat {shape:?}"), Neighbourhood::von_neumann(1));
    by_sums!(name, scattered(shape, f32::from), 0.0, faces, |cell| cell, heat, |cells, steps| {
        loops::plane(cells, 0.0, steps, heat_in_loops)
    });
}

fn heat_in_other_shapes() {
    let faces = || Neighbourhood::von_neumann(1);
    for length in [4096, 1 << 22] {
        let name = format!("heat [{length}]");
        by_sums!(
            name,
            scattered(length, f32::from),
            0.0,
            faces(),
            |cell| cell,
            heat,
            |cells, steps| {
                loops::line(cells, 0.0, steps, |[left, cell, right]| heat(cell, left + right))
            }
        );
    }
    let in_3d = |cell: f32, sum: f32| 0.4 * cell + 0.1 * sum + 0.001;
    for shape in [[32; 3], [100; 3], [256; 3], [512, 512, 3]] {
        let name = format!("heat {shape:?}");
        by_sums!(
            name,
            scattered(shape, f32::from),
            0.0,
            faces(),
            |cell| cell,
            in_3d,
            |cells, steps| { loops::solid(cells, steps, in_3d) }
        );
    }
    let in_plane = array![[[0.0], [1.0], [0.0]], [[1.0], [0.0], [1.0]], [[0.0], [1.0], [0.0]]];
    let (name, in_plane) = ("heat [512, 512] in 3 channels", Neighbourhood::weights(&in_plane));
    by_sums!(
        name,
        scattered([512, 512, 3], f32::from),
        0.0,
        in_plane,
        |cell| cell,
        heat,
        |cells, steps| { loops::image(cells, steps, heat_in_loops) }
    );
}

#[inline]
fn gray_scott([u, v]: [f32; 2], [around_u, around_v]: [f32; 2]) -> [f32; 2] {
    let reaction = u * v * v;
    [
        u + 0.16 * (around_u - 4.0 * u) - reaction + 0.035 * (1.0 - u),
        v + 0.08 * (around_v - 4.0 * v) + reaction - 0.095 * v + 1e-6,
    ]
}

/// Three species, each of which eats the next.
#[inline]
fn food_chain([a, b, c]: [f32; 3], [around_a, around_b, around_c]: [f32; 3]) -> [f32; 3] {
    let next = |own: f32, around: f32, prey: f32, hunter: f32| {
        0.6 * own + 0.1 * around + 0.05 * own * (prey - hunter) + 1e-6
    };
    [next(a, around_a, b, c), next(b, around_b, c, a), next(c, around_c, a, b)]
}

fn fields_at(shape: [usize; 2]) {
    let faces = || Neighbourhood::von_neumann(1);
    let share = |byte: u8| f32::from(byte) / 512.0;
    let (name, two) = (format!("gray-scott {shape:?}"), |byte| [1.0 - share(byte), share(byte)]);
    by_sums!(
        name,
        scattered(shape, two),
        [0.0; 2],
        faces(),
        |cell| cell,
        gray_scott,
        |cells, steps| { loops::fields(cells, steps, gray_scott) }
    );
    let (name, three) = (format!("food chain {shape:?}"), |byte| [share(byte), share(!byte), 0.2]);
    by_sums!(
        name,
        scattered(shape, three),
        [0.0; 3],
        faces(),
        |cell| cell,
        food_chain,
        |cells, steps| { loops::fields(cells, steps, food_chain) }
    );
}

const EMPTY: u8 = 0;
const HEAD: u8 = 1;
const TAIL: u8 = 2;
const WIRE: u8 = 3;

#[inline]
fn wireworld(cell: u8, heads: u8) -> u8 {
    match cell {
        HEAD => TAIL,
        TAIL => WIRE,
        WIRE if heads == 1 || heads == 2 => HEAD,
        _ => cell,
    }
}

const EAST: u8 = 1;
const SOUTH: u8 = 2;

/// The herd that faces east moves, and then the herd that faces south, in one step.
#[inline]
fn cucumbers(cell: u8, [a, b, c, d, e, f, g, h]: [u8; 8]) -> u8 {
    let moved = |herd: u8, behind: u8, cell: u8, ahead: u8| {
        let (arrives, leaves) =
            ((cell == EMPTY) & (behind == herd), (cell == herd) & (ahead == EMPTY));
        if arrives {
            herd
        } else if leaves {
            EMPTY
        } else {
            cell
        }
    };
    moved(SOUTH, moved(EAST, a, b, c), moved(EAST, d, cell, e), moved(EAST, f, g, h))
}

#[inline]
fn erosion(cell: u8, around: [u8; 8]) -> u8 {
    around.into_iter().fold(cell, u8::min)
}

fn others_at(shape: [usize; 2]) {
    // Each pile gives a quarter of its grains to each side, and keeps the remainder.
    let (name, faces) = (format!("sandpile {shape:?}"), Neighbourhood::von_neumann(1));
    let (toppled, settle) = (|pile: u32| pile / 4, |pile: u32, fallen: u32| pile % 4 + fallen);
    by_sums!(name, scattered(shape, u32::from), 0, faces, toppled, settle, |cells, steps| {
        loops::plane(cells, 0, steps, |[[_, up, _], [left, pile, right], [_, down, _]]| {
            settle(pile, toppled(up) + toppled(left) + toppled(right) + toppled(down))
        })
    });

    let (name, moore) = (format!("wireworld {shape:?}"), Neighbourhood::moore(1));
    let is_head = |cell: u8| u8::from(cell == HEAD);
    by_sums!(
        name,
        scattered(shape, |byte| byte % 4),
        EMPTY,
        moore,
        is_head,
        wireworld,
        |cells, steps| {
            loops::plane(cells, EMPTY, steps, |nine| {
                let (cell, around) = split(nine);
                wireworld(cell, around.into_iter().map(is_head).sum())
            })
        }
    );

    let (name, white) = (format!("erosion {shape:?}"), Border::Constant(255));
    by_each!(name, scattered(shape, |byte| byte), white, erosion, |cells, steps| {
        loops::plane(cells, 255, steps, |nine| erosion(split(nine).0, split(nine).1))
    });

    let name = format!("cucumbers {shape:?}");
    by_each!(name, scattered(shape, |byte| byte % 3), Border::Wrap, cucumbers, |cells, steps| {
        loops::torus(cells, steps, |nine| cucumbers(split(nine).0, split(nine).1))
    });
}
