//! Random rules, worlds and starts, in the oracle's terms and spelled out for the library.

use std::ops::{Range, RangeInclusive};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::wide_oracle::{Edge, Law, Neighbourhood, States, World, points};

#[derive(Clone, Debug)]
pub struct Case {
    pub law: Law,
    pub world: World,
    /// The start has only the last of the world's axes, this many.
    pub own_dims: usize,
    /// With all of the world's axes.
    pub start: States,
    pub first_cycle: u64,
}

impl Case {
    pub fn dims(&self) -> usize {
        self.world.sides.len()
    }

    pub fn spelling(&self) -> String {
        spell_law(&self.law) + &spell_world(&self.world)
    }
}

fn spell_law(Law { neighbourhood, range, states, births, survivals }: &Law) -> String {
    type Counts = [RangeInclusive<usize>];
    let list = |counts: &Counts| {
        let ranges = counts.iter().map(|counts| format!("{}-{}", counts.start(), counts.end()));
        ranges.collect::<Vec<_>>().join(",")
    };
    let digits = |counts: &Counts| -> String {
        let named = (0..=6).filter(|count| counts.iter().any(|counts| counts.contains(count)));
        named.map(|count| count.to_string()).collect()
    };
    let larger =
        |shape| format!("R{range},C{states},S{},B{},N{shape}", list(survivals), list(births));
    match neighbourhood {
        Neighbourhood::Box => larger('M'),
        Neighbourhood::Diamond => larger('N'),
        Neighbourhood::Circle => larger('C'),
        Neighbourhood::Hexagon => format!("{}/{}/{states}H", digits(survivals), digits(births)),
        Neighbourhood::Table(table) => format!("MAP{}/{states}", base64(table)),
    }
}

fn base64(bits: &[bool]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let value = |six: &[bool]| six.iter().fold(0, |sum, &bit| 2 * sum + usize::from(bit));
    bits.chunks(6).map(|six| char::from(DIGITS[value(six) << (6 - six.len())])).collect()
}

fn spell_world(World { sides, edge }: &World) -> String {
    let Some(first) = sides.iter().position(Option::is_some) else { return String::new() };
    let length = |side: &Option<Range<i64>>| side.clone().map_or(0, Iterator::count).to_string();
    // From x backwards, so that an edge which `axis` crosses runs along the item of that number.
    let mut items: Vec<String> =
        sides[first.min(sides.len() - 2)..].iter().rev().map(length).collect();
    let letter = match *edge {
        Edge::Wall => 'P',
        Edge::Torus => 'T',
        Edge::Shifted { axis, by } => {
            items[axis] += &format!("{by:+}");
            'T'
        }
        Edge::Klein { axis, shift } => {
            items[axis] += if shift == 1 { "*+1" } else { "*" };
            'K'
        }
        Edge::CrossSurface => 'C',
        Edge::Sphere => return format!(":S{}", items[0]),
    };
    format!(":{letter}{}", items.join(","))
}

/// Rules with one of these neighbourhoods, ranges and numbers of states. If `may_fill`, some of
/// those with two states have birth on 0.
pub fn laws(
    dims: usize,
    neighbourhoods: impl Strategy<Value = Neighbourhood>,
    ranges: RangeInclusive<i64>,
    states: &'static [usize],
    may_fill: bool,
) -> impl Strategy<Value = Law> {
    // Where a range of counts starts and how long it is, as shares of the neighbourhood.
    let shares = |ranges| vec((0.0..1.0f64, 0.0..0.3f64), ranges);
    let counts = (shares(1..4), shares(0..4), prop::bool::weighted(0.3), any::<bool>());
    (neighbourhoods, ranges, select(states), counts).prop_map(
        move |(neighbourhood, range, states, (births, survivals, fills, stays_full))| {
            let fills = fills && may_fill && states == 2;
            let mut law = Law { neighbourhood, range, states, births: vec![], survivals: vec![] };
            let most = law.offsets(dims).len() - 1;
            let counts = |(start, length): (f64, f64), least: usize| {
                // Squared, so that low counts are common enough for a thin soup to live.
                let start = least.max((start * start * most as f64) as usize);
                start..=most.min(start + (length * most as f64).round() as usize)
            };
            law.births = births.into_iter().map(|share| counts(share, 1)).collect();
            law.survivals = survivals.into_iter().map(|share| counts(share, 0)).collect();
            law.births.extend(fills.then_some(0..=0));
            law.survivals.extend((fills && stays_full).then_some(most..=most));
            if let Neighbourhood::Table(table) = &mut law.neighbourhood {
                table[0] = fills;
            }
            law
        },
    )
}

