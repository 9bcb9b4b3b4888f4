//! Cooked files as models, so that the options apply to them too.

use impinge::d3::Cooked;

use crate::builder::Builder;
use crate::shared_vertices::SharedVertices;
use crate::{Cause, Limit, Limits};

pub(crate) fn parse(bytes: &[u8], limits: &Limits) -> Result<Cooked, Cause> {
    let cooked = Cooked::from_bytes(bytes)?;
    limits.check(Limit::Triangles, cooked.mesh().report().input_triangles as u64)?;
    limits.check(Limit::Parts, cooked.mesh().parts().len() as u64)?;
    Ok(cooked)
}

/// Each part becomes a sub-mesh with the vertices that it uses.
pub(crate) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Cause> {
    let data = parse(bytes, &builder.limits)?.mesh().to_data();
    let mut vertices = SharedVertices::new(data.vertices);
    for part in &data.parts {
        let triangles = data.indices[part.triangles.start as usize..part.triangles.end as usize].to_vec();
        builder.add(&part.name, &part.material, vertices.geometry_of(vec![triangles]))?;
    }
    Ok(())
}
