// Impinge for C++17: ownership, range-for over events, and the game's own enum as layers.
// impinge.h documents each call.
//
// A failed call throws impinge::Error; with exceptions off, it prints the message and aborts. get() gives the handle
// for any C function that has no wrapper here.

#ifndef IMPINGE_HPP
#define IMPINGE_HPP

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "impinge.h"

namespace impinge {

using Id = ImpingeId;

struct Error : std::runtime_error {
    Error(ImpingeStatus code, const char *message) : std::runtime_error(message), status(code) {}
    ImpingeStatus status;
};

[[noreturn]] inline void fail(ImpingeStatus status, const char *message) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(status, message);
#else
    std::fprintf(stderr, "impinge: error %d: %s\n", static_cast<int>(status), message);
    std::abort();
#endif
}

inline void check(ImpingeStatus status) {
    if (status != IMPINGE_OK) fail(status, impinge_last_error());
}

// A set of layers, from one of the game's enum or from a list of them.
template <class Layer> struct Layers {
    Layers(Layer layer) : Layers({layer}) {}
    Layers(std::initializer_list<Layer> layers) {
        for (Layer layer : layers) {
            auto index = static_cast<uint64_t>(layer);
            if (index >= 64) fail(IMPINGE_ERROR_ARGUMENT, "a layer does not exist: layers are 0 to 63");
            bits |= IMPINGE_LAYER(index);
        }
    }
    static Layers all() {
        Layers layers{std::initializer_list<Layer>{}};
        layers.bits = IMPINGE_ALL_LAYERS;
        return layers;
    }
    ImpingeLayers bits = 0;
};

// Which colliders a query may find. Layers stand for the filter with only them.
template <class Layer> struct Filter : ImpingeFilter {
    Filter(Layers<Layer> set) : ImpingeFilter(impinge_filter(set.bits)) {}
    Filter(Layer layer) : Filter(Layers<Layer>(layer)) {}
    Filter(std::initializer_list<Layer> list) : Filter(Layers<Layer>(list)) {}
};

template <class T> struct Span {
    const T *begin() const { return first; }
    const T *end() const { return first + count; }
    size_t size() const { return count; }
    const T *first;
    size_t count;
};

namespace detail {

// Calls a function whose last parameter is its answer.
template <class Answer, class Function, class... Arguments> Answer ask(Function function, Arguments... arguments) {
    Answer answer;
    check(function(arguments..., &answer));
    return answer;
}

template <class Hit> std::optional<Hit> if_found(const Hit &hit) {
    return hit.found ? std::optional<Hit>(hit) : std::nullopt;
}

// Refills a vector from a function that lists things, keeping its memory.
template <class T, class Function, class... Arguments>
void list(std::vector<T> &items, Function function, Arguments... arguments) {
    size_t count = 0;
    ImpingeStatus status = function(arguments..., items.data(), items.size(), &count);
    items.resize(count);
    check(status == IMPINGE_ERROR_SHORT_BUFFER ? function(arguments..., items.data(), count, &count) : status);
}

template <class Handle, void (*Free)(Handle *)> class Owner {
public:
    // Takes over a handle from a C function.
    explicit Owner(Handle *handle) : handle_(handle) {}
    Handle *get() { return handle_.get(); }
    const Handle *get() const { return handle_.get(); }

private:
    struct Deleter {
        void operator()(Handle *handle) const { Free(handle); }
    };
    std::unique_ptr<Handle, Deleter> handle_;
};

#define IMPINGE_CALL(N, name) static constexpr auto name = &impinge##N##_##name;
#define IMPINGE_TYPE(N, name) using name = Impinge##name##N;
#define IMPINGE_DIMENSION(N)                                                                                           \
    struct D##N {                                                                                                      \
        IMPINGE_TYPE(N, Vec) IMPINGE_TYPE(N, Pose) IMPINGE_TYPE(N, Ray) IMPINGE_TYPE(N, Hit) IMPINGE_TYPE(N, Shape)    \
        IMPINGE_TYPE(N, Child) IMPINGE_TYPE(N, Collider) IMPINGE_TYPE(N, World) IMPINGE_TYPE(N, Events)                \
        IMPINGE_TYPE(N, Pair) IMPINGE_TYPE(N, Contact) IMPINGE_TYPE(N, Line) IMPINGE_TYPE(N, Character)                \
        IMPINGE_TYPE(N, CharacterSettings) IMPINGE_TYPE(N, Movement)                                                   \
        IMPINGE_CALL(N, shape_capsule) IMPINGE_CALL(N, shape_convex) IMPINGE_CALL(N, shape_compound)                   \
        IMPINGE_CALL(N, shape_free) IMPINGE_CALL(N, collider) IMPINGE_CALL(N, world_new) IMPINGE_CALL(N, world_free)   \
        IMPINGE_CALL(N, world_copy) IMPINGE_CALL(N, world_set_matrix) IMPINGE_CALL(N, world_matrix_row)                \
        IMPINGE_CALL(N, world_insert) IMPINGE_CALL(N, world_remove) IMPINGE_CALL(N, world_clear)                       \
        IMPINGE_CALL(N, world_contains) IMPINGE_CALL(N, world_get) IMPINGE_CALL(N, world_set_position)                 \
        IMPINGE_CALL(N, world_set_positions) IMPINGE_CALL(N, world_set_pose) IMPINGE_CALL(N, world_teleport)           \
        IMPINGE_CALL(N, world_set_shape) IMPINGE_CALL(N, world_set_layer) IMPINGE_CALL(N, world_set_enabled)           \
        IMPINGE_CALL(N, world_update) IMPINGE_CALL(N, world_pairs) IMPINGE_CALL(N, world_contact)                      \
        IMPINGE_CALL(N, world_cast_ray) IMPINGE_CALL(N, world_cast_shape) IMPINGE_CALL(N, world_closest_point)         \
        IMPINGE_CALL(N, world_overlaps) IMPINGE_CALL(N, world_outline) IMPINGE_CALL(N, character_settings)             \
        IMPINGE_CALL(N, character_new) IMPINGE_CALL(N, character_clone) IMPINGE_CALL(N, character_free)                \
        IMPINGE_CALL(N, character_move) IMPINGE_CALL(N, character_clip_velocity)                                       \
        IMPINGE_CALL(N, character_drop_through)                                                                        \
    };
