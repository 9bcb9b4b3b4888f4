//! Finding the vertices that stand on the same spot.

/// For each vertex, the first that equals it. Only equal ones weld, so none ever moves.
pub fn first_equals(vertices: &[[f32; 3]]) -> Vec<u32> {
    const FREE: u32 = u32::MAX;
    let size = (2 * vertices.len()).next_power_of_two();
    let mut table = vec![FREE; size];
    // Hashing first lets the table's cache misses overlap.
    let mut firsts: Vec<u32> = vertices.iter().map(hash).collect();
    for (place, (vertex, first)) in vertices.iter().zip(&mut firsts).enumerate() {
        let mut slot = *first as usize & (size - 1);
        while table[slot] != FREE && vertices[table[slot] as usize] != *vertex {
            slot = (slot + 1) & (size - 1);
        }
        table[slot] = table[slot].min(place as u32);
        *first = table[slot];
    }
    firsts
}

fn hash(vertex: &[f32; 3]) -> u32 {
    // Adding zero gives both zeros one sign.
    let [x, y, z] = vertex.map(|coordinate| u64::from((coordinate + 0.0).to_bits()));
    let mix = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mix(mix(x << 32 | y) ^ z) >> 32) as u32
}
