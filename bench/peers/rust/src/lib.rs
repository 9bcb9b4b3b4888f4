//! The Rust peers, behind the functions that `peer.h` gives the C++ ones.
//!
//! Every pointer that comes in was made here or by the benchmark, and outlives whatever borrows it.
#![allow(clippy::duplicate_mod, reason = "Rapier is one interface in two crates, so its adapter is compiled twice")]

mod d2;
mod d3;
mod pair_list;
mod rects;

use std::ffi::c_char;
use std::{ptr, slice};

use interface::{Contender, Event, Frame, Query, Run, Scene, Task};

type Loaded = Box<dyn Contender>;

fn load(scene: &'static Scene, variant: u32) -> Option<Loaded> {
    match (variant, scene.dimensions) {
        _ if scene.bodies.iter().any(|body| body.swept) => None,
        (0, 2) => d2::rapier::load(scene),
        (0, _) => d3::rapier::load(scene),
        (1, _) => rects::load(scene),
        (_, 2) => d2::double_loop::load(scene),
        _ => d3::double_loop::load(scene),
    }
}

fn into_raw<T>(value: Option<T>) -> *mut T {
    value.map_or(ptr::null_mut(), |value| Box::into_raw(Box::new(value)))
}

#[unsafe(no_mangle)]
extern "C" fn peer_version() -> *const c_char {
    c"0.36.1 (Parry 0.31.1)".as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn peer_load(scene: &'static Scene, variant: u32) -> *mut Loaded {
    into_raw(load(scene, variant))
}

#[unsafe(no_mangle)]
extern "C" fn peer_unload(_: Box<Loaded>) {}

#[unsafe(no_mangle)]
extern "C" fn peer_frame(contender: &mut Loaded, frame: &Frame, count: &mut usize) -> *const Event {
    let events = contender.frame(frame);
    *count = events.len();
    events.as_ptr()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn peer_prepare(
    contender: &'static mut Loaded,
    task: Task,
    queries: *const Query,
    count: usize,
) -> *mut Run<'static> {
    // SAFETY: the benchmark passes the parts of a slice.
    into_raw(contender.prepare(task, unsafe { slice::from_raw_parts(queries, count) }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn peer_run(run: &mut Run, answers: *mut f32, count: usize) {
    // SAFETY: the benchmark passes the parts of a slice.
    run(unsafe { slice::from_raw_parts_mut(answers, count) });
}

#[unsafe(no_mangle)]
extern "C" fn peer_finish(_: Box<Run>) {}