IMPINGE_DIMENSION(2)
IMPINGE_DIMENSION(3)
#undef IMPINGE_DIMENSION
#undef IMPINGE_TYPE
#undef IMPINGE_CALL

template <class D> struct Shape : Owner<typename D::Shape, D::shape_free> {
    using Owner<typename D::Shape, D::shape_free>::Owner;

    // From any of the C functions that make a shape: Shape::make(impinge2_shape_tiles, 8u, 8u, size, solid).
    template <class Function, class... Arguments> static Shape make(Function function, Arguments... arguments) {
        return Shape(ask<typename D::Shape *>(function, arguments...));
    }
};

template <class D> struct CommonShapes {
    static Shape<D> capsule(float height, float radius) { return Shape<D>::make(D::shape_capsule, height, radius); }
    static Shape<D> convex(const std::vector<typename D::Vec> &points) {
        return Shape<D>::make(D::shape_convex, points.data(), points.size(), size_t{0});
    }
    static Shape<D> compound(const std::vector<typename D::Child> &children) {
        return Shape<D>::make(D::shape_compound, children.data(), children.size());
    }
};

// A copy is a snapshot, and assigning one back restores it.
template <class D, class Layer> class World : public Owner<typename D::World, D::world_free> {
    using Base = Owner<typename D::World, D::world_free>;
    using Vec = typename D::Vec;
    using Pose = typename D::Pose;
    using Hit = typename D::Hit;

public:
    using Base::get;
    using Collider = typename D::Collider;
    using Pair = typename D::Pair;

    // Takes the pairs of layers that make events.
    explicit World(std::initializer_list<std::pair<Layer, Layer>> meeting)
        : Base(ask<typename D::World *>(D::world_new, ImpingeLayers{0}, ImpingeLayers{0})) {
        for (auto [a, b] : meeting) set_collides(a, b, true);
    }
    World() : World(std::initializer_list<std::pair<Layer, Layer>>{}) {}
    World(const World &source) : World() { *this = source; }
    World(World &&) = default;
    World &operator=(World &&) = default;
    World &operator=(const World &source) {
        if (!get()) *this = World();
        if (this != &source) check(D::world_copy(get(), source.get()));
        return *this;
    }

    void set_collides(Layers<Layer> a, Layers<Layer> b, bool on) {
        check(D::world_set_matrix(get(), a.bits, b.bits, on));
    }
    void toggle(Layer a, Layer b) { set_collides(a, b, !collides(a, b)); }
    bool collides(Layer a, Layer b) const {
        return (ask<ImpingeLayers>(D::world_matrix_row, get(), static_cast<uint32_t>(a)) & Layers<Layer>(b).bits) != 0;
    }
    static Layer layer_of(const ImpingeInfo &info) { return static_cast<Layer>(info.layer); }

    // A collider to adjust and insert. The shape must last until then.
    static Collider collider(const Shape<D> &shape, Layer layer) {
        return D::collider(shape.get(), static_cast<uint32_t>(layer));
    }
    static Collider collider(const Shape<D> &&, Layer) = delete;
    Id insert(const Collider &added) { return ask<Id>(D::world_insert, get(), &added); }
    Id insert(const Shape<D> &shape, Layer layer, Vec position, uint64_t user_data = 0) {
        Collider added = collider(shape, layer);
        added.position = position;
        added.user_data = user_data;
        return insert(added);
    }
    void remove(Id id) { check(D::world_remove(get(), id)); }
    void clear() { check(D::world_clear(get())); }
    bool contains(Id id) const { return ask<bool>(D::world_contains, get(), id); }
    Vec position(Id id) const { return ask<Collider>(D::world_get, get(), id).position; }

    void set_position(Id id, Vec position) { check(D::world_set_position(get(), id, position)); }
    void set_pose(Id id, Pose pose) { check(D::world_set_pose(get(), id, pose)); }
    void teleport(Id id, Pose pose) { check(D::world_teleport(get(), id, pose)); }
    void set_shape(Id id, const Shape<D> &shape) { check(D::world_set_shape(get(), id, shape.get())); }
    void set_layer(Id id, Layer layer) { check(D::world_set_layer(get(), id, static_cast<uint32_t>(layer))); }
    void set_enabled(Id id, bool is_enabled) { check(D::world_set_enabled(get(), id, is_enabled)); }

    // Reads the game's own objects in place: set_positions(monsters, &Monster::id, &Monster::position).
    // A position must begin with one float for each axis: doubles or integers would be misread.
    template <class Object, class Position>
    void set_positions(const std::vector<Object> &objects, Id Object::*id, Position Object::*position) {
        static_assert(sizeof(Position) >= sizeof(Vec), "a position begins with one float for each axis");
        if (objects.empty()) return;
        auto *first = reinterpret_cast<const Vec *>(&(objects[0].*position));
        check(D::world_set_positions(get(), objects.size(), &(objects[0].*id), sizeof(Object), first, sizeof(Object)));
    }

    // The world may change while any of these lists is read. entered() and exited() last until the next update.
    void update() { check(D::world_update(get(), &events_)); }
    Span<Pair> entered() const { return {events_.entered, events_.entered_count}; }
    Span<Pair> exited() const { return {events_.exited, events_.exited_count}; }
    std::vector<Pair> stayed() const { return stayed(Layers<Layer>::all(), Layers<Layer>::all()); }
    std::vector<Pair> entered(Layers<Layer> a, Layers<Layer> b) const { return pairs(IMPINGE_PAIRS_ENTERED, a, b); }
    std::vector<Pair> stayed(Layers<Layer> a, Layers<Layer> b) const { return pairs(IMPINGE_PAIRS_STAYED, a, b); }
    std::vector<Pair> exited(Layers<Layer> a, Layers<Layer> b) const { return pairs(IMPINGE_PAIRS_EXITED, a, b); }
    std::vector<Pair> first_hits(Layers<Layer> a) const {
        return pairs(IMPINGE_PAIRS_FIRST_HITS, a, Layers<Layer>::all());
    }
    typename D::Contact contact(Id a, Id b) const { return ask<typename D::Contact>(D::world_contact, get(), a, b); }

    std::optional<Hit> cast_ray(typename D::Ray ray, const Filter<Layer> &filter) const {
        return if_found(ask<Hit>(D::world_cast_ray, get(), ray, &filter));
    }
    std::optional<Hit> cast_shape(const Shape<D> &shape, Pose pose, Vec motion, const Filter<Layer> &filter) const {
        return if_found(ask<Hit>(D::world_cast_shape, get(), shape.get(), pose, motion, &filter));
    }
    std::optional<Hit> closest_point(Vec point, float max_distance, const Filter<Layer> &filter) const {
        return if_found(ask<Hit>(D::world_closest_point, get(), point, max_distance, &filter));
    }
    void overlaps(const Shape<D> &shape, Pose pose, const Filter<Layer> &filter,
                  std::vector<ImpingeInfo> &found) const {
        list(found, D::world_overlaps, get(), shape.get(), pose, &filter);
    }
    void outline(Layers<Layer> layers, std::vector<typename D::Line> &lines) const {
        list(lines, D::world_outline, get(), layers.bits);
    }

private:
    std::vector<Pair> pairs(uint32_t kind, Layers<Layer> a, Layers<Layer> b) const {
        std::vector<Pair> found;
        list(found, D::world_pairs, get(), kind, a.bits, b.bits);
        return found;
    }

    typename D::Events events_{};
};

