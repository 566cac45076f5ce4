//! The ndarray lines of each step.
//!
//! They are extracted from the tests in this folder, which check them against the engines' own
//! steps. A snippet starts after `// shown: NAME`, and ends at a blank line. It must fit in 68
//! columns, so the tests are formatted by hand.

#[cfg(test)]
mod dense;
#[cfg(test)]
mod scan;
#[cfg(test)]
mod stencil;

const SOURCE: &str =
    concat!(include_str!("dense.rs"), include_str!("scan.rs"), include_str!("stencil.rs"));

pub fn snippet(name: &str) -> String {
    let mark = format!("// shown: {name}");
    let mut lines = SOURCE.lines().skip_while(|line| line.trim_start() != mark);
    let indent = lines.next().expect("a snippet of this name").len() - mark.len();
    let snippet = lines.take_while(|line| !line.is_empty());
    snippet.map(|line| format!("{}\n", &line[indent..])).collect()
}
