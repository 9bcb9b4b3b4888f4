// Box2D and Box3D, whose worlds have one interface under two prefixes.
#include "../peer.h"

#include <string>

#if !__has_include(<box3d/box3d.h>)
#define BOX2D
#include <box2d/box2d.h>
#define B(name) b2##name
#else
#include <box3d/box3d.h>
#define B(name) b3##name
#endif

namespace bench {

#ifdef BOX2D
#include "shapes2.h"
#else
#include "shapes3.h"
#endif

#include "queries.h"
#include "world.h"

const char* version() {
    auto [major, minor, revision] = B(GetVersion)();
    static std::string text = std::to_string(major) + "." + std::to_string(minor) + "." + std::to_string(revision);
    return text.c_str();
}

Contender* load(const Scene& scene, uint32_t) {
    if (scene.dimensions != DIMENSIONS || scene.has_swept()) return nullptr;
    // Sensors notice only convex shapes.
    if (scene.purpose == Purpose::Frames && scene.has(Kind::Mesh)) return nullptr;
    std::vector<Solid> solids;
    solids.reserve(scene.shapes.count);
    for (const Shape& shape : scene.shapes)
        if (!solids.emplace_back(shape, scene.purpose).is_supported) return nullptr;
    // A world's tree stands in for that of a shape of many pieces.
    bool has_pieces = scene.has(Kind::Compound) || scene.has(Kind::Tiles) || scene.has(Kind::Polyline);
    if (scene.purpose == Purpose::Frames || scene.purpose == Purpose::World || has_pieces)
        return new World(scene, std::move(solids));
    return new Shapes(scene, std::move(solids));
}

}  // namespace bench
