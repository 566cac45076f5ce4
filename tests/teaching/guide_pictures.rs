//! Draws the guide's pictures from real arrays. A page must hold each to the letter.

use std::fmt::Display;
use std::fs;

use ndarray::{Zip, prelude::*};
use overcompute::array::{all, cumulative_or, pad, running_sum, shifted_sum};
use overcompute::bingo::packed;
use overcompute::cubes::{Rule, dense};

fn assert_shown(page: &str, picture: &[String]) {
    let picture = Vec::from_iter(picture.iter().map(|line| line.trim_end())).join("\n");
    let text = fs::read_to_string(format!("{}/src/guide/{page}", env!("CARGO_MANIFEST_DIR")));
    let is_shown = text.unwrap().replace('\r', "").contains(&format!("```text\n{picture}\n```"));
    assert!(is_shown, "{page} should show:\n{picture}\n(to here)");
}

/// A row of cells, each three characters wide.
fn spaced(cells: impl IntoIterator<Item = impl Display>) -> String {
    cells.into_iter().map(|cell| format!("{cell:^3}")).collect()
}

/// Tables side by side, each under its title.
fn panels(tables: &[(&str, Array2<String>)]) -> Vec<String> {
    let height = tables.iter().map(|(_, table)| table.nrows()).max().unwrap();
    let mut lines = vec![String::new(); height + 1];
    for (title, table) in tables {
        let width = title.len().max(3 * table.ncols()) + 4;
        let mut rows = table.rows().into_iter().map(spaced);
        lines[0] += &format!(" {title:0$}", width - 1);
        for line in &mut lines[1..] {
            *line += &format!("{:width$}", rows.next().unwrap_or_default());
        }
    }
    lines
}

fn numbers(table: &ArrayRef2<impl ToString>) -> Array2<String> {
    table.map(ToString::to_string)
}

fn flags(table: &ArrayRef2<bool>) -> Array2<String> {
    table.mapv(|flag| if flag { "#" } else { "." }.to_owned())
}

/// A view's numbers, with brackets around each that shares its memory with an earlier one.
fn with_repeats(view: ArrayView2<i32>) -> Array2<String> {
    Zip::indexed(view).map_collect(|place, cell| {
        let first = view.indexed_iter().find(|&(_, other)| std::ptr::eq(cell, other)).unwrap().0;
        if place == first { cell.to_string() } else { format!("({cell})") }
    })
}

#[test]
fn broadcasting_repeats_a_column_and_a_row() {
    let (draws, cells) = (array![[7], [4]], array![4, 5, 7]);
    let gaps = &draws - &cells;
    let picture = panels(&[
        (&format!("draws {:?}", draws.shape()), with_repeats(draws.broadcast(gaps.dim()).unwrap())),
        (&format!("cells {:?}", cells.shape()), with_repeats(cells.broadcast(gaps.dim()).unwrap())),
        (&format!("gaps {:?}", gaps.shape()), numbers(&gaps)),
        ("hits", flags(&gaps.mapv(|gap| gap == 0))),
    ]);
    assert_shown("ch02_broadcasting.md", &picture);
}

#[test]
fn a_scan_keeps_each_hit() {
    let (draws, line) = (array![[5], [9], [4], [7], [1]], array![4, 5, 7]);
    let hits = (&draws - &line).mapv(|gap| gap == 0);
    let marked = cumulative_or(hits.clone(), Axis(0));
    let is_full = all(&marked, Axis(1)).insert_axis(Axis(1));
    let picture = panels(&[
        ("draw", numbers(&draws)),
        (&format!("hits on {line}"), flags(&hits)),
        ("scan with OR", flags(&marked)),
        ("reduce with AND", flags(&is_full)),
    ]);
    assert_shown("ch03_scans.md", &picture);
}

