//! Wavefront OBJ. ufbx reads it, once it is cut down to the statements that collision needs. That is quicker,
//! makes bad normals harmless, and catches what ufbx would misread.

use ufbx::FileFormat;

use crate::Cause;
use crate::builder::Builder;
use crate::error::malformed;
use crate::text::{self, quoted};
use crate::ufbx_scene::{self, NO_MATERIAL};

pub(crate) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Cause> {
    let text = text::with_line_feeds(text::decode(bytes));
    check_ending(&text)?;
    let mut needed = format!("usemtl {NO_MATERIAL}\n").into_bytes();
    needed.reserve(text.len() / 2);
    each_statement(&text, |keyword, rest| copy_if_needed(keyword, rest, &mut needed))?;
    // ufbx does not say which line it refused.
    ufbx_scene::read(&needed, FileFormat::Obj, builder)
        .or_else(|cause| each_statement(&text, check_vertex).and(Err(cause)))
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
    let line = text.lines().count();
    Err(malformed!("the file is cut off in line {line} (if that line is whole, put a line end after it)"))
}

/// Visits each keyword and the text after it. Only lists of numbers go on past a backslash: elsewhere it ends a path.
fn each_statement(text: &str, mut visit: impl FnMut(&str, &str) -> Result<(), String>) -> Result<(), Cause> {
    let mut lines = text::lines(text).map(str::trim_ascii).zip(1u64..);
    let mut joined = String::new();
    while let Some((line, number)) = lines.next() {
        let (keyword, mut rest) = line.split_at(line.bytes().position(|byte| byte <= b' ').unwrap_or(line.len()));
        if rest.ends_with('\\') && matches!(keyword, "v" | "f") && !rest.contains('#') {
            rest.clone_into(&mut joined);
            while joined.ends_with('\\') {
                joined.pop();
                joined.extend([" ", lines.next().map_or("", |(line, _)| line)]);
            }
            rest = &joined;
        }
        visit(keyword, rest).map_err(|fault| malformed!("line {number}: {fault}"))?;
    }
    Ok(())
}

fn copy_if_needed(keyword: &str, rest: &str, needed: &mut Vec<u8>) -> Result<(), String> {
    match keyword {
        "usemtl" if rest.is_empty() => needed.extend(format!("usemtl {NO_MATERIAL}").bytes()),
        "v" | "o" | "g" | "usemtl" => {
            needed.extend_from_slice(keyword.as_bytes());
            needed.extend_from_slice(rest.trim_end_matches('\\').as_bytes());
        }
        "f" => copy_face(rest, needed)?,
        // A no-break space or a second byte-order mark would hide a vertex, and shift every index after it.
        _ if !keyword.is_ascii() && !keyword.contains('#') => {
            return Err(format!("{} is not an OBJ statement", quoted(keyword)));
        }
        _ => return Ok(()),
    }
    needed.push(b'\n');
    Ok(())
}

/// Keeps each corner's position index. ufbx skips stray characters in one, so that `1.5` would be vertex 15.
fn copy_face(corners: &str, needed: &mut Vec<u8>) -> Result<(), String> {
    needed.push(b'f');
    let mut in_position = true;
    for byte in corners.bytes().take_while(|byte| !matches!(byte, b'#' | 0)) {
        match byte {
            b'0'..=b'9' | b'-' | b'+' => {}
            b'/' => in_position = false,
            b' ' | b'\t' => in_position = true,
            _ => return Err(format!("a face's corners must be whole numbers, but are {}", quoted(corners.trim()))),
        }
        if in_position {
            needed.push(byte);
        }
    }
    Ok(())
}

fn check_vertex(keyword: &str, rest: &str) -> Result<(), String> {
    let numbers = rest.split_ascii_whitespace().take_while(|word| word.parse::<f64>().is_ok());
    if keyword != "v" || numbers.count() >= 3 {
        return Ok(());
    }
    Err(format!("`v` needs 3 numbers, with decimal points and spaces between, but has {}", quoted(rest.trim())))
}
