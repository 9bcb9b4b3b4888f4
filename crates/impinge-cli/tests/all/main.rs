//! Tests of the built command, in one binary.

mod cook;
mod errors;
mod export;
mod formats;
mod inspect;
mod judge;
mod leaks;
mod manual;
mod models;
mod run;
mod samples;
mod walk;
mod wanderers;
