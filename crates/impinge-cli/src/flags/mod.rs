//! The flags that subcommands share.

mod model;
mod numbers;
mod report;

pub use model::{ModelFlags, shape_name};
pub use numbers::{parse_direction, parse_length, parse_number, parse_slope, parse_vector};
pub use report::{ReportFlags, picture_help};
