//! FBX. ufbx reads it, after a quick look for what ufbx would notice late or never.

mod bad_index;
mod binary;
mod plain;
mod scene;

use crate::builder::Builder;
use crate::{Cause, text};

pub(crate) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Cause> {
    if let Some(body) = bytes.strip_prefix(binary::MAGIC) {
        binary::check_array_sizes(body, &builder.limits)?;
        return scene::read(bytes, builder);
    }
    let text = text::with_line_feeds(text::decode(bytes));
    text::check_no_zero_block(&text)?;
    plain::check_closed(&text)?;
    plain::check_vertex_counts(&text)?;
    scene::read(text.as_bytes(), builder)
}
