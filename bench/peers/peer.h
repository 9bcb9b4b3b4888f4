// What every C and C++ peer is given, and what it exports. `interface/` documents these types.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

namespace bench {

template <class T> struct List {
    const T* items;
    size_t count;
    const T* begin() const { return items; }
    const T* end() const { return items + count; }
    const T& operator[](size_t index) const { return items[index]; }
};

enum class Kind : uint32_t { Box, Ball, Capsule, Cylinder, Hull, Mesh, HeightField, Polyline, Tiles, Compound };
enum class Purpose : uint32_t { Frames, World, Shapes, Cook, Deform };
enum class Task : uint32_t {
    Ray,
    RayBatch,
    RayAny,
    RayAll,
    Cast,
    CastBatch,
    Overlap,
    OverlapAll,
    Distance,
    Contact,
    Contain,
    Closest,
    Walk,
    Refit,
    Snapshot
};
constexpr float MISS = -1, STEP = 0.4f, SNAP = 0.2f, SKIN = 0.02f, SLOPE = M_PI_4;

struct Point {
    float x, y, z;
};
struct Corners {
    uint32_t a, b, c;
};
struct Rotation {
    float x, y, z, w, angle;
};
struct Pose {
    Point position;
    Rotation rotation;
};
struct Body {
    Pose pose;
    float scale;
    uint32_t shape, layer;
    bool swept;
};
struct Frame {
    List<Point> positions;
    List<Rotation> rotations;
    List<uint32_t> respawned;
};
struct Event {
    uint32_t a, b;
    bool entered;
};
struct Query {
    Pose pose;
    Point direction;
    float length;
    uint32_t shape, target, layers;
};

struct Shape {
    Kind kind;
    Point half;
    float radius;
    uint32_t side;
    List<Point> points;
    List<Corners> triangles;
    List<Body> children;
};

// A body, or one child of a body, for libraries that give each child its own place in the world.
struct Piece : Body {
    uint32_t body;
};

struct Scene {
    uint32_t dimensions;
    Purpose purpose;
    uint32_t movers;
    bool turning;
    uint32_t meets[32];
    List<Shape> shapes;
    List<Body> bodies;

    bool has(Kind kind) const {
        return std::any_of(shapes.begin(), shapes.end(), [&](const Shape& shape) { return shape.kind == kind; });
    }
    bool has_swept() const {
        return std::any_of(bodies.begin(), bodies.end(), [](const Body& body) { return body.swept; });
    }
    // Movers have no children, so a mover's piece has its index.
    std::vector<Piece> pieces() const {
        std::vector<Piece> all;
        for (uint32_t index = 0; index < bodies.count; ++index) {
            const List<Body>& children = shapes[bodies[index].shape].children;
            if (!children.count) all.push_back({bodies[index], index});
            for (Body child : children) {
                child.layer = bodies[index].layer;
                all.push_back({child, index});
            }
        }
        return all;
    }
};

inline uint64_t pair_key(uint32_t a, uint32_t b) { return uint64_t(std::min(a, b)) << 32 | std::max(a, b); }

// Stops the compiler from skipping the parts of a result that the answer does not hold.
template <class T> inline void keep(const T& result) { asm volatile("" : : "r"(&result) : "memory"); }

using Run = std::function<void(float*)>;

template <class Answer> Run each(List<Query> queries, Answer answer) {
    return [=](float* answers) mutable {
        for (size_t index = 0; index < queries.count; ++index) answers[index] = answer(queries[index], index);
    };
}

struct Contender {
    std::vector<Event> events;
    // Set when one body is several pieces: how many pairs of pieces each pair of bodies has.
    bool counts_pieces = false;
    std::unordered_map<uint64_t, int> piece_pairs;

    virtual ~Contender() = default;
    virtual void frame(const Frame&) {}
    virtual Run prepare(Task, List<Query>) { return nullptr; }

    void report(uint32_t a, uint32_t b, bool entered) {
        if (counts_pieces && (piece_pairs[pair_key(a, b)] += entered ? 1 : -1) != int(entered)) return;
        events.push_back({a, b, entered});
    }
};

// Each peer defines these two. `load` gives null for a scene that the peer cannot hold.
const char* version();
Contender* load(const Scene& scene, uint32_t variant);

}  // namespace bench

extern "C" {
const char* peer_version() { return bench::version(); }
bench::Contender* peer_load(const bench::Scene* scene, uint32_t variant) { return bench::load(*scene, variant); }
void peer_unload(bench::Contender* contender) { delete contender; }

const bench::Event* peer_frame(bench::Contender* contender, const bench::Frame* frame, size_t* count) {
    contender->events.clear();
    contender->frame(*frame);
    *count = contender->events.size();
    return contender->events.data();
}

bench::Run* peer_prepare(bench::Contender* contender, bench::Task task, const bench::Query* queries, size_t count) {
    bench::Run run = contender->prepare(task, {queries, count});
    return run ? new bench::Run(std::move(run)) : nullptr;
}
void peer_run(bench::Run* run, float* answers, size_t) { (*run)(answers); }
void peer_finish(bench::Run* run) { delete run; }
}
