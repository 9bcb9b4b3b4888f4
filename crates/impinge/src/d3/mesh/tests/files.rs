use super::*;

/// Written by the first release from [`sample`], and never to be written again.
const VERSION_1: &[u8] = include_bytes!("version-1.impinge");
const LAYOUT_BYTE: usize = 16;

fn sample() -> MeshData {
    let mut data = merged(&[cube(Vec3::Y * 3.0, 2.0), sheet(3, |x, z| [x, x * 0.25, z])]);
    data.indices[20] = [8, 8, 9];
    data.parts[0] = Part::new("상자", "wood", 0..12);
    data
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
fn a_file_loads_as_it_was_cooked_with_or_without_its_cache() {
    let mut rng = Rng::with_seed(1);
    for data in [sample(), scattered(&mut rng, 500), ball(&mut rng, 5, Vec3::ONE)] {
        let mesh = cooked(&data);
        let mut bytes = mesh.to_bytes();
        assert!(bytes == cooked(&data).to_bytes());
        let unaligned = [&[0], &bytes[..]].concat();
        let loaded = Mesh::from_bytes(&unaligned[1..]).unwrap();
        assert!(loaded.to_bytes() == bytes);
        assert_eq!((loaded.report(), loaded.bounds()), (mesh.report(), mesh.bounds()));

        bytes[LAYOUT_BYTE] += 1;
        let rebuilt = Mesh::from_bytes(&with_checksum(bytes)).unwrap();
        assert_eq!((rebuilt.report(), rebuilt.to_data()), (mesh.report(), mesh.to_data()));
    }
}

#[test]
fn any_changed_or_missing_byte_is_an_error() {
    let bytes = cooked(&sample()).to_bytes();
    for place in 0..bytes.len() {
        assert!(matches!(Mesh::from_bytes(&bytes[..place]), Err(Error::Cooked(_))));
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        assert!(matches!(Mesh::from_bytes(&changed), Err(Error::Cooked(_))));
    }
    assert!(Mesh::from_bytes(&[&bytes[..], &[0]].concat()).unwrap_err().to_string().contains("cut off or damaged"));
}

#[test]
fn a_changed_file_with_a_right_checksum_is_refused_or_sound() {
    let (bytes, frame) = (cooked(&sample()).to_bytes(), at(Vec3::ZERO));
    for (place, value) in (0..bytes.len()).flat_map(|place| [0, 1, 0x30, 0x7F, 0xFF].map(|value| (place, value))) {
        let mut changed = bytes.clone();
        changed[place] = value;
        let Ok(file) = Cooked::from_bytes(&with_checksum(changed)) else { continue };
        let (loaded, fresh) = (file.mesh(), cooked(&file.mesh().to_data()));
        for from in [[0.3, 9.0, 0.6], [2.4, 9.0, 1.7], [1.2, 9.0, 2.9]] {
            assert_eq!(down(loaded.surface(), &frame, from), down(fresh.surface(), &frame, from), "byte {place}");
            assert!(loaded.surface().closest_point(&frame, from.into(), f32::INFINITY).is_some());
        }
    }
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
