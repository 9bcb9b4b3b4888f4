//! FBX. ufbx reads it, after a quick look for what ufbx would notice late or never.

mod binary;
mod plain;

use ufbx::FileFormat;

use crate::builder::Builder;
use crate::{Cause, text, ufbx_scene};

pub(crate) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Cause> {
    if let Some(body) = bytes.strip_prefix(binary::MAGIC) {
        binary::check_array_sizes(body, &builder.limits)?;
        return ufbx_scene::read(bytes, FileFormat::Fbx, builder);
    }
    let text = text::with_line_feeds(text::decode(bytes));
    plain::check_closed(&text)?;
    plain::check_vertex_counts(&text)?;
    ufbx_scene::read(text.as_bytes(), FileFormat::Fbx, builder)
}
