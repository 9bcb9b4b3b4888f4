//! Fetching a glTF's external buffers.

use std::cell::Cell;
use std::collections::HashMap;

use draco_gltf::{GltfError, JsonRef, ResourceResolver};
use percent_encoding::percent_decode_str;

use super::json::items;
use crate::error::malformed;
use crate::files::{ReadLink, check_contents};
use crate::{Cause, Limit, Limits};

pub(super) struct Links<'a> {
    read_link: ReadLink<'a>,
    limits: &'a Limits,
    declared_sizes: HashMap<&'a str, u64>,
    bytes_read: Cell<u64>,
    /// draco-gltf's error type cannot carry ours.
    failure: Cell<Option<Cause>>,
}

impl<'a> Links<'a> {
    pub(super) fn new(root: JsonRef<'a>, read_link: ReadLink<'a>, limits: &'a Limits) -> Self {
        let size_of = |buffer: JsonRef<'a>| buffer.at("uri").as_str().zip(buffer.at("byteLength").as_u64());
        let declared_sizes = items(root, "buffers").filter_map(size_of).collect();
        Self { read_link, limits, declared_sizes, bytes_read: Cell::new(0), failure: Cell::new(None) }
    }

    pub(super) fn take_failure(&self) -> Option<Cause> {
        self.failure.take()
    }

    fn fetch(&self, uri: &str) -> Result<Vec<u8>, Cause> {
        let path = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        // On Windows, merely resolving //host/share or /??/UNC/host/share reaches the network.
        let has_scheme = path.split_once(':').is_some_and(|(scheme, _)| scheme.len() > 1 && !scheme.contains('/'));
        if has_scheme || path.starts_with("//") || path.starts_with("/?") {
            return Err(Cause::Remote);
        }
        let bytes = (self.read_link)(&path)?;
        check_contents(&bytes, self.limits)?;
        if let Some(declared) = self.declared_sizes.get(uri).filter(|declared| **declared > bytes.len() as u64) {
            return Err(malformed!("the file is cut off: it has {} of {declared} bytes", bytes.len()));
        }
        self.bytes_read.update(|total| total + bytes.len() as u64);
        self.limits.check(Limit::FileBytes, self.bytes_read.get())?;
        Ok(bytes)
    }
}

impl ResourceResolver for Links<'_> {
    fn resolve(&self, uri: &str) -> Result<Vec<u8>, GltfError> {
        self.fetch(uri).map_err(|cause| {
            self.failure.set(Some(Cause::Linked { link: uri.to_owned(), cause: Box::new(cause) }));
            GltfError::ExternalResourceDenied(uri.to_owned())
        })
    }
}
