// Shapes, models and queries with no world, against answers that can be worked out on paper. The argument is the
// fence's file.

#include <fstream>

#include "expect.hpp"

template struct impinge::detail::CommonShapes<impinge::detail::D3>;

ImpingePlaced3 at(const impinge::d3::Shape &shape, ImpingeVec3 position) {
    return impinge3_placed(shape.get(), impinge3_pose(position));
}

void queries_with_no_world() {
    using namespace impinge::d3;
    Shape ball = Shapes::sphere(1), tall = Shapes::cuboid({1, 6, 1});
    // A quarter turn about Z lays it along X.
    ImpingePlaced3 laid = impinge3_placed(tall.get(), {{0, 0, 0}, {0, 0, 1, 1}});
    ImpingePlaced3 apart = at(ball, {8, 0, 0}), inside = at(ball, {3.75f, 0, 0});

    bool overlaps[2];
    OK(impinge3_placed_overlaps(laid, apart, &overlaps[0]));
    OK(impinge3_placed_overlaps(laid, inside, &overlaps[1]));
    EXPECT(!overlaps[0] && overlaps[1]);
    ImpingeSeparation3 gap;
    OK(impinge3_placed_distance(laid, apart, INFINITY, &gap));
    EXPECT(gap.found && is_near(gap.distance, 4));
    ImpingeContact3 contact;
    OK(impinge3_placed_contact(laid, inside, &contact));
    EXPECT(is_near(contact.depth, 0.25f) && is_near(contact.normal.x, 1));

    ImpingeHit3 hit;
    OK(impinge3_placed_cast(apart, {-9, 0, 0}, laid, &hit));
    EXPECT(is_near(hit.distance, 4) && is_near(hit.point.x, 3));
    laid.scale.y = 2;
    OK(impinge3_placed_closest_point(laid, {8, 0, 0}, 9, &hit));
    EXPECT(is_near(hit.distance, 2));
    std::vector<ImpingeLine3> lines;
    impinge::detail::list(lines, impinge3_placed_outline, laid);
    EXPECT(lines.size() == 12 && is_near(std::abs(lines[0].from.x), 6));
}

void each_shape_has_its_measures() {
    using namespace impinge::d3;
    ImpingeBounds3 bounds;
    OK(impinge3_placed_bounds(at(Shapes::cylinder(6, 1), {}), &bounds));
    EXPECT(is_near(bounds.max.x, 1) && is_near(bounds.max.y, 3));

    float heights[] = {2, 2, 2, 2, 2, 2};
    uint32_t hole[] = {1, 0};
    Shape field = Shape::make(impinge3_shape_height_field, 3u, 2u, heights, 1.0f, 4.0f, hole, 1u);
    ImpingeHit3 hits[2];
    OK(impinge3_placed_cast_ray(at(field, {}), {{0.5f, 5, 3}, {0, -1, 0}, 9}, &hits[0]));
    OK(impinge3_placed_cast_ray(at(field, {}), {{1.5f, 5, 3}, {0, -1, 0}, 9}, &hits[1]));
    EXPECT(is_near(hits[0].distance, 3) && !hits[1].found);

    // Each point has a third number that is not its own.
    float points[] = {0, 0, 99, 4, 0, 99, 8, 4, 99};
    auto hill = impinge::d2::Shape::make(impinge2_shape_polyline, reinterpret_cast<ImpingeVec2 *>(points), 3u, 12u);
    ImpingeHit2 hit;
    OK(impinge2_placed_cast_ray(impinge2_placed(hill.get(), {}), {{6, 5}, {0, -1}, 9}, &hit));
    EXPECT(is_near(hit.distance, 3) && hit.triangle == 1);
}

impinge::MeshData tent(float scale) {
    const char obj[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    ImpingeImportOptions options = impinge_import_options();
    options.scale = scale;
    ImpingeMeshData *data;
    OK(impinge_import_bytes("tent.obj", obj, sizeof obj - 1, &options, &data));
    return impinge::MeshData(data);
}

void a_solid_mesh_is_refitted() {
    auto solid = impinge::d3::Shape::make(impinge3_shape_solid_mesh, tent(1).get());
    ImpingeHit3 before, after;
    OK(impinge3_placed_closest_point(at(solid, {}), {1, 1, 1}, 9, &before));
    OK(impinge3_shape_refit(solid.get(), tent(4).get()));
    OK(impinge3_placed_closest_point(at(solid, {}), {1, 1, 1}, 9, &after));
    EXPECT(before.found && !before.started_inside && after.started_inside);
}

void a_model_is_imported_cooked_and_loaded(const char *path) {
    using namespace impinge::d3;
    const char *brass = "brass";
    ImpingeImportOptions options = impinge_import_options();
    options.units = IMPINGE_UNITS_CENTIMETRES;
    options.exclude = {&brass, 1};
    auto fence = impinge::MeshData::load(path, options);
    EXPECT(fence.arrays().part_count == 11 && std::strcmp(fence.part(0).name, "Posts") == 0);

    ImpingeCooked *made;
    OK(impinge_cook(fence.get(), IMPINGE_COOK_MESH, &made));
    std::vector<uint8_t> bytes;
    impinge::detail::list(bytes, impinge_cooked_to_bytes, impinge::Cooked(made).get());
    OK(impinge_cooked_from_bytes(bytes.data(), bytes.size(), &made));
    ImpingeBounds3 bounds;
    OK(impinge3_placed_bounds(at(Shapes::cooked(impinge::Cooked(made)), {}), &bounds));
    EXPECT(is_near(bounds.max.y, 250));

    std::ofstream("fence.impinge", std::ios::binary).write(reinterpret_cast<char *>(bytes.data()), bytes.size());
    ImpingeMeshData *welded;
    OK(impinge_cooked_mesh_data(impinge::Cooked::load("fence.impinge").get(), &welded));
    EXPECT(impinge::MeshData(welded).arrays().triangle_count == fence.arrays().triangle_count);
}

int main(int, char **arguments) {
    queries_with_no_world();
    each_shape_has_its_measures();
    a_solid_mesh_is_refitted();
    a_model_is_imported_cooked_and_loaded(arguments[1]);
    return failures != 0;
}
