//! The shapes of neighbourhoods, and their sizes.

/// Which of the cells within a radius count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Neighbourhood {
    /// All of them: Moore's neighbourhood.
    Box,
    /// Those whose Manhattan distance is at most the radius: von Neumann's neighbourhood.
    Diamond,
    /// Those whose Euclidean distance is less than the radius plus a half.
    Circle,
    /// The 3 × 3 box without its top right and bottom left corners. It has radius 1, in 2-D.
    Hexagon,
}

impl Neighbourhood {
    /// Whether it covers the cell at `offset` from its middle. It covers the middle too.
    pub fn covers(self, radius: usize, offset: &[i64]) -> bool {
        let radius = radius as u64;
        let distances = || offset.iter().map(|step| step.unsigned_abs());
        distances().all(|distance| distance <= radius)
            && match self {
                Self::Box => true,
                Self::Diamond => distances().sum::<u64>() <= radius,
                Self::Circle => distances().map(|d| d * d).sum::<u64>() <= radius * (radius + 1),
                Self::Hexagon => offset != [-1, 1] && offset != [1, -1],
            }
    }

    /// The number of neighbours, not counting the cell itself. It saturates at `u64::MAX`.
    pub fn neighbours(self, radius: usize, dims: usize) -> u64 {
        let cells = match self {
            Self::Box => (2 * radius as u64 + 1).checked_pow(dims as u32),
            Self::Diamond => cells_within(radius, dims, |distance| distance),
            Self::Circle => cells_within(radius * (radius + 1), dims, |distance| distance.pow(2)),
            Self::Hexagon => Some(7),
        };
        cells.map_or(u64::MAX, |cells| cells - 1)
    }
}

/// Counts the offsets in `dims` dimensions for which the sum of `cost(distance)` over all axes is
/// at most `budget`. Returns `None` if the count overflows.
fn cells_within(budget: usize, dims: usize, cost: fn(usize) -> usize) -> Option<u64> {
    let costs: Vec<usize> = (1..).map(cost).take_while(|&cost| cost <= budget).collect();
    // `cells[total]` counts the offsets, in the axes so far, whose costs sum to `total`.
    let mut cells = vec![0u64; budget + 1];
    cells[0] = 1;
    for _ in 0..dims {
        // Go downwards, so that each count is read before this axis adds to it.
        for total in (0..budget).rev() {
            let before = cells[total];
            for cost in costs.iter().take_while(|&cost| before > 0 && total + cost <= budget) {
                // Each distance gives two offsets, one positive and one negative.
                cells[total + cost] = cells[total + cost].checked_add(before.checked_mul(2)?)?;
            }
        }
    }
    cells.into_iter().try_fold(0, u64::checked_add)
}
