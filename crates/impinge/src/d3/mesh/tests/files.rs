//! Cooked files: sound, old and damaged.

use std::assert_matches;

use super::*;
use crate::d3::Shape;

/// Written by the first release from [`sample`], and never to be written again.
const VERSION_1: &[u8] = include_bytes!("version-1.impinge");
/// The same, from [`sealed_cubes`].
const VERSION_1_SEALED: &[u8] = include_bytes!("version-1-sealed.impinge");

/// Places of words in the header.
const LAYOUT: usize = 4;
const MESH_WORDS: usize = 5;
const CACHE_WORDS: usize = 6;

fn sample() -> MeshData {
    let mut data = merged(&[cube(Vec3::Y * 3.0, 2.0), sheet(3, |x, z| [x, x * 0.25, z])]);
    data.indices[20] = [8, 8, 9];
    data.parts[0] = Part::new("상자", "wood", 0..12);
    data
}

/// They overlap, so what is inside depends on the faces' being known to agree.
fn sealed_cubes() -> MeshData {
    merged(&[sealed_cube(Vec3::ZERO), sealed_cube(Vec3::splat(0.5))])
}

/// The file with another layout's number, and its cache changed.
fn with_cache(bytes: &[u8], layout: u32, change: impl FnOnce(&mut Vec<u32>)) -> Vec<u8> {
    let mut words: Vec<u32> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    words.pop();
    let mut cache = words.split_off(CACHE_WORDS + 1 + words[MESH_WORDS] as usize);
    change(&mut cache);
    (words[LAYOUT], words[CACHE_WORDS]) = (layout, cache.len() as u32);
    with_checksum(words.into_iter().chain(cache).chain([0]).flat_map(u32::to_le_bytes).collect())
}