template <class D, class Layer> class Character : public Owner<typename D::Character, D::character_free> {
    using Base = Owner<typename D::Character, D::character_free>;
    using Vec = typename D::Vec;

public:
    using Base::get;

    explicit Character(const typename D::CharacterSettings &settings)
        : Base(ask<typename D::Character *>(D::character_new, &settings)) {}
    Character(Vec up, Layers<Layer> blocked_by) : Character(D::character_settings(up, blocked_by.bits)) {}
    Character(const Character &source) : Base(ask<typename D::Character *>(D::character_clone, source.get())) {}
    Character(Character &&) = default;
    Character &operator=(Character &&) = default;
    Character &operator=(const Character &source) { return *this = Character(source); }

    typename D::Movement move_and_slide(World<D, Layer> &world, Id id, Vec motion) {
        return ask<typename D::Movement>(D::character_move, get(), world.get(), id, motion);
    }
    Vec clip_velocity(Vec velocity) const { return ask<Vec>(D::character_clip_velocity, get(), velocity); }
    void drop_through() { check(D::character_drop_through(get())); }
};

} // namespace detail

struct MeshData : detail::Owner<ImpingeMeshData, impinge_mesh_data_free> {
    using Owner::Owner;

    static MeshData merge(const std::vector<ImpingeSubMesh> &sub_meshes) {
        return MeshData(detail::ask<ImpingeMeshData *>(impinge_merge, sub_meshes.data(), sub_meshes.size()));
    }
    static MeshData load(const char *path, const ImpingeImportOptions &options = impinge_import_options()) {
        return MeshData(detail::ask<ImpingeMeshData *>(impinge_import_file, path, &options));
    }
    ImpingeMeshArrays arrays() const { return detail::ask<ImpingeMeshArrays>(impinge_mesh_data_arrays, get()); }
    ImpingePart part(uint32_t index) const { return detail::ask<ImpingePart>(impinge_mesh_data_part, get(), index); }
};

