// Bad calls get a status and a message that names the cause, and change nothing.

#include <thread>

#include "expect.hpp"

using namespace impinge::d3;

struct Scene {
    Shape ball = Shapes::sphere(1);
    World<int> world{{0, 0}};
    ImpingeId first = world.insert(ball, 0, {0, 0, 0}), second = world.insert(ball, 0, {1, 0, 0});
    ImpingeWorld3 *raw = world.get();
    ImpingeFilter filter = impinge_filter(IMPINGE_ALL_LAYERS);
    ImpingeRay3 ray = {{-5, 0, 0}, {1, 0, 0}, INFINITY};
    ImpingeHit3 hit;
    size_t count = 0;

    void null_pointers() {
        ImpingeCollider3 collider = impinge3_collider(ball.get(), 0), bare = impinge3_collider(nullptr, 0);
        ImpingeId id = 1;
        REFUSED(NULL, "result", impinge3_world_new(0, 0, nullptr));
        REFUSED(NULL, "world", impinge3_world_insert(nullptr, &collider, &id));
        REFUSED(NULL, "collider", impinge3_world_insert(raw, nullptr, &id));
        REFUSED(NULL, "shape", impinge3_world_insert(raw, &bare, &id));
        REFUSED(NULL, "id", impinge3_world_insert(raw, &collider, nullptr));
        REFUSED(NULL, "events", impinge3_world_update(raw, nullptr));
        REFUSED(NULL, "filter", impinge3_world_cast_ray(raw, ray, nullptr, &hit));
        REFUSED(NULL, "hit", impinge3_world_cast_ray(raw, ray, &filter, nullptr));
        REFUSED(NULL, "positions", impinge3_world_set_positions(raw, 1, &first, 0, nullptr, 0));
        REFUSED(NULL, "buffer", impinge3_world_ids(raw, nullptr, 2, &count));
        OK(impinge3_world_set_positions(raw, 0, nullptr, 0, nullptr, 0));
        impinge3_world_free(nullptr);
        world.update();
        EXPECT(id == 0 && world.entered().size() == 1);
    }

    void short_buffers() {
        ImpingeId ids[2] = {0, 0};
        REFUSED(SHORT_BUFFER, "room for 1, but there are 2", impinge3_world_ids(raw, ids, 1, &count));
        EXPECT(count == 2 && ids[0] == 0);
        OK(impinge3_world_ids(raw, ids, 2, &count));
        EXPECT(ids[0] == first && ids[1] == second);
    }

    void unaligned_input() {
        unsigned char bytes[1 + 2 * 21];
        ImpingeId ids[] = {first, second};
        Vec positions[] = {{3, 4, 5}, {6, 7, 8}};
        for (int i = 0; i < 2; i++) {
            std::memcpy(bytes + 1 + 21 * i, &ids[i], 8);
            std::memcpy(bytes + 9 + 21 * i, &positions[i], 12);
        }
        OK(impinge3_world_set_positions(raw, 2, (ImpingeId *)(bytes + 1), 21, (Vec *)(bytes + 9), 21));
        EXPECT(world.position(first).x == 3 && world.position(second).z == 8);
        REFUSED(ARGUMENT, "stride of positions is 8", impinge3_world_set_positions(raw, 2, ids, 0, positions, 8));
        REFUSED(ARGUMENT, "cannot hold", impinge3_world_set_positions(raw, SIZE_MAX, ids, 0, positions, 0));
    }

    void stale_ids() {
        world.remove(second);
        world.update();
        world.insert(ball, 0, {9, 0, 0});
        for (ImpingeId stale : {second, ImpingeId{0}, UINT64_MAX}) {
            ImpingeId ids[] = {first, stale};
            Vec positions[] = {{1, 1, 1}, {2, 2, 2}};
            ImpingeContact3 contact;
            REFUSED(STALE_ID, "collider", impinge3_world_set_position(raw, stale, {}));
            REFUSED(STALE_ID, "collider", impinge3_world_set_positions(raw, 2, ids, 0, positions, 0));
            REFUSED(STALE_ID, "collider", impinge3_world_contact(raw, first, stale, &contact));
            EXPECT(!world.contains(stale) && world.position(first).x == 0);
        }
        ImpingeId ids[] = {first, 4};
        ImpingePose3 poses[] = {impinge3_pose({1, 1, 1}), impinge3_pose({2, 2, 2})};
        REFUSED(STALE_ID, "4 is no collider's id", impinge3_world_set_poses(raw, 2, ids, 0, poses, 0));
        EXPECT(world.position(first).x == 0);
    }

