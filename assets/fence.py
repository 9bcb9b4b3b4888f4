"""Makes fence.fbx, a curved iron fence in metres, and the same fence as fence.glb and fence.obj.

Run from this folder: blender --background --factory-startup --python fence.py
"""

import math
from dataclasses import dataclass, field
from pathlib import Path

import bpy  # type: ignore[import-not-found]  # exists only inside Blender

Point = tuple[float, float, float]

RADIUS = 4.0
SWEEP = math.radians(150.0)
PANELS = 5
BARS_PER_PANEL = 8  # leaves gaps of about 0.2 m, a third of a player's width
HEIGHT = 2.2
COLOURS = {
    "stone": (0.55, 0.53, 0.50, 1.0),
    "wood": (0.40, 0.24, 0.10, 1.0),
    "iron": (0.08, 0.08, 0.09, 1.0),
    "brass": (0.80, 0.60, 0.20, 1.0),
}


@dataclass
class Piece:
    """One sub-mesh in the making: closed solids, with a material for each face."""

    vertices: list[Point] = field(default_factory=list)
    faces: list[list[int]] = field(default_factory=list)
    materials: list[str] = field(default_factory=list)

    def loft(self, rings: list[list[Point]], materials: list[str]) -> None:
        """Joins each ring to the next, in that span's material, and caps both ends."""
        first, sides = len(self.vertices), len(rings[0])
        self.vertices += [point for ring in rings for point in ring]
        for span, material in enumerate(materials):
            low = first + span * sides
            for side in range(sides):
                here, after = low + side, low + (side + 1) % sides
                self.faces.append([here, after, after + sides, here + sides])
                self.materials.append(material)
        last = len(self.vertices) - sides
        self.faces += [list(range(first, first + sides))[::-1], list(range(last, last + sides))]
        self.materials += [materials[0], materials[-1]]

    def upright(self, angle: float, sides: int, profile: list[tuple[float, float]], materials: list[str]) -> None:
        """Stands a post or bar on the arc. The profile lists radius and height from the ground up."""
        x, y, _ = on_arc(angle, RADIUS, 0.0)
        turns = [angle + math.tau * (side + 0.5) / sides for side in range(sides)]
        self.loft([[(x + r * math.cos(t), y + r * math.sin(t), z) for t in turns] for r, z in profile], materials)

    def rail(self, sweep: float, height: float) -> None:
        """Bends a beam along the arc."""
        section = [(-0.04, -0.05), (-0.04, 0.05), (0.04, 0.05), (0.04, -0.05)]
        steps = 4
        angles = [sweep * step / steps for step in range(steps + 1)]
        self.loft([[on_arc(a, RADIUS + out, height + up) for out, up in section] for a in angles], ["wood"] * steps)

    def add_to_scene(self, name: str, angle: float) -> None:
        """Makes an object of the piece, turned about the fence's centre."""
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(self.vertices, [], self.faces)
        slots = list(dict.fromkeys(self.materials))
        for material in slots:
            mesh.materials.append(bpy.data.materials[material])
        for polygon, material in zip(mesh.polygons, self.materials, strict=True):
            polygon.material_index = slots.index(material)
        node = bpy.data.objects.new(name, mesh)
        node.rotation_euler = (0.0, 0.0, angle)
        bpy.context.scene.collection.objects.link(node)


def on_arc(angle: float, radius: float, height: float) -> Point:
    """A point around the fence's centre. Blender has Z up; the exporter turns that into Y."""
    return (radius * math.cos(angle), radius * math.sin(angle), height)


def main() -> None:
    """Builds the posts and panels, and exports them beside this script."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for name, colour in COLOURS.items():
        bpy.data.materials.new(name).diffuse_color = colour
    start, span = (math.pi - SWEEP) / 2.0, SWEEP / PANELS

    posts = Piece()
    pillar = [(0.22, 0.0), (0.22, HEIGHT + 0.1), (0.04, HEIGHT + 0.3)]
    for post in range(PANELS + 1):
        posts.upright(post * span, 4, pillar, ["stone", "stone"])
    posts.add_to_scene("Posts", start)

    panel = Piece()
    spear = [(0.025, 0.0), (0.025, HEIGHT - 0.2), (0.05, HEIGHT - 0.16), (0.005, HEIGHT)]
    for bar in range(1, BARS_PER_PANEL + 1):
        panel.upright(span * bar / (BARS_PER_PANEL + 1), 6, spear, ["iron", "brass", "brass"])
    for height in (0.35, HEIGHT - 0.45):
        panel.rail(span, height)
    for place in range(PANELS):
        panel.add_to_scene(f"Panel{place + 1}", start + place * span)

    stem = Path(__file__).resolve().with_suffix("")
    bpy.ops.export_scene.fbx(filepath=f"{stem}.fbx", bake_anim=False, use_metadata=False, path_mode="STRIP")
    bpy.ops.export_scene.gltf(filepath=f"{stem}.glb", export_normals=False)
    bpy.ops.wm.obj_export(filepath=f"{stem}.obj", export_normals=False, export_uv=False)


if __name__ == "__main__":
    main()
