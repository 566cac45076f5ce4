//! The outline of a curve of any length, in a fixed number of points.

/// More buckets than a chart has pixels across, even just after they were halved.
const MOST_BUCKETS: usize = 1280;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// Counted from the start of the run.
    pub cycle: u64,
    pub value: f64,
}

/// Neighbouring points share a bucket that keeps the lowest and the highest, so no peak is lost.
/// Whenever the buckets run out, each pair becomes one.
#[derive(Default)]
pub struct Series {
    buckets: Vec<Bucket>,
    /// A bucket takes 2 to this power of points.
    halvings: u32,
    count: u64,
    ends: Option<[Point; 2]>,
}

#[derive(Clone, Copy)]
struct Bucket {
    lowest: Point,
    highest: Point,
}

impl Bucket {
    fn merge(self, later: Self) -> Self {
        Self {
            lowest: if later.lowest.value < self.lowest.value { later.lowest } else { self.lowest },
            highest: if later.highest.value > self.highest.value {
                later.highest
            } else {
                self.highest
            },
        }
    }
}

impl Series {
    pub fn push(&mut self, point: Point) {
        if self.count >> self.halvings == MOST_BUCKETS as u64 {
            self.buckets = self.buckets.chunks(2).map(|pair| pair[0].merge(pair[1])).collect();
            self.halvings += 1;
        }
        let alone = Bucket { lowest: point, highest: point };
        match self.buckets.get_mut((self.count >> self.halvings) as usize) {
            Some(bucket) => *bucket = bucket.merge(alone),
            None => self.buckets.push(alone),
        }
        self.count += 1;
        self.ends = Some([self.ends.map_or(point, |[first, _]| first), point]);
    }

    /// The points that were kept, in order, with the first and the last among them.
    pub fn points(&self) -> Vec<Point> {
        let extremes = self.buckets.iter().flat_map(|bucket| [bucket.lowest, bucket.highest]);
        let mut points: Vec<Point> = extremes.chain(self.ends.into_iter().flatten()).collect();
        points.sort_by_key(|point| point.cycle);
        points.dedup();
        points
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(points: impl Iterator<Item = Point>) -> Vec<Point> {
        let mut series = Series::default();
        points.for_each(|point| series.push(point));
        series.points()
    }

    #[test]
    fn a_short_curve_is_kept_whole() {
        let points = (0..1000).map(|cycle| Point { cycle, value: (cycle % 7) as f64 });
        assert_eq!(outline(points.clone()), Vec::from_iter(points));
    }

    #[test]
    fn a_long_curve_keeps_its_ends_and_its_lone_peaks() {
        let value = |cycle| match cycle {
            123_457 => 9.0,
            654_321 => 1.0,
            _ => 5.0,
        };
        let points = outline((0..=1_000_000).map(|cycle| Point { cycle, value: value(cycle) }));
        assert!(points.len() <= 2 * MOST_BUCKETS + 2);
        for cycle in [0, 123_457, 654_321, 1_000_000] {
            assert!(points.contains(&Point { cycle, value: value(cycle) }), "{cycle}");
        }
    }
}
