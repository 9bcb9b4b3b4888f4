#include "../peer.h"

#include <PxImmediateMode.h>
#include <PxPhysicsAPI.h>
#include <foundation/PxFPU.h>
#include <foundation/PxHashMap.h>
#include <geomutils/PxContactPoint.h>

namespace bench {
using namespace physx;

static const PxHitFlags HIT = PxHitFlag::ePOSITION | PxHitFlag::eNORMAL | PxHitFlag::eMESH_BOTH_SIDES;

#include "shapes.h"

#include "frames.h"
#include "queries.h"

const char* version() {
    return PX_STRINGIZE(PX_PHYSICS_VERSION_MAJOR) "." PX_STRINGIZE(PX_PHYSICS_VERSION_MINOR) "." PX_STRINGIZE(
        PX_PHYSICS_VERSION_BUGFIX);
}

Contender* load(const Scene& scene, uint32_t) {
    if (scene.has(Kind::Cylinder) || scene.has(Kind::Polyline)) return nullptr;
    if (scene.purpose == Purpose::Frames)
        return scene.dimensions == 2 && scene.has(Kind::Hull) ? nullptr : new Frames(scene);
    if (scene.dimensions == 2) return nullptr;
    // A scene's tree stands in for a compound's.
    if (scene.purpose == Purpose::World || scene.has(Kind::Compound)) return new World(scene);
    return new Shapes(scene);
}

}  // namespace bench
