// Characters, against answers that can be worked out on paper.

#include "expect.hpp"

using namespace impinge::d2;

template class impinge::detail::Character<impinge::detail::D2, Layer>;

void a_crowd_lands_on_tiles() {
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

void a_character_is_configured_and_drops_through_a_ledge() {
    World<Layer> world;
    Shape plank = Shapes::rect({8, 0.5f});
    auto ledge = world.collider(plank, Layer::Wall);
    ledge.one_way = {0, 1};
    world.insert(ledge);
    ImpingeId hero = world.insert(Shapes::rect({1, 2}), Layer::Hero, {0, 3});
    ImpingeCharacterSettings2 settings = impinge2_character_settings({0, 1}, IMPINGE_LAYER(0));
    Character<Layer> walker(settings);

    ImpingeMovement2 planned;
    OK(impinge2_character_compute(walker.get(), world.get(), hero, {0, -5}, &planned));
    EXPECT(is_near(planned.position.y, 1.25f) && world.position(hero).y == 3);
    settings.skin = 0.1f;
    OK(impinge2_character_configure(walker.get(), &settings));
    EXPECT(is_near(walker.move_and_slide(world, hero, {0, -5}).position.y, 1.35f));
    walker.drop_through();
    EXPECT(walker.move_and_slide(world, hero, {0, -5}).position.y < -3.6f);
}

void a_character_stands_up_only_where_it_has_room() {
    World<Layer> world;
    world.insert(Shapes::rect({4, 1}), Layer::Wall, {0, 2});
    ImpingeId hero = world.insert(Shapes::rect({1, 1}), Layer::Hero, {0, 0.5f});
    Character<Layer> walker({0, 1}, Layer::Wall);
    Shape standing = Shapes::rect({1, 2});
    for (float x : {0.0f, 5.0f}) {
        bool has_room, stood_up;
        world.set_position(hero, {x, 0.5f});
        OK(impinge2_character_has_room(walker.get(), world.get(), hero, standing.get(), &has_room));
        OK(impinge2_character_try_set_shape(walker.get(), world.get(), hero, standing.get(), &stood_up));
        EXPECT(has_room == (x > 0) && stood_up == has_room && is_near(world.position(hero).y, stood_up ? 1 : 0.5f));
    }
}

void a_movement_is_written_whole() {
    World<Layer> world;
    ImpingeId floor = world.insert(Shapes::rect({20, 2}), Layer::Wall, {0, -1});
    ImpingeId wall = world.insert(Shapes::rect({2, 20}), Layer::Wall, {4, 0}, 7);
    ImpingeId hero = world.insert(Shapes::rect({1, 2}), Layer::Hero, {0, 1});
    Character<Layer> walker({0, 1}, Layer::Wall);
    walker.move_and_slide(world, hero, {0, -1});
    world.set_position(floor, {1, -1});

    ImpingeMovement2 moved;
    std::memset(&moved, 1, sizeof moved);
    OK(impinge2_character_move(walker.get(), world.get(), hero, {5, -1}, &moved));
    EXPECT(is_near(moved.position.x, 2.5f) && is_near(moved.carried.x, 1) && moved.turned == 0);
    EXPECT(moved.wall && !moved.ceiling && !moved.crushed);
    EXPECT(moved.ground.collider.id == floor && moved.ground.normal.y == 1 && moved.ground.part == IMPINGE_NO_INDEX);
    EXPECT(moved.hit_count == 2 && moved.hits[1].collider.id == wall && moved.hits[1].collider.user_data == 7);
    EXPECT(!moved.hits[2].found && moved.hits[IMPINGE_MAX_MOVEMENT_HITS - 1].distance == 0);

    OK(impinge2_character_move(walker.get(), world.get(), hero, {-1, 1}, &moved));
    EXPECT(!moved.wall && !moved.ground.found && moved.ground.collider.id == 0);
    EXPECT(moved.hit_count == 0 && !moved.hits[0].found);
}

int main() {
    a_crowd_lands_on_tiles();
    a_character_is_configured_and_drops_through_a_ledge();
    a_character_stands_up_only_where_it_has_room();
    a_movement_is_written_whole();
    return failures != 0;
}
