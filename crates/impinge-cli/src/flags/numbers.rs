//! Parsers for the numbers that flags take.

use impinge::d3::Vec3;

pub fn parse_number(text: &str) -> Result<f32, &'static str> {
    let is_in_range = |number: &f32| number.abs() <= impinge::limits::MAX_COORDINATE;
    text.trim().parse().ok().filter(is_in_range).ok_or("expected a number between -1e9 and 1e9")
}

pub fn parse_length(text: &str) -> Result<f32, &'static str> {
    parse_number(text).ok().filter(|length| *length >= 0.0).ok_or("expected a number from 0 to 1e9")
}

pub fn parse_slope(text: &str) -> Result<f32, &'static str> {
    parse_number(text).ok().filter(|slope| (0.0..=89.0).contains(slope)).ok_or("expected degrees from 0 to 89")
}

/// `X,Y,Z`.
pub fn parse_vector(text: &str) -> Result<Vec3, &'static str> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    let vector = numbers.and_then(|numbers| <[f32; 3]>::try_from(numbers).ok()).map(Vec3::from);
    vector.filter(|vector| vector.is_finite()).ok_or("expected three numbers, such as 1.5,0,-2")
}

pub fn parse_direction(text: &str) -> Result<Vec3, &'static str> {
    parse_vector(text)?.try_normalize().ok_or("a direction must have a length")
}
