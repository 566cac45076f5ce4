//! `MAP` rules: the result for every arrangement of a neighbourhood, as bits in base64.

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};

use super::Neighbourhood;
use super::transition::mask;
use crate::error::quoted;
use crate::{Error, Result};

/// The last character has unused bits, which Golly ignores.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    general_purpose::NO_PAD.with_decode_allow_trailing_bits(true),
);

/// The number of base64 characters in the table of each neighbourhood.
const LENGTHS: [(usize, Neighbourhood); 3] =
    [(86, Neighbourhood::Box), (22, Neighbourhood::Hexagon), (6, Neighbourhood::Diamond)];

/// The table in `text`, which follows `MAP`, and the part after a `/` that gives the states.
pub(super) fn parse(text: &str) -> Result<([bool; 512], Option<&str>)> {
    // Base64 can contain `/`, so only the length of the table tells where it ends.
    for (length, neighbourhood) in LENGTHS {
        let Some((code, rest)) = text.split_at_checked(length) else { continue };
        let rest = rest.strip_prefix("==").unwrap_or(rest);
        let states = rest.strip_prefix('/').filter(|states| states.len() <= 4);
        if rest.is_empty() || states.is_some() {
            // Match bgolly, which takes a hexagon's rows bottom first except in a Generations rule.
            let is_bottom_first = neighbourhood == Neighbourhood::Hexagon && states.is_none();
            return Ok((decode(code, neighbourhood, is_bottom_first)?, states));
        }
    }
    let found = text.chars().count();
    Err(Error::input(format!("a MAP has 86, 22 or 6 characters of base64, and this has {found}")))
}

fn decode(code: &str, neighbourhood: Neighbourhood, is_bottom_first: bool) -> Result<[bool; 512]> {
    let bytes = BASE64.decode(code).map_err(|_| {
        let stray = code.matches(|c: char| !c.is_ascii_alphanumeric() && !"+/".contains(c)).next();
        Error::input(format!("base64 has no {}", quoted(stray.unwrap_or(code))))
    })?;
    // The table of a smaller neighbourhood is indexed by the bits of its own cells only.
    let mut own_bits: Vec<usize> =
        (0..9).rev().filter(|bit| mask(neighbourhood) >> bit & 1 == 1).collect();
    if is_bottom_first {
        own_bits.sort_by_key(|bit| bit / 3);
    }
    Ok(std::array::from_fn(|cells| {
        let index = own_bits.iter().fold(0, |index, bit| index << 1 | cells >> bit & 1);
        bytes[index / 8] << (index % 8) >= 128
    }))
}

/// What follows `MAP` for `table`.
pub(super) fn spell(table: &[bool; 512]) -> String {
    let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    BASE64.encode(table.chunks(8).map(byte).collect::<Vec<u8>>())
}
