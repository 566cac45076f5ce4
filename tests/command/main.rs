//! The command, run as a user runs it.
#![cfg(feature = "cli")]

mod arrays;
mod bingo;
#[path = "../common/mod.rs"]
mod common;
mod cubes;
mod export;
mod fate;
mod folder;
mod hints;
#[cfg(target_os = "linux")]
mod linux;
mod outputs;
mod signals;
mod threads;
mod worlds;
