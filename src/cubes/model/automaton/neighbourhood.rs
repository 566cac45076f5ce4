//! Which cells count as neighbours.

/// Which cells within the range of a cell are its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Neighbourhood {
    /// All of them: Moore's neighbourhood.
    Box,
    /// Those whose distances along the axes add up to the range or less: von Neumann's.
    Diamond,
    /// Those nearer than the range and a half, in a straight line.
    Circle,
    /// The 3 × 3 box without its top right and bottom left corners. It has range 1, in 2-D.
    Hexagon,
}

impl Neighbourhood {
    /// Whether it covers the cell at `offset` from its middle. It covers the middle too.
    pub fn covers(self, range: usize, offset: &[i64]) -> bool {
        let range = range as u64;
        let distances = || offset.iter().map(|step| step.unsigned_abs());
        distances().all(|distance| distance <= range)
            && match self {
                Self::Box => true,
                Self::Diamond => distances().sum::<u64>() <= range,
                Self::Circle => distances().map(|d| d * d).sum::<u64>() <= range * (range + 1),
                Self::Hexagon => offset != [-1, 1] && offset != [1, -1],
            }
    }

    /// How many neighbours a cell has, without itself. It stops at `u64::MAX`.
    pub fn neighbours(self, range: usize, dims: usize) -> u64 {
        let cells = match self {
            Self::Box => (2 * range as u64 + 1).checked_pow(dims as u32),
            Self::Diamond => cells_within(range, dims, |distance| distance),
            Self::Circle => cells_within(range * (range + 1), dims, |distance| distance * distance),
            Self::Hexagon => Some(7),
        };
        cells.map_or(u64::MAX, |cells| cells - 1)
    }
}

/// How many cells have a total `cost`, over their distances along `dims` axes, within `budget`.
/// There is no answer beyond 64 bits.
fn cells_within(budget: usize, dims: usize, cost: fn(usize) -> usize) -> Option<u64> {
    let costs: Vec<usize> = (1..).map(cost).take_while(|&cost| cost <= budget).collect();
    // How many cells of the axes so far have each total cost.
    let mut cells = vec![0u64; budget + 1];
    cells[0] = 1;
    for _ in 0..dims {
        // From the top down, so that no total has yet gained from this axis when it is read.
        for total in (0..budget).rev() {
            let before = cells[total];
            for cost in costs.iter().take_while(|&cost| before > 0 && total + cost <= budget) {
                // A distance can be gone in either direction.
                cells[total + cost] = cells[total + cost].checked_add(before.checked_mul(2)?)?;
            }
        }
    }
    cells.into_iter().try_fold(0, u64::checked_add)
}
