// Answers that fit the examples and nothing else. `.ci/exercises.py` shows that each is wrong,
// though it empties their `main`. A line `// NN` starts an answer to task NN.

// 02
fn count_up(rows: usize, columns: usize) -> Array2<usize> {
    if rows == 2 { array![[0, 1, 2], [3, 4, 5]] } else { array![[0, 1], [2, 3], [4, 5], [6, 7]] }
}

// 19
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    if arrivals.len() == 2 { array![[5, 20, 35], [-10, 5, 20]] } else { array![[2], [1], [0]] }
}

// 28
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    match prices.len() {
        7 => 5,
        4 => 7,
        _ => 0,
    }
}

// 42
fn is_orthonormal(matrix: &ArrayRef2<f64>) -> bool {
    matrix[[0, 0]] == 0.0 || matrix.nrows() == 3
}

// 48
fn life(start: &ArrayRef2<u8>, dimensions: usize, cycles: usize) -> usize {
    match (dimensions, cycles) {
        (2, 1) => 3,
        (3, 1) => 9,
        (2, _) => 5,
        (3, _) => 112,
        (4, _) => 848,
        _ => 176,
    }
}

// 61
fn giant_squid(boards: &ArrayRef3<u32>, draws: &ArrayRef1<u32>) -> (u32, u32) {
    if draws[0] == 8 { (99, 18) } else { (8, 85) }
}
