//! The tree of a macrocell file. A few lines can describe 10^30 cells, so each node records the cost
//! of expanding it, and a tree that is too large is refused before any cell is made.

use crate::cubes::model::builder::Builder;
use crate::cubes::model::pattern::check_coordinate;
use crate::{Error, Result};

/// A node of level n is a square of side 2^n. A leaf is 8 × 8.
pub const LEAF_LEVEL: u32 = 3;

/// A node of this level is 64 × 64, so each of its rows is one strip of a pattern.
const STRIP_LEVEL: u32 = 6;

/// The largest square whose coordinates fit in an `i64`.
const TOP_LEVEL: u32 = 63;

/// The number of a node. 0 is an empty square of any level.
type Id = u32;

#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    /// NW, NE, SW and SE, unless it is a leaf.
    children: [Id; 4],
    /// For a leaf: a byte for each row.
    cells: u64,
    /// For a node of at most 64 × 64: a bit for each row that has a live cell.
    rows: u64,
    /// The number of strips that it expands to, plus the nodes visited to do so. It is 0 if the node
    /// is empty.
    cost: u64,
    is_used: bool,
}

/// Nodes in the order of the file.
pub struct Tree {
    nodes: Vec<Node>,
}

/// The x of a node's left edge, and the node.
type Placed = (i64, Id);

impl Tree {
    /// A growing `Vec` may have twice the capacity that it uses.
    pub const BYTES_PER_NODE: usize = 2 * size_of::<Node>();

    pub fn new() -> Self {
        Self { nodes: vec![Node { level: LEAF_LEVEL, is_used: true, ..Node::default() }] }
    }

    /// The number of nodes added, which is also the number of the last one.
    pub fn nodes(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn add_leaf(&mut self, cells: u64) {
        let rows: u64 = (0..8).map(|y| u64::from(cells >> (8 * y) & 0xFF != 0) << y).sum();
        let cost = with_visit(rows.count_ones().into());
        self.nodes.push(Node { level: LEAF_LEVEL, cells, rows, cost, ..Node::default() });
    }

    pub fn add_branch(&mut self, level: u32, children: [Id; 4]) -> Result<()> {
        if level > TOP_LEVEL {
            return Err(Error::limit(
                "this square goes far beyond the limit of ±10^18 for coordinates",
            ));
        }
        if level <= LEAF_LEVEL {
            return Err(Error::input(format!("expected a level of 4 or more, found {level}")));
        }
        for child in children.into_iter().filter(|&child| child != 0) {
            self.use_child(child, level)?;
        }
        let [nw, ne, sw, se] = children.map(|child| self.nodes[child as usize]);
        let (rows, below) = if level <= STRIP_LEVEL {
            let rows = nw.rows | ne.rows | (sw.rows | se.rows) << side(level - 1);
            (rows, rows.count_ones().into())
        } else {
            (0, [nw.cost, ne.cost, sw.cost, se.cost].into_iter().fold(0, u64::saturating_add))
        };
        self.nodes.push(Node { level, children, rows, cost: with_visit(below), ..Node::default() });
        Ok(())
    }

    fn use_child(&mut self, child: Id, parent_level: u32) -> Result<()> {
        let Some(node) = self.nodes.get_mut(child as usize) else {
            return Err(Error::input(format!("node {child} is used before it is given")));
        };
        let (expected, found) = (parent_level - 1, node.level);
        if found != expected {
            return Err(Error::input(format!(
                "expected children of level {expected}, but node {child} has level {found}"
            )));
        }
        node.is_used = true;
        Ok(())
    }

    /// Whether any node other than the last has no parent.
    pub fn has_unused_nodes(&self) -> bool {
        self.nodes[..self.nodes()].iter().any(|node| !node.is_used)
    }

    /// Adds the cells of the last node, in sorted order. Golly puts its centre at x = 0, y = 1.
    pub fn expand(&self, cells: &mut Builder) -> Result<()> {
        let root = self.nodes[self.nodes()];
        cells.reserve_for_expansion(root.cost)?;
        let half = side(root.level - 1);
        self.expand_nodes(&[(-half, self.nodes() as Id)], root.level, 1 - half, cells)
    }

    /// Adds the cells of `nodes`, which lie side by side from row `top`: first their upper halves,
    /// then their lower.
    fn expand_nodes(
        &self,
        nodes: &[Placed],
        level: u32,
        top: i64,
        cells: &mut Builder,
    ) -> Result<()> {
        if level <= STRIP_LEVEL {
            return self.expand_strips(nodes, top, cells);
        }
        let half = side(level - 1);
        for (west, top) in [(0, top), (2, top + half)] {
            let mut halves = Vec::new();
            for &(x, id) in nodes {
                let children = self.nodes[id as usize].children;
                for (x, child) in [(x, children[west]), (x + half, children[west + 1])] {
                    if self.nodes[child as usize].cost > 0 {
                        halves.push((x, child));
                    }
                }
            }
            if !halves.is_empty() {
                self.expand_nodes(&halves, level - 1, top, cells)?;
            }
        }
        Ok(())
    }

    fn expand_strips(&self, nodes: &[Placed], top: i64, cells: &mut Builder) -> Result<()> {
        let rows: Vec<u64> = nodes.iter().map(|&(_, id)| self.nodes[id as usize].rows).collect();
        let in_any = rows.iter().fold(0, |any, rows| any | rows);
        for y in (0..64).filter(|y| in_any >> y & 1 == 1) {
            check_coordinate(top + y)?;
            for (&(x, id), rows) in nodes.iter().zip(&rows) {
                if rows >> y & 1 == 1 {
                    cells.word(&[top + y], x, self.row(id, y))?;
                }
            }
        }
        Ok(())
    }

    /// Row `y` of a node of at most 64 × 64, with the leftmost cell in the lowest bit.
    fn row(&self, id: Id, y: i64) -> u64 {
        let Node { level, children, cells, rows, .. } = self.nodes[id as usize];
        if rows >> y & 1 == 0 {
            return 0;
        }
        if level == LEAF_LEVEL {
            return cells >> (8 * y) & 0xFF;
        }
        let half = side(level - 1);
        let (west, y) = if y < half { (0, y) } else { (2, y - half) };
        self.row(children[west], y) | self.row(children[west + 1], y) << half
    }
}

/// The cost of a node, given that of the nodes `below` it. An empty node is never visited.
fn with_visit(below: u64) -> u64 {
    below.saturating_add((below > 0).into())
}

fn side(level: u32) -> i64 {
    1 << level
}
