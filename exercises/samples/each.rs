// Answers whose loop can be written with `for` or with `for_each`. `.ci/exercises.py` rewrites each
// `each!(PATTERN in ITEMS => { BODY });` in both forms, and checks that they get the same verdict:
// "still a loop" if the line ends in `// refused`, and otherwise "solved".
// A line `// NN` starts an answer to task NN.

// 28 State that is carried from value to value.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    let (mut peak, mut worst) = (i32::MIN, 0);
    each!(&price in prices => { peak = peak.max(price); worst = worst.max(peak - price); }); // refused
    worst
}

// 28 The same state, in a closure that the body calls.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    let (mut peak, mut worst) = (i32::MIN, 0);
    let mut step = |price: i32| { peak = peak.max(price); worst = worst.max(peak - price); };
    each!(&price in prices => { step(price); }); // refused
    worst
}

// 28 By index.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    let mut peaks = prices.to_owned();
    each!(day in 1..prices.len() => { peaks[day] = peaks[day].max(peaks[day - 1]); }); // refused
    (peaks - prices).fold(0, |worst, &fall| worst.max(fall))
}

// 15 Pushing each value.
fn values_above(table: &ArrayRef2<i32>, limit: i32) -> Array1<i32> {
    let mut kept = Vec::new();
    each!(&value in table => { if value > limit { kept.push(value); } }); // refused
    kept.into()
}

// 13 An elementwise write.
fn zero_negatives(table: &mut ArrayRef2<i32>) {
    each!(cell in table.iter_mut() => { let mut value = *cell; value = value.max(0); *cell = value; });
}

// 04 Whole columns.
fn column_by_column(table: &ArrayRef2<i32>) -> Array1<i32> {
    let mut all = Vec::new();
    each!(column in table.columns() => { all.extend(column.iter().copied()); });
    all.into()
}

// 54 Thousands of small arrays.
fn waits(marked: &ArrayRef4<bool>) -> Array1<usize> {
    marked.outer_iter().map(|states| {
        let mut wait = 0;
        for state in states.outer_iter() {
            let mut has_won = false;
            each!(line in state.rows().into_iter().chain(state.columns()) => { has_won |= line.iter().all(|&cell| cell); });
            wait += usize::from(!has_won);
        }
        wait
    }).collect()
}

// 39 State within a lane, which this task accepts.
fn known_means(readings: &ArrayRef2<f64>) -> Array1<f64> {
    readings.map_axis(Axis(1), |row| {
        let (mut sum, mut count) = (0.0, 0.0);
        each!(&value in row => { if !value.is_nan() { sum += value; count += 1.0; } });
        sum / count
    })
}
