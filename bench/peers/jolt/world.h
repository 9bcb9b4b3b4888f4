// A PhysicsSystem: kinematic sensors for events, its narrow-phase queries, and CharacterVirtual.

// An object layer is the scene's layer, plus 32 for movers, which have a broad-phase layer of their own.
struct Layers : BroadPhaseLayerInterface, ObjectVsBroadPhaseLayerFilter, ObjectLayerPairFilter {
    const uint32_t* meets;
    explicit Layers(const Scene& scene) : meets(scene.meets) {}
    uint GetNumBroadPhaseLayers() const override { return 2; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override { return BroadPhaseLayer(layer / 32); }
    bool ShouldCollide(ObjectLayer, BroadPhaseLayer) const override { return true; }
    bool ShouldCollide(ObjectLayer a, ObjectLayer b) const override { return meets[a % 32] >> (b % 32) & 1; }
};

struct Mask : ObjectLayerFilter {
    uint32_t layers;
    explicit Mask(const Query& query) : layers(query.layers) {}
    bool ShouldCollide(ObjectLayer layer) const override { return layers >> (layer % 32) & 1; }
};

template <class Collector> struct Count : Collector {
    float count = 0;
    void AddHit(const typename Collector::ResultType& hit) override { keep(hit), ++count; }
};

struct World : Geometries, ContactListener {
    Layers layers{scene};
    PhysicsSystem system;
    TempAllocatorImplWithMallocFallback scratch{64 << 20};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    std::vector<BodyID> ids;

    explicit World(const Scene& scene) : Geometries(scene) {
        uint room = 1024 + 8 * scene.movers;
        system.Init(scene.bodies.count, 0, room, room, layers, layers, layers);
        system.SetContactListener(this);
        PhysicsSettings settings;
        settings.mSpeculativeContactDistance = 0;
        system.SetPhysicsSettings(settings);
        system.SetSimCollideBodyVsBody(touch_once);
        counts_pieces = scene.has(Kind::Mesh);
        for (const Body& body : scene.bodies) ids.push_back(create(ids.size(), body));
        std::vector<BodyID> shuffled = ids;
        BodyInterface& bodies = system.GetBodyInterfaceNoLock();
        bodies.AddBodiesFinalize(shuffled.data(), ids.size(), bodies.AddBodiesPrepare(shuffled.data(), ids.size()),
                                 EActivation::Activate);
    }

    // A sensor needs only one hit, from either side of a triangle.
    static void touch_once(const JPH::Body& a, const JPH::Body& b, Mat44Arg pose_a, Mat44Arg pose_b,
                           CollideShapeSettings& settings, CollideShapeCollector& hits, const ShapeFilter& filter) {
        settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces,
        settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
        settings.mCollectFacesMode = ECollectFacesMode::NoFaces;
        AnyHitCollisionCollector<CollideShapeCollector> any;
        PhysicsSystem::sDefaultSimCollideBodyVsBody(a, b, pose_a, pose_b, settings, any, filter);
        if (any.HadHit()) hits.AddHit(any.mHit);
    }

    BodyID create(uint32_t index, const Body& body) {
        bool moves = index < scene.movers;
        RefConst<JPH::Shape> shape = shapes[body.shape];
        if (body.scale != 1) shape = new ScaledShape(shape, Vec3::sReplicate(body.scale));
        BodyCreationSettings settings(shape, vec(body.pose.position), quat(body.pose.rotation),
                                      moves ? EMotionType::Kinematic : EMotionType::Static, body.layer + 32 * moves);
        settings.mIsSensor = settings.mCollideKinematicVsNonDynamic = moves;
        settings.mAllowSleeping = false;
        return system.GetBodyInterfaceNoLock().CreateBodyWithID(BodyID(index), settings)->GetID();
    }

    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const ContactManifold&, ContactSettings&) override {
        report(a.GetID().GetIndex(), b.GetID().GetIndex(), true);
    }
    void OnContactRemoved(const SubShapeIDPair& pair) override {
        report(pair.GetBody1ID().GetIndex(), pair.GetBody2ID().GetIndex(), false);
    }

