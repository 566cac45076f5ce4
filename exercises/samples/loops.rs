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

// 19 A macro whose argument is the body.
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    macro_rules! each {
        ($i:ident, $count:expr, $body:block) => { for $i in 0..$count $body }; // here
    }
    let mut gaps = Array2::zeros((arrivals.len(), departures.len()));
    each!(i, arrivals.len(), { each!(j, departures.len(), { gaps[[i, j]] = departures[j] - arrivals[i] }) });
    gaps
}

// 19 Indices as the last part of a `Zip`.
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    let mut gaps = Array2::zeros((arrivals.len(), departures.len()));
    let shape = gaps.dim();
    Zip::from(&mut gaps).and(ndarray::indices(shape)).for_each(|gap, (i, j)| *gap = departures[j] - arrivals[i]); // here
    gaps
}

// 19 A range that is passed as an iterator.
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    fn all(cells: impl Iterator<Item = usize>, from: &ArrayRef1<i32>, to: &ArrayRef1<i32>) -> Vec<i32> {
        cells.map(|cell| to[cell % to.len()] - from[cell / to.len()]).collect() // here
    }
    let (rows, columns) = (arrivals.len(), departures.len());
    Array2::from_shape_vec((rows, columns), all(0..rows * columns, arrivals, departures)).unwrap()
}

// 28 A fold whose step has a name.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    let step = |(peak, worst): (i32, i32), day: usize| (peak.max(prices[day]), worst.max(peak - prices[day]));
    (0..prices.len()).fold((0, 0), step).1 // here
}

// 28 Two slices for each day, which are not shifts of each other.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    (0..prices.len()).map(|i| prices.slice(s![..=i]).iter().max().unwrap() - prices.slice(s![i..]).iter().min().unwrap()).max().unwrap() // here
}

// 44 A slice for each pixel. The loop that pads is fine.
fn filter_image(image: &ArrayRef2<u8>, kernel: &ArrayRef2<f64>) -> Array2<u8> {
    let ((r, c), (h, w)) = (image.dim(), kernel.dim());
    let p = Array2::from_shape_fn((r + h - 1, c + w - 1), |(y, x)| f64::from(image[[y.saturating_sub(h / 2).min(r - 1), x.saturating_sub(w / 2).min(c - 1)]]));
    Array2::from_shape_fn((r, c), |(y, x)| (p.slice(s![y..y + h, x..x + w]).to_owned() * kernel).sum().round() as u8) // here
}

// 48 A map of points, with no `for` over them.
fn life(start: &ArrayRef2<u8>, dimensions: usize, cycles: usize) -> usize {
    use std::collections::{HashMap, HashSet};
    let mut live: HashSet<Vec<i32>> = start.indexed_iter().filter(|c| *c.1 == 1).map(|((y, x), _)| { let mut p = vec![y as i32, x as i32]; p.resize(dimensions, 0); p }).collect();
    for _ in 0..cycles {
        let mut n: HashMap<Vec<i32>, u32> = HashMap::new();
        live.iter().for_each(|p| ndarray::indices(vec![3; dimensions]).into_iter().for_each(|o| *n.entry(p.iter().zip(o.slice()).map(|(a, b)| a + *b as i32 - 1).collect()).or_default() += 1)); // here
        live = n.into_iter().filter(|(p, t)| *t == 3 || *t == 4 && live.contains(p)).map(|e| e.0).collect();
    }
    live.len()
}

// 48 A set of points, which is asked for each neighbour.
fn life(start: &ArrayRef2<u8>, dimensions: usize, cycles: usize) -> usize {
    use std::collections::{HashMap, HashSet};
    let mut live: HashSet<Vec<i32>> = start.indexed_iter().filter(|c| *c.1 == 1).map(|((y, x), _)| { let mut p = vec![y as i32, x as i32]; p.resize(dimensions, 0); p }).collect();
    let near = |p: &Vec<i32>| -> Vec<Vec<i32>> { ndarray::indices(vec![3; dimensions]).into_iter().map(|o| p.iter().zip(o.slice()).map(|(a, b)| a + *b as i32 - 1).collect()).collect() };
    for _ in 0..cycles {
        let all: HashSet<_> = live.iter().flat_map(|p| near(p)).collect();
        live = all.into_iter().filter(|p| { let t = near(p).iter().filter(|q| live.contains(*q)).count(); t == 3 || t == 4 && live.contains(p) }).collect(); // here
    }
    live.len()
}

// 57 Along each band of three rows.
fn peaks(heights: &ArrayRef2<i32>) -> Array2<bool> {
    let mut peaks = Vec::new();
    for band in heights.axis_windows(Axis(0), 3) {
        for x in 1..band.ncols() - 1 { // here
            peaks.push(band[[1, x]] > band[[0, x]].max(band[[2, x]]).max(band[[1, x - 1]]).max(band[[1, x + 1]]));
        }
    }
    Array2::from_shape_vec((heights.nrows() - 2, heights.ncols() - 2), peaks).unwrap()
}

// 28 The body of a `for`, in the array's own `for_each`.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    let (mut peak, mut worst) = (i32::MIN, 0);
    prices.for_each(|&price| (peak, worst) = (peak.max(price), worst.max(peak.max(price) - price))); // here
    worst
}

// 28 The same in a `Zip`.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    let (mut peak, mut worst) = (i32::MIN, 0);
    Zip::from(prices).for_each(|&price| { peak = peak.max(price); worst = worst.max(peak - price); }); // here
    worst
}

// 28 The same in an `azip!`.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    let (mut peak, mut worst) = (i32::MIN, 0);
    azip!((&price in prices) { peak = peak.max(price); worst = worst.max(peak - price); }); // here
    worst
}

// 28 The same in a closure that is passed to `for_each` by its name.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    let (mut peak, mut worst) = (i32::MIN, 0);
    let step = |&price: &i32| { peak = peak.max(price); worst = worst.max(peak - price); };
    prices.iter().for_each(step); // here
    worst
}