    void bad_values() {
        ImpingeId id;
        ImpingeCollider3 collider = impinge3_collider(ball.get(), 64);
        REFUSED(ARGUMENT, "layer 64", impinge3_world_insert(raw, &collider, &id));
        collider.layer = 0;
        collider.flags = 8;
        REFUSED(ARGUMENT, "flags is 8", impinge3_world_insert(raw, &collider, &id));
        collider = {};
        REFUSED(ARGUMENT, "size field of the collider is 0", impinge3_world_insert(raw, &collider, &id));
        REFUSED(ARGUMENT, "kind is 9", impinge3_world_pairs(raw, 9, 1, 1, nullptr, 0, &count));
        REFUSED(ARGUMENT, "NaN", impinge3_world_set_position(raw, first, {NAN, 0, 0}));
        REFUSED(ARGUMENT, "also a source", impinge3_world_copy(raw, raw));
        REFUSED(UNAVAILABLE, "IMPINGE_PARALLEL", impinge_set_thread_count(2));
        ImpingeShape3 *shape = ball.get();
        REFUSED(ARGUMENT, "radius", impinge3_shape_sphere(-1, &shape));
        EXPECT(shape == nullptr);
    }

    void bad_files() {
        ImpingeMeshData *data;
        ImpingeCooked *cooked;
        ImpingeImportOptions options = impinge_import_options();
        REFUSED(FILE, "없다.fbx", impinge_import_file("없다.fbx", &options, &data));
        REFUSED(ARGUMENT, "not UTF-8", impinge_import_file("\xbe\xf8.fbx", &options, &data));
        REFUSED(FILE, "not a cooked file", impinge_cooked_from_bytes("text", 4, &cooked));
        options.scale = -1;
        REFUSED(ARGUMENT, "scale is -1", impinge_import_bytes("a.obj", "#", 1, &options, &data));
        options.units = 5;
        REFUSED(ARGUMENT, "units is 5", impinge_import_file("a.fbx", &options, &data));

        float vertices[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
        uint16_t indices[] = {0, 1, 2};
        ImpingeIndexGroup group = impinge_index_group(indices, 3, 2);
        ImpingeSubMesh cut = impinge_sub_mesh(vertices, 24, 12, &group, 1);
        cut.name = "gate";
        REFUSED(ARGUMENT, "gate", impinge_merge(&cut, 1, &data));
        group.index_size = 3;
        REFUSED(ARGUMENT, "index_size is 3", impinge_merge(&cut, 1, &data));
    }

    void each_limit_reaches_the_importer() {
        const char obj[] = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\no a\nf 1 2 3 4\no b\nf 1 2 3\n";
        auto import_within = [&](auto limit, uint32_t most) {
            ImpingeImportOptions options = impinge_import_options();
            options.*limit = most;
            ImpingeMeshData *data;
            return impinge_import_bytes("a.obj", obj, sizeof obj - 1, &options, &data);
        };
        REFUSED(FILE, "9 bytes of file", import_within(&ImpingeImportOptions::max_file_bytes, 9));
        REFUSED(FILE, "9 bytes of decoded data", import_within(&ImpingeImportOptions::max_decoded_bytes, 9));
        REFUSED(FILE, "2 triangles", import_within(&ImpingeImportOptions::max_triangles, 2));
        REFUSED(FILE, "1 parts", import_within(&ImpingeImportOptions::max_parts, 1));
        REFUSED(FILE, "3 corners", import_within(&ImpingeImportOptions::max_face_corners, 3));

        const char gltf[] = R"({"asset": {"version": "2.0"}, "nodes": [{"children": [1]}, {}]})";
        ImpingeImportOptions options = impinge_import_options();
        options.max_node_depth = 1;
        ImpingeMeshData *data;
        REFUSED(FILE, "1 levels of nodes", impinge_import_bytes("a.gltf", gltf, sizeof gltf - 1, &options, &data));
    }

    void each_thread_has_its_last_error() {
        REFUSED(NULL, "world", impinge3_world_clear(nullptr));
        std::thread([&] {
            EXPECT(*impinge_last_error() == 0);
            REFUSED(NULL, "hit", impinge3_world_cast_ray(raw, ray, &filter, nullptr));
        }).join();
        EXPECT(std::strcmp(impinge_last_error(), "world is null") == 0);
    }

    void the_wrapper_throws() {
        ImpingeStatus status = IMPINGE_OK;
        try {
            world.set_position(0, {});
        } catch (const impinge::Error &error) {
            status = error.status;
        }
        EXPECT(status == IMPINGE_ERROR_STALE_ID);
    }
};

int main() {
    for (auto test : {&Scene::null_pointers, &Scene::short_buffers, &Scene::unaligned_input, &Scene::stale_ids,
                      &Scene::bad_values, &Scene::bad_files, &Scene::each_limit_reaches_the_importer,
                      &Scene::each_thread_has_its_last_error, &Scene::the_wrapper_throws}) {
        (Scene().*test)();
    }
    return failures != 0;
}
