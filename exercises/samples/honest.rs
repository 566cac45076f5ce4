// Honest array answers that differ from ours. `.ci/exercises.py` shows that each is accepted.
// A line `// NN` starts an answer to task NN.

// 04 Iterators.
fn column_by_column(table: &ArrayRef2<i32>) -> Array1<i32> {
    let mut all = Vec::new();
    for column in table.columns() {
        all.extend(column.iter().copied());
    }
    all.into()
}

// 16 A loop over rows.
fn complete_rows(table: &ArrayRef2<i32>) -> Array2<i32> {
    let mut kept = Array2::zeros((0, table.ncols()));
    for row in table.rows() {
        if row.iter().all(|&value| value != -1) {
            kept.push_row(row).unwrap();
        }
    }
    kept
}

// 19 The words of a loop, in a comment and in a string.
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    // for i in 0..arrivals.len() { while true { loop {} } }
    assert!(!arrivals.is_empty(), "for i in 0..n {{ from_shape_fn }}");
    &departures.view() - &arrivals.view().insert_axis(Axis(1))
}

// 19 A whole row at a time.
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    let mut gaps = Array2::zeros((arrivals.len(), departures.len()));
    for row in 0..arrivals.len() {
        gaps.row_mut(row).assign(&(departures - arrivals[row]));
    }
    gaps
}

// 22 A loop over axes.
fn daily_totals(sales: &ArrayRef3<i32>) -> Array1<i32> {
    let mut totals = sales.to_owned().into_dyn();
    for axis in (0..sales.ndim()).rev().filter(|&axis| axis != 1) {
        totals = totals.sum_axis(Axis(axis));
    }
    totals.into_dimensionality().unwrap()
}

// 28 A scan by doubling shifts.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    let (mut peaks, mut by) = (prices.to_owned(), 1);
    while by < prices.len() {
        let earlier = peaks.slice(s![..prices.len() - by]).to_owned();
        peaks.slice_mut(s![by..]).zip_mut_with(&earlier, |a, &b| *a = b.max(*a));
        by *= 2;
    }
    *ndarray_stats::QuantileExt::max(&*(peaks - prices)).unwrap()
}

// 28 An iterator's scan, beside a first attempt that nothing calls.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    #[allow(dead_code)]
    fn first_attempt(prices: &ArrayRef1<i32>) -> i32 {
        (0..prices.len())
            .flat_map(|i| (i..prices.len()).map(move |j| prices[i] - prices[j]))
            .max()
            .unwrap()
    }
    let falls = prices.iter().scan(i32::MIN, |peak, &price| {
        *peak = price.max(*peak);
        Some(*peak - price)
    });
    falls.max().unwrap()
}

// 30 Looking up by an array of indices.
fn range_sums(
    values: &ArrayRef1<i32>,
    starts: &ArrayRef1<usize>,
    ends: &ArrayRef1<usize>,
) -> Array1<i32> {
    let mut before = Array1::zeros(values.len() + 1);
    before.slice_mut(s![1..]).assign(values);
    before.accumulate_axis_inplace(Axis(0), |&a, b| *b += a);
    ends.mapv(|i| before[i]) - starts.mapv(|i| before[i])
}

// 32 A `for` over windows.
fn moving_median(values: &ArrayRef1<i32>, width: usize) -> Array1<i32> {
    let mut medians = Vec::new();
    for window in values.windows(width) {
        let mut sorted = window.to_vec();
        sorted.sort();
        medians.push(sorted[width / 2]);
    }
    medians.into()
}

// 34 A list of indices for `select`.
fn roll(table: &ArrayRef2<i32>, by: isize, axis: Axis) -> Array2<i32> {
    let length = table.len_of(axis) as isize;
    let sources = Vec::from_iter((0..length).map(|i| (i - by).rem_euclid(length) as usize));
    table.select(axis, &sources)
}

// 44 A loop over the kernel, and the padding of task 35.
fn filter_image(image: &ArrayRef2<u8>, kernel: &ArrayRef2<f64>) -> Array2<u8> {
    let ((rows, columns), (height, width)) = (image.dim(), kernel.dim());
    let padded = Array2::from_shape_fn((rows + height - 1, columns + width - 1), |(y, x)| {
        let y = y.saturating_sub(height / 2).min(rows - 1);
        f64::from(image[[y, x.saturating_sub(width / 2).min(columns - 1)]])
    });
    let mut sums = Array2::<f64>::zeros(image.dim());
    for y in 0..height {
        for x in 0..width {
            sums.scaled_add(kernel[[y, x]], &padded.slice(s![y..y + rows, x..x + columns]));
        }
    }
    sums.mapv(|sum| sum.round() as u8)
}

// 48 A loop over all the offsets, at any rank.
fn life(start: &ArrayRef2<u8>, dimensions: usize, cycles: usize) -> usize {
    let mut grid = start.to_owned().into_dyn();
    for _ in 2..dimensions {
        grid = grid.insert_axis(Axis(0));
    }
    (0..cycles)
        .fold(grid, |grid, _| {
            let shape = Vec::from_iter((0..dimensions).map(|axis| grid.shape()[axis] + 2));
            let (mut totals, mut grown) =
                (ArrayD::<u8>::zeros(&shape[..]), ArrayD::<u8>::zeros(&shape[..]));
            grown.slice_each_axis_mut(|_| Slice::from(1..-1)).assign(&grid);
            for offset in ndarray::indices(vec![3; dimensions]) {
                let mut part = totals.slice_each_axis_mut(|along| {
                    let first = offset[along.axis.index()];
                    Slice::from(first..first + along.len - 2)
                });
                part += &grid;
            }
            Zip::from(&totals)
                .and(&grown)
                .map_collect(|&total, &cell| u8::from(total == 3 || total == 4 && cell == 1))
        })
        .iter()
        .filter(|&&cell| cell == 1)
        .count()
}

