//! Compiles generic work in this crate, once for each dimension.
//!
//! Generic code is compiled in the crate that uses it, so in a game's debug build it would run unoptimised.

/// Declares a trait of the two dimensions, whose hidden functions each call a generic one.
macro_rules! compiled_here {
    (
        $(#[$doc:meta])*
        pub trait $trait:ident: $parent:ident { $($declared:tt)* }
        $(impl for D2 { $($in_2d:tt)* } impl for D3 { $($in_3d:tt)* })?
        $(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? = $function:path;)*
    ) => {
        $(#[$doc])*
        pub trait $trait: $parent {
            $($declared)*
            $(#[doc(hidden)] fn $name($($argument: $type),*) $(-> $result)?;)*
        }
        impl $trait for D2 {
            $($($in_2d)*)?
            $(#[inline(never)] fn $name($($argument: $type),*) $(-> $result)? { $function($($argument),*) })*
        }
        impl $trait for D3 {
            $($($in_3d)*)?
            $(#[inline(never)] fn $name($($argument: $type),*) $(-> $result)? { $function($($argument),*) })*
        }
    };
}
pub(crate) use compiled_here;