    void frame(const Frame& frame) override {
        BodyInterface& bodies = system.GetBodyInterfaceNoLock();
        for (uint32_t mover = 0; mover < scene.movers; ++mover) {
            Rotation rotation = scene.turning ? frame.rotations[mover] : scene.bodies[mover].pose.rotation;
            bodies.SetPositionAndRotation(ids[mover], vec(frame.positions[mover]), quat(rotation),
                                          EActivation::DontActivate);
        }
        system.Update(1.0f / 60, 1, &scratch, &jobs);
    }

    template <class Hits> Hits& ray(const Query& q, Hits&& hits) const {
        system.GetNarrowPhaseQueryNoLock().CastRay({vec(q.pose.position), vec(q.direction) * q.length}, ray_settings,
                                                   hits, {}, Mask(q));
        return hits;
    }
    template <class Hits> Hits& overlap(const Query& q, size_t index, Hits&& hits) const {
        system.GetNarrowPhaseQueryNoLock().CollideShape(shapes[q.shape], Vec3::sOne(), poses[index], overlap_settings,
                                                        Vec3::sZero(), hits, {}, Mask(q));
        return hits;
    }
    const RayCastSettings ray_settings = [] {
        RayCastSettings settings;
        settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
        return settings;
    }();

    Run prepare(Task task, List<Query> queries) override {
        place(queries);
        const NarrowPhaseQuery* world = &system.GetNarrowPhaseQueryNoLock();
        switch (task) {
        case Task::Ray:
        case Task::RayBatch:
            return each(queries, [=](const Query& q, size_t) {
                RRayCast ray{vec(q.pose.position), vec(q.direction) * q.length};
                RayCastResult hit;
                if (!world->CastRay(ray, hit, {}, Mask(q))) return MISS;
                const JPH::Body* body = system.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
                keep(body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)));
                return hit.mFraction * q.length;
            });
        case Task::RayAny:
            return each(queries, [this](const Query& q, size_t) {
                return ray(q, AnyHitCollisionCollector<CastRayCollector>()).HadHit();
            });
        case Task::RayAll:
            return each(queries, [this](const Query& q, size_t) { return ray(q, Count<CastRayCollector>()).count; });
        case Task::Cast:
        case Task::CastBatch:
            return each(queries, [=](const Query& q, size_t index) {
                ClosestHitCollisionCollector<CastShapeCollector> hits;
                world->CastShape({shapes[q.shape], Vec3::sOne(), poses[index], vec(q.direction) * q.length},
                                 cast_settings, Vec3::sZero(), hits, {}, Mask(q));
                return hits.HadHit() ? hits.mHit.mFraction * q.length : MISS;
            });
        case Task::Overlap:
            return each(queries, [this](const Query& q, size_t index) {
                return overlap(q, index, AnyHitCollisionCollector<CollideShapeCollector>()).HadHit();
            });
        case Task::OverlapAll:
            return each(queries, [this](const Query& q, size_t index) {
                return overlap(q, index, Count<CollideShapeCollector>()).count;
            });
        case Task::Contain:
            return each(queries, [=](const Query& q, size_t) {
                Count<CollidePointCollector> hits;
                world->CollidePoint(vec(q.pose.position), hits, {}, Mask(q));
                return hits.count;
            });
        case Task::Walk: return walk(queries);
        default: return nullptr;
        }
    }

    Run walk(List<Query> queries) {
        CharacterVirtualSettings settings;
        settings.mShape = shapes[queries[0].shape];
        settings.mMaxSlopeAngle = SLOPE, settings.mCharacterPadding = SKIN;
        settings.mSupportingVolume = Plane(Vec3::sAxisY(), scene.shapes[queries[0].shape].half.y);
        CharacterVirtual::ExtendedUpdateSettings stairs;
        stairs.mWalkStairsStepUp = Vec3(0, STEP, 0), stairs.mStickToFloorStepDown = Vec3(0, -SNAP, 0);
        Ref<CharacterVirtual> character = new CharacterVirtual(&settings, Vec3::sZero(), Quat::sIdentity(), &system);
        return each(queries, [=](const Query& q, size_t) {
            if (q.target == 0) character->SetPosition(vec(q.pose.position));
            Vec3 from = character->GetPosition();
            character->SetLinearVelocity(vec(q.direction) * q.length * 60);
            character->ExtendedUpdate(1.0f / 60, Vec3(0, -9.81f, 0), stairs, {}, {}, {}, {}, scratch);
            return ((character->GetPosition() - from) * Vec3(1, 0, 1)).Length();
        });
    }
};
