//! Impinge for C and C++. `make-header` turns these sources into `include/impinge.h`.
//!
//! The files in `both/` are compiled twice, within [`d2`] and [`d3`]. There, a type whose name ends in `N` is the
//! header's type that ends in 2 or 3. All `unsafe` code is in [`pointer`].

#![expect(clippy::duplicate_mod, reason = "both/ is written once and compiled for each dimension")]
#![warn(clippy::undocumented_unsafe_blocks)]

mod common;
mod cooked;
mod d2;
mod d3;
mod filter;
mod import;
mod merge;
mod pointer;
mod scratch;
mod status;
mod threads;
