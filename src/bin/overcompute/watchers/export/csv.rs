//! A row for each cycle and dimension: the population, then the box around the live cells.

use std::cell::RefCell;
use std::io::{self, Write};

use csv::{ByteRecord, QuoteStyle, Writer, WriterBuilder};
use overcompute::cubes::AutomatonFile;

use crate::cli::output::{Ready, Stream, Target};
use crate::cli::rule::Counted;
use crate::cli::{Common, Result, prose};
use crate::watchers::{Moment, Watcher};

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
    /// It holds the header back until the first row, so that a refused run writes nothing.
    writer: Writer<Outbox>,
    row: ByteRecord,
}

/// A buffer between the CSV writer and the stream, which cannot be a `Write` as its errors differ.
#[derive(Default)]
struct Outbox(RefCell<Vec<u8>>);

impl Write for Outbox {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Csv {
    pub fn new(target: Target, every: u64, start: &AutomatonFile, dims: &[usize]) -> Result<Self> {
        // All axes that a run adds to its start have the same range, so one of them is enough.
        let distinct = (start.pattern.dims() + 1).max(4);
        let axes = dims.iter().copied().max().unwrap_or(0).min(distinct);
        let mut row = ByteRecord::from(vec!["cycle", "dims", "population"]);
        for name in (0..axes).map(prose::axis_name) {
            row.extend([format!("{name}_min"), format!("{name}_max")]);
        }
        let says_counted = dims.iter().any(|&dims| Counted::is_ever_dead(start, dims));
        row.extend(says_counted.then_some("counts"));
        // No field holds user text, so none needs quoting.
        let mut writer =
            WriterBuilder::new().quote_style(QuoteStyle::Never).from_writer(Outbox::default());
        writer.write_byte_record(&row).map_err(io::Error::from)?;
        Ok(Self {
            stream: target.stream()?,
            every,
            axes,
            says_counted,
            shared_until: None,
            writer,
            row,
        })
    }

    /// `itoa` is several times as fast as `write!`, and these numbers are most of an export's work.
    fn push(&mut self, number: impl itoa::Integer) {
        self.row.push_field(itoa::Buffer::new().format(number).as_bytes());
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
        for (&dims, population) in moment.dims.iter().zip(moment.populations()) {
            self.row.clear();
            self.push(moment.cycle());
            self.push(dims);
            match u64::try_from(&population) {
                Ok(small) => self.push(small),
                Err(_) => self.row.push_field(population.to_string().as_bytes()),
            }
            // The bounds end with x, and the columns start with it.
            for side in bounds.iter().rev().take(self.axes) {
                self.push(side.start);
                self.push(side.end - 1);
            }
            self.row.extend((bounds.len()..self.axes).flat_map(|_| ["", ""]));
            self.row.extend(
                self.says_counted.then(|| Counted::after(moment.start, dims, cycle).name()),
            );
            self.writer.write_byte_record(&self.row).map_err(io::Error::from)?;
        }
        // A file is not visible until the end, but the reader of a pipe waits for each row.
        if !self.stream.is_spooled() {
            self.writer.flush()?;
        }
        let mut bytes = self.writer.get_ref().0.borrow_mut();
        if !bytes.is_empty() {
            self.stream.write(&bytes)?;
            bytes.clear();
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: &Common) -> Result<Option<Ready>> {
        if self.stream.is_spooled() {
            self.writer.flush()?;
            self.stream.write(&self.writer.get_ref().0.take())?;
        }
        self.stream.finish()
    }
}
