// Each subject of the interface, against answers that can be worked out on paper. The argument is the fence's file.

#include "expect.hpp"

enum class Layer { Wall, Hero };

template class impinge::detail::World<impinge::detail::D2, Layer>;
template class impinge::detail::World<impinge::detail::D3, Layer>;
template class impinge::detail::Character<impinge::detail::D2, Layer>;
template struct impinge::detail::CommonShapes<impinge::detail::D3>;

const ImpingeFilter everything = impinge_filter(IMPINGE_ALL_LAYERS);

void events_and_snapshots() {
    using namespace impinge::d2;
    World<Layer> world{{Layer::Wall, Layer::Hero}};
    ImpingeId wall = world.insert(Shapes::rect({2, 2}), Layer::Wall, {0, 0}, 7);
    ImpingeId hero = world.insert(Shapes::circle(1), Layer::Hero, {1.5f, 0});
    world.update();
    EXPECT(world.entered(Layer::Hero, Layer::Wall).at(0).a.id == hero && world.stayed().empty());
    EXPECT(world.first_hits(Layer::Hero).at(0).b.user_data == 7);
    EXPECT(is_near(world.contact(wall, hero).depth, 0.5f) && world.contact(wall, hero).point_count == 1);

    World<Layer> past = world, between;
    world.set_position(hero, {5.5f, 0});
    OK(impinge2_world_interpolate(between.get(), past.get(), world.get(), 0.5f));
    EXPECT(between.position(hero).x == 3.5f);
    world.update();
    EXPECT(world.exited().begin()->reason == IMPINGE_EXIT_PARTED);
    world = past;
    world.update();
    EXPECT(world.stayed().size() == 1 && world.entered().size() == 0);
    world.toggle(Layer::Hero, Layer::Wall);
    world.update();
    EXPECT(world.exited().begin()->reason == IMPINGE_EXIT_MATRIX_CHANGED);

    std::vector<ImpingeLine2> lines;
    world.outline(Layer::Wall, lines);
    EXPECT(lines.size() == 4 && lines[0].collider.id == wall);
}

void queries_and_filters() {
    using namespace impinge::d3;
    World<Layer> world;
    Shape ball = Shapes::sphere(1);
    ImpingeId close = world.insert(ball, Layer::Wall, {5, 0, 0}), distant = world.insert(ball, Layer::Wall, {9, 0, 0});
    ImpingeRay3 rays[] = {{{0, 0, 0}, {2, 0, 0}, INFINITY}, {{0, 0, 0}, {0, 1, 0}, INFINITY}};
    ImpingePose3 poses[] = {impinge3_pose({0, 0, 0}), impinge3_pose({8, 0, 0})};
    EXPECT(is_near(world.cast_ray(rays[0], {Layer::Wall, Layer::Hero})->distance, 4));
    EXPECT(is_near(world.cast_shape(ball, poses[0], {9, 0, 0}, Layer::Wall)->distance, 3));
    EXPECT(!world.cast_ray(rays[0], Layer::Hero) && !world.closest_point({0, 0, 0}, 3, Layer::Wall));

    impinge::Filter<Layer> skipping = Layer::Wall, choosy = Layer::Wall;
    skipping.skipped_id = close;
    choosy.predicate = [](ImpingeInfo info, const void *id) { return info.id == *static_cast<const ImpingeId *>(id); };
    choosy.context = &distant;
    EXPECT(world.cast_ray(rays[0], skipping)->collider.id == distant);
    EXPECT(world.cast_ray(rays[0], choosy)->collider.id == distant);

    ImpingeHit3 hits[2];
    ImpingeFound found[2];
    size_t count;
    OK(impinge3_world_cast_rays(world.get(), rays, 2, &everything, hits));
    EXPECT(hits[0].collider.id == close && hits[0].triangle == IMPINGE_NO_INDEX && !hits[1].found);
    OK(impinge3_world_cast_ray_all(world.get(), rays[0], &everything, hits, 2, &count));
    EXPECT(count == 2 && hits[1].collider.id == distant);
    OK(impinge3_world_overlaps_each(world.get(), ball.get(), poses, 2, &everything, found, 2, &count));
    EXPECT(count == 1 && found[0].query == 1 && found[0].collider.id == distant);

    // A quarter turn about Z lays a tall box along X.
    Shape tall = Shapes::cuboid({1, 6, 1});
    ImpingeSeparation3 gap;
    ImpingePlaced3 laid = impinge3_placed(tall.get(), {{0, 0, 0}, {0, 0, 1, 1}});
    OK(impinge3_placed_distance(laid, impinge3_placed(ball.get(), poses[1]), INFINITY, &gap));
    EXPECT(gap.found && is_near(gap.distance, 4));

    float heights[] = {2, 2, 2, 2, 2, 2};
    uint32_t hole[] = {1, 0};
    world.insert(Shape::make(impinge3_shape_height_field, 3u, 2u, heights, 1.0f, 1.0f, hole, 1u), Layer::Hero, {});
    EXPECT(is_near(world.cast_ray({{0.5f, 5, 0.5f}, {0, -1, 0}, 9}, Layer::Hero)->distance, 3));
    EXPECT(!world.cast_ray({{1.5f, 5, 0.5f}, {0, -1, 0}, 9}, Layer::Hero));
}

