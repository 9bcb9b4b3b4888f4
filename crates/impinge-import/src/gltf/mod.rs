//! glTF and GLB. The scene is sized up from its JSON alone; only then are buffers fetched and decompressed.

mod accessor;
mod json;
mod links;
mod mesh;
mod scene;

use std::collections::HashMap;
use std::sync::Arc;

use draco_gltf::{DecodeLimits, Document, GltfError, Import, ImportOptions, JsonRef};

use self::json::{items, optional_index};
use self::links::Links;
use self::mesh::Piece;
use self::scene::MeshNode;
use crate::builder::Builder;
use crate::error::malformed;
use crate::files::ReadLink;
use crate::limits::{Tally, as_size};
use crate::{Cause, Limit, Limits, text};

pub(crate) fn read(bytes: &[u8], read_link: ReadLink, builder: &mut Builder) -> Result<(), Cause> {
    let text = if bytes.starts_with(b"glTF") { None } else { Some(text::decode(bytes)) };
    let bytes = text.as_deref().map_or(bytes, str::as_bytes);
    let limits = builder.limits;
    let container = draco_gltf::parse_gltf_container(bytes).map_err(|error| cause(error.into(), &limits))?;
    let document = Document::from_json_bytes(container.json).map_err(|error| cause(error, &limits))?;
    let root = document.as_json();
    check_supported(root)?;
    json::check_types(root)?;

    let nodes = scene::mesh_nodes(root, builder)?;
    let meshes = mesh::pieces_of_meshes(root, builder)?;
    check_declared_size(root, &nodes, &meshes, &limits)?;

    let import = open(bytes, &Links::new(root, read_link, &limits), &limits)?;
    let mut geometries = HashMap::new();
    for node in &nodes {
        let mut transforms = None;
        for (place, piece) in meshes[node.mesh].iter().enumerate() {
            if piece.kept_groups(node.verdict).next().is_none() {
                builder.left_out = true;
                continue;
            }
            let geometry = match geometries.get(&(node.mesh, place)) {
                Some(known) => Arc::clone(known),
                None => Arc::new(piece.read(&import, &limits).map_err(|cause| node.blame(cause))?),
            };
            let transforms = match &mut transforms {
                Some(known) => known,
                unknown => unknown.insert(node.transforms(&import, &limits).map_err(|cause| node.blame(cause))?),
            };
            builder.place(&node.name, node.verdict, &geometry, piece.materials(), transforms)?;
            geometries.insert((node.mesh, place), geometry);
        }
    }
    Ok(())
}

/// A required extension may be ignored only if it cannot change where the triangles are.
fn check_supported(root: JsonRef) -> Result<(), Cause> {
    const READ: [&str; 4] = ["draco_mesh_compression", "meshopt_compression", "mesh_quantization", "gpu_instancing"];
    const NOT_GEOMETRY: [&str; 10] =
        ["material", "texture", "light", "technique", "animation", "audio", "xmp", "metadata", "visibility", "_lod"];
    match root.at("asset").at("version").as_str() {
        Some(version) if version.starts_with("2.") => {}
        Some(version) => return Err(Cause::Unsupported(format!("glTF version {version}"))),
        None => return Err(malformed!("the JSON is not glTF: it has no asset.version")),
    }
    let mut required = items(root, "extensionsRequired").filter_map(JsonRef::as_str);
    let unknown = required.find(|name| !READ.iter().chain(&NOT_GEOMETRY).any(|word| name.contains(word)));
    unknown.map_or(Ok(()), |name| Err(Cause::Unsupported(format!("the glTF extension {name}"))))
}

fn check_declared_size(root: JsonRef, nodes: &[MeshNode], meshes: &[Vec<Piece>], limits: &Limits) -> Result<(), Cause> {
    let mut tally = Tally::default();
    for node in nodes {
        for piece in meshes[node.mesh].iter().filter(|piece| piece.kept_groups(node.verdict).next().is_some()) {
            tally.add(limits, node.copies, &node.name, piece.vertices, piece.kept_groups(node.verdict))?;
        }
    }
    let total = |objects: &mut dyn Iterator<Item = JsonRef>| {
        objects.filter_map(|object| object.at("byteLength").as_u64()).fold(0, u64::saturating_add)
    };
    // Compressed views may overlap, and each is decompressed.
    let mut compressed_views = items(root, "bufferViews").filter(|view| view.get("extensions").is_some());
    limits.check(Limit::DecodedBytes, total(&mut items(root, "buffers")).max(total(&mut compressed_views)))
}

fn open(bytes: &[u8], links: &Links, limits: &Limits) -> Result<Import, Cause> {
    let mut options = ImportOptions { resolver: Some(links), ..Default::default() };
    options.limits.max_resource_bytes = Some(as_size(limits.max_decoded_bytes));
    options.draco_decode_limits = DecodeLimits::default()
        .with_max_faces(limits.max_triangles)
        .with_max_points(limits.max_triangles.saturating_mul(3))
        .with_max_decoded_bytes(limits.max_decoded_bytes);
    let import = draco_gltf::import_slice_with_options(bytes, &options);
    import.map_err(|error| links.take_failure().unwrap_or_else(|| cause(error, limits)))
}

fn cause(error: draco_gltf::Error, limits: &Limits) -> Cause {
    use draco_gltf::Error::{Container, Extension, Json, ResourceLimit, Validation};
    match error {
        ResourceLimit(what) | Container(GltfError::ResourceLimitExceeded(what)) => {
            if what.contains("allocation") {
                Cause::OutOfMemory
            } else {
                limits.passed(Limit::DecodedBytes)
            }
        }
        Container(GltfError::InvalidGlb(what)) => malformed!("the file is damaged or cut off ({what})"),
        Json(what) => malformed!("the JSON is damaged or cut off ({what})"),
        Container(GltfError::InvalidGltf(what)) | Extension(what) => Cause::Malformed(what),
        Validation(faults) => Cause::Malformed(faults.join("; ")),
        error => Cause::Malformed(error.to_string()),
    }
}

/// The number of elements that the accessor named by `owner[key]` declares, if `owner` names one.
fn declared_count(root: JsonRef, owner: JsonRef, key: &str) -> Result<Option<(usize, u64)>, Cause> {
    let Some((index, accessor)) = optional_index(root, "accessors", owner, key)? else { return Ok(None) };
    let count = accessor.at("count").as_u64().ok_or_else(|| malformed!("accessor {index} has no count"))?;
    Ok(Some((index, count)))
}
