// Merges an engine's interleaved vertex buffers into one mesh collider, and walks a capsule into it.

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <impinge.hpp>

using namespace impinge::d3;

enum class Layer { Scenery, Player };

struct Vertex {
    float uv[2];
    float position[3];
    uint32_t colour;
};

// One panel, 2 m square, with a material for each triangle.
const Vertex panel[] = {
    {{0, 0}, {-1, 0, 0}, 0}, {{1, 0}, {1, 0, 0}, 0}, {{1, 1}, {1, 2, 0}, 0}, {{0, 1}, {-1, 2, 0}, 0}};
const uint16_t wood[] = {0, 1, 2};
const uint32_t iron[] = {0, 2, 3};

int main() {
    ImpingeIndexGroup groups[] = {impinge_index_group(wood, 3, sizeof *wood),
                                  impinge_index_group(iron, 3, sizeof *iron)};
    groups[0].material = "wood";
    groups[1].material = "iron";

    std::vector<ImpingeSubMesh> panels;
    for (const char *name : {"left", "middle", "right"}) {
        ImpingeSubMesh sub_mesh = impinge_sub_mesh(panel, sizeof panel, sizeof(Vertex), groups, 2);
        sub_mesh.name = name;
        sub_mesh.position_offset = offsetof(Vertex, position);
        sub_mesh.transform[12] = 2 * static_cast<float>(panels.size()) - 2;
        panels.push_back(sub_mesh);
    }
    auto merged = impinge::MeshData::merge(panels);
    std::printf("%zu vertices, %zu triangles\n", merged.arrays().vertex_count, merged.arrays().triangle_count);

    World<Layer> world;
    world.insert(Shapes::mesh(merged), Layer::Scenery, {0, 0, 0});
    world.insert(Shapes::cuboid({20, 1, 20}), Layer::Scenery, {0, -0.5f, 0});
    impinge::Id player = world.insert(Shapes::capsule(1.8f, 0.3f), Layer::Player, {-0.5f, 0.91f, 3});
    Character<Layer> walker({0, 1, 0}, Layer::Scenery);

    // It meets the fence at a slant, and slides along it across a seam.
    ImpingeMovement3 moved{};
    for (int frame = 0; frame < 120; frame++) {
        moved = walker.move_and_slide(world, player, {0.02f, -0.05f, -0.05f});
        world.update();
    }
    std::printf("stopped at x = %.2f, z = %.2f\n", moved.position.x, moved.position.z);

    auto hit = world.cast_ray({moved.position, {0, 0, -1}, INFINITY}, Layer::Scenery);
    if (hit) std::printf("by the %s of the %s panel\n", merged.part(hit->part).material, merged.part(hit->part).name);

    bool is_at_fence = std::abs(moved.position.z - 0.3f) < 0.01f && std::abs(moved.position.x - 1.9f) < 0.01f;
    return hit && is_at_fence && moved.wall && moved.ground.found ? 0 : 1;
}