struct Cooked : detail::Owner<ImpingeCooked, impinge_cooked_free> {
    using Owner::Owner;

    static Cooked load(const char *path) { return Cooked(detail::ask<ImpingeCooked *>(impinge_cooked_load, path)); }
};

namespace d2 {

using Vec = ImpingeVec2;
using Shape = detail::Shape<detail::D2>;
template <class Layer> using World = detail::World<detail::D2, Layer>;
template <class Layer> using Character = detail::Character<detail::D2, Layer>;

struct Shapes : detail::CommonShapes<detail::D2> {
    static Shape rect(Vec size) { return Shape::make(impinge2_shape_rect, size); }
    static Shape circle(float radius) { return Shape::make(impinge2_shape_circle, radius); }
};

} // namespace d2

namespace d3 {

using Vec = ImpingeVec3;
using Shape = detail::Shape<detail::D3>;
template <class Layer> using World = detail::World<detail::D3, Layer>;
template <class Layer> using Character = detail::Character<detail::D3, Layer>;

struct Shapes : detail::CommonShapes<detail::D3> {
    static Shape cuboid(Vec size) { return Shape::make(impinge3_shape_cuboid, size); }
    static Shape sphere(float radius) { return Shape::make(impinge3_shape_sphere, radius); }
    static Shape cylinder(float height, float radius) { return Shape::make(impinge3_shape_cylinder, height, radius); }
    static Shape mesh(const MeshData &data) { return Shape::make(impinge3_shape_mesh, data.get()); }
    static Shape cooked(const Cooked &model) { return Shape::make(impinge3_shape_cooked, model.get()); }
};

} // namespace d3

} // namespace impinge

#endif
