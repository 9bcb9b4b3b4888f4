//! The `serde` feature. The types in these modules are the format: a version of it must never change.
//!
//! Nothing in it is recursive, and all that is loaded passes the checks that it passed when it was first made.

mod figures;
mod shapes;
mod values;

use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
pub use shapes::{Placement, Table};

use crate::space::Space;

/// Why a value cannot be saved or loaded. It ends as the message of the serialiser's own error.
pub type Fault = Box<dyn std::error::Error>;

pub fn require(holds: bool, otherwise: &'static str) -> Result<(), Fault> {
    holds.ok_or_else(|| otherwise.into())
}

/// What comes first in a saved collider, shape or character.
#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
pub enum Versioned<D: Space, T> {
    #[serde(rename = "version_1")]
    One { dimensions: Dimensions<D>, contents: T },
}

/// 2 or 3. It stops a load in the other dimension before any number is misread.
#[derive(Default)]
pub struct Dimensions<D>(PhantomData<D>);

impl<D: Space> Serialize for Dimensions<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(D::AXES as u8)
    }
}

impl<'de, D: Space> Deserialize<'de> for Dimensions<D> {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        match u8::deserialize(deserializer)? {
            found if usize::from(found) == D::AXES => Ok(Self::default()),
            found => Err(de::Error::custom(format!("it was saved in {found}D, but is being loaded in {}D", D::AXES))),
        }
    }
}

/// Implements both traits for a type that has `save` and `load`.
macro_rules! versioned {
    ($name:ident<D: $bound:path>) => {
        impl<D: $bound> serde::Serialize for $name<D> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let contents = self.save().map_err(serde::ser::Error::custom)?;
                $crate::saved::Versioned::<D, _>::One { dimensions: Default::default(), contents }.serialize(serializer)
            }
        }

        impl<'de, D: $bound> serde::Deserialize<'de> for $name<D> {
            fn deserialize<R: serde::Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
                let $crate::saved::Versioned::<D, _>::One { contents, .. } =
                    serde::Deserialize::deserialize(deserializer)?;
                Self::load(contents).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use versioned;

/// Implements both traits for a type by way of a plainer one.
macro_rules! saved_as {
    ($type:ty: $plain:ty, $save:expr, $load:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let save: fn(&Self) -> $plain = $save;
                save(self).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<R: serde::Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
                let load: fn($plain) -> Result<Self, $crate::saved::Fault> = $load;
                load(serde::Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}
use saved_as;
