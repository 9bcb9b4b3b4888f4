//! The lines of an OBJ file.

use crate::Cause;
use crate::error::malformed;
use crate::text::{self, quoted};

/// The format has no end mark, so a cut shows only as a last line that stops short.
pub(super) fn check_ending(text: &str) -> Result<(), Cause> {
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
pub(super) fn each_statement(text: &str, mut visit: impl FnMut(&str, &str) -> Result<(), String>) -> Result<(), Cause> {
    let mut lines = text::lines(text).map(str::trim_ascii).zip(1u64..);
    let mut joined = String::new();
    while let Some((line, number)) = lines.next() {
        let (keyword, mut rest) = line.split_at(line.bytes().position(|byte| byte <= b' ').unwrap_or(line.len()));
        if rest.ends_with('\\') && matches!(keyword, "v" | "f") && !rest.contains('#') {
            rest.clone_into(&mut joined);
            while joined.ends_with('\\') {
                joined.pop();
                let next = lines.find(|(line, _)| !line.is_empty());
                let (next, _) =
                    next.ok_or_else(|| malformed!("line {number}: the file is cut off after a backslash"))?;
                joined.extend([" ", next]);
            }
            rest = &joined;
        }
        visit(keyword, rest).map_err(|fault| malformed!("line {number}: {fault}"))?;
    }
    Ok(())
}

/// Other statements are skipped, but not a mangled `v` or `f`: a lost vertex would shift every index after it.
pub(super) fn check_unknown(keyword: &str, rest: &str) -> Result<(), String> {
    let word = if keyword.is_empty() { rest.trim_start_matches(|c| c <= ' ') } else { keyword };
    let is_mangled = match word.as_bytes() {
        [b'v' | b'V' | b'f' | b'F', after @ ..] => {
            matches!(after.first(), None | Some(..=b' ' | b'0'..=b'9' | b'-' | b'+' | b'.'))
        }
        _ => false,
    };
    // Such as a no-break space or a second byte-order mark.
    let is_foreign = !keyword.is_ascii() && !keyword.contains('#');
    if is_mangled || is_foreign { Err(format!("{} is not an OBJ statement", quoted(word))) } else { Ok(()) }
}

/// Keeps each corner's position index. ufbx skips stray characters in one, so that `1.5` would be vertex 15.
pub(super) fn copy_face(corners: &str, needed: &mut Vec<u8>) -> Result<(), String> {
    needed.push(b'f');
    let start = needed.len();
    let (mut in_position, mut last) = (true, b' ');
    for byte in corners.trim_end_matches('\0').bytes().take_while(|&byte| byte != b'#') {
        match byte {
            b'0'..=b'9' => {}
            b'-' | b'+' if !in_position || last.is_ascii_whitespace() => {}
            b'/' if !last.is_ascii_whitespace() => in_position = false,
            b' ' | b'\t' => in_position = true,
            _ => return Err(format!("a face's corners must be whole numbers, but are {}", quoted(corners.trim()))),
        }
        if in_position {
            needed.push(byte);
        }
        last = byte;
    }
    if needed[start..].trim_ascii().is_empty() {
        return Err("a face has no corners".into());
    }
    needed.push(b'\n');
    Ok(())
}

pub(super) fn check_vertex(keyword: &str, rest: &str) -> Result<(), String> {
    let numbers = rest.split_ascii_whitespace().take_while(|word| word.parse::<f64>().is_ok());
    if keyword != "v" || numbers.count() >= 3 {
        return Ok(());
    }
    Err(format!("`v` needs 3 numbers, with decimal points and spaces between, but has {}", quoted(rest.trim())))
}
