//! Downsamples a curve of any length to a bounded number of samples.

/// Even half this many buckets is more than a chart has pixels across.
const MOST_BUCKETS: usize = 1280;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// Counted from the start of the run.
    pub cycle: u64,
    pub value: f64,
}

/// Consecutive samples share a bucket, which keeps their minimum and maximum so that no peak is
/// lost. When the buckets run out, they are merged in pairs.
#[derive(Default)]
pub struct Series {
    buckets: Vec<Bucket>,
    /// Each bucket covers `2^halvings` samples.
    halvings: u32,
    count: u64,
    ends: Option<[Sample; 2]>,
}

#[derive(Clone, Copy)]
struct Bucket {
    lowest: Sample,
    highest: Sample,
}

impl Bucket {
    fn merge(mut self, later: Self) -> Self {
        if later.lowest.value < self.lowest.value {
            self.lowest = later.lowest;
        }
        if later.highest.value > self.highest.value {
            self.highest = later.highest;
        }
        self
    }
}

impl Series {
    pub fn push(&mut self, sample: Sample) {
        if self.count >> self.halvings == MOST_BUCKETS as u64 {
            self.buckets = self.buckets.chunks(2).map(|pair| pair[0].merge(pair[1])).collect();
            self.halvings += 1;
        }
        let alone = Bucket { lowest: sample, highest: sample };
        match self.buckets.get_mut((self.count >> self.halvings) as usize) {
            Some(bucket) => *bucket = bucket.merge(alone),
            None => self.buckets.push(alone),
        }
        self.count += 1;
        self.ends = Some([self.ends.map_or(sample, |[first, _]| first), sample]);
    }

    /// The samples that were kept, in order, with the first and the last among them.
    pub fn samples(&self) -> Vec<Sample> {
        let extremes = self.buckets.iter().flat_map(|bucket| [bucket.lowest, bucket.highest]);
        let mut samples: Vec<Sample> = extremes.chain(self.ends.into_iter().flatten()).collect();
        samples.sort_unstable_by_key(|sample| sample.cycle);
        samples.dedup();
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(samples: impl Iterator<Item = Sample>) -> Vec<Sample> {
        let mut series = Series::default();
        samples.for_each(|sample| series.push(sample));
        series.samples()
    }

    #[test]
    fn a_short_curve_is_kept_whole() {
        let samples = (0..1000).map(|cycle| Sample { cycle, value: (cycle % 7) as f64 });
        assert_eq!(outline(samples.clone()), Vec::from_iter(samples));
    }

    #[test]
    fn a_long_curve_keeps_its_ends_and_its_lone_peaks() {
        let value = |cycle| match cycle {
            123_457 => 9.0,
            654_321 => 1.0,
            _ => 5.0,
        };
        let samples = outline((0..=1_000_000).map(|cycle| Sample { cycle, value: value(cycle) }));
        assert!(samples.len() <= 2 * MOST_BUCKETS + 2);
        for cycle in [0, 123_457, 654_321, 1_000_000] {
            assert!(samples.contains(&Sample { cycle, value: value(cycle) }), "{cycle}");
        }
    }
}
