//! A row for each cycle and dimension: the population, then the box around the live cells.

use crate::cli::output::{Ready, Stream, Target};
use crate::cli::rule::Counted;
use crate::cli::{Common, Result, prose};
use crate::watchers::{Moment, Request, Watcher};

pub struct Csv {
    stream: Stream,
    every: u64,
    /// The axes that have columns, from x up.
    axes: usize,
    /// Whether a last column says which cells are counted, as it does under birth on 0.
    says_counted: bool,
    /// The last cycle written by a run that covered all dimensions. If that run fails, the
    /// dimensions are rerun one by one, and rows up to this cycle must not be repeated.
    shared_until: Option<u64>,
    /// The text that is not yet written. The header waits here, so that a refused run writes nothing.
    text: Vec<u8>,
}

impl Csv {
    pub fn new(target: Target, request: &Request<'_>) -> Result<Self> {
        let (start, dims, every) = (request.start, request.dims, request.every.unwrap_or(1));
        // All axes that a run adds to its start have the same range, so one of them is enough.
        let distinct = (start.pattern.dims() + 1).max(4);
        let axes = dims.iter().copied().max().unwrap_or(0).min(distinct);
        let says_counted = dims.iter().any(|&dims| Counted::is_ever_dead(start, dims));
        let sides = (0..axes).map(prose::axis_name).map(|name| format!(",{name}_min,{name}_max"));
        let counts = if says_counted { ",counts" } else { "" };
        let text = format!("cycle,dims,population{}{counts}\n", String::from_iter(sides)).into();
        Ok(Self { stream: target.stream()?, every, axes, says_counted, shared_until: None, text })
    }

    /// Adds a field and a comma. No field holds user text, so none needs quoting.
    fn push(&mut self, field: &str) {
        self.text.extend_from_slice(field.as_bytes());
        self.text.push(b',');
    }
}

impl Watcher for Csv {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        cycle.checked_next_multiple_of(self.every).filter(|_| self.stream.has_reader())
    }

    fn observe(&mut self, moment: &Moment<'_>) -> Result {
        let cycle = moment.simulation.cycle();
        if moment.dims.len() > 1 {
            self.shared_until = Some(cycle);
        } else if self.shared_until.is_some_and(|written| cycle <= written) {
            return Ok(());
        }
        // An engine that only counts would have to run again for its bounds, so those stay blank.
        let has_cells = moment.simulation.engine().has_cells();
        let bounds = has_cells.then(|| moment.simulation.bounds()).flatten().unwrap_or_default();
        // `itoa` is several times as fast as `write!`, and these numbers are most of an export's work.
        let mut digits = itoa::Buffer::new();
        for (&dims, population) in moment.dims.iter().zip(moment.populations()) {
            self.push(digits.format(moment.cycle()));
            self.push(digits.format(dims));
            match u64::try_from(&population) {
                Ok(small) => self.push(digits.format(small)),
                Err(_) => self.push(&population.to_string()),
            }
            // The bounds end with x, and the columns start with it.
            for side in bounds.iter().rev().take(self.axes) {
                self.push(digits.format(side.start));
                self.push(digits.format(side.end - 1));
            }
            (2 * bounds.len()..2 * self.axes).for_each(|_| self.push(""));
            if self.says_counted {
                self.push(Counted::after(moment.start, dims, cycle).name());
            }
            *self.text.last_mut().expect("a comma ends the row") = b'\n';
        }
        self.stream.write(self.text.drain(..).as_slice())
    }

    fn finish(self: Box<Self>, _: &Common) -> Result<Option<Ready>> {
        self.stream.finish()
    }
}
