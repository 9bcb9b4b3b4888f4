//! An engine's raw buffers, in any layout. Each byte of input stands for a number, so that many buffers are sound.
#![no_main]

use impinge::d3::{IndexGroup, Mesh, MeshData, Shape, SubMesh};
use impinge::glam::{Affine3A, Mat4};
use impinge_fuzz::calls::ODD_NUMBERS;

/// Indices, whether they have 32 bits, their range, and their base vertex.
type Group<'a> = (&'a [u8], bool, Option<[u8; 2]>, Option<i32>);
/// Coordinates; the stride, the position's offset and the bytes before the first; groups; and a transform.
type Buffers<'a> = (&'a [u8], [u8; 3], Vec<Group<'a>>, Option<[u8; 12]>);

fn size(byte: u8) -> usize {
    if byte < 224 { usize::from(byte % 16) } else { usize::MAX >> (2 * (byte - 224)) }
}

fn number(byte: u8) -> f32 {
    if byte < 240 { f32::from(byte % 16) - 8.0 } else { ODD_NUMBERS[usize::from(byte % 16)] }
}

fn index_bytes(&(indices, is_wide, ..): &Group<'_>) -> Vec<u8> {
    let width = if is_wide { 4 } else { 2 };
    indices.iter().flat_map(|&index| size(index).to_le_bytes().into_iter().take(width)).collect()
}

fn raw_bytes((coordinates, [.., lead], groups, _): &Buffers<'_>) -> (Vec<u8>, Vec<Vec<u8>>) {
    let mut vertices = vec![0; usize::from(lead % 4)];
    vertices.extend(coordinates.iter().flat_map(|&byte| number(byte).to_ne_bytes()));
    (vertices, groups.iter().map(index_bytes).collect())
}

fn sub_mesh<'a>(buffers: &Buffers<'_>, (vertices, indices): &'a (Vec<u8>, Vec<Vec<u8>>)) -> SubMesh<'a> {
    let (_, [stride, offset, _], groups, transform) = buffers;
    let mut sub_mesh = SubMesh::from_bytes("part", vertices, size(*stride).wrapping_add(8), size(*offset));
    for (&(_, is_wide, range, base), indices) in groups.iter().zip(indices) {
        let group = if is_wide { IndexGroup::from_u32_bytes(indices) } else { IndexGroup::from_u16_bytes(indices) };
        let group = range.map_or(group, |[first, count]| group.with_range(size(first), size(count)));
        sub_mesh = sub_mesh.with_group(group.with_base_vertex(base.unwrap_or(0)));
    }
    let transform = transform.map(|columns| Affine3A::from_cols_array(&columns.map(number)));
    sub_mesh.with_transform(transform.map_or(Mat4::IDENTITY, Mat4::from))
}

libfuzzer_sys::fuzz_target!(|input: (Buffers<'_>, Option<Buffers<'_>>)| {
    let all: Vec<_> = [input.0].into_iter().chain(input.1).map(|buffers| (raw_bytes(&buffers), buffers)).collect();
    let Ok(merged) = MeshData::merge(all.iter().map(|(raw, buffers)| sub_mesh(buffers, raw))) else { return };
    let mesh = Mesh::new(&merged).unwrap();
    assert_eq!(Mesh::from_bytes(&mesh.to_bytes()).unwrap().to_data(), mesh.to_data());
    impinge_fuzz::question(&Shape::mesh(mesh));
    if let Ok(hull) = Shape::convex_around(&merged) {
        impinge_fuzz::question(&hull);
    }
});
