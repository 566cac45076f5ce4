//! A row for each cycle and dimension: the population, then the box around the live cells.

use overcompute::BigUint;
use overcompute::cubes::AutomatonFile;

use crate::cli::output::{Ready, Stream, Target};
use crate::cli::{Common, Result, prose};
use crate::watchers::{Moment, Watcher};

pub struct Csv {
    stream: Stream,
    every: u64,
    /// The axes that have columns, from x up.
    axes: usize,
    /// The last cycle written from one run for every dimension. If that run fails, the dimensions
    /// are run again one by one, and those rows must not come twice.
    shared_until: Option<u64>,
    /// The text that is yet to be written: at first the header, so that a refused run writes none.
    text: String,
}

impl Csv {
    pub fn new(target: Target, every: u64, start: &AutomatonFile, dims: &[usize]) -> Result<Self> {
        // The axes that a start is lifted into all have the same range, so one tells the rest.
        let telling = (start.pattern.dims() + 1).max(4);
        let axes = dims.iter().copied().max().unwrap_or(0).min(telling);
        let mut text = String::from("cycle,dims,population");
        for name in (0..axes).map(prose::axis_name) {
            text += &format!(",{name}_min,{name}_max");
        }
        text.push('\n');
        Ok(Self { stream: target.stream()?, every, axes, shared_until: None, text })
    }

    /// `itoa` is several times as fast as `write!`, and these numbers are most of an export's work.
    fn push_field(&mut self, number: impl itoa::Integer) {
        self.text.push(',');
        self.text += itoa::Buffer::new().format(number);
    }

    fn push_population(&mut self, population: &BigUint) {
        match u64::try_from(population) {
            Ok(small) => self.push_field(small),
            Err(_) => self.text += &format!(",{population}"),
        }
    }
}

impl Watcher for Csv {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        cycle.checked_next_multiple_of(self.every).filter(|_| self.stream.has_reader())
    }

    fn look(&mut self, moment: &Moment<'_>) -> Result {
        let cycle = moment.simulation.cycle();
        if moment.dims.len() > 1 {
            self.shared_until = Some(cycle);
        } else if self.shared_until.is_some_and(|written| cycle <= written) {
            return Ok(());
        }
        let bounds = moment.simulation.bounds().unwrap_or_default();
        for (&dims, population) in moment.dims.iter().zip(moment.populations()) {
            self.text += itoa::Buffer::new().format(moment.cycle());
            self.push_field(dims);
            self.push_population(&population);
            // The bounds end with x, and the columns start with it.
            let mut sides = bounds.iter().rev();
            for _ in 0..self.axes {
                match sides.next() {
                    Some(side) => {
                        self.push_field(side.start);
                        self.push_field(side.end - 1);
                    }
                    None => self.text += ",,",
                }
            }
            self.text.push('\n');
            self.stream.write(self.text.as_bytes())?;
            self.text.clear();
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Common) -> Result<Option<Ready>> {
        self.stream.finish()
    }
}
