// The scene of examples/scene.rs, through C: scene COLLIDERS FRAMES [flush] prints a hash and nanoseconds a frame.

#include <impinge.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

#if DIMENSION == 2
#define TYPE(name) Impinge##name##2
#define NAME(name) impinge2_##name
#else
#define TYPE(name) Impinge##name##3
#define NAME(name) impinge3_##name
#endif
#define CALL(name, ...) check(NAME(name)(__VA_ARGS__))

typedef union {
    TYPE(Vec) vec;
    float axes[DIMENSION];
} Vector;

typedef struct {
    ImpingeId id;
    Vector position, velocity;
} Object;

static uint32_t seed = 1;
static uint64_t hash = 0;

static void check(ImpingeStatus status) {
    if (status != IMPINGE_OK) {
        fprintf(stderr, "%s\n", impinge_last_error());
        exit(1);
    }
}

static void mix(uint64_t value) { hash = (hash ^ hash >> 32 ^ value) * 0x100000001b3; }

static void mix_floats(const void *floats, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + 4 * i, 4);
        mix(bits);
    }
}

static Vector random_vector(float reach) {
    Vector vector;
    for (int axis = 0; axis < DIMENSION; axis++) {
        seed = seed * 1664525 + 1013904223;
        vector.axes[axis] = ((float)(seed >> 16) - 32768) / 32768 * reach;
    }
    return vector;
}

static Object spawn(TYPE(World) *world, TYPE(Shape) **shapes, size_t index, float reach) {
    Object object;
    object.position = random_vector(reach);
    object.velocity = random_vector(0.125f);
    TYPE(Collider) collider = NAME(collider)(shapes[index % 2], (uint32_t)(index % 3));
    collider.position = object.position.vec;
    collider.user_data = index;
    collider.flags = index % 16 == 0 ? IMPINGE_SWEPT : 0;
    CALL(world_insert, world, &collider, &object.id);
    return object;
}

static void mix_pairs(const TYPE(Pair) *pairs, size_t count) {
    for (const TYPE(Pair) *pair = pairs; pair < pairs + count; pair++) {
        mix(pair->a.id);
        mix(pair->b.user_data + pair->b.layer + (pair->reason == IMPINGE_EXIT_REMOVED));
        if (pair->has_impact) {
            mix_floats(&pair->fraction, 1);
            mix_floats(&pair->normal, DIMENSION);
        }
    }
}

int main(int argument_count, char **arguments) {
    size_t count = strtoul(arguments[1], NULL, 10), frames = strtoul(arguments[2], NULL, 10);
#ifdef __SSE__
    if (argument_count > 3) _mm_setcsr(_mm_getcsr() | 0x8040);
#else
    (void)argument_count;
#endif
    size_t side = 1;
    while (side * side * (DIMENSION == 3 ? side : 1) < count) side++;
    float reach = (float)side;

    TYPE(World) *world;
    TYPE(Shape) *shapes[2];
    TYPE(Character) *walker;
    CALL(world_new, 3, 7, &world);
#if DIMENSION == 2
    CALL(shape_circle, 0.5f, &shapes[0]);
#else
    CALL(shape_sphere, 0.5f, &shapes[0]);
#endif
    CALL(shape_capsule, 1.5f, 0.25f, &shapes[1]);
    Object *objects = malloc(count * sizeof *objects);
    for (size_t index = 0; index < count; index++) objects[index] = spawn(world, shapes, index, reach);
    ImpingeId hero = spawn(world, shapes, 5, reach).id;
    TYPE(CharacterSettings) settings = NAME(character_settings)((TYPE(Vec)){.y = 1}, IMPINGE_LAYER(0));
    CALL(character_new, &settings, &walker);
    ImpingeFilter filter = impinge_filter(IMPINGE_ALL_LAYERS);

    struct timespec start, end;
    timespec_get(&start, TIME_UTC);
    for (size_t frame = 0; frame < frames; frame++) {
        for (Object *object = objects; object < objects + count; object++) {
            for (int axis = 0; axis < DIMENSION; axis++) object->position.axes[axis] += object->velocity.axes[axis];
        }
        CALL(world_set_positions, world, count, &objects->id, sizeof *objects, &objects->position.vec, sizeof *objects);
        CALL(world_remove, world, objects[frame % count].id);
        objects[frame % count] = spawn(world, shapes, frame % count, reach);

        TYPE(Movement) moved;
        CALL(character_move, walker, world, hero, random_vector(0.25f).vec, &moved);
        mix_floats(&moved.position, DIMENSION);

        TYPE(Events) events;
        CALL(world_update, world, &events);
        mix_pairs(events.exited, events.exited_count);
        mix_pairs(events.entered, events.entered_count);

        for (size_t shot = 0; shot <= count / 100; shot++) {
            TYPE(Ray) ray = {.length = 8};
            ray.origin = random_vector(reach).vec;
            ray.direction = random_vector(1).vec;
            TYPE(Hit) hit;
            CALL(world_cast_ray, world, ray, &filter, &hit);
            if (hit.found) {
                mix(hit.collider.id);
                mix_floats(&hit.point, DIMENSION);
            }
        }
    }
    timespec_get(&end, TIME_UTC);
    double nanoseconds = (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
    printf("%016" PRIx64 " %.0f\n", hash, nanoseconds / (double)frames);

    free(objects);
    NAME(character_free)(walker);
    NAME(shape_free)(shapes[0]);
    NAME(shape_free)(shapes[1]);
    NAME(world_free)(world);
    return 0;
}