/// The neighbourhoods that exist at any range and in any dimension.
pub fn round() -> impl Strategy<Value = Neighbourhood> {
    select(vec![Neighbourhood::Box, Neighbourhood::Diamond, Neighbourhood::Circle])
}

/// Those of range 1 in a plane.
pub fn nearest() -> impl Strategy<Value = Neighbourhood> {
    let table = vec(prop::bool::weighted(0.4), 512).prop_map(Neighbourhood::Table);
    prop_oneof![2 => round(), 1 => Just(Neighbourhood::Hexagon), 2 => table]
}

/// The coordinates that Golly gives to a side.
fn centred(length: i64) -> Range<i64> {
    -(length / 2)..length - length / 2
}

/// Lengths that are narrower than a range, or lie on both sides of 64 and of 128.
fn widths() -> impl Strategy<Value = i64> {
    prop_oneof![4 => 1..12i64, 3 => 61..68i64, 1 => 126..131i64]
}

pub fn open(dims: usize) -> impl Strategy<Value = World> {
    Just(World { sides: vec![None; dims], edge: Edge::Wall })
}

/// Tori and walled worlds, some of whose axes may be open. Sides other than x go up to `most`.
pub fn plain_worlds(dims: usize, most: i64) -> impl Strategy<Value = World> {
    let others = vec(prop::option::weighted(0.7, 1..=most), dims - 1);
    let x = prop::option::weighted(0.8, widths());
    (others, x, select(vec![Edge::Wall, Edge::Torus])).prop_map(|(others, x, edge)| World {
        sides: others.into_iter().chain([x]).map(|side| side.map(centred)).collect(),
        edge,
    })
}

/// Planes whose edges are shifted or twisted.
pub fn twisted_worlds() -> impl Strategy<Value = World> {
    (1..9i64, widths(), 0..4, 0..2usize, -9..10i64).prop_map(|(height, width, kind, axis, by)| {
        let is_even = [width, height][axis] % 2 == 0;
        let (edge, width) = match kind {
            0 => (Edge::Shifted { axis, by }, width),
            1 => (Edge::Klein { axis, shift: i64::from(is_even && by > 0) }, width),
            2 => (Edge::CrossSurface, width),
            _ => (Edge::Sphere, height),
        };
        World { sides: vec![Some(centred(height)), Some(centred(width))], edge }
    })
}

/// Soups under those laws. One fills its world along axes with edges, and a few cells of the others.
pub fn cases(
    laws: impl Strategy<Value = Law>,
    worlds: impl Strategy<Value = World>,
) -> impl Strategy<Value = Case> {
    let soups = (0..3usize, widths(), -70..70i64, 0.05..0.9f64, 0..3u64);
    (laws, worlds, soups).prop_perturb(
        |(law, world, (lifted, width, offset, density, first_cycle)), mut random| {
            let dims = world.sides.len();
            let own_dims = (dims - lifted).max(2);
            let side = |axis: usize| match world.sides[axis].clone() {
                _ if axis < dims - own_dims => 0..1,
                Some(side) => side,
                None if axis == dims - 1 => offset..offset + width,
                None => offset..offset + 8 / dims as i64,
            };
            let mut start = States::new();
            for point in points(&(0..dims).map(side).collect::<Vec<_>>()) {
                let last = (law.states - 1) as u8;
                let state = [1, 1, last, random.random_range(1..=last)][random.random_range(0..4)];
                if random.random_bool(density) {
                    start.insert(point, state);
                }
            }
            Case { law, world, own_dims, start, first_cycle }
        },
    )
}
