//! Runs one cycle of `classes`. It sums one axis at a time, as `dense` does, but for only one point
//! of each class.
//!
//! Classes that begin with the same distances share the sums over those axes. So the classes are
//! walked as a tree, depth first. Each step down sums one axis and gives a smaller table, and only
//! the tables on the current path are kept in memory.

use super::order::{Order, Slices};
use super::store::{EMPTY, Id, MemoryUse, States, id_of};
use super::{ClassTable, Classes};
use crate::cubes::engines::OutOfMemory;

/// A subtree: the classes that begin with the same distances. They are adjacent in a table.
struct Branch {
    /// The index of its first class.
    start: usize,
    /// The last distance that they share. No later one is greater.
    distance: usize,
    /// The number of axes along which they still differ.
    axes: usize,
}

/// Advances the table and the planes by one cycle. The planes must have an empty border. Returns
/// the number of classes whose next state was computed.
pub fn step(classes: &mut Classes, memory: &mut MemoryUse) -> Result<u64, OutOfMemory> {
    let Classes { table, planes, frame, reach, totals, job, .. } = classes;
    let root = Branch { start: 0, distance: *reach + 1, axes: job.dims - 2 };
    let order = Order::new(root.axes, root.distance);

    // The 3 × 3 totals of each plane get the same id as the plane, so `table` serves for them too.
    totals.begin(planes, frame, memory)?;
    // For each number of axes left to sum, we keep its table of totals and the height of the stack
    // of totals at that point. Before any axis is summed, the table is `table` itself.
    let mut tables = vec![ClassTable::new(); root.axes];
    let mut in_use = vec![planes.len(); root.axes + 1];

    let mut next = vec![EMPTY; order.below(root.axes, root.distance + 1)];
    let mut states = States::from_iter([frame.empty_plane()]);
    let (mut state, mut applied) = (frame.empty_plane(), 0);
    let mut branches = vec![root];
    while let Some(Branch { start, distance, axes }) = branches.pop() {
        if let [summed, larger @ ..] = &mut tables[axes..] {
            let larger = larger.first().unwrap_or(table);
            let slices = order.shifts(axes + 1, distance, larger.len());
            totals.len = in_use[axes + 1];
            sum_axis(larger, slices, summed, |terms| totals.add(terms, memory))?;
            in_use[axes] = totals.len;
        }
        match (axes, tables.get(axes).unwrap_or(table).first()) {
            // All totals are 0, and this engine takes no rule with birth on 0, so the branch stays empty.
            (_, None) => {}
            (0, Some(&total)) => {
                let plane = &planes[entry(table, start) as usize];
                totals.apply(total, plane, &mut state);
                next[start] = id_of(&state, &mut states, memory)?;
                applied += 1;
            }
            _ => branches.extend((0..=distance).rev().map(|distance| Branch {
                start: start + order.below(axes, distance),
                distance,
                axes: axes - 1,
            })),
        }
    }
    next.truncate(next.iter().rposition(|&id| id != EMPTY).map_or(0, |last| last + 1));
    next.shrink_to_fit();
    (*table, *planes) = (next, states.into_iter().collect());
    Ok(applied)
}

/// Adds up these shifted `slices` of a table of totals, into a table with one axis fewer.
fn sum_axis(
    table: &ClassTable,
    slices: impl Iterator<Item = Slices>,
    summed: &mut ClassTable,
    mut add: impl FnMut([Id; 3]) -> Result<Id, OutOfMemory>,
) -> Result<(), OutOfMemory> {
    summed.clear();
    for Slices { from: [inner, same, outer], to, len } in slices {
        for i in 0..len {
            let sum =
                add([entry(table, inner + i), entry(table, same + i), entry(table, outer + i)])?;
            if sum != EMPTY {
                summed.resize(to + i, EMPTY);
                summed.push(sum);
            }
        }
    }
    Ok(())
}

fn entry(table: &ClassTable, index: usize) -> Id {
    table.get(index).copied().unwrap_or(EMPTY)
}
