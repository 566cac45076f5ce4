//! The world in which cells live, which is unbounded or has edges.

use std::ops::Range;

use crate::cubes::model::bounds::length;
use crate::cubes::{Bounds, Pattern, check_coordinate, check_dims};
use crate::limits::MAX_WORLD_SIDE;
use crate::{Error, Result};

/// The world that a pattern lies in. The default is open: it has no edge.
///
/// ```
/// use overcompute::cubes::{Edge, Extent, Space};
/// let torus = Space::framed(&[0..20, 0..30], Edge::Wrap)?;
/// assert_eq!(torus.axis(2, 1), Extent::Wrap(0..30));
/// assert_eq!(torus.axis(3, 0), Extent::Open);
/// # Ok::<(), overcompute::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Space {
    /// The extents in the order x, y, z, … The last is never open. Walls and wraps are not mixed.
    extents: Vec<Extent>,
    pub(crate) joining: Joining,
}

/// What lies beyond an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edge {
    /// The far side of the world.
    Wrap,
    /// Cells that never change from the background.
    Dead,
    /// More cells: there is no edge.
    Open,
}

/// The coordinates that a [`Space`] has along one axis.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extent {
    /// Every coordinate: the axis is unbounded.
    Open,
    /// This range, with dead cells beyond it.
    Wall(Range<i64>),
    /// This range, with its ends joined so that it wraps around.
    Wrap(Range<i64>),
}

/// How the edges of a 2-D world are joined. All but `Plain` need both axes to wrap, and a radius of
/// 1. Golly's help page on bounded grids has a diagram of each, including the corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Joining {
    /// Each edge that wraps is joined straight to the opposite one.
    #[default]
    Plain,
    /// The cell above the top at x is the bottom one at x − `by`, and the cell below the bottom is
    /// the top one at x + `by`. Likewise for left and right. `by` is not 0, and less than the side.
    Shifted { edges: OppositeEdges, by: i64 },
    /// One pair of edges is reversed, and then perhaps shifted by 1 along an even side.
    Klein { twisted: OppositeEdges, is_shifted: bool },
    /// Both pairs are reversed.
    CrossSurface,
    /// The top is joined to the left, and the right to the bottom. The sides are equal.
    Sphere,
}

/// A pair of opposite edges of a 2-D world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum OppositeEdges {
    /// Those that run along x, as in `:T30+5,20` and `:K30*,20`.
    TopAndBottom,
    /// Those that run along y, as in `:T30,20+5` and `:K30,20*`.
    LeftAndRight,
}

impl Edge {
    fn around(self, cells: Range<i64>) -> Extent {
        match self {
            Self::Wrap => Extent::Wrap(cells),
            Self::Dead => Extent::Wall(cells),
            Self::Open => Extent::Open,
        }
    }

    /// A `side` of this many cells, centred on `at` as Golly centres it. A side of 0 is open.
    pub(super) fn centred(self, side: u64, at: i64) -> Extent {
        let cells = at - side as i64 / 2..at + side.div_ceil(2) as i64;
        if side == 0 { Extent::Open } else { self.around(cells) }
    }
}

impl Extent {
    /// The coordinates, unless the axis is open.
    pub fn cells(&self) -> Option<Range<i64>> {
        match self {
            Self::Open => None,
            Self::Wall(cells) | Self::Wrap(cells) => Some(cells.clone()),
        }
    }
}

impl Space {
    /// The world that is just `frame`, a range for each axis in the order `[.., z, y, x]`. Any axes
    /// that a run adds before those are open.
    ///
    /// # Errors
    /// A frame that is empty, or passes one of the [`limits`](crate::limits).
    pub fn framed(frame: &[Range<i64>], edge: Edge) -> Result<Self> {
        check_dims(frame.len())?;
        let extents = frame.iter().rev().map(|cells| edge.around(cells.clone()));
        Self::new(extents.collect(), Joining::Plain)
    }

    /// Takes the extents in the order x, y, z, …
    pub(super) fn new(mut extents: Vec<Extent>, joining: Joining) -> Result<Self> {
        for cells in extents.iter().filter_map(Extent::cells) {
            if cells.is_empty() {
                return Err(Error::setup("a world needs at least one cell along each axis"));
            }
            check_side(length(&cells))?;
            check_coordinate(cells.start).and(check_coordinate(cells.end - 1))?;
        }
        while extents.pop_if(|extent| *extent == Extent::Open).is_some() {}
        Ok(Self { extents, joining })
    }

    /// Whether there is no edge along any axis.
    pub fn is_open(&self) -> bool {
        self.extents.is_empty()
    }

