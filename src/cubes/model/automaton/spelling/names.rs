//! Rules that have well-known names.

use crate::cubes::model::automaton::hensel;

/// Each rule's names, normalised as in [`lookup`], and its notation.
const NAMES: &[(&[&str], &str)] = &[
    (&["life", "conway", "conwayslife", "conwaylife", "gameoflife", "conwaysgameoflife"], "b3/s23"),
    (&["2x2"], "b36/s125"),
    (&["34life"], "b34/s34"),
    (&["amoeba"], "b357/s1358"),
    (&["anneal"], "b4678/s35678"),
    (&["assimilation"], "b345/s4567"),
    (&["coagulations"], "b378/s235678"),
    (&["coral"], "b3/s45678"),
    (&["dayandnight", "daynight"], "b3678/s34678"),
    (&["diamoeba"], "b35678/s5678"),
    (&["drylife"], "b37/s23"),
    (&["eightlife"], "b3/s238"),
    (&["flock"], "b3/s12"),
    (&["fredkin"], "b1357/s02468"),
    (&["highlife"], "b36/s23"),
    (&["honeylife"], "b38/s238"),
    (&["lifewithoutdeath"], "b3/s012345678"),
    (&["livefreeordie"], "b2/s0"),
    (&["longlife"], "b345/s5"),
    (&["maze"], "b3/s12345"),
    (&["mazectric"], "b3/s1234"),
    (&["morley", "move"], "b368/s245"),
    (&["pedestrianlife"], "b38/s23"),
    (&["pseudolife"], "b357/s238"),
    (&["replicator"], "b1357/s1357"),
    (&["seeds"], "b2/s"),
    (&["serviettes", "persianrug"], "b234/s"),
    (&["stains"], "b3678/s235678"),
    (&["walledcities"], "b45678/s2345"),
    (&["briansbrain"], "/2/3"),
    (&["frogs"], "12/34/3"),
    (&["starwars"], "345/2/4"),
    (&["bosco", "boscosrule", "bugs"], "r5,c0,m1,s34..58,b34..45,nm"),
    (&["banners"], "2367/3457/5"),
    (&["bloomerang"], "234/34678/24"),
    (&["caterpillars"], "124567/378/4"),
    (&["cooties"], "23/2/8"),
    (&["fireworks"], "2/13/21"),
    (&["lava"], "12345/45678/8"),
    (&["lines"], "012345/458/3"),
    (&["sticks"], "3456/2/6"),
    (&["transers"], "345/26/5"),
    (&["xtasy"], "1456/2356/16"),
    (&["bugsmovie"], "r10,c0,m1,s123..212,b123..170,nm"),
    (&["globe"], "r8,c0,m0,s163..223,b74..252,nm"),
    (&["majority"], "r4,c0,m1,s41..81,b41..81,nm"),
    (&["majorly"], "r7,c0,m1,s113..225,b113..225,nm"),
    (&["modernart"], "r10,c255,m1,s2..3,b3..3,nm"),
    (&["waffle"], "r7,c0,m1,s100..200,b75..170,nm"),
    (&["antilife"], "b0123478/s01234678"),
    (&["justfriends"], "b2-a/s12"),
    (&["tlife"], "b3/s2-i34q"),
];

/// The spelling of the rule called `name`, which is in lower case.
///
/// It ignores spaces, quotes or brackets around the name, and a single `-`, `_` or apostrophe in
/// it, as in `Brian's Brain` or `3-4 Life`. Other marks count: `Conway--` is not Life.
pub(super) fn lookup(name: &str) -> Option<&'static str> {
    let name = name.trim().replace('&', "and");
    let unwrapped = |(open, close)| name.strip_prefix(open)?.strip_suffix(close);
    let name =
        [('"', '"'), ('\'', '\''), ('(', ')')].into_iter().find_map(unwrapped).unwrap_or(&name);
    let words = name.split_whitespace().flat_map(|word| word.split(['-', '_', '\'', '’']));
    let bare: String =
        words.map(|word| (!word.is_empty()).then_some(word)).collect::<Option<_>>()?;
    let found = NAMES.iter().find(|(names, _)| names.contains(&bare.as_str()));
    found.map(|&(_, spelling)| spelling)
}

/// `text` without a name after its counts, as in `b36/s23 highlife` or `23/3 (conway's life)`.
pub(super) fn without_name(text: &str) -> &str {
    let mut splits = text.match_indices(' ').map(|(space, _)| text.split_at(space));
    let has_counts = |rule: &str| rule.contains(|c: char| c.is_ascii_digit());
    let named = splits.find(|(rule, name)| has_counts(rule) && is_name(name));
    named.map_or(text, |(rule, _)| rule.trim_end_matches([' ', ',', ';']))
}

/// Whether `text` is only a name, which cannot change the meaning of the rule before it.
fn is_name(text: &str) -> bool {
    const MAY_CHANGE_THE_RULE: [&str; 8] =
        ["hex", "neumann", "triang", "torus", "toroid", "bounded", "wrap", "klein"];
    // Hensel's letters with a space before them, as in `b3/s2 -cek`, may be meant for the last count.
    if text.trim_start_matches([' ', '-']).chars().all(hensel::is_letter) {
        return false;
    }
    let word = text.trim_start_matches([' ', '(', '[', '"', '\'', '-', '#']);
    let is_prose = word.chars().take_while(|c| c.is_alphabetic()).count() >= 3
        && !text.contains(|c: char| c.is_ascii_digit() || c == '/' || c == ':')
        && !MAY_CHANGE_THE_RULE.iter().any(|word| text.contains(word));
    is_prose || lookup(text).is_some()
}
