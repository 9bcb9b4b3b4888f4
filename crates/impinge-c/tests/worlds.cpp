// Events, changes and queries, against answers that can be worked out on paper.

#include "expect.hpp"

template class impinge::detail::World<impinge::detail::D2, Layer>;
template class impinge::detail::World<impinge::detail::D3, Layer>;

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

void queries_for_any_for_all_and_for_gaps() {
    using namespace impinge::d3;
    World<Layer> world;
    const ImpingeWorld3 *raw = world.get();
    Shape ball = Shapes::sphere(1);
    ImpingeId distant = world.insert(ball, Layer::Wall, {9, 0, 0}), close = world.insert(ball, Layer::Wall, {5, 0, 0});
    ImpingeRay3 rays[] = {{{0, 0, 0}, {1, 0, 0}, 3}, {{0, 0, 0}, {1, 0, 0}, 5}};
    ImpingePose3 origin = impinge3_pose({0, 0, 0}), touching = impinge3_pose({4, 0, 0});

    bool answers[2];
    OK(impinge3_world_cast_rays_any(raw, rays, 2, &everything, answers));
    EXPECT(!answers[0] && answers[1]);
    OK(impinge3_world_cast_ray_any(raw, rays[1], &everything, &answers[0]));
    OK(impinge3_world_cast_ray_any(raw, rays[0], &everything, &answers[1]));
    EXPECT(answers[0] && !answers[1]);
    OK(impinge3_world_overlaps_any(raw, ball.get(), origin, &everything, &answers[0]));
    OK(impinge3_world_overlaps_any(raw, ball.get(), touching, &everything, &answers[1]));
    EXPECT(!answers[0] && answers[1]);

    std::vector<ImpingeInfo> found;
    world.overlaps(Shapes::sphere(2), impinge3_pose({7, 0, 0}), Layer::Wall, found);
    EXPECT(found.size() == 2 && found[0].id == distant && found[1].id == close);

    ImpingeHit3 hits[2];
    size_t count;
    OK(impinge3_world_cast_shape_all(raw, ball.get(), origin, {20, 0, 0}, &everything, hits, 2, &count));
    EXPECT(count == 2 && hits[0].collider.id == close && is_near(hits[1].distance, 7));
    OK(impinge3_world_closest_to_shape(raw, ball.get(), origin, 9, &everything, hits));
    EXPECT(is_near(hits[0].distance, 3) && is_near(hits[0].point.x, 4));

    ImpingeSeparation3 gap;
    OK(impinge3_world_distance(raw, close, distant, 3, &gap));
    EXPECT(is_near(gap.distance, 2) && is_near(gap.point_a.x, 6) && is_near(gap.point_b.x, 8) && gap.normal.x > 0);
}

void a_teleport_does_not_sweep_and_a_cleared_tile_lets_go() {
    using namespace impinge::d2;
    World<Layer> world{{Layer::Wall, Layer::Hero}};
    uint8_t solid[] = {1, 1};
    ImpingeId tiles = world.insert(Shape::make(impinge2_shape_tiles, 2u, 1u, Vec{4, 4}, solid), Layer::Wall, {0, 0});
    Shape ball = Shapes::circle(1);
    auto swept = world.collider(ball, Layer::Hero);
    swept.position = {6, -9};
    swept.flags = IMPINGE_SWEPT;
    ImpingeId hero = world.insert(swept);
    world.teleport(hero, {{6, 9}, 0});
    world.update();
    EXPECT(world.entered().size() == 0);
    world.set_pose(hero, {{6, 2}, 0});
    world.update();
    EXPECT(world.entered().size() == 1 && is_near(world.entered().begin()->fraction, 4.0f / 7));

    ImpingeInfo other;
    size_t count;
    OK(impinge2_world_overlapping(world.get(), hero, &other, 1, &count));
    EXPECT(count == 1 && other.id == tiles);
    OK(impinge2_world_set_tile(world.get(), tiles, 1, 0, false));
    world.update();
    EXPECT(world.exited(Layer::Hero, Layer::Wall).size() == 1);
}

int main() {
    events_and_snapshots();
    queries_and_filters();
    changes_read_back();
    batches_and_triggers();
    queries_for_any_for_all_and_for_gaps();
    a_teleport_does_not_sweep_and_a_cleared_tile_lets_go();
    return failures != 0;
}
