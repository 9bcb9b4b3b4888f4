//! Text on its way in from a file, and out to a terminal.

use std::borrow::Cow;

use crate::Cause;
use crate::error::malformed;

/// Escapes the characters that would break a line, drive a terminal or reorder what is shown, and keeps the rest.
/// Names in a model are anybody's text: pass them through this before printing them.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_active = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_active) {
        return text.into();
    }
    text.chars().map(|c| if is_active(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// UTF-8, unless a byte-order mark says otherwise.
#[cfg(any(feature = "fbx", feature = "obj", feature = "gltf", feature = "stl"))]
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The same text, with a line feed for each carriage return that ends a line by itself.
pub(crate) fn with_line_feeds(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_alone = |at: usize| text.as_bytes().get(at + 1) != Some(&b'\n');
    let has_one = memchr::memchr_iter(b'\r', text.as_bytes()).any(is_alone);
    if has_one { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// A copy or a download that stops can leave whole blocks of zeros, which would swallow lines without a word.
pub(crate) fn check_no_zero_block(text: &str) -> Result<(), Cause> {
    let Some(at) = memchr::memmem::find(text.as_bytes(), &[0; 512]) else { return Ok(()) };
    Err(malformed!(
        "line {}: a block of zero bytes: the file is damaged or only partly copied",
        lines(&text[..at]).count()
    ))
}

/// `text.split('\n')`, several times as fast.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// The start of a piece of a file, quoted for a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
