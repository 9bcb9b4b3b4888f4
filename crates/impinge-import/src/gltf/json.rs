//! Checked reads from a glTF document. A missing field takes its default; a wrong one is an error.

use draco_gltf::JsonRef;

use crate::Cause;
use crate::error::malformed;

pub(super) fn items<'a>(owner: JsonRef<'a>, key: &str) -> impl DoubleEndedIterator<Item = JsonRef<'a>> + use<'a> {
    owner.at(key).as_array().unwrap_or_default().iter()
}

pub(super) fn name_of(object: JsonRef<'_>) -> &str {
    object.at("name").as_str().unwrap_or_default()
}

/// Refuses the optional fields that would be taken for missing if they had the wrong type.
pub(super) fn check_types(root: JsonRef) -> Result<(), Cause> {
    let whole: (fn(JsonRef) -> bool, _) = (|value| value.as_u64().is_some(), "a whole number, in digits alone");
    let array: (fn(JsonRef) -> bool, _) = (|value| value.is_array(), "an array");
    let boolean: (fn(JsonRef) -> bool, _) = (|value| value.as_bool().is_some(), "true or false");
    let fields = [
        ("accessors", "/bufferView", whole),
        ("accessors", "/byteOffset", whole),
        ("accessors", "/normalized", boolean),
        ("accessors", "/sparse/indices/byteOffset", whole),
        ("accessors", "/sparse/values/byteOffset", whole),
        ("bufferViews", "/byteOffset", whole),
        ("bufferViews", "/byteStride", whole),
        ("meshes", "/primitives", array),
        ("nodes", "/children", array),
        ("scenes", "/nodes", array),
    ];
    for (list, field, (fits, expected)) in fields {
        let is_wrong = |item: JsonRef| item.pointer(field).is_some_and(|value| !value.is_null() && !fits(value));
        if let Some(place) = items(root, list).position(is_wrong) {
            return Err(malformed!("{list}[{place}]{} must be {expected}", field.replace('/', ".")));
        }
    }
    Ok(())
}

/// The entry of a top-level `list` that `index` names.
pub(super) fn entry<'a>(root: JsonRef<'a>, list: &str, index: JsonRef) -> Result<(usize, JsonRef<'a>), Cause> {
    let place = index.as_u64().and_then(|place| usize::try_from(place).ok());
    let found = place.and_then(|place| Some((place, root.at(list).as_array()?.get(place)?)));
    found.ok_or_else(|| malformed!("{list}[{}] does not exist", index.as_number().unwrap_or("not a number")))
}

/// The entry of a top-level `list` that `owner[key]` names, if `owner` has that key.
pub(super) fn optional_index<'a>(
    root: JsonRef<'a>,
    list: &str,
    owner: JsonRef,
    key: &str,
) -> Result<Option<(usize, JsonRef<'a>)>, Cause> {
    owner.get(key).filter(|index| !index.is_null()).map(|index| entry(root, list, index)).transpose()
}

pub(super) fn numbers<const N: usize>(owner: JsonRef, key: &str) -> Result<Option<[f64; N]>, Cause> {
    if owner.at(key).is_null() {
        return Ok(None);
    }
    let numbers: Option<Vec<f64>> = items(owner, key).map(JsonRef::as_f64).collect();
    let array = numbers.and_then(|numbers| numbers.try_into().ok());
    array.map(Some).ok_or_else(|| malformed!("its {key} must be {N} numbers"))
}
