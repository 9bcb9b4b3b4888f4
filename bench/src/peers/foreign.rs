//! Calls into a peer's shared library, through the functions at the end of `peers/peer.h`.

use std::ffi::{CStr, c_char, c_void};
use std::path::Path;
use std::ptr::NonNull;
use std::sync::Arc;

use anyhow::Result;
use interface::{Contender, Event, Frame, Query, Run, Scene, Task};

type Handle = NonNull<c_void>;

#[derive(Clone, Copy)]
pub struct Library {
    version: extern "C" fn() -> *const c_char,
    load: unsafe extern "C" fn(&Scene, u32) -> Option<Handle>,
    unload: unsafe extern "C" fn(Handle),
    frame: unsafe extern "C" fn(Handle, &Frame, &mut usize) -> *const Event,
    prepare: unsafe extern "C" fn(Handle, Task, *const Query, usize) -> Option<Handle>,
    run: unsafe extern "C" fn(Handle, *mut f32, usize),
    finish: unsafe extern "C" fn(Handle),
}

impl Library {
    pub fn open(file: &Path) -> Result<Self> {
        // SAFETY: the library was built from `peers/`, whose functions have these types, and it is never closed.
        unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(file)?));
            Ok(Self {
                version: *library.get(b"peer_version")?,
                load: *library.get(b"peer_load")?,
                unload: *library.get(b"peer_unload")?,
                frame: *library.get(b"peer_frame")?,
                prepare: *library.get(b"peer_prepare")?,
                run: *library.get(b"peer_run")?,
                finish: *library.get(b"peer_finish")?,
            })
        }
    }

    pub fn version(&self) -> String {
        // SAFETY: it is a static C string.
        unsafe { CStr::from_ptr((self.version)()) }.to_string_lossy().into_owned()
    }

    pub fn load(&self, scene: &Arc<Scene>, variant: u32) -> Option<Box<dyn Contender>> {
        // SAFETY: the scene is kept for as long as the handle.
        let handle = unsafe { (self.load)(scene, variant) }?;
        Some(Box::new(Loaded { owned: Owned(handle, self.unload), library: *self, _scene: scene.clone() }))
    }
}

/// A handle, and the function that frees it.
struct Owned(Handle, unsafe extern "C" fn(Handle));

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the handle.
        unsafe { self.1(self.0) }
    }
}

struct Loaded {
    owned: Owned,
    library: Library,
    _scene: Arc<Scene>,
}

impl Contender for Loaded {
    fn frame(&mut self, frame: &Frame) -> &[Event] {
        let mut count = 0;
        // SAFETY: the peer keeps `count` events until its next call.
        unsafe {
            let events = (self.library.frame)(self.owned.0, frame, &mut count);
            if count == 0 { &[] } else { std::slice::from_raw_parts(events, count) }
        }
    }

    fn prepare<'a>(&'a mut self, task: Task, queries: &'a [Query]) -> Option<Run<'a>> {
        // SAFETY: the run borrows the contender and the queries.
        let handle = unsafe { (self.library.prepare)(self.owned.0, task, queries.as_ptr(), queries.len()) }?;
        let owned = Owned(handle, self.library.finish);
        Some(Box::new(move |answers| {
            let Owned(handle, _) = &owned;
            assert_eq!(answers.len(), queries.len());
            // SAFETY: there is room for every answer.
            unsafe { (self.library.run)(*handle, answers.as_mut_ptr(), answers.len()) }
        }))
    }
}
