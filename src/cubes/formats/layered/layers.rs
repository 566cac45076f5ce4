//! Reads layers, each under a header such as `z=-1, w=0`.

use std::collections::HashSet;
use std::ops::Range;

use super::{Rows, Settings, axes};
use crate::cubes::Pattern;
use crate::cubes::formats::{Reader, fields};
use crate::cubes::model::builder::Builder;
use crate::{Error, Result, text};

/// The most bytes that a header may spend on each axis.
const LONGEST_FIELD: usize = 100;

/// What is known from the layers so far. Coordinates are in the order of an array's axes.
pub struct Layers<'a> {
    settings: &'a Settings,
    /// The names of the axes in a header.
    axes: Vec<String>,
    cells: Builder,
    seen: HashSet<Vec<i64>>,
    /// The height and the width of the first layer.
    first_size: Option<[u64; 2]>,
    frame: Vec<Range<i64>>,
}

impl<'a> Layers<'a> {
    pub fn new(reader: &Reader, settings: &'a Settings) -> Self {
        Self {
            settings,
            axes: axes().take(settings.dims - 2).collect(),
            cells: reader.builder(settings.dims),
            seen: HashSet::new(),
            first_size: None,
            frame: Vec::new(),
        }
    }

    pub fn read(mut self, reader: &mut Reader, mut rest: &str) -> Result<Pattern> {
        let dims = self.settings.dims;
        let mut row_reader = Rows::new(reader, self.settings, text::split_line(rest).1);
        let mut layer = vec![0; dims - 2];
        while !rest.is_empty() {
            let (header, below) = text::split_line(rest);
            self.read_header(reader, header, &mut layer)?;
            self.check_new(&layer).map_err(|error| error.at(reader.text, header))?;

            let rows;
            (rows, rest) = split_at_header(below);
            if rows.is_empty() {
                return Err(reader.expected("the layer's rows", &header[header.len()..]));
            }
            let size = row_reader.read(reader, rows, &layer, &mut self.cells)?;
            self.check_size(size).map_err(|error| error.at(reader.text, header))?;
            self.widen_frame(&layer, size);
        }
        row_reader.finish(reader)?;
        reader.frame = self.frame;
        Ok(self.cells.finish())
    }

    /// Puts the coordinates of a line such as `z=-1, w=0` into `layer`.
    fn read_header(&self, reader: &Reader, line: &str, layer: &mut [i64]) -> Result<()> {
        let dims = self.settings.dims;
        if !fields::starts_with(line, "z") || line.len() > LONGEST_FIELD * dims.max(100) {
            return Err(reader.expected("a layer's header, such as `z=0`", line));
        }
        let mut fields = fields::split(line);
        for (axis, at) in self.axes.iter().zip(layer.iter_mut().rev()) {
            let (key, value) = fields.next().unwrap_or((&line[line.len()..], ""));
            if !key.eq_ignore_ascii_case(axis) {
                return Err(reader.expected(&format!("`{axis}=` in {dims} dimensions"), key));
            }
            *at = reader.coordinate(value)?;
        }
        match fields.next() {
            Some((key, _)) => {
                Err(reader.expected(&format!("no more axes in {dims} dimensions"), key))
            }
            None => Ok(()),
        }
    }

    /// Refuses a layer that has been given before.
    fn check_new(&mut self, layer: &[i64]) -> Result<()> {
        self.cells.set_aside(64 + 8 * layer.len() as u64)?;
        if !self.seen.insert(layer.to_vec()) {
            return Err(Error::input("this layer was given before"));
        }
        Ok(())
    }

    /// Refuses a layer that is not as large as the first, and so may be shifted or cut short.
    fn check_size(&mut self, size: [u64; 2]) -> Result<()> {
        let first = *self.first_size.get_or_insert(size);
        if size != first {
            let [this, first] = [size, first].map(|[height, width]| format!("{width}x{height}"));
            return Err(Error::input(format!("this layer is {this}, and the first is {first}")));
        }
        Ok(())
    }

    fn widen_frame(&mut self, layer: &[i64], [height, width]: [u64; 2]) {
        let Settings { left, top, .. } = *self.settings;
        let plane = [top..top + height as i64, left..left + width as i64];
        let sides = layer.iter().map(|&at| at..at + 1).chain(plane);
        if self.frame.is_empty() {
            return self.frame.extend(sides);
        }
        for (all, side) in self.frame.iter_mut().zip(sides) {
            *all = all.start.min(side.start)..all.end.max(side.end);
        }
    }
}

/// The rows at the start of `text`, and all from the next header on.
fn split_at_header(text: &str) -> (&str, &str) {
    let Some(equals) = text.find('=') else { return (text.trim_ascii_end(), &text[text.len()..]) };
    let start = text.as_bytes()[..equals].iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
    (text[..start].trim_ascii_end(), text[start..].trim_ascii_start())
}