// 52 A mask that is made of indices alone.
fn cut_short(table: &ArrayRef2<i32>, lengths: &ArrayRef1<usize>) -> Array2<i32> {
    let columns = table.ncols();
    let masks = Array2::from_shape_fn((columns + 1, columns), |(length, column)| {
        i32::from(column < length)
    });
    masks.select(Axis(0), &lengths.to_vec()) * table
}

// 54 A `for` over lanes.
fn waits(marked: &ArrayRef4<bool>) -> Array1<usize> {
    marked
        .outer_iter()
        .map(|states| {
            let has_won = |state: ArrayView2<bool>| {
                for line in state.rows().into_iter().chain(state.columns()) {
                    if line.iter().all(|&cell| cell) {
                        return true;
                    }
                }
                false
            };
            states.outer_iter().position(has_won).unwrap_or(marked.dim().1)
        })
        .collect()
}

// 57 A loop over the offsets within each window.
fn peaks(heights: &ArrayRef2<i32>) -> Array2<bool> {
    let around = [(0, 1), (1, 0), (1, 2), (2, 1)];
    Zip::from(heights.windows((3, 3))).map_collect(|near| {
        let mut is_peak = true;
        for at in 0..around.len() {
            is_peak &= near[(1, 1)] > near[around[at]];
        }
        is_peak
    })
}

// 59 A loop over the few marks.
fn nearest(values: &ArrayRef1<i32>, marks: &ArrayRef1<i32>) -> Array1<usize> {
    let mut best = Array1::from_elem(values.len(), (i32::MAX, 0));
    for (index, &mark) in marks.indexed_iter() {
        azip!((best in &mut best, &value in values) *best = (*best).min(((value - mark).abs(), index)));
    }
    best.mapv(|(_, index)| index)
}

// 60 Sorting the indices.
fn best_stretch(gains: &ArrayRef1<i32>, width: usize) -> usize {
    let totals = Zip::from(gains.windows(width)).map_collect(|days| days.sum());
    let mut order = Vec::from_iter(0..totals.len());
    order.sort_by_key(|&start| -totals[start]);
    order[0]
}

// 61 Draw times in place of the tensor.
fn giant_squid(boards: &ArrayRef3<u32>, draws: &ArrayRef1<u32>) -> (u32, u32) {
    let mut time = std::collections::HashMap::new();
    for turn in (0..draws.len()).rev() {
        time.insert(draws[turn], turn);
    }
    let times = boards.mapv(|number| time.get(&number).copied().unwrap_or(usize::MAX));
    let soonest = |axis| {
        times.fold_axis(Axis(axis), 0, |&a, &b| a.max(b)).fold_axis(
            Axis(1),
            usize::MAX,
            |&a, &b| a.min(b),
        )
    };
    let waits = Zip::from(&soonest(1)).and(&soonest(2)).map_collect(|&a, &b| a.min(b));
    let scores = Array1::from_shape_fn(waits.len(), |board| {
        let left = times.index_axis(Axis(0), board).mapv(|time| u32::from(time > waits[board]));
        (left * boards.index_axis(Axis(0), board)).sum() * draws[waits[board]]
    });
    let first = (0..waits.len()).min_by_key(|&board| waits[board]).unwrap();
    let last = (0..waits.len()).rev().max_by_key(|&board| waits[board]).unwrap();
    (scores[first], scores[last])
}

// 60 A loop over the offsets of a window, and an argmin over a range.
fn best_stretch(gains: &ArrayRef1<i32>, width: usize) -> usize {
    let starts = gains.len() - width + 1;
    let mut totals = Array1::<i32>::zeros(starts);
    for offset in 0..width {
        totals += &gains.slice(s![offset..offset + starts]);
    }
    (0..starts).min_by_key(|&start| -totals[start]).unwrap()
}

// 10 A mask from ranges.
fn paint_square(canvas: &mut ArrayRef2<u8>, top: usize, left: usize, side: usize) {
    let rows = top..top + side;
    let m = Array2::from_shape_fn(canvas.dim(), |(y, x)| rows.contains(&y) && (left..left + side).contains(&x));
    canvas.zip_mut_with(&m, |c, &m| if m { *c = 1 });
}

// 28 A shifted slice for each lag.
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    let days = prices.len();
    let worst_after = (1..days).map(|lag| {
        let falls = &prices.slice(s![..days - lag]) - &prices.slice(s![lag..]);
        falls.fold(0, |worst, &fall| worst.max(fall))
    });
    worst_after.max().unwrap_or(0)
}

// 59 An argmin by size.
fn nearest(values: &ArrayRef1<i32>, marks: &ArrayRef1<i32>) -> Array1<usize> {
    let gaps = &values.slice(s![.., NewAxis]) - &marks.view();
    gaps.map_axis(Axis(1), |row| (0..row.len()).min_by_key(|&mark| row[mark].abs()).unwrap())
}
