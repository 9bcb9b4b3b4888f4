//! Wavefront OBJ. ufbx reads it; this finds what ufbx would misread, and the line that it refused.

use ufbx::FileFormat;

use crate::builder::Builder;
use crate::error::malformed;
use crate::text::{self, quoted};
use crate::{Cause, ufbx_scene};

pub(crate) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Cause> {
    let text = text::with_line_feeds(text::decode(bytes));
    check_ending(&text)?;
    check_statements(&text, check_face)?;
    ufbx_scene::read(text.as_bytes(), FileFormat::Obj, builder)
        .or_else(|cause| check_statements(&text, check_vertex).and(Err(cause)))
}

/// The format has no end mark, so a cut shows only as a last line that stops short.
fn check_ending(text: &str) -> Result<(), Cause> {
    let mut words = text.rsplit('\n').next().unwrap_or_default().split_ascii_whitespace();
    let whole = match words.next() {
        Some("v" | "vt" | "vn") => false,
        Some("f") => {
            let fields = |corner: &str| corner.split('/').filter(|field| !field.is_empty()).count();
            let corners: Vec<_> = words.take_while(|word| !word.starts_with('#')).map(fields).collect();
            corners.len() >= 3 && corners.last() >= corners.first()
        }
        _ => true,
    };
    if whole {
        return Ok(());
    }
    Err(malformed!(
        "the file is cut off in line {} (if that line is whole, put a line end after it)",
        text.lines().count()
    ))
}

fn check_statements(text: &str, check: fn(&str, &str) -> Result<(), String>) -> Result<(), Cause> {
    text.lines().zip(1u64..).try_for_each(|(line, number)| {
        let line = line.trim_ascii_start();
        let (keyword, rest) = line.split_at(line.bytes().position(|byte| byte <= b' ').unwrap_or(line.len()));
        check(keyword, rest).map_err(|fault| malformed!("line {number}: {fault}"))
    })
}

/// ufbx skips stray characters in an index, so that `1.5` would be vertex 15.
fn check_face(keyword: &str, rest: &str) -> Result<(), String> {
    let belongs = |byte: &u8| matches!(byte, b'0'..=b'9' | b'/' | b'-' | b'+' | b' ' | b'\t' | b'\\' | 0);
    if keyword == "f" && rest.bytes().find(|byte| !belongs(byte)).is_some_and(|stray| stray != b'#') {
        return Err(format!("a face's corners must be whole numbers, but are {}", quoted(rest.trim_ascii())));
    }
    Ok(())
}

fn check_vertex(keyword: &str, rest: &str) -> Result<(), String> {
    let needed = match keyword {
        "v" | "vn" => 3,
        "vt" => 2,
        _ => return Ok(()),
    };
    let numbers = rest.split_ascii_whitespace().take_while(|word| word.parse::<f64>().is_ok()).count();
    if numbers >= needed || rest.ends_with('\\') {
        return Ok(());
    }
    let found = quoted(rest.trim_ascii());
    Err(format!("`{keyword}` needs {needed} numbers, with decimal points and spaces between, but has {found}"))
}
