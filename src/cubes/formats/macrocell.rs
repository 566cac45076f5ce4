//! Golly's macrocell: a tree of squares, in which a square that occurs twice is written once.
//!
//! ```text
//! [M2] (golly 3.3)
//! #R B3/S23
//! $$..*$...*$.***$
//! 4 0 1 0 1
//! ```
//!
//! Each line is a node, numbered from 1. It is either a picture of 8 × 8 cells, or a level and the
//! numbers of four earlier nodes, with 0 for an empty one. The last node is the whole pattern.
//!
//! A few lines can describe 10^30 cells, so each node records the cost of expanding it, and a tree
//! that is too large is refused before any cell is made.

use super::{Comment, Reader, Spec, fields};
use crate::cubes::{Builder, Pattern, check_coordinate};
use crate::error::expected;
use crate::{Error, Result, text};

pub(super) static SPEC: Spec = Spec {
    name: "macrocell",
    read: Some((|body| body.starts_with("[M2]"), read)),
    ..Spec::DEFAULT
};

/// A node of level n is a square of side 2^n. A leaf is 8 × 8.
const LEAF_LEVEL: u32 = 3;

/// A node of this level is 64 × 64, so each of its rows is one strip of a pattern.
const STRIP_LEVEL: u32 = 6;

#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    /// The numbers of the nodes at NW, NE, SW and SE, unless it is a leaf.
    children: [u32; 4],
    /// For a leaf: a byte for each row, with the top-left cell in the lowest bit.
    cells: u64,
    /// For a node of at most 64 × 64: a bit for each row that has a live cell.
    rows: u64,
    /// The number of strips that it expands to, plus the nodes visited to do so, or 0 if it is empty.
    cost: u64,
    is_used: bool,
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    reader.is_placed = true;
    let mut cells = reader.builder(2);
    let mut tree = vec![Node { level: LEAF_LEVEL, is_used: true, ..Node::default() }];
    for line in text::filled_lines(body).skip(1) {
        if !line.starts_with('#') {
            let node = if line.starts_with(['.', '*', '$']) {
                read_leaf(reader, line)?
            } else {
                read_branch(line, &mut tree).map_err(|error| error.at(reader.text, line))?
            };
            tree.push(Node { cost: node.cost.saturating_add((node.cost > 0).into()), ..node });
            // A growing `Vec` may have twice the capacity that it uses.
            cells.set_aside(2 * size_of::<Node>() as u64)?;
        } else if let Some(rule) = fields::tagged_rule(line, "#R") {
            reader.name_rule(rule)?;
        } else if let Some(cycle) = line.strip_prefix("#G ") {
            reader.set_cycle(cycle.trim_ascii_start())?;
        } else if line.starts_with("#FRAME") {
            return Err(reader.expected("one pattern, and not a timeline of frames", line));
        } else {
            reader.keep_comment(line, Comment::from_tagged);
        }
    }
    let (root, others) = tree.split_last().expect("node 0 is always there");
    if others.iter().any(|node| !node.is_used) {
        let cause = "the file is cut short: some of its nodes are not used by the last one";
        return Err(Error::input(cause).at(reader.text, &body[body.len()..]));
    }
    cells.reserve_for_expansion(root.cost)?;
    // Golly puts the centre of the root at x = 0, y = 1.
    let half = 1 << (root.level - 1);
    expand(&tree, &[(-half, root)], 1 - half, &mut cells)?;
    Ok(cells.finish())
}

/// Reads a line such as `$..*$`.
fn read_leaf(reader: &Reader, line: &str) -> Result<Node> {
    let (mut cells, mut rows, mut y, mut x) = (0, 0u64, 0, 0);
    for symbol in line.split_inclusive(|_| true) {
        match symbol {
            "$" => (y, x) = (y + 1, 0),
            "." => x += 1,
            "*" if y < 8 && x < 8 => {
                (cells, rows, x) = (cells | 1 << (8 * y + x), rows | 1 << y, x + 1)
            }
            _ => return Err(reader.expected("`.`, `*` or `$` within a square of 8 x 8", symbol)),
        }
    }
    Ok(Node { level: LEAF_LEVEL, cells, rows, cost: rows.count_ones().into(), ..Node::default() })
}

