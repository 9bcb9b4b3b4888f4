//! What differs by dimension.

use std::fmt::Debug;

use crate::space::{D2, D3, Space};

/// A dimension that has shapes: [`D2`] or [`D3`].
pub trait Geometry: Space {
    #[doc(hidden)]
    type Hull: Clone + Debug + Send + Sync;
    #[doc(hidden)]
    type Concave: Clone + Debug + Send + Sync;
}

impl Geometry for D2 {
    type Hull = ();
    type Concave = ();
}

impl Geometry for D3 {
    type Hull = ();
    type Concave = ();
}
