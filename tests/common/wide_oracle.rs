//! Rules of every family in every world, as they are worded, with loops and maps. It shares no code
//! with the engines. It works on the true state of each cell, so birth on 0 is no special case.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

/// The state of each cell that differs from the background.
pub type States = BTreeMap<Vec<i64>, u8>;

#[derive(Clone, Debug)]
pub struct Law {
    pub neighbourhood: Neighbourhood,
    pub range: i64,
    pub states: usize,
    pub births: Vec<RangeInclusive<usize>>,
    pub survivals: Vec<RangeInclusive<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Neighbourhood {
    Box,
    Diamond,
    Circle,
    Hexagon,
    /// The outcome of each 3 × 3 arrangement, which takes the place of births and survivals.
    Table(Vec<bool>),
}

#[derive(Clone, Debug)]
pub struct World {
    /// The coordinates along each axis, unless it is open.
    pub sides: Vec<Option<Range<i64>>>,
    pub edge: Edge,
}

/// What lies beyond the sides. `axis` is the one that crosses the special pair of edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    Wall,
    Torus,
    Shifted { axis: usize, by: i64 },
    Klein { axis: usize, shift: i64 },
    CrossSurface,
    Sphere,
}

#[derive(Clone, Debug)]
pub struct Universe {
    pub cells: States,
    /// The true state of every other cell, those beyond a wall too.
    pub background: u8,
}

/// Every point of a box, in reading order.
pub fn points(sides: &[Range<i64>]) -> Vec<Vec<i64>> {
    let mut points = vec![vec![]];
    for side in sides {
        let longer = |point: &Vec<i64>| -> Vec<Vec<i64>> {
            side.clone().map(|at| [point, &[at][..]].concat()).collect()
        };
        points = points.iter().flat_map(longer).collect();
    }
    points
}

impl Law {
    /// The steps from a cell to each of its neighbours and to itself, in reading order.
    pub fn offsets(&self, dims: usize) -> Vec<Vec<i64>> {
        let mut offsets = points(&vec![-self.range..self.range + 1; dims]);
        offsets.retain(|offset| match self.neighbourhood {
            Neighbourhood::Box | Neighbourhood::Table(_) => true,
            Neighbourhood::Diamond => offset.iter().map(|d| d.abs()).sum::<i64>() <= self.range,
            Neighbourhood::Circle => {
                (offset.iter().map(|d| d * d).sum::<i64>() as f64).sqrt() < self.range as f64 + 0.5
            }
            Neighbourhood::Hexagon => offset[0] * offset[1] != -1,
        });
        offsets
    }

    /// The next state of a cell, from the states at its [`offsets`](Self::offsets).
    fn next(&self, around: &[u8]) -> u8 {
        let own = around[around.len() / 2];
        let neighbours = around.iter().filter(|&&state| state == 1).count() - usize::from(own == 1);
        let counts = if own == 0 { &self.births } else { &self.survivals };
        let lives = match &self.neighbourhood {
            Neighbourhood::Table(table) => {
                table[around.iter().fold(0, |index, &state| 2 * index + usize::from(state == 1))]
            }
            _ => counts.iter().any(|counts| counts.contains(&neighbours)),
        };
        match own {
            0 | 1 if lives => 1,
            0 => 0,
            _ => ((usize::from(own) + 1) % self.states) as u8,
        }
    }

    /// The background at `cycle`. As in Golly, one that would come alive and stay so always was.
    pub fn background(&self, dims: usize, cycle: u64) -> u8 {
        let next = |state| self.next(&vec![state; self.offsets(dims).len()]);
        let first = u8::from(next(0) == 1 && next(1) == 1);
        (0..cycle).fold(first, |state, _| next(state))
    }
}

impl World {
    /// Moves `point` to the cell of the world that is seen there. Returns false beyond a wall.
    fn bring_in(&self, point: &mut [i64]) -> bool {
        if let Edge::Wall | Edge::Torus = self.edge {
            for (at, side) in point.iter_mut().zip(&self.sides) {
                match side {
                    Some(side) if self.edge == Edge::Wall && !side.contains(at) => return false,
                    Some(side) => {
                        *at = side.start + (*at - side.start).rem_euclid(side.end - side.start)
                    }
                    None => {}
                }
            }
            return true;
        }
        let sides = [0, 1].map(|axis| self.sides[axis].clone().unwrap());
        let size = [0, 1].map(|axis| sides[axis].end - sides[axis].start);
        let mut at = [0, 1].map(|axis| point[axis] - sides[axis].start);
        let laps = [0, 1].map(|axis| at[axis].div_euclid(size[axis]));
        match self.edge {
            Edge::Shifted { axis, by } => at[1 - axis] += laps[axis] * by,
            Edge::Klein { axis, shift } if laps[axis] != 0 => {
                at[1 - axis] = -shift - 1 - at[1 - axis]
            }
            Edge::CrossSurface => {
                at = [0, 1].map(|axis| if laps[1 - axis] != 0 { -1 - at[axis] } else { at[axis] });
            }
            Edge::Sphere => {
                at = at.map(|at| at.clamp(0, size[0] - 1));
                if (laps[0] != 0) != (laps[1] != 0) {
                    at.reverse();
                }
            }
            _ => {}
        }
        for axis in [0, 1] {
            point[axis] = sides[axis].start + at[axis].rem_euclid(size[axis]);
        }
        true
    }

    /// The box in which a cell may differ from the background after the next cycle.
    pub fn in_reach(&self, cells: &States, range: i64) -> Vec<Range<i64>> {
        let reach = |axis: usize| {
            let along = || cells.keys().map(|cell| cell[axis]);
            Some(along().min()? - range..along().max()? + range + 1)
        };
        let sides = self.sides.iter().cloned().enumerate();
        sides.map(|(axis, side)| side.or_else(|| reach(axis)).unwrap_or(0..0)).collect()
    }
}

/// One cycle: each cell in reach looks at each of its neighbours.
pub fn cycle(law: &Law, world: &World, now: &Universe) -> Universe {
    let offsets = law.offsets(world.sides.len());
    let mut next = Universe {
        cells: States::new(),
        background: law.next(&vec![now.background; offsets.len()]),
    };
    for cell in points(&world.in_reach(&now.cells, law.range)) {
        let mut seen = cell.clone();
        let mut look = |offset: &Vec<i64>| {
            (0..cell.len()).for_each(|axis| seen[axis] = cell[axis] + offset[axis]);
            let held = world.bring_in(&mut seen).then(|| now.cells.get(&seen)).flatten();
            // A cell that differs from a live background is dead.
            held.map_or(now.background, |state| state ^ now.background)
        };
        let state = law.next(&offsets.iter().map(&mut look).collect::<Vec<u8>>());
        if state != next.background {
            next.cells.insert(cell, state ^ next.background);
        }
    }
    next
}