/// Reads a line such as `4 0 1 0 2`, and marks its children in `tree` as used.
fn read_branch(line: &str, tree: &mut [Node]) -> Result<Node> {
    let mut words = line.split_ascii_whitespace().map(|word| word.parse::<u32>().ok());
    let numbers = ([(); 5].map(|()| words.next()?), words.next());
    let ([Some(level), Some(nw), Some(ne), Some(sw), Some(se)], None) = numbers else {
        return Err(expected("a level and four node numbers", line));
    };
    if level <= LEAF_LEVEL {
        let cause = "expected a level of 4 or more: more than two states are not supported here";
        return Err(Error::input(cause).with_help("save it as RLE in Golly"));
    } else if level >= i64::BITS {
        let cause = "this square goes far beyond the limit of ±10^18 for coordinates";
        return Err(Error::limit(cause));
    }
    let children = [nw, ne, sw, se];
    for child in children.into_iter().filter(|&child| child != 0) {
        let node = tree.get_mut(child as usize).filter(|node| node.level == level - 1);
        let cause = || format!("node {child} is not an earlier node of level {}", level - 1);
        node.ok_or_else(|| Error::input(cause()))?.is_used = true;
    }
    let [nw, ne, sw, se] = children.map(|child| tree[child as usize]);
    let (rows, cost) = if level <= STRIP_LEVEL {
        let rows = nw.rows | ne.rows | (sw.rows | se.rows) << (1 << (level - 1));
        (rows, rows.count_ones().into())
    } else {
        (0, [nw.cost, ne.cost, sw.cost, se.cost].into_iter().fold(0, u64::saturating_add))
    };
    Ok(Node { level, children, rows, cost, ..Node::default() })
}

/// Adds the cells of `nodes` in sorted order. They have one level and lie side by side from row `top`,
/// and each comes with the x of its left edge.
fn expand(tree: &[Node], nodes: &[(i64, &Node)], top: i64, cells: &mut Builder) -> Result<()> {
    let Some(&(_, &Node { level, .. })) = nodes.first() else { return Ok(()) };
    if level <= STRIP_LEVEL {
        let in_any = nodes.iter().fold(0, |any, (_, node)| any | node.rows);
        for y in (0..64).filter(|y| in_any >> y & 1 == 1) {
            check_coordinate(top + y)?;
            nodes
                .iter()
                .try_for_each(|&(x, node)| cells.word(&[top + y], x, row(tree, node, y)))?;
        }
        return Ok(());
    }
    let half = 1 << (level - 1);
    for (west, top) in [(0, top), (2, top + half)] {
        let halves = nodes.iter().flat_map(|&(x, node)| {
            [(x, west), (x + half, west + 1)].map(|(x, at)| (x, &tree[node.children[at] as usize]))
        });
        expand(tree, &Vec::from_iter(halves.filter(|(_, node)| node.cost > 0)), top, cells)?;
    }
    Ok(())
}

/// Row `y` of a node of at most 64 × 64, with the leftmost cell in the lowest bit.
fn row(tree: &[Node], node: &Node, y: i64) -> u64 {
    if node.rows >> y & 1 == 0 {
        return 0;
    } else if node.level == LEAF_LEVEL {
        return node.cells >> (8 * y) & 0xFF;
    }
    let half = 1 << (node.level - 1);
    let (west, y) = if y < half { (0, y) } else { (2, y - half) };
    let child_row = |at: usize| row(tree, &tree[node.children[at] as usize], y);
    child_row(west) | child_row(west + 1) << half
}
