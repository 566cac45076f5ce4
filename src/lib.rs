//! Conway Cubes and bingo on dense arrays.
//!
//! The name is the array programmer's habit: compute every state at once, then search the result.
//!
//! # Solve both puzzles
//!
//! ```
//! # #[cfg(feature = "engines")] {
//! use overcompute::{bingo, cubes};
//!
//! let grid: cubes::Pattern = ".#.\n..#\n###".parse()?;
//! assert_eq!(cubes::solve(&grid, &cubes::Setup::new(3, 6))?, 112u32.into());
//! assert_eq!(cubes::solve(&grid, &cubes::Setup::new(4, 6))?, 848u32.into());
//!
//! let game: bingo::Game = "8,9,1,2\n\n1 2\n3 4\n\n8 9\n5 6".parse()?;
//! let outcome = bingo::solve(&game, &bingo::Setup::new())?;
//! assert_eq!((outcome.first().score(), outcome.last().score()), (99, 14));
//! # }
//! # Ok::<(), overcompute::Error>(())
//! ```
//!
//! # Step a simulation and view its state
//!
//! ```
//! # #[cfg(feature = "engines")] {
//! use overcompute::cubes::{Setup, Simulation};
//! use overcompute::ndarray::Axis;
//!
//! let mut simulation = Simulation::new(&".#.\n..#\n###".parse()?, &Setup::new(3, 6))?;
//! simulation.step()?;
//! let state = simulation.cells()?.to_array()?; // ArrayD<bool>, as [z, y, x]
//! assert_eq!(state.shape(), [3, 3, 3]);
//! assert_eq!(state.index_axis(Axis(0), 1).iter().filter(|&&alive| alive).count(), 5);
//! # }
//! # Ok::<(), overcompute::Error>(())
//! ```
//!
//! # Modules
//!
//! | Module | Holds |
//! |---|---|
//! | [`guide`] | Array programming in Rust, for those who know loops, NumPy or q. |
//! | [`cubes`] | Life in any number of dimensions. Read [`cubes::dense`] first. |
//! | [`bingo`] | Bingo on any number of boards. Read [`bingo::scan`] first. |
//! | [`grid`] | A rule of your own on an array of any rank: an array goes in, is stepped, and comes out. |
//! | [`mod@array`] | What ndarray lacks: padding, shifted sums, scans. |
//! | [`limits`] | How large a job may be. |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | None | The core: [`mod@array`], [`grid`], [`cubes::dense`] with [`cubes::Rule`], and [`bingo::scan`] |
//! | `engines` | The rest of the library: patterns, file formats, the other engines, and the [`guide`] |
//! | `cli` (the default) | The command, and `engines` |

// The core shares some private helpers with the engines, and its docs link to them.
#![cfg_attr(not(feature = "engines"), allow(dead_code, unused_imports))]
#![cfg_attr(not(feature = "engines"), allow(rustdoc::broken_intra_doc_links))]

pub mod array;
pub mod bingo;
pub mod cubes;
mod error;
pub mod grid;
pub mod limits;
mod memory;
mod simd;
mod threads;

#[cfg(feature = "engines")]
pub mod guide;
#[cfg(feature = "engines")]
mod note;
#[cfg(feature = "engines")]
mod random;
#[cfg(feature = "engines")]
mod registry;
#[cfg(feature = "engines")]
mod text;

pub use error::{Error, ErrorKind, Place, Remedy, Result, Setting};
pub use memory::keep_freed_memory;
pub use ndarray;
pub use simd::simd_level;
#[cfg(feature = "engines")]
pub use {
    note::{Loss, Note, Skipped},
    num_bigint::{BigInt, BigUint},
};

/// Runs the Rust examples of the manual as doctests.
#[cfg(all(doctest, feature = "engines"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;
