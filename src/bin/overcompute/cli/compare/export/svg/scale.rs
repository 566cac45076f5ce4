//! A logarithmic axis.

pub struct Scale {
    /// The decimal logarithms of the values at the two ends.
    ends: [f64; 2],
    pixels: [f64; 2],
}

impl Scale {
    /// An axis from just below the least of `values` to just above the greatest.
    pub fn around(values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let [low, high] = logarithms(values);
        let room = if high > low { 0.04 * (high - low) } else { 0.5 };
        Self { ends: [low - room, high + room], pixels }
    }

    /// An axis between powers of ten, with room below the least of `values` for a bar to show.
    pub fn decades(values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let [low, high] = logarithms(values);
        Self { ends: [(low - 0.1).floor(), high.ceil()], pixels }
    }

    pub fn place(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.ends, self.pixels);
        from + (to - from) * (value.log10() - low) / (high - low)
    }

    /// Round values at least `apart` pixels from each other: powers of ten, and on a short axis
    /// the twos and fives between them.
    pub fn ticks(&self, apart: f64) -> Vec<f64> {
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

/// Of the least and the greatest of `values`, or zeros if there are none.
fn logarithms(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let ends = values.map(|value| [value.log10(); 2]);
    ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
}