void changes_read_back() {
    using namespace impinge::d2;
    World<Layer> world;
    ImpingeWorld2 *raw = world.get();
    ImpingeId id = world.insert(Shapes::circle(1), Layer::Wall, {0, 0});
    ImpingePose2 pose = {{3, 4}, 0.5f};
    world.set_shape(id, Shapes::convex({{0, 0}, {1, 0}, {0, 1}}));
    world.set_layer(id, Layer::Hero);
    world.set_enabled(id, false);
    OK(impinge2_world_set_poses(raw, 1, &id, 0, &pose, 0));
    OK(impinge2_world_set_scale(raw, id, {2, -3}));
    OK(impinge2_world_set_offset(raw, id, impinge2_pose({5, 6})));
    OK(impinge2_world_set_user_data(raw, id, 7));
    OK(impinge2_world_set_owner(raw, id, 8));
    OK(impinge2_world_set_trigger(raw, id, true));
    OK(impinge2_world_shift_origin(raw, {1, 1}));

    ImpingeCollider2 read;
    OK(impinge2_world_get(raw, id, &read));
    EXPECT(read.position.x == 2 && read.rotation == 0.5f && read.scale.y == -3 && read.offset.position.y == 6);
    EXPECT(read.layer == 1 && read.user_data == 7 && read.owner == 8);
    EXPECT(read.flags == (IMPINGE_TRIGGER | IMPINGE_DISABLED));

    struct Monster {
        ImpingeId id;
        float health, place[2];
    };
    Shape shape = Shape::make(impinge2_world_shape, raw, id);
    read.shape = shape.get();
    std::vector<Monster> monsters = {{id, 0, {10, 11}}, {world.insert(read), 0, {12, 13}}};
    world.set_positions(monsters, &Monster::id, &Monster::place);
    EXPECT(world.position(id).x == 10 && world.position(monsters[1].id).y == 13);
}

void batches_and_triggers() {
    using namespace impinge::d2;
    World<Layer> world;
    Shape ball = Shapes::circle(1), pair = Shapes::compound({{ball.get(), {{0, 0}, 0}}, {ball.get(), {{4, 0}, 0}}});
    auto trigger = world.collider(pair, Layer::Wall);
    trigger.flags = IMPINGE_TRIGGER;
    trigger.owner = 3;
    ImpingeId id = world.insert(trigger);
    ImpingeFilter filter = everything;
    EXPECT(!world.closest_point({4, 5}, 9, Layer::Wall));
    filter.finds_triggers = 1;

    ImpingePose2 poses[] = {{{4, 5}, 0}, {{0, 5}, 0}};
    Vec motions[] = {{0, -9}, {0, 9}}, points[] = {{4, 5}, {0, 3}};
    ImpingeHit2 hits[2];
    ImpingeInfo found;
    size_t count;
    OK(impinge2_world_cast_shapes(world.get(), ball.get(), poses, motions, 2, &filter, hits));
    EXPECT(is_near(hits[0].distance, 3) && hits[0].part == 1 && !hits[1].found);
    OK(impinge2_world_closest_points(world.get(), points, 2, 3, &filter, hits));
    EXPECT(!hits[0].found && is_near(hits[1].distance, 2));
    OK(impinge2_world_containing(world.get(), {4, 0}, &filter, &found, 1, &count));
    EXPECT(count == 1 && found.id == id);
    filter.skipped_owner = 3;
    OK(impinge2_world_containing(world.get(), {4, 0}, &filter, &found, 1, &count));
    EXPECT(count == 0);
}

void a_crowd_lands_on_tiles() {
    using namespace impinge::d2;
    World<Layer> world;
    uint8_t solid[] = {1, 1, 0, 0, 0, 0};
    world.insert(Shape::make(impinge2_shape_tiles, 3u, 2u, Vec{4, 4}, solid), Layer::Wall, {0, 0});
    Character<Layer> left({0, 1}, Layer::Wall), right = left;
    ImpingeMove2 moves[] = {{left.get(), world.insert(Shapes::rect({1, 2}), Layer::Hero, {6, 8}), {0, -6}},
                            {right.get(), world.insert(Shapes::rect({1, 2}), Layer::Hero, {10, 8}), {0, -6}}};
    ImpingeMovement2 moved[2];
    OK(impinge2_character_move_crowd(world.get(), moves, 2, moved));
    EXPECT(is_near(moved[0].position.y, 5) && moved[0].ground.found && moved[0].ground.cell[0] == 1);
    EXPECT(is_near(moved[1].position.y, 2) && !moved[1].ground.found);
    EXPECT(left.clip_velocity({0, -3}).y == 0 && right.clip_velocity({0, -3}).y == -3);
}

void a_model_is_imported_cooked_and_loaded(const char *path) {
    using namespace impinge::d3;
    ImpingeImportOptions options = impinge_import_options();
    options.units = IMPINGE_UNITS_CENTIMETRES;
    auto fence = impinge::MeshData::load(path, options);
    EXPECT(fence.arrays().part_count > 1 && *fence.part(0).name != 0);

    ImpingeCooked *made, *loaded;
    OK(impinge_cook(fence.get(), IMPINGE_COOK_MESH, &made));
    std::vector<uint8_t> bytes;
    impinge::detail::list(bytes, impinge_cooked_to_bytes, impinge::Cooked(made).get());
    OK(impinge_cooked_from_bytes(bytes.data(), bytes.size(), &loaded));

    ImpingeBounds3 bounds;
    Shape shape = Shapes::cooked(impinge::Cooked(loaded));
    OK(impinge3_placed_bounds(impinge3_placed(shape.get(), impinge3_pose({})), &bounds));
    EXPECT(is_near(bounds.max.y, 250));
}

int main(int, char **arguments) {
    events_and_snapshots();
    queries_and_filters();
    changes_read_back();
    batches_and_triggers();
    a_crowd_lands_on_tiles();
    a_model_is_imported_cooked_and_loaded(arguments[1]);
    return failures != 0;
}