    /// The extent along `axis` of `dims`, where the axes are an array's: `[.., z, y, x]`.
    pub fn axis(&self, dims: usize, axis: usize) -> Extent {
        let from_x = dims.checked_sub(axis).and_then(|after| after.checked_sub(1));
        from_x.and_then(|at| self.extents.get(at)).cloned().unwrap_or(Extent::Open)
    }

    /// A box of `dims` axes: the whole world along each axis that has edges, and `bounds` along the
    /// others. Axes that `bounds` lacks are one cell thick.
    pub fn frame(&self, bounds: &Bounds, dims: usize) -> Bounds {
        let lifted = bounds.lifted(dims).enumerate();
        lifted.map(|(axis, side)| self.axis(dims, axis).cells().unwrap_or(side)).collect()
    }

    /// The fewest dimensions that have every axis with an edge.
    pub fn dims(&self) -> usize {
        self.extents.len().max(2)
    }

    /// What lies beyond the edges, if there are any.
    pub(super) fn edge(&self) -> Option<Edge> {
        let last = self.extents.last()?;
        Some(if matches!(last, Extent::Wall(_)) { Edge::Dead } else { Edge::Wrap })
    }

    /// The world's size along x, y, z, …, for [`Self::dims`] axes. An open axis has size 0.
    pub(crate) fn sides(&self) -> impl Iterator<Item = u64> {
        let cells = (0..self.dims()).map(|from_x| self.extents.get(from_x).and_then(Extent::cells));
        cells.map(|cells| cells.map_or(0, |cells| length(&cells)))
    }

    /// The coordinates that Golly calls 0, along x, y, z, …, for [`Self::dims`] axes.
    pub(crate) fn centre(&self) -> Vec<i64> {
        let cells = (0..self.dims()).map(|from_x| self.extents.get(from_x).and_then(Extent::cells));
        cells.map(|cells| cells.map_or(0, |it| it.start + (it.end - it.start) / 2)).collect()
    }

    /// The same world with its [`Self::centre`] at `centre`, and at 0 on any further axes.
    pub(crate) fn centred_on(&self, centre: &[i64]) -> Result<Self> {
        let Some(edge) = self.edge() else { return Ok(Self::default()) };
        let extents = self.sides().zip(centre.iter().chain(std::iter::repeat(&0)));
        let extents = extents.map(|(side, &at)| edge.centred(side, at));
        Self::new(extents.collect(), self.joining)
    }

    /// A world of the same size, with this kind of edge and no shift or twist.
    #[must_use]
    pub fn with_edge(&self, edge: Edge) -> Self {
        if edge == Edge::Open {
            return Self::default();
        }
        let around = |extent: &Extent| extent.cells().map_or(Extent::Open, |it| edge.around(it));
        Self { extents: self.extents.iter().map(around).collect(), joining: Joining::Plain }
    }

    /// The same world with at least `least` cells along each axis. An open world stays open.
    pub(super) fn widened(&self, least: u64) -> Self {
        match self.edge() {
            Some(edge) if self.sides().any(|side| side < least) => {
                let extents = self.sides().map(|side| edge.centred(side.max(least), 0));
                Self { extents: extents.collect(), joining: self.joining }
            }
            _ => self.clone(),
        }
    }

    /// Refuses a pattern with a cell outside the world. Axes that the pattern lacks are at 0.
    pub(crate) fn check_holds(&self, pattern: &Pattern) -> Result<()> {
        if pattern.strips().len() == 0 {
            return Ok(());
        }
        let spans = pattern.bounds().iter().rev().cloned().chain(std::iter::repeat(0..1));
        for (from_x, (extent, span)) in self.extents.iter().zip(spans).enumerate() {
            let Some(cells) = extent.cells() else { continue };
            if span.start < cells.start || span.end > cells.end {
                let axis = ["x", "y", "z", "w"].get(from_x).map(|&name| name.to_owned());
                let axis = axis.unwrap_or_else(|| format!("axis {}", from_x + 1));
                let [own, world] =
                    [span, cells].map(|it| format!("from {} to {}", it.start, it.end - 1));
                return Err(Error::setup(format!(
                    "the pattern does not fit in its world: along {axis} it goes {own}, and the world {world}"
                )));
            }
        }
        Ok(())
    }
}

pub(super) fn check_side(side: u64) -> Result<()> {
    if side > MAX_WORLD_SIDE {
        return Err(Error::limit("a world has at most 2,000,000,000 cells along an axis"));
    }
    Ok(())
}
