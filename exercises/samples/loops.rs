// Right answers that are still loops. `.ci/exercises.py` shows that each is refused, at the line
// that ends in `// here`. A line `// NN` starts an answer to task NN.

// 19 Nested `for`s.
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    let mut gaps = Array2::zeros((arrivals.len(), departures.len()));
    for i in 0..arrivals.len() {
        for j in 0..departures.len() { // here
            gaps[[i, j]] = departures[j] - arrivals[i];
        }
    }
    gaps
}

// 19 `from_shape_fn`.
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    Array2::from_shape_fn((arrivals.len(), departures.len()), |(i, j)| departures[j] - arrivals[i]) // here
}

// 19 A closure that is passed by its name.
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    let gap = |(i, j): (usize, usize)| departures.get(j).unwrap() - arrivals.get(i).unwrap();
    Array2::from_shape_fn((arrivals.len(), departures.len()), gap) // here
}

// 19 A range in a variable.
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    let (rows, columns) = (arrivals.len(), departures.len());
    let cells = 0..rows * columns;
    let gaps = cells.map(|cell| { // here
        let (i, j) = (cell / columns, cell % columns);
        departures[j] - arrivals[i]
    });
    Array2::from_shape_vec((rows, columns), gaps.collect()).unwrap()
}

// 19 `Zip::indexed`.
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    let mut gaps = Array2::zeros((arrivals.len(), departures.len()));
    Zip::indexed(&mut gaps).for_each(|(i, j), gap| *gap = departures[j] - arrivals[i]); // here
    gaps
}

// 19 A counter.
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    let (mut done, columns) = (0, departures.len());
    Array2::from_shape_simple_fn((arrivals.len(), columns), || { // here
        done += 1;
        departures[(done - 1) % columns] - arrivals[(done - 1) / columns]
    })
}

// 19 `azip!` with an index.
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    let mut gaps = Array2::zeros((arrivals.len(), departures.len()));
    azip!((index (i, j), gap in &mut gaps) *gap = departures[j] - arrivals[i]); // here
    gaps
}

// 27 A `while` within each lane.
fn balances(payments: &ArrayRef2<i32>) -> Array2<i32> {
    let mut balances = payments.to_owned();
    balances.rows_mut().into_iter().for_each(|mut row| {
        let mut day = 1;
        while day < row.len() { // here
            row[day] += row[day - 1];
            day += 1;
        }
    });
    balances
}

// 28 A `for` over the values.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    let (mut peak, mut worst) = (i32::MIN, 0);
    for &price in prices { // here
        peak = peak.max(price);
        worst = worst.max(peak - price);
    }
    worst
}

// 28 A `loop`, in a helper.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    helper(&prices.to_vec())
}

const fn helper(prices: &[i32]) -> i32 {
    let (mut day, mut peak, mut worst) = (0, 0, 0);
    loop { // here
        if day == prices.len() { return worst; }
        if prices[day] > peak { peak = prices[day]; }
        if peak - prices[day] > worst { worst = peak - prices[day]; }
        day += 1;
    }
}

// 28 In a macro's arguments.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    vec![(0..prices.len()).fold((0, 0), |(peak, worst), i| (prices[i].max(peak), (peak - prices[i]).max(worst))); 1][0].1 // here
}

// 28 Recursion.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    fn from(prices: &ArrayRef1<i32>, day: usize, peak: i32) -> i32 { // here
        prices.get(day).map_or(0, |&price| from(prices, day + 1, peak.max(price)).max(peak - price))
    }
    from(prices, 0, 0)
}

// 31 In a macro of one's own.
macro_rules! repeat {
    ($index:ident, $count:expr, $body:expr) => {
        for $index in 0..$count { $body } // here
    };
}

fn changes(readings: &ArrayRef2<i32>) -> Array2<i32> {
    let mut changes = Array2::zeros((readings.nrows(), readings.ncols() - 1));
    repeat!(i, changes.nrows(), repeat!(j, changes.ncols(), changes[[i, j]] = readings[[i, j + 1]] - readings[[i, j]]));
    changes
}

// 45 By index, where a loop over values would do.
fn skyline(heights: &ArrayRef2<i32>) -> Array2<u8> {
    Array2::from_shape_fn(heights.dim(), |(y, x)| { // here
        let views = [s![y, ..x], s![y, x + 1..]].map(|part| heights.slice(part));
        let more = [s![..y, x], s![y + 1.., x]].map(|part| heights.slice(part));
        views.iter().chain(&more).filter(|line| line.iter().all(|&h| h < heights[[y, x]])).count() as u8
    })
}

// 48 A set of points.
fn life(start: &ArrayRef2<u8>, dimensions: usize, cycles: usize) -> usize {
    let point = |(y, x): (usize, usize)| [y as i32, x as i32, 0, 0, 0];
    let mut live = std::collections::BTreeSet::from_iter(start.indexed_iter().filter(|(_, cell)| **cell == 1).map(|(at, _)| point(at)));
    for _ in 0..cycles {
        let mut totals = std::collections::BTreeMap::new();
        for offset in 0..3i32.pow(dimensions as u32) {
            for &(mut cell) in &live {
                (0..dimensions).for_each(|axis| cell[axis] += offset / 3i32.pow(axis as u32) % 3 - 1); // here
                *totals.entry(cell).or_insert(0) += 1;
            }
        }
        totals.retain(|cell, total| *total == 3 || *total == 4 && live.contains(cell));
        live = totals.into_keys().collect();
    }
    live.len()
}

// 51 Through a helper that takes a closure.
fn unmarked_sums(boards: &ArrayRef2<u32>, marked: &ArrayRef2<bool>) -> Array1<u32> {
    tabulate(boards.nrows(), |b| tabulate(boards.ncols(), |c| boards[[b, c]] * u32::from(!marked[[b, c]])).sum())
}

fn tabulate(count: usize, item: impl Fn(usize) -> u32) -> Array1<u32> {
    (0..count).map(item).collect() // here
}