/// The file as a release with another kind of tree would write it.
fn with_another_tree(bytes: &[u8]) -> Vec<u8> {
    with_cache(bytes, u32::MAX, |cache| _ = cache.splice(11..12, [u32::MAX; 5]))
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    let (contents, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(contents).to_le_bytes();
    bytes
}

#[test]
fn a_version_1_file_still_opens() {
    let mesh = Mesh::from_bytes(VERSION_1).unwrap();
    assert_eq!(mesh.to_data(), cooked(&sample()).to_data());
    let hit = down(mesh.surface(), &at(Vec3::ZERO), [2.5, 5.0, 0.25]).unwrap();
    assert_eq!((hit.distance, hit.triangle, hit.part), (4.375, Some(17), Some(1)));
    assert_eq!((mesh.report().open_edges, mesh.parts()[0].name.as_str()), (15, "상자"));
}

#[test]
fn a_sealed_mesh_stays_solid_whatever_the_layout() {
    for bytes in [VERSION_1_SEALED, &with_another_tree(VERSION_1_SEALED)] {
        let mesh = Mesh::from_bytes(bytes).unwrap();
        assert_eq!((mesh.report(), mesh.open_edges()), (cooked(&sealed_cubes()).report(), Vec::new()));
        let solid = Shape::solid_mesh(mesh).unwrap();
        let holds = |along: f32| solid.at(Vec3::ZERO).unwrap().contains(Vec3::splat(along)).unwrap();
        assert_eq!([-1.2, -0.8, 0.2, 1.2, 1.7].map(holds), [false, true, true, true, false]);
    }
}

#[test]
fn a_file_loads_as_it_was_cooked_whatever_the_layout() {
    let mut rng = Rng::with_seed(1);
    let (shards, closed) = (scattered(&mut rng, 500), ball(&mut rng, 5, Vec3::ONE));
    let holed = merged(&[sealed_cubes(), sample(), cube(Vec3::Y * 3.0, 2.0), sheet(20, |x, z| [x, -5.0, z])]);
    for data in [sample(), shards, closed, sealed_cubes(), holed] {
        let mesh = cooked(&data);
        let bytes = mesh.to_bytes();
        assert!(bytes == cooked(&data).to_bytes());
        let unaligned = [&[0], &bytes[..]].concat();
        for bytes_read in [&unaligned[1..], &with_another_tree(&bytes)] {
            let loaded = Mesh::from_bytes(bytes_read).unwrap();
            assert!(loaded.to_bytes() == bytes);
            assert_eq!((loaded.report(), loaded.bounds()), (mesh.report(), mesh.bounds()));
        }
    }
}

#[test]
fn a_file_with_no_cache_is_cooked_as_it_loads() {
    let mut rng = Rng::with_seed(1);
    for mesh in [sample(), scattered(&mut rng, 500), ball(&mut rng, 5, Vec3::ONE)].iter().map(cooked) {
        let loaded = Mesh::from_bytes(&with_cache(&mesh.to_bytes(), 0, Vec::clear)).unwrap();
        assert_eq!((loaded.report(), loaded.to_data()), (mesh.report(), mesh.to_data()));
    }
}

#[test]
fn a_cache_of_any_layout_must_hold_the_findings_and_the_marks() {
    for words in [0, 11, 18] {
        let bytes = with_cache(VERSION_1, u32::MAX, |cache| cache.truncate(words));
        assert!(Mesh::from_bytes(&bytes).unwrap_err().to_string().contains("ends too soon"));
    }
}

#[test]
fn any_changed_or_missing_byte_is_an_error() {
    let bytes = cooked(&sample()).to_bytes();
    for place in 0..bytes.len() {
        assert_matches!(Mesh::from_bytes(&bytes[..place]), Err(Error::Cooked(_)));
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        assert_matches!(Mesh::from_bytes(&changed), Err(Error::Cooked(_)));
    }
    assert!(Mesh::from_bytes(&[&bytes[..], &[0]].concat()).unwrap_err().to_string().contains("cut off or damaged"));
}

#[test]
fn a_changed_file_with_a_right_checksum_is_refused_or_sound() {
    let (bytes, frame, mut accepted) = (cooked(&sample()).to_bytes(), at(Vec3::ZERO), 0);
    for (place, value) in (0..bytes.len()).flat_map(|place| [0, 1, 0x30, 0x7F, 0xFF].map(|value| (place, value))) {
        let mut changed = bytes.clone();
        changed[place] = value;
        let Ok(file) = Cooked::from_bytes(&with_checksum(changed)) else { continue };
        accepted += usize::from(bytes[place] != value);
        let (loaded, fresh) = (file.mesh(), cooked(&file.mesh().to_data()));
        for from in [[0.3, 9.0, 0.6], [2.4, 9.0, 1.7], [1.2, 9.0, 2.9]] {
            assert_eq!(down(loaded.surface(), &frame, from), down(fresh.surface(), &frame, from), "byte {place}");
            assert!(loaded.surface().closest_point(&frame, from.into(), f32::INFINITY).is_some());
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn files_of_hulls_load_as_hulls() {
    let mut data = merged(&[cube(Vec3::ZERO, 2.0), cube(Vec3::X * 6.0, 2.0), sheet(1, |x, z| [x + 9.0, 0.0, z])]);
    data.parts.insert(1, Part::new("empty", "", 12..12));
    let hit_at = |kind, x: f32| {
        let bytes = Cooked::new(&data, kind).unwrap().to_bytes();
        assert_eq!(Mesh::from_bytes(&bytes).is_ok(), kind == CookedAs::Mesh);
        let shape = Cooked::from_bytes(&bytes).unwrap().shape().unwrap();
        let hit = shape.at(Vec3::ZERO).unwrap().cast_ray(Ray::new([x, 0.5, 0.2], Vec3::NEG_Y, 9.0).unwrap());
        hit.map(|hit| (hit.started_inside, hit.part))
    };
    assert_eq!([3.0, 6.0].map(|x| hit_at(CookedAs::Mesh, x)), [None, Some((false, Some(2)))]);
    assert_eq!([3.0, 6.0].map(|x| hit_at(CookedAs::Hull, x)), [Some((true, None)); 2]);
    assert_eq!(
        [3.0, 6.0, 9.5].map(|x| hit_at(CookedAs::HullPerPart, x)),
        [None, Some((true, Some(1))), Some((false, Some(2)))]
    );
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_cooks_the_same_bytes() {
    let data = ball(&mut Rng::with_seed(1), 5, Vec3::ZERO);
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let [one, three] = [1, 3].map(|threads| pool(threads).install(|| cooked(&data).to_bytes()));
    assert!(one == three);
}
