//! Running a test in each dimension or on each instruction set, and comparing numbers.

use std::fmt::Debug;

use impinge::InstructionSet;

/// Declares tests that run their generic body in 2D and then in 3D.
macro_rules! in_both {
    ($($(#[$attribute:meta])* fn $name:ident<D: $bound:path>() $body:block)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            fn run<D: $bound>() $body
            println!("in 2D");
            run::<impinge::d2::D2>();
            println!("in 3D");
            run::<impinge::d3::D3>();
        }
    )*};
}
pub(crate) use in_both;

macro_rules! assert_near {
    ($found:expr, $expected:expr, $within:expr $(, $($context:tt)+)?) => {{
        let (found, expected): (f32, f32) = ($found, $expected);
        assert!((found - expected).abs() <= $within, "{found} against {expected} {}", String::new() $(+ &format!($($context)+))?);
    }};
}
pub(crate) use assert_near;

/// Makes a list of answers on each instruction set that the processor has, and returns the list that all agree on.
#[track_caller]
pub fn assert_same_on_every_instruction_set<T: Debug + PartialEq>(mut answers: impl FnMut() -> Vec<T>) -> Vec<T> {
    let mut lists = InstructionSet::available().map(|set| {
        set.select().unwrap();
        (set, answers())
    });
    let (narrowest, expected) = lists.next().unwrap();
    for (set, list) in lists {
        assert_eq!(list.len(), expected.len(), "{set} against {narrowest}");
        for (place, (found, expected)) in list.iter().zip(&expected).enumerate() {
            assert_eq!(found, expected, "answer {place}, {set} against {narrowest}");
        }
    }
    expected
}
