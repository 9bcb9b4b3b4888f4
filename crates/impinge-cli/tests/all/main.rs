//! Tests of the built command, in one binary.

mod cook;
mod errors;
mod export;
mod inspect;
mod leaks;
mod manual;
mod models;
mod run;
mod walk;
mod wanderers;
