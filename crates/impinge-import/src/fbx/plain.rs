//! Damage to a text FBX that ufbx would read as a different model.

use crate::Cause;
use crate::error::malformed;

/// A file that is cut off among its connections would lose meshes without a word.
pub(super) fn check_closed(text: &str) -> Result<(), Cause> {
    let mut bytes = text.bytes();
    let mut depth = 0i64;
    while let Some(mark) = bytes.find(|byte| matches!(byte, b'{' | b'}' | b'"' | b';')) {
        match mark {
            b'{' => depth += 1,
            b'}' => depth -= 1,
            b'"' => _ = bytes.find(|&byte| byte == b'"'),
            _ => _ = bytes.find(|&byte| byte == b'\n'),
        }
    }
    if depth > 0 { Err(malformed!("the file is cut off in line {}", text.lines().count())) } else { Ok(()) }
}

/// Decimal commas turn each number into two.
pub(super) fn check_vertex_counts(text: &str) -> Result<(), Cause> {
    for (at, label) in text.match_indices("Vertices: *") {
        let array = text[at + label.len()..].split(['}', '*']).next().unwrap_or_default();
        let Some((count, list)) = array.split_once('{') else { continue };
        let Ok(count) = count.trim().parse::<usize>() else { continue };
        let found = list.trim_end().trim_end_matches(',').bytes().filter(|&byte| byte == b',').count() + 1;
        if found > count.max(1) {
            let line = text[..at].lines().count();
            return Err(malformed!(
                "line {line}: {count} coordinates are declared but {found} follow: decimal commas?"
            ));
        }
    }
    Ok(())
}
