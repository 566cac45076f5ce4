//! An axis, logarithmic or plain.

pub struct Scale {
    is_log: bool,
    /// The values at the two ends, or their decimal logarithms.
    ends: [f64; 2],
    pixels: [f64; 2],
}

impl Scale {
    /// A plain axis for whole numbers, which is at least 1 long.
    pub fn linear([low, high]: [f64; 2], pixels: [f64; 2]) -> Self {
        Self { is_log: false, ends: [low, high.max(low + 1.0)], pixels }
    }

    /// A logarithmic axis from just below the least of `values` to just above the greatest.
    pub fn around(values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let [low, high] = logarithms(values);
        let room = if high > low { 0.04 * (high - low) } else { 0.5 };
        Self { is_log: true, ends: [low - room, high + room], pixels }
    }

    /// One between powers of ten, with room below the least of `values` for a bar to show.
    pub fn decades(values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let [low, high] = logarithms(values);
        Self { is_log: true, ends: [(low - 0.1).floor(), high.ceil()], pixels }
    }

    pub fn place(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.ends, self.pixels);
        let value = if self.is_log { value.log10() } else { value };
        from + (to - from) * (value - low) / (high - low)
    }

    /// Round values at least `apart` pixels from each other.
    pub fn ticks(&self, apart: f64) -> Vec<f64> {
        if self.is_log { self.log_ticks(apart) } else { self.plain_ticks(apart) }
    }

    fn plain_ticks(&self, apart: f64) -> Vec<f64> {
        let ([low, high], [from, to]) = (self.ends, self.pixels);
        let step = round_step(apart * (high - low) / (to - from).abs());
        let multiples = (low / step).ceil() as i64..=(high / step).floor() as i64;
        multiples.map(|multiple| multiple as f64 * step).collect()
    }

    /// Powers of ten, and on a short axis the twos and fives between them.
    fn log_ticks(&self, apart: f64) -> Vec<f64> {
        let [low, high] = self.ends;
        let steps: &[f64] = if high - low < 2.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let powers = (low.floor() as i32..=high.ceil() as i32).map(|power| 10f64.powi(power));
        let ticks = powers.flat_map(|power| steps.iter().map(move |step| step * power));
        self.thinned(ticks.filter(|tick| (low - 1e-9..=high + 1e-9).contains(&tick.log10())), apart)
    }

    /// Those of the rising `values` that keep `apart` pixels from the one before.
    pub fn thinned(&self, values: impl Iterator<Item = f64>, apart: f64) -> Vec<f64> {
        let mut kept: Vec<f64> = values.collect();
        kept.dedup_by(|next, last| (self.place(*next) - self.place(*last)).abs() < apart);
        kept
    }
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is `least` or more.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.max(1.0).log10().floor());
    let steps = [power, 2.0 * power, 5.0 * power];
    steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * power)
}

/// Of the least and the greatest of `values`, or zeros if there are none.
fn logarithms(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let ends = values.map(|value| [value.log10(); 2]);
    ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
}