#[test]
fn three_shifted_slices_line_up() {
    let padded = pad(&array![1u8, 1, 0, 1]);
    let slices = [("..-2", s![..-2]), ("1..-1", s![1..-1]), ("2..", s![2..])];
    let mut picture = vec![format!("{:15}{}", "padded", spaced(&padded)), String::new()];
    let mut totals = Array1::<u8>::zeros(padded.len() - 2);
    for ((range, slice), role) in slices.into_iter().zip(["left", "own", "right"]) {
        let view = padded.slice(slice);
        let indent = "   ".repeat(view.as_ptr().addr() - padded.as_ptr().addr());
        let (name, cells) = (format!("padded[{range}]"), spaced(view));
        picture.push(format!("{name:15}{:22}{role:6}{cells}", indent + &cells));
        totals += &view;
    }
    picture.push(format!("{:37}{:6}{}", "", "total", spaced(&totals)));
    assert_shown("ch04_shifts.md", &picture);
}

#[test]
fn a_cycle_pads_and_sums_along_each_axis() {
    let grid = array![[1u8, 1, 1]];
    let padded = pad(&grid);
    let title = |name, table: &Array2<u8>| format!("{name} {:?}", table.shape());
    let picture = panels(&[
        (&title("grid", &grid), numbers(&grid)),
        (&title("padded", &padded), numbers(&padded)),
    ]);
    assert_shown("ch04_shifts.md", &picture);

    let across = shifted_sum(&padded, Axis(1));
    let next = dense::step(&grid.into_dyn(), &Rule::LIFE).into_dimensionality().unwrap();
    let picture = panels(&[
        ("summed across", numbers(&across)),
        ("and then down", numbers(&shifted_sum(&across, Axis(0)))),
        ("after the rule", numbers(&next)),
    ]);
    assert_shown("ch04_shifts.md", &picture);
}

#[test]
fn two_slices_of_a_running_sum_give_every_window() {
    let row = array![3, 1, 4, 1, 5];
    let running = running_sum(&pad(&row).slice(s![..-1]), Axis(0));
    let (ends, starts) = (running.slice(s![3..]), running.slice(s![..-3]));
    let sums = &ends - &starts;
    assert_eq!(sums, Zip::from(row.windows(3)).map_collect(|window| window.sum()));
    let picture = [
        format!("row              {}", spaced(&row)),
        format!("running       {}", spaced(&running)),
        String::new(),
        format!("running[3..]  {}", spaced(ends)),
        format!("running[..-3] {}", spaced(starts)),
        format!("difference    {}   the sums of three in a row", spaced(&sums)),
    ];
    assert_shown("ch06_borders.md", &picture);
}

#[test]
fn one_shape_lies_in_two_orders() {
    let boards = array![["A0", "A1"], ["B0", "B1"], ["C0", "C1"]];
    let turned = boards.t().as_standard_layout().into_owned().reversed_axes();
    let picture = [("cells", boards), ("boards", turned)].map(|(axis, array)| {
        let (shape, strides) = (array.shape(), array.strides());
        let memory = spaced(array.as_slice_memory_order().unwrap());
        format!("{axis:6} innermost   shape {shape:?}   strides {strides:?}   {memory}")
    });
    assert_shown("ch10_memory_order.md", &picture);
}

#[test]
fn a_word_holds_the_draws() {
    let hits = packed::hits(&array![8, 1, 9, 2, 7], &array![[1, 2]]);
    let marked = packed::marked(hits.clone());
    let (full, _) = packed::full_lines(&marked, (1, 2));
    let bits = |word: u64| spaced((0..5).rev().map(|bit| word >> bit & 1));
    let cell = |name, at| format!("{name:13}{}   {}", bits(hits[at]), bits(marked[at]));
    let picture = [
        format!("{:14}{:18}x | -x", "", "x"),
        format!("{:13}{1}   {1}", "draw", spaced((0..5).rev())),
        String::new(),
        cell("first cell", [0, 0, 0]),
        cell("second cell", [0, 0, 1]),
        format!("{:31}{}", "both, with &", bits(full[[0, 0, 0]])),
    ];
    assert_shown("ch11_bits.md", &picture);
}
