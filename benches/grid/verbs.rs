//! Each function of `array` on 2048 × 2048 cells, in both memory orders and along both axes.

use overcompute::array::{self, Border};
use overcompute::grid::{Grid, Neighbourhood};
use overcompute::ndarray::{Array2, Axis, ShapeBuilder, array};

use crate::race::{is_wanted, least, scattered, timed};

const SHAPE: [usize; 2] = [2048, 2048];

/// Prints the time of `verb` in C and in Fortran order, each along axis 0 and axis 1.
fn row<A: Clone, T: PartialEq>(
    name: &str,
    cell: impl Fn(u8) -> A,
    verb: impl Fn(&Array2<A>, Axis) -> T,
) {
    if !is_wanted(&format!("array::{name}")) {
        return;
    }
    let c = scattered(SHAPE, cell);
    let fortran = Array2::from_shape_fn(SHAPE.f(), |index| c[index].clone());
    assert!(verb(&c, Axis(1)) == verb(&fortran, Axis(1)), "{name}: the two orders differ");
    let time = |cells, axis| timed(|| verb(cells, Axis(axis)));
    let seconds =
        least([&|| time(&c, 0), &|| time(&c, 1), &|| time(&fortran, 0), &|| time(&fortran, 1)]);
    println!("array::{name:25} {}", seconds.map(|it| format!("{:7.2}", it * 1e3)).join(" "));
}

pub fn all() {
    println!("\n{:32} ms in C order, and in Fortran order", "");
    println!("{:32}  axis 0  axis 1  axis 0  axis 1", "");
    row("pad", f64::from, |cells, _| array::pad(cells));
    row("pad_with", f64::from, |cells, _| array::pad_with(cells, 1, Border::Wrap));
    row("pad_axis", f64::from, |cells, axis| array::pad_axis(cells, axis, 1, Border::Wrap));
    row("roll", f64::from, |cells, axis| array::roll(cells, axis, 5));
    row("shift", f64::from, |cells, axis| array::shift(cells, axis, 5, 0.0));
    row("scan", f64::from, |cells, axis| array::scan(cells, axis, |a, b| a.max(*b)));
    row("running_sum", f64::from, |cells, axis| array::running_sum(cells, axis));
    row("window_sum", f64::from, |cells, axis| array::window_sum(cells, axis, 3));
    row("box_sum", f64::from, |cells, _| array::box_sum(cells, 1));
    let weights = array![[1.0, 2.0, 1.0], [2.0, 4.0, 2.0], [1.0, 2.0, 1.0]];
    row("weighted_sum", f64::from, |cells, _| array::weighted_sum(cells, &weights));
    row("shifted_sum", |byte| byte % 2, |cells, axis| array::shifted_sum(cells, axis));
    row("cumulative_or", |byte| byte == 0, |cells, axis| array::cumulative_or(cells, axis));
    row("all", |byte| byte != 0, |cells, axis| array::all(cells, axis));
    row("any", |byte| byte == 0, |cells, axis| array::any(cells, axis));
    wide_box();
}

/// `Grid` beside `box_sum`, for floats at radius 13. Whole numbers add up exactly, so both must agree.
fn wide_box() {
    if !is_wanted("wide box") {
        return;
    }
    let cells = scattered(SHAPE, f32::from);
    let padded = array::pad_with(&cells, 13, Border::Wrap);
    let step =
        |grid: &mut Grid<f32, _>| grid.step(&Neighbourhood::moore(13), |it| it, |it, sum| it + sum);
    let mut grid = Grid::new(&cells, Border::Wrap);
    step(&mut grid).unwrap();
    assert!(grid.cells() == array::box_sum(&padded, 13), "the sums differ");
    let grid = std::cell::RefCell::new(grid);
    let [ours, verb] = least([
        &|| {
            grid.borrow_mut().cells_mut().assign(&cells);
            timed(|| step(&mut grid.borrow_mut()))
        },
        &|| timed(|| array::box_sum(&padded, 13)),
    ]);
    println!("\nwide box: a step takes {:.2} ms, and box_sum {:.2} ms", ours * 1e3, verb * 1e3);
}
