//! Merging sub-meshes, from typed slices and from an engine's raw buffers.

use std::assert_matches;

use impinge::Error;
use impinge::d3::{IndexGroup, MeshData, MeshFault, Part, SubMesh};
use impinge::glam::{Mat4, Vec3};

const CORNERS: [[f32; 3]; 4] = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [0., 0., 1.]];
const FACES: [[u32; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

fn tetrahedron(name: &str) -> SubMesh<'_> {
    SubMesh::new(name, &CORNERS).with_triangles(&FACES)
}

fn signed_volume(data: &MeshData) -> f32 {
    data.triangles().map(|corners| corners.map(Vec3::from)).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

fn fault_of(result: impinge::Result<MeshData>) -> MeshFault {
    match result {
        Err(Error::Mesh { fault, .. }) => *fault,
        other => panic!("expected a mesh error, got {other:?}"),
    }
}

#[test]
fn indices_shift_by_the_vertices_before_them() {
    let moved = tetrahedron("b").with_transform(Mat4::from_translation(Vec3::new(3.0, 0.0, 0.0)));
    let merged = MeshData::merge([tetrahedron("a"), moved]).unwrap();
    assert_eq!(merged.indices[4..], FACES.map(|face| face.map(|index| index + 4)));
    assert_eq!(merged.vertices[4..], CORNERS.map(|[x, y, z]| [x + 3.0, y, z]));
    assert_eq!(merged.parts, [Part::new("a", "", 0..4), Part::new("b", "", 4..8)]);
    assert_eq!([3, 4, 8].map(|triangle| merged.part_of(triangle)), [Some(0), Some(1), None]);
    assert_eq!((merged.bounds().min, merged.bounds().max), (Vec3::ZERO, Vec3::new(4.0, 1.0, 1.0)));
    assert!((merged.area() - (3.0 + 3f64.sqrt())).abs() < 1e-12);
}

#[test]
fn material_groups_share_their_vertices() {
    let sub_mesh = SubMesh::new("post", &CORNERS)
        .with_group(IndexGroup::new(&FACES[..1]).with_material("wood"))
        .with_group(IndexGroup::new(&[]).with_material("unused"))
        .with_group(IndexGroup::new(&FACES[1..]).with_material("iron"));
    let merged = MeshData::merge([&sub_mesh]).unwrap();
    assert_eq!((&merged.vertices[..], &merged.indices[..]), (&CORNERS[..], &FACES[..]));
    assert_eq!(merged.parts[2], Part::new("post", "iron", 1..4));
    assert_eq!(merged.part_of(1), Some(2));
}

#[test]
fn errors_name_the_sub_mesh_and_element() {
    let message = |bad: SubMesh| MeshData::merge([tetrahedron("good"), bad]).unwrap_err().to_string();
    let mut spoiled = CORNERS;
    spoiled[2][1] = f32::NAN;
    assert!(message(SubMesh::new("gate", &spoiled).with_triangles(&FACES)).contains("1 \"gate\": vertex 2 is at"));
    for index in [4, 1_000_000_000] {
        let message = message(SubMesh::new("gate", &CORNERS).with_triangles(&[[0, 1, 2], [0, index, 1]]));
        assert!(message.contains(&format!("\"gate\": triangle 1 uses vertex {index}")), "{message}");
    }

    let alone = |faces| MeshData::merge([SubMesh::new("gate", &CORNERS).with_triangles(faces)]).unwrap_err();
    assert!(alone(&[]).to_string().contains("\"gate\": there are no triangles"));
    assert!(alone(&[[0, 1, 1], [2, 2, 2]]).to_string().contains("\"gate\": all 2 triangles have zero area"));
}

#[test]
fn validate_catches_fields_changed_by_hand() {
    let changed = |change: fn(&mut MeshData)| {
        let mut data = MeshData::merge([tetrahedron("a"), tetrahedron("b")]).unwrap();
        change(&mut data);
        data.validate().unwrap_err().to_string()
    };
    assert!(changed(|data| data.vertices[5][0] = f32::INFINITY).contains("\"b\": vertex 5"));
    assert!(changed(|data| data.indices[6][0] = 8).contains("\"b\": triangle 6 uses vertex 8"));
    assert!(changed(|data| data.indices.truncate(7)).contains("parts must cover"));
    assert!(changed(|data| data.parts[1].triangles.start = 5).contains("at triangle 4"));
}

#[test]
fn raw_buffers_merge_as_they_are() {
    // A scene's shared buffers, one byte off alignment: five junk vertices, ours, and no tail after the last position.
    let (stride, offset) = (23, 7);
    let mut vertices = vec![0xff; 1 + 8 * stride + offset + 12];
    for (place, corner) in CORNERS.iter().enumerate() {
        vertices[1 + (5 + place) * stride + offset..][..12].copy_from_slice(bytemuck::bytes_of(corner));
    }
    let listed = || [9, 9].into_iter().chain(FACES.into_iter().flatten());
    let short: Vec<u8> = [0].into_iter().chain(listed().flat_map(|index| (index as u16).to_ne_bytes())).collect();
    let long: Vec<u8> = [0].into_iter().chain(listed().flat_map(u32::to_ne_bytes)).collect();

    for group in [IndexGroup::from_u16_bytes(&short[1..]), IndexGroup::from_u32_bytes(&long[1..])] {
        let merge =
            |group| MeshData::merge([SubMesh::from_bytes("", &vertices[1..], stride, offset).with_group(group)]);
        assert_eq!(merge(group.with_range(2, 12).with_base_vertex(5)), MeshData::new(CORNERS, FACES));
        assert_matches!(fault_of(merge(group)), MeshFault::PartialTriangle { .. });
        assert_matches!(fault_of(merge(group.with_range(3, 12))), MeshFault::Range { .. });
        assert_matches!(fault_of(merge(group.with_range(usize::MAX, 3))), MeshFault::Range { .. });
        let below = merge(group.with_range(2, 12).with_base_vertex(-1));
        assert_matches!(fault_of(below), MeshFault::Index { index: -1, .. });
    }
    for (stride, offset) in [(0, 0), (16, 8), (16, usize::MAX)] {
        let sub_mesh = SubMesh::from_bytes("", &vertices, stride, offset);
        assert_eq!(fault_of(MeshData::merge([sub_mesh])), MeshFault::Stride { stride, offset });
    }
}

#[test]
fn mirroring_keeps_faces_outward() {
    for scale in [[1., 1., 1.], [-1., 1., 1.], [-1., -1., 1.], [-1., -1., -1.]] {
        let merged = MeshData::merge([tetrahedron("").with_transform(Mat4::from_scale(scale.into()))]).unwrap();
        assert_eq!(signed_volume(&merged), 1.0 / 6.0, "{scale:?}");
    }
}

#[test]
fn a_transposed_or_broken_transform_is_refused() {
    for transform in [Mat4::from_translation(Vec3::X).transpose(), Mat4::NAN] {
        assert_eq!(fault_of(MeshData::merge([tetrahedron("").with_transform(transform)])), MeshFault::Transform);
    }
}
