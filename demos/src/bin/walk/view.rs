//! Draws the collider's own triangles, with a colour for each material.

use std::error::Error;
use std::f32::consts::TAU;

use impinge::d3::{Aabb, MeshData, RayHit, Shape, Vec3};
use impinge_demos::{AZURE, NIGHT};
use macroquad::prelude::*;

use crate::{HEIGHT, RADIUS};

const SKY: Color = Color::from_hex(0xc4def2);
const GRASS: Color = Color::from_hex(0x8fc48a);
const PALETTE: [u32; 6] = [0xe0d6c3, 0x66728a, 0xf2cc5c, 0xc98d55, 0xd98c7a, 0x7fb7b0];
/// macroquad takes fewer than 5,000 indices in one call.
const BATCH: usize = 1600;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position; attribute vec2 texcoord; attribute vec4 color0;
uniform mat4 Projection;
varying vec4 colour; varying vec4 place; varying float chequer;
void main() {
    gl_Position = Projection * vec4(position, 1.0);
    colour = color0 / 255.0; place = vec4(position, gl_Position.w); chequer = texcoord.x;
}";

/// Metre squares on level ground, and haze, so that motion and distance show without textures.
const FRAGMENT_SHADER: &str = "#version 100
precision highp float;
varying vec4 colour; varying vec4 place; varying float chequer;
void main() {
    float square = mod(floor(place.x) + floor(place.z), 2.0) * chequer * exp(-place.w / 25.0);
    vec3 lit = colour.rgb * (1.0 - 0.08 * square);
    gl_FragColor = vec4(mix(vec3(0.769, 0.871, 0.949), lit, exp(-place.w / 70.0)), 1.0);
}";

pub struct View {
    material: Material,
    scenery: Vec<Mesh>,
    figure: Vec<[Vec3; 3]>,
}

impl View {
    pub fn new(model: &MeshData, floor: Aabb) -> Result<Self, Box<dyn Error>> {
        let pipeline_params =
            PipelineParams { depth_write: true, depth_test: Comparison::LessOrEqual, ..Default::default() };
        let shader = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let material = load_material(shader, MaterialParams { pipeline_params, ..Default::default() })?;

        let (near, far) = (floor.max, floor.min.with_y(floor.max.y));
        let mut scenery = vec![paint(&[[near, near.with_x(far.x), far], [near, near.with_z(far.z), far]], GRASS, 1.0)];

        // Parts of one material share a colour and, to keep the calls few, their batches.
        let triangles = triangles_of(model);
        let mut materials = Vec::new();
        let mut by_colour = PALETTE.map(|_| Vec::new());
        for part in &model.parts {
            let index = materials.iter().position(|name| *name == &part.material).unwrap_or_else(|| {
                materials.push(&part.material);
                materials.len() - 1
            });
            let range = part.triangles.start as usize..part.triangles.end as usize;
            by_colour[index % PALETTE.len()].extend_from_slice(&triangles[range]);
        }
        for (triangles, colour) in by_colour.iter().zip(PALETTE) {
            scenery.extend(triangles.chunks(BATCH).map(|batch| paint(batch, Color::from_hex(colour), 1.0)));
        }
        Ok(Self { material, scenery, figure: capsule()? })
    }

    pub fn draw(&self, eye: Vec3, target: Vec3, player: Vec3, below: Option<RayHit>) {
        clear_background(SKY);
        let (position, up) = (eye.to_array().into(), vec3(0.0, 1.0, 0.0));
        let camera = Camera3D { position, target: target.to_array().into(), up, ..Default::default() };
        set_camera(&Camera3D { fovy: 0.9, z_near: 0.1, z_far: 1000.0, ..camera });
        gl_use_material(&self.material);
        self.scenery.iter().for_each(draw_mesh);
        if eye.distance(target) > 3.0 * RADIUS {
            let figure: Vec<_> = self.figure.iter().map(|corners| corners.map(|corner| corner + player)).collect();
            draw_mesh(&paint(&figure, AZURE, 0.0));
        }
        gl_use_default_material();

        if let Some(hit) = below {
            let (centre, (x, z)) = (hit.point + hit.normal * 0.02, hit.normal.any_orthonormal_pair());
            let rim = |step: u8| (f32::from(step) * TAU / 24.0).sin_cos();
            let rim = |step| centre + (x * rim(step).0 + z * rim(step).1) * RADIUS;
            let shadow: Vec<_> = (0..24).map(|step| [centre, rim(step), rim(step + 1)]).collect();
            draw_mesh(&paint(&shadow, NIGHT.with_alpha(0.3), 0.0));
        }
    }
}

fn triangles_of(data: &MeshData) -> Vec<[Vec3; 3]> {
    data.triangles().map(|corners| corners.map(Vec3::from)).collect()
}

/// The player's triangles: the hull of a spiral of points on each of two half spheres.
fn capsule() -> Result<Vec<[Vec3; 3]>, Box<dyn Error>> {
    let points = (0..=400_u16).map(f32::from).map(|index| {
        let (y, (sin, cos)) = (index / 200.0 - 1.0, (index * 2.4).sin_cos());
        let across = (1.0 - y * y).sqrt();
        Vec3::new(cos * across, y, sin * across) * RADIUS + Vec3::Y * (HEIGHT / 2.0 - RADIUS).copysign(y)
    });
    Ok(triangles_of(&Shape::convex(points)?.hull_mesh().ok_or("the player has no hull")?))
}

/// Flat shading, the same from both sides. `chequer` is how strongly level faces show the squares.
fn paint(triangles: &[[Vec3; 3]], colour: Color, chequer: f32) -> Mesh {
    let shaded = |&[a, b, c]: &[Vec3; 3]| {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let light = 0.55 + 0.3 * normal.dot(Vec3::new(0.48, 0.36, 0.8)).abs() + 0.3 * normal.y.abs();
        let colour = Color::new(colour.r * light, colour.g * light, colour.b * light, colour.a);
        let chequer = if normal.y.abs() > 0.6 { chequer } else { 0.0 };
        [a, b, c].map(|corner| Vertex::new(corner.x, corner.y, corner.z, chequer, 0.0, colour))
    };
    let vertices: Vec<_> = triangles.iter().flat_map(shaded).collect();
    Mesh { indices: (0..vertices.len() as u16).collect(), vertices, texture: None }
}
