//! Sums a sorted list of cells along one axis, by merging it with two copies of itself.
//!
//! The copies are shifted by one and by two cells, and the middle one counts as the cell's own
//! position. So every key grows, and none can fall below 0. The caller moves the origin to match.
//!
//! Branches on the keys would be unpredictable, so the loops use arithmetic instead. Both functions
//! write into `out`, an old list whose memory is reused.

use crate::cubes::engines::keys::Key;

/// A cell that is alive or near one that is.
pub struct Entry<K> {
    pub key: K,
    /// The live cells around it along the axes summed so far, itself included.
    pub total: u8,
    pub alive: bool,
}

/// The sums of the `live` cells along x, whose stride is 1.
///
/// Cells that are close in x are adjacent in the list. So each cell replaces the entries at the end
/// of `out` that it overlaps, and no merge is needed.
pub fn along_rows<K: Key>(live: &[Entry<K>], mut out: Vec<Entry<K>>) -> Vec<Entry<K>> {
    out.clear();
    let mut gap_before = 3;
    for (index, Entry { key, .. }) in live.iter().enumerate() {
        let gap = index.checked_sub(1).map(|before| key.clone() - &live[before].key);
        let gap = gap.and_then(|gap| gap.min(K::from(3)).to_usize()).unwrap_or(3);
        let entry = |step: u64, total: u8, alive| Entry { key: K::from(step) + key, total, alive };
        out.truncate(out.len() + gap - 3);
        out.extend([
            entry(0, 1 + u8::from(gap <= 2) + u8::from(gap + gap_before == 2), gap == 1),
            entry(1, 1 + u8::from(gap == 1), true),
            entry(2, 1, false),
        ]);
        gap_before = gap;
    }
    out
}

/// The sums along the axis with this `stride`, and how many were computed. If a `rule` is given, only
/// the cells that it leaves alive are kept. The last of `entries` is a sentinel above every key.
///
/// If the result needs more than `room` entries, the error is the number that it needs.
#[inline(always)]
pub fn along<K: Key>(
    entries: &[Entry<K>],
    stride: &K,
    mut out: Vec<Entry<K>>,
    rule: Option<&[[u8; 256]; 2]>,
    room: usize,
) -> Result<(Vec<Entry<K>>, u64), usize> {
    out.clear();
    let (stride, twice) = (stride.clone(), stride.clone() + stride);
    let (mut i, mut j, mut k, mut sums) = (0, 0, 0, 0);
    let mut dropped = 0;
    while k + 1 < entries.len() {
        if out.len() == out.capacity() {
            dropped += make_room(&mut out, room);
        }
        let (a, b, c) = (&entries[i], &entries[j], &entries[k]);
        let (key_a, key_b, key_c) = (&a.key, &(b.key.clone() + &stride), &(c.key.clone() + &twice));
        // Comparing in pairs makes a shorter chain of dependencies than finding the least key first.
        let in_a = (key_a <= key_b) & (key_a <= key_c);
        let in_b = (key_b <= key_a) & (key_b <= key_c);
        let in_c = (key_c <= key_a) & (key_c <= key_b);
        (i, j, k) = (i + usize::from(in_a), j + usize::from(in_b), k + usize::from(in_c));

        let share = |entry: &Entry<K>, counts: bool| u32::from(entry.total) * u32::from(counts);
        let total = (share(a, in_a) + share(b, in_b) + share(c, in_c)).min(255) as u8;
        let (key, alive) = (key_a.clone().min(key_b.clone()).min(key_c.clone()), in_b & b.alive);
        out.push(Entry { key, total, alive });
        if let Some(rule) = rule {
            out.truncate(
                out.len() - usize::from(rule[usize::from(alive)][usize::from(total)] == 0),
            );
        }
        sums += 1;
    }
    if dropped == 0 { Ok((out, sums)) } else { Err(dropped + out.len()) }
}

/// Grows a full list, up to `room` entries. After that it empties the list instead, so that the
/// caller can go on counting. Returns the number of entries that were dropped.
#[cold]
fn make_room<T>(list: &mut Vec<T>, room: usize) -> usize {
    let len = list.len();
    if len < room {
        list.reserve_exact(len.max(16).min(room - len));
        return 0;
    }
    list.clear();
    len
}
