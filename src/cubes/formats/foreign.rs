//! Recognises unsupported kinds of text, so that the error can name them.

use crate::{Error, Remedy, Result, text};

/// Refuses a format that is known by the header at the start of `body`.
pub(super) fn check_header(body: &str) -> Result<()> {
    if body.starts_with("#MCell") {
        let convert = "convert it to RLE with `bgolly -m 0 -o OUT.rle FILE`, or in Golly";
        return Err(unsupported("an MCell file").with_help(convert));
    }
    if body.starts_with("@RULE") {
        return Err(unsupported("a Golly rule table").with_help("give a file that holds a pattern"));
    }
    Ok(())
}

/// Refuses a script. Call it only after reading has failed, as a comment may look like one.
pub(super) fn check_script(text: &str) -> Result<()> {
    const SIGNS: [&str; 5] = ["#!/", "local ", "import golly", "from glife", "from golly"];
    let is_code = |line: &str| SIGNS.iter().any(|sign| line.starts_with(sign));
    if text::lines(text).take(1000).any(is_code) {
        let convert = "run it in Golly, and save the result as RLE";
        return Err(unsupported("a script").with_help(convert));
    }
    Ok(())
}

/// Refuses a bingo game. Call it only after reading has failed.
pub(super) fn check_bingo(body: &str) -> Result<()> {
    if text::looks_like_bingo(body) {
        return Err(Error::input("this looks like a bingo game, not a grid of cubes")
            .with_remedies([Remedy::ReadAsBingo]));
    }
    Ok(())
}

fn unsupported(name: &str) -> Error {
    Error::input(format!("this is {name}, which is an unsupported format"))
}
