//! Golly's macrocell: a tree of squares, in which a square that occurs twice is written once.
//!
//! ```text
//! [M2] (golly 3.3)
//! #R B3/S23
//! $$..*$...*$.***$
//! 4 0 1 0 1
//! ```
//!
//! Each line is a node, numbered from 1. It is either a picture of 8 × 8 cells, or a level and the
//! numbers of four earlier nodes, with 0 for an empty one. The last node is the whole pattern.

mod tree;

use self::tree::{LEAF_LEVEL, Tree};
use super::{Comment, Read, Reader, Spec, fields};
use crate::cubes::Pattern;
use crate::{Error, Result, text};

pub(super) static SPEC: Spec = Spec {
    name: "macrocell",
    extension: None,
    dims: 2..=2,
    keeps: &[],
    read: Read::Text { recognises: |body| body.starts_with("[M2]"), read },
    write: None,
    beyond_golly: |_| None,
};

/// The memory of nodes is counted against the limit in chunks of this many.
const CHUNK: usize = 1024;

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    reader.is_placed = true;
    let (mut tree, mut cells) = (Tree::new(), reader.builder(2));
    for line in text::filled_lines(body).skip(1) {
        if line.starts_with('#') {
            read_hash_line(reader, line)?;
            continue;
        }
        if line.starts_with(['.', '*', '$']) {
            tree.add_leaf(read_leaf(reader, line)?);
        } else {
            let (level, children) = read_branch(reader, line)?;
            tree.add_branch(level, children).map_err(|error| error.at(reader.text, line))?;
        }
        if tree.nodes() % CHUNK == 0 {
            cells.set_aside((CHUNK * Tree::BYTES_PER_NODE) as u64)?;
        }
    }
    if tree.has_unused_nodes() {
        let cause = "the file is cut short: some of its nodes are not used by the last one";
        return Err(Error::input(cause).at(reader.text, &body[body.len()..]));
    }
    tree.expand(&mut cells)?;
    Ok(cells.finish())
}

fn read_hash_line(reader: &mut Reader, line: &str) -> Result<()> {
    if let Some(rule) = fields::tagged_rule(line, "#R") {
        reader.name_rule(rule)?;
    } else if let Some(cycle) = line.strip_prefix("#G ") {
        reader.set_cycle(cycle.trim_ascii_start())?;
    } else if line.starts_with("#FRAME") {
        let error = Error::input("this is a timeline of several frames, and a file holds one");
        return Err(error.with_help("delete the timeline in Golly").at(reader.text, line));
    } else {
        reader.keep_comment(line, Comment::from_tagged);
    }
    Ok(())
}

/// The cells of a line such as `$..*$`, a byte for each row, with the top-left cell in the lowest bit.
fn read_leaf(reader: &Reader, line: &str) -> Result<u64> {
    let (mut cells, mut y, mut x) = (0, 0, 0);
    for (at, symbol) in line.char_indices() {
        let here = &line[at..at + symbol.len_utf8()];
        match symbol {
            '$' => (y, x) = (y + 1, 0),
            '.' => x += 1,
            '*' if y < 8 && x < 8 => {
                cells |= 1 << (8 * y + x);
                x += 1;
            }
            '*' => {
                return Err(
                    Error::input("this cell lies outside its 8 x 8 square").at(reader.text, here)
                );
            }
            _ => return Err(reader.expected("`.`, `*` or `$`", here)),
        }
    }
    Ok(cells)
}

/// The level and the children of a line such as `4 0 1 0 2`.
fn read_branch(reader: &Reader, line: &str) -> Result<(u32, [u32; 4])> {
    const EXPECTED: &str = "a level and four node numbers";
    let mut words = line.split_ascii_whitespace();
    let mut numbers = [0; 5];
    for number in &mut numbers {
        let word = words.next().unwrap_or(&line[line.len()..]);
        *number = word.parse().map_err(|_| reader.expected(EXPECTED, word))?;
    }
    if let Some(word) = words.next() {
        return Err(reader.expected("the end of the node", word));
    }
    let [level, children @ ..] = numbers;
    if (1..=LEAF_LEVEL).contains(&level) {
        let cause =
            "this is the form of macrocell for more than two states, which is not supported";
        return Err(Error::input(cause).with_help("save it as RLE in Golly").at(reader.text, line));
    }
    Ok((level, children))
}
