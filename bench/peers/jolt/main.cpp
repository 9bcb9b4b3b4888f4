#include "../peer.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Geometry/ConvexSupport.h>
#include <Jolt/Geometry/GJKClosestPoint.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>
#include <Jolt/Physics/Collision/PhysicsMaterialSimple.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <string>

namespace bench {
using namespace JPH;

#include "shapes.h"
#include "world.h"

const char* version() {
    static std::string text = std::to_string(JPH_VERSION_MAJOR) + "." + std::to_string(JPH_VERSION_MINOR) + "." +
                              std::to_string(JPH_VERSION_PATCH);
    return text.c_str();
}

// As Jolt's RegisterTypes, for only the shapes that are used.
static bool start() {
    RegisterDefaultAllocator();
    CollisionDispatch::sInit();
    for (auto add :
         {CompoundShape::sRegister, ConvexShape::sRegister, StaticCompoundShape::sRegister, SphereShape::sRegister,
          BoxShape::sRegister, CapsuleShape::sRegister, CylinderShape::sRegister, MeshShape::sRegister,
          ConvexHullShape::sRegister, HeightFieldShape::sRegister, ScaledShape::sRegister})
        add();
    PhysicsMaterial::sDefault = new PhysicsMaterialSimple("", Color::sGrey);
    return true;
}

Contender* load(const Scene& scene, uint32_t) {
    [[maybe_unused]] static bool started = start();
    if (scene.dimensions == 2 || scene.has_swept()) return nullptr;
    if (scene.purpose == Purpose::Frames || scene.purpose == Purpose::World) return new World(scene);
    return new Shapes(scene);
}

}  // namespace bench
