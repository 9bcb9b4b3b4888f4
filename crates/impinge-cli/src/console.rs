//! Standard output, and the forms that results take on it.

use std::io::{self, BufWriter, ErrorKind, Stdout, Write};

use impinge::d3::{Part, Vec3};
use impinge_import::printable;
use serde_json::{Value, json};

/// Standard output. Once its reader has gone, as with `| head`, the work goes on and the exit status stays true.
pub struct Console(Stdout);

impl Console {
    pub fn buffered() -> BufWriter<Self> {
        BufWriter::new(Self(io::stdout()))
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

fn unless_closed<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(instead) } else { Err(error) })
}

/// Prints JSON that is also safe on a terminal: serde_json leaves the controls past ASCII as they are.
pub fn print_json(console: &mut dyn Write, value: &Value) -> io::Result<()> {
    let text = format!("{value:#}");
    let is_active = |c: char| c >= '\x7f' && printable(c.encode_utf8(&mut [0; 4])).starts_with('\\');
    let mut rest = text.as_str();
    for (at, active) in text.char_indices().filter(|(_, c)| is_active(*c)) {
        write!(console, "{}\\u{:04x}", &text[text.len() - rest.len()..at], u32::from(active))?;
        rest = &text[at + active.len_utf8()..];
    }
    writeln!(console, "{rest}")
}

/// A part's name and material, and one number more.
pub fn json_part(part: &Part, key: &str, number: usize) -> Value {
    json!({"name": part.name, "material": part.material, key: number})
}

/// A point with the digits of its `f32`s: 2.2, not 2.200000047683716.
pub fn json_point(point: Vec3) -> Value {
    point.to_array().map(|coordinate| coordinate.to_string().parse::<f64>().ok()).into_iter().collect()
}

/// A part's name and material, fit to print.
pub fn part_label(part: &Part) -> String {
    let name = if part.name.is_empty() { "(unnamed)".into() } else { printable(&part.name) };
    if part.material.is_empty() { name.into() } else { format!("{name} [{}]", printable(&part.material)) }
}

/// A measure to about six digits.
pub fn rounded(value: impl Into<f64>) -> String {
    let value = value.into();
    rounded_beside(value, value)
}

/// A point as flags take it, `X,Y,Z`, to about six digits of its largest coordinate.
pub fn rounded_point(point: Vec3) -> String {
    point.to_array().map(|value| rounded_beside(value.into(), point.abs().max_element().into())).join(",")
}

fn rounded_beside(value: f64, largest: f64) -> String {
    let decimals = (5.0 - largest.abs().log10().floor()).clamp(0.0, 30.0) as usize;
    let nearest: f64 = format!("{value:.decimals$}").parse().unwrap_or(value);
    // Adding zero turns -0 into 0.
    (nearest + 0.0).to_string()
}

/// A size in memory or on disk.
pub fn bytes(count: usize) -> String {
    indicatif::HumanBytes(count as u64).to_string()
}
