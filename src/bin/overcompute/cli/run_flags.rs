//! The flags that define a run of cubes, which `cubes` and `compare cubes` share.

use overcompute::cubes::ReadOptions;

use super::rule::RuleFlags;
use super::values::{self, Dims};
use super::{Common, Result};

pub const PUZZLE_CYCLES: u64 = 6;

#[derive(clap::Args)]
pub struct RunFlags {
    /// Only one part of the puzzle: 1 is three dimensions, and 2 is four. The answer is then printed with no label
    #[arg(long, conflicts_with = "dims", value_parser = values::part())]
    pub part: Option<usize>,
    /// The dimensions to run in: a number (5), a list (3,4,10) or a range (3-8) [default: 3,4 for the
    /// puzzle's grid, or else what the file, its rule or its world has]
    #[arg(long, value_name = "LIST")]
    pub dims: Option<Dims>,
    /// The number of cycles to run, from the state in the file: 100, 2.5e6, 1_000_000 or 1,000,000 [default: 6]
    #[arg(long, visible_alias = "generations", value_name = "N", value_parser = values::cycles)]
    pub cycles: Option<u64>,
    #[command(flatten)]
    pub rule: RuleFlags,
}

impl RunFlags {
    pub fn read_options(&self, common: &Common) -> ReadOptions {
        let mut options = self.rule.read_options(common);
        options.dims = self.dims.as_ref().and_then(|dims| dims.list().ok()?.into_iter().min());
        options
    }

    /// The dimensions that `--part` or `--dims` asks for.
    pub fn dims(&self) -> Result<Option<Vec<usize>>> {
        let listed = self.dims.as_ref().map(Dims::list).transpose()?;
        Ok(listed.or(self.part.map(|part| vec![part + 2])))
    }
}
