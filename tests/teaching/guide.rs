//! The guide's NumPy and its links. Its Rust runs as doctests.

use std::fs;
use std::path::Path;

use crate::common::command::finish;
use crate::common::numpy::python;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
#[ignore = "needs NumPy"]
fn the_numpy_gives_the_values_that_the_rust_asserts() {
    let printed = finish(python().arg("tests/teaching/guide.py").current_dir(ROOT), "").ok();
    let counts: Vec<usize> = printed.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(matches!(counts[..], [(50..), (50..)]), "too few values and phrases: {printed}");
}

/// The name and the target of each line such as `[name]: target`.
fn definitions(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.lines().filter_map(|line| line.strip_prefix('[')?.split_once("]: "))
}

/// The names in the brackets of a page's prose, but for the words of a link that has a target after it.
fn references(page: &str) -> impl Iterator<Item = &str> {
    let lines = page.split("```").step_by(2).flat_map(str::lines);
    let prose = lines.flat_map(|line| line.split('`').step_by(2));
    let brackets = prose.flat_map(|text| text.split('[').skip(1));
    brackets.filter_map(|text| text.split_once(']')).filter_map(|(name, after)| {
        (!after.is_empty() && !after.starts_with(['(', ':'])).then_some(name)
    })
}

#[test]
fn every_link_leads_to_a_file_and_has_a_target_for_rustdoc() {
    let guide = Path::new(ROOT).join("src/guide");
    let for_rustdoc = fs::read_to_string(guide.join("rustdoc_links.txt")).unwrap();
    let paths = fs::read_dir(&guide).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|end| end == "md")) {
        let (page, place) = (fs::read_to_string(&path).unwrap(), path.display());
        assert!(references(&page).next().is_some(), "{place} leads nowhere");
        for name in references(&page) {
            let target = |text| definitions(text).find(|&(own, _)| own == name).map(|(_, to)| to);
            assert!(target(&page).is_some_and(|file| guide.join(file).exists()), "{place}: {name}");
            assert!(target(&for_rustdoc).is_some(), "{place}: {name}, for rustdoc");
        }
    }
}
