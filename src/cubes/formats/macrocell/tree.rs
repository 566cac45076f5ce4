//! The tree of a macrocell file. A few lines can stand for 10^30 cells, so each node knows what its
//! cells would cost, and the whole is refused before any are made.

use crate::cubes::model::builder::Builder;
use crate::cubes::model::pattern::check_coordinate;
use crate::{Error, Result};

/// A node of level n is a square of side 2^n. A leaf is 8 × 8.
pub const LEAF_LEVEL: u32 = 3;

/// A block is 64 × 64, so each of its rows is one strip of a pattern.
const BLOCK_LEVEL: u32 = 6;

/// The largest square whose coordinates fit in an `i64`.
const TOP_LEVEL: u32 = 63;

/// The number of a node. 0 is an empty square of any level.
type Id = u32;

#[derive(Clone, Copy)]
enum Node {
    /// A byte for each row.
    Leaf { cells: u64 },
    /// A block or less. `rows` has a bit for each row in which something lives.
    Small { children: [Id; 4], rows: u64, level: u8 },
    /// `cost` counts the strips that it expands to, and the nodes that are visited on the way.
    Large { children: [Id; 4], cost: u64, level: u8 },
}

/// Nodes in the order of the file. Children are in the order NW, NE, SW, SE.
pub struct Tree {
    nodes: Vec<Node>,
    is_used: Vec<bool>,
}

/// A node in a band, which is a row of squares of one level, and the x of its left edge.
type Placed = (i64, Id);

impl Tree {
    /// A list that grows may hold twice the room that it uses.
    pub const BYTES_PER_NODE: usize = 2 * (size_of::<Node>() + 1);

    pub fn new() -> Self {
        Self { nodes: vec![Node::Leaf { cells: 0 }], is_used: vec![true] }
    }

    /// How many have been added, which is also the number of the last.
    pub fn nodes(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn add_leaf(&mut self, cells: u64) {
        self.add(Node::Leaf { cells });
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
        self.add(if level <= BLOCK_LEVEL {
            let (north, south) = (nw.rows() | ne.rows(), sw.rows() | se.rows());
            Node::Small { children, rows: north | south << side(level - 1), level: level as u8 }
        } else {
            let below = [nw, ne, sw, se].map(Node::cost).into_iter().fold(0, u64::saturating_add);
            let cost = if below == 0 { 0 } else { below.saturating_add(1) };
            Node::Large { children, cost, level: level as u8 }
        });
        Ok(())
    }

    fn add(&mut self, node: Node) {
        self.nodes.push(node);
        self.is_used.push(false);
    }

    fn use_child(&mut self, child: Id, parent_level: u32) -> Result<()> {
        let Some(node) = self.nodes.get(child as usize) else {
            return Err(Error::input(format!("node {child} is used before it is given")));
        };
        let (expected, found) = (parent_level - 1, node.level());
        if found != expected {
            return Err(Error::input(format!(
                "expected children of level {expected}, but node {child} has level {found}"
            )));
        }
        self.is_used[child as usize] = true;
        Ok(())
    }

    /// Whether any node but the last is the child of none.
    pub fn has_unused_nodes(&self) -> bool {
        self.is_used[..self.nodes()].contains(&false)
    }

    /// Adds the cells of the last node, in sorted order. Golly puts its centre at x = 0, y = 1.
    pub fn expand(&self, cells: &mut Builder) -> Result<()> {
        let root = self.nodes[self.nodes()];
        cells.reserve_for_expansion(root.cost())?;
        let half = side(root.level() - 1);
        self.expand_band(&[(-half, self.nodes() as Id)], root.level(), 1 - half, cells)
    }

    /// Adds the cells of a `band` whose first row is at `top`: its upper half, and then its lower.
    fn expand_band(
        &self,
        band: &[Placed],
        level: u32,
        top: i64,
        cells: &mut Builder,
    ) -> Result<()> {
        if level <= BLOCK_LEVEL {
            return self.expand_blocks(band, top, cells);
        }
        let half = side(level - 1);
        for (west, top) in [(0, top), (2, top + half)] {
            let mut halves = Vec::new();
            for &(x, id) in band {
                let children = self.nodes[id as usize].children();
                for (x, child) in [(x, children[west]), (x + half, children[west + 1])] {
                    if self.nodes[child as usize].cost() > 0 {
                        halves.push((x, child));
                    }
                }
            }
            if !halves.is_empty() {
                self.expand_band(&halves, level - 1, top, cells)?;
            }
        }
        Ok(())
    }

    fn expand_blocks(&self, band: &[Placed], top: i64, cells: &mut Builder) -> Result<()> {
        let rows: Vec<u64> = band.iter().map(|&(_, id)| self.nodes[id as usize].rows()).collect();
        let in_any = rows.iter().fold(0, |any, rows| any | rows);
        for y in (0..64).filter(|y| in_any >> y & 1 == 1) {
            check_coordinate(top + y)?;
            for (&(x, id), rows) in band.iter().zip(&rows) {
                if rows >> y & 1 == 1 {
                    cells.word(&[top + y], x, self.row(id, y))?;
                }
            }
        }
        Ok(())
    }

    /// The cells in row `y` of a block or a part of one, with the leftmost in the lowest bit.
    fn row(&self, id: Id, y: i64) -> u64 {
        match self.nodes[id as usize] {
            Node::Leaf { cells } => cells >> (8 * (y % 8)) & 0xFF,
            Node::Small { children, rows, level } if rows >> y & 1 == 1 => {
                let half = side(u32::from(level) - 1);
                let (west, y) = if y < half { (0, y) } else { (2, y - half) };
                self.row(children[west], y) | self.row(children[west + 1], y) << half
            }
            _ => 0,
        }
    }
}

impl Node {
    fn level(self) -> u32 {
        match self {
            Self::Leaf { .. } => LEAF_LEVEL,
            Self::Small { level, .. } | Self::Large { level, .. } => level.into(),
        }
    }

    fn children(self) -> [Id; 4] {
        match self {
            Self::Leaf { .. } => [0; 4],
            Self::Small { children, .. } | Self::Large { children, .. } => children,
        }
    }

    /// A bit for each row in which something lives, for a block or less.
    fn rows(self) -> u64 {
        match self {
            Self::Leaf { cells } => {
                (0..8).map(|y| u64::from(cells >> (8 * y) & 0xFF != 0) << y).sum()
            }
            Self::Small { rows, .. } => rows,
            Self::Large { .. } => unreachable!("a large node is no part of a block"),
        }
    }

    /// As in [`Node::Large`]. It is 0 only if nothing lives.
    fn cost(self) -> u64 {
        match self {
            Self::Large { cost, .. } => cost,
            Self::Leaf { cells: 0 } | Self::Small { rows: 0, .. } => 0,
            _ => u64::from(self.rows().count_ones()) + 1,
        }
    }
}

fn side(level: u32) -> i64 {
    1 << level
}
