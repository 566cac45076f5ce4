use std::time::Duration;

use super::*;
use crate::compare::measure::{Role, Variant};
use crate::compare::present::{data, notes, pages};

const DENSE: Entrant = Entrant::plain(Role::Array, "dense", "");
const HASH: Entrant = Entrant::plain(Role::HashSet, "hash", "");
const SPARSE: Entrant = Entrant::plain(Role::Sparse, "sparse", "");

/// Several races are a sweep of their sizes.
fn report(races: Vec<Race>) -> Report {
    Report {
        subject: Subject { puzzle: "cubes", input: "".into(), seed: None, rule: None },
        cpu: "".into(),
        threads: 2,
        budget: Budget { sampling: Duration::ZERO, timeout: Duration::ZERO, max_memory: 0 },
        parse_ns: 0.0,
        swept: if races.len() > 1 { vec![Parameter::Size] } else { Vec::new() },
        races,
        verbose: false,
    }
}

/// The terminal's text, with one space between words.
fn said(report: &Report) -> String {
    prose::join(pages::text(report).split_whitespace(), " ")
}

#[test]
fn half_a_core_gets_a_warning() {
    let warning = |core_share| {
        let mut race = Race::fake(1.0, &[(DENSE, Ok(100.0))]);
        race.rows[0].as_mut().unwrap().core_share = core_share;
        notes::warning(&report(vec![race]))
    };
    assert!(warning(0.5).unwrap().contains("a core for 50% of"));
    assert_eq!(warning(0.98), None);
}

#[test]
fn threads_have_a_row_only_if_they_gain() {
    let threads = Entrant { variant: Variant::Threaded, ..DENSE };
    let race = |time| report(vec![Race::fake(1.0, &[(DENSE, Ok(100.0)), (threads, Ok(time))])]);
    assert!(said(&race(50.0)).contains("dense + threads 50.0 ns"));
    assert!(said(&race(95.0)).contains("no faster: dense + threads."));
}

#[test]
fn the_verdict_comes_before_the_table_and_is_about_the_plain_array() {
    let auto = Entrant::plain(Role::Auto, "auto", "");
    let times = [(DENSE, Ok(100.0)), (SPARSE, Ok(50.0)), (HASH, Ok(2000.0)), (auto, Ok(50.0))];
    let text = said(&report(vec![Race::fake(1.0, &times)]));
    let verdict = "dense is 20 times as fast as hash (18 to 22), takes 2.0 times as long as \
                   sparse (1.8 to 2.2) and takes 2.0 times as long as auto (1.8 to 2.2). The \
                   fastest engine is sparse.";
    assert!(text.split_once("median").unwrap().0.contains(verdict), "{text}");
}

#[test]
fn an_engine_that_is_cut_off_has_its_bound_rounded_down() {
    let race = |size, hash| Race::fake(size, &[(DENSE, Ok(1e6)), (HASH, hash)]);
    let alone = said(&report(vec![race(8.0, Err(9.08e8))]));
    assert!(
        alone.contains("dense is over 900 times as fast as hash (hash was cut off)."),
        "{alone}"
    );
    assert!(alone.contains("hash >908 ms >900× cut off ░"), "{alone}");

    let sweep = report(vec![race(4.0, Ok(2e7)), race(8.0, Err(9.08e8))]);
    assert!(pages::svg(&sweep).contains(">cut off: over this<"));
    assert!(data::json(&sweep).contains(r#""at_least_ns":908000000,"at_least_ratio":908.0"#));
}

#[test]
fn a_bound_never_shares_a_range_with_a_measurement() {
    let race = |size, hash| Race::fake(size, &[(DENSE, Ok(1e5)), (HASH, hash)]);
    let sweep = report(vec![race(4.0, Ok(6.7e6)), race(8.0, Err(6.85e6))]);
    let verdict = "dense is 67 times as fast as hash at size 4 (hash was cut off at size 8).";
    assert!(said(&sweep).contains(verdict), "{}", said(&sweep));
    assert!(data::json(&sweep).contains(verdict));
    assert!(!pages::svg(&sweep).contains("to over"));

    let csv = data::csv(&sweep);
    let mut lines = csv.lines().map(|line| line.split(','));
    let (names, cut_off) = (lines.next().unwrap(), lines.next_back().unwrap());
    let figures = names.zip(cut_off).filter(|it| it.0.contains("ratio") || it.0 == "median_ns");
    let filled = Vec::from_iter(figures.filter(|(_, value)| !value.is_empty()));
    assert_eq!(filled, [("at_least_ratio", "68.5")]);
}

#[test]
fn a_crossover_names_its_dimensions_and_its_rival() {
    let race = |size: f64| {
        let race = Race::fake(size, &[(DENSE, Ok(900.0 * size)), (HASH, Ok(size.powi(3)))]);
        Race { values: race.values.with(Parameter::Dims, 4.0), ..race }
    };
    let sweep = report(vec![race(10.0), race(100.0)]);
    assert!(said(&sweep).contains("At 4 dimensions, dense overtakes hash at about size 30"));
    assert!(pages::svg(&sweep).contains(">dense overtakes hash in 4 dimensions<"));
}

#[test]
fn a_line_does_not_fall_to_a_bound() {
    let race = |size, hash| Race::fake(size, &[(DENSE, Ok(1e6)), (HASH, hash)]);
    let svg = pages::svg(&report(vec![race(4.0, Ok(5e8)), race(8.0, Err(2e7))]));
    assert!(svg.contains(">then no finish<") && !svg.contains(">cut off: over this<"), "{svg}");
}

#[test]
fn a_bound_below_the_winners_time_gives_no_ratio() {
    let text = said(&report(vec![Race::fake(1.0, &[(DENSE, Ok(9e8)), (HASH, Err(3e8))])]));
    assert!(text.contains("dense finishes where hash does not.") && !text.contains('×'), "{text}");
}
