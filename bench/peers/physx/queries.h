// Queries between two shapes, and against a PxScene.

static std::vector<PxTransform> transforms(const Geometries& geometries, List<Query> queries) {
    std::vector<PxTransform> all;
    for (const Query& query : queries) all.push_back(geometries.transform(query.shape, query.pose));
    return all;
}

// Takes PhysX's contact manifolds, made afresh for each query.
struct Manifold : immediate::PxContactRecorder, PxCacheAllocator {
    float depth = MISS;
    alignas(16) PxU8 cache[8192];

    PxU8* allocateCacheData(PxU32) override { return cache; }
    bool recordContacts(const PxContactPoint* points, PxU32 count, PxU32) override {
        for (PxU32 index = 0; index < count; ++index)
            if (points[index].separation <= 0) depth = std::max(depth, -points[index].separation);
        return true;
    }
};

struct Shapes : Contender {
    const Scene& scene;
    Geometries geometries{scene};
    std::vector<PxTransform> places, poses;

    explicit Shapes(const Scene& scene) : scene(scene) {
        for (const Body& body : scene.bodies) places.push_back(geometries.transform(body.shape, body.pose));
    }
    const PxGeometry& moved(const Query& query) const { return geometries.of_shape[query.shape].any(); }
    const PxGeometry& target(const Query& query) const {
        return geometries.of_shape[scene.bodies[query.target].shape].any();
    }

    Run prepare(Task task, List<Query> queries) override {
        poses = transforms(geometries, queries);
        return guarded(unguarded(task, queries));
    }

    Run unguarded(Task task, List<Query> queries) {
        if (scene.shapes[queries[0].shape].kind == Kind::Mesh && (task == Task::Cast || task == Task::Contact))
            return nullptr;
        switch (task) {
        case Task::Ray:
        case Task::RayBatch:
            return each(queries, [this](const Query& q, size_t) {
                PxGeomRaycastHit hit;
                return PxGeometryQuery::raycast(vec(q.pose.position), vec(q.direction), target(q), places[q.target],
                                                q.length, HIT, 1, &hit, sizeof hit, UNGUARDED)
                           ? hit.distance
                           : MISS;
            });
        case Task::Cast:
        case Task::CastBatch:
            return each(queries, [this](const Query& q, size_t index) {
                PxGeomSweepHit hit;
                return PxGeometryQuery::sweep(vec(q.direction), q.length, moved(q), poses[index], target(q),
                                              places[q.target], hit, HIT, 0, UNGUARDED)
                           ? hit.distance
                           : MISS;
            });
        case Task::Overlap:
            return each(queries, [this](const Query& q, size_t index) {
                return PxGeometryQuery::overlap(moved(q), poses[index], target(q), places[q.target], UNGUARDED);
            });
        case Task::Contact:
            return each(queries, [this](const Query& q, size_t index) {
                const PxGeometry *a = &moved(q), *b = &target(q);
                PxCache cache;
                Manifold manifold;
                immediate::PxGenerateContacts(&a, &b, &poses[index], &places[q.target], &cache, 1, manifold, 1e-5f,
                                              0.01f, 1, manifold);
                return manifold.depth;
            });
        case Task::Closest:
            if (scene.has(Kind::HeightField)) return nullptr;
            return each(queries, [this](const Query& q, size_t) {
                PxVec3 point;
                float square = PxGeometryQuery::pointDistance(vec(q.pose.position), target(q), places[q.target], &point,
                                                              nullptr, UNGUARDED);
                return square <= q.length * q.length ? std::sqrt(square) : MISS;
            });
        case Task::Refit:
            return [this, rays = unguarded(Task::Ray, queries)](float* answers) {
                PxTriangleMesh& mesh = *geometries.of_shape[0].triangleMesh().triangleMesh;
                for (int shape : {1, 0}) {
                    List<Point> points = scene.shapes[shape].points;
                    std::copy(points.begin(), points.end(),
                              reinterpret_cast<Point*>(mesh.getVerticesForModification()));
                    mesh.refitBVH();
                }
                rays(answers);
            };
        default: return nullptr;
        }
    }
};

struct World : Contender {
    const Scene& scene;
    Geometries geometries{scene};
    PxDefaultCpuDispatcher* dispatcher = PxDefaultCpuDispatcherCreate(0);
    PxMaterial* material = physics().createMaterial(0, 0, 0);
    PxScene* world;
    PxControllerManager* controllers = nullptr;
    std::vector<PxActor*> actors;
    std::vector<PxTransform> poses;
    static constexpr PxU32 ROOM = 256;
    PxRaycastHit ray_hits[ROOM];
    PxOverlapHit overlap_hits[ROOM];

    explicit World(const Scene& scene) : scene(scene) {
        PxSceneDesc desc{PxTolerancesScale()};
        desc.cpuDispatcher = dispatcher;
        desc.filterShader = [](auto, auto, auto, auto, PxPairFlags&, auto, auto) -> PxFilterFlags {
            return PxFilterFlag::eKILL;
        };
        desc.staticStructure = PxPruningStructureType::eSTATIC_AABB_TREE;
        world = physics().createScene(desc);
        for (const Piece& piece : scene.pieces()) {
            PxRigidStatic* actor = physics().createRigidStatic(geometries.transform(piece.shape, piece.pose));
            PxShape* shape =
                physics().createShape(geometries.of(piece).any(), *material, true, PxShapeFlag::eSCENE_QUERY_SHAPE);
            shape->setQueryFilterData({1u << piece.layer, 0, 0, 0});
            actor->attachShape(*shape), shape->release();
            actors.push_back(actor);
        }
        world->addActors(actors.data(), actors.size());
        world->flushQueryUpdates();
    }
    ~World() override {
        if (controllers) controllers->release();
        world->release();
        for (PxActor* actor : actors) actor->release();
        material->release(), dispatcher->release();
    }

    static PxQueryFilterData filter(const Query& query, PxQueryFlags flags = PxQueryFlags(0)) {
        return PxQueryFilterData({query.layers, 0, 0, 0}, flags | PxQueryFlag::eSTATIC);
    }
    bool ray(const Query& q, PxRaycastBuffer& hits, PxQueryFlags flags) const {
        return world->raycast(vec(q.pose.position), vec(q.direction), q.length, hits, HIT, filter(q, flags), nullptr,
                              nullptr, UNGUARDED);
    }
    float overlaps(const Query& q, const PxGeometry& shape, size_t index, PxOverlapBuffer hits,
                   PxQueryFlags flags) const {
        world->overlap(shape, poses[index], hits, filter(q, flags), nullptr, nullptr, UNGUARDED);
        return hits.getNbAnyHits();
    }
    const PxGeometry& moved(const Query& query) const { return geometries.of_shape[query.shape].any(); }

    Run prepare(Task task, List<Query> queries) override {
        poses = transforms(geometries, queries);
        return guarded(unguarded(task, queries));
    }

    Run unguarded(Task task, List<Query> queries) {
        switch (task) {
        case Task::Ray:
        case Task::RayBatch:
            return each(queries, [this](const Query& q, size_t) {
                PxRaycastBuffer hits;
                return ray(q, hits, PxQueryFlags(0)) ? hits.block.distance : MISS;
            });
        case Task::RayAny:
            return each(queries, [this](const Query& q, size_t) {
                PxRaycastBuffer hits;
                return ray(q, hits, PxQueryFlag::eANY_HIT);
            });
        case Task::RayAll:
            return each(queries, [this](const Query& q, size_t) {
                PxRaycastBuffer hits(ray_hits, ROOM);
                return ray(q, hits, PxQueryFlag::eNO_BLOCK) ? hits.nbTouches : 0;
            });
        case Task::Cast:
        case Task::CastBatch:
            return each(queries, [this](const Query& q, size_t index) {
                PxSweepBuffer hits;
                world->sweep(moved(q), poses[index], vec(q.direction), q.length, hits, HIT, filter(q), nullptr, nullptr,
                             0, UNGUARDED);
                return hits.hasBlock ? hits.block.distance : MISS;
            });
        case Task::Overlap:
            return each(queries, [this](const Query& q, size_t index) {
                return overlaps(q, moved(q), index, {}, PxQueryFlag::eANY_HIT);
            });
        case Task::OverlapAll:
            return each(queries, [this](const Query& q, size_t index) {
                return overlaps(q, moved(q), index, {overlap_hits, ROOM}, PxQueryFlag::eNO_BLOCK);
            });
        case Task::Contain:
            return each(queries, [this](const Query& q, size_t index) {
                return overlaps(q, PxSphereGeometry(0), index, {overlap_hits, ROOM}, PxQueryFlag::eNO_BLOCK);
            });
        case Task::Walk: return walk(queries);
        default: return nullptr;
        }
    }

    Run walk(List<Query> queries) {
        const Shape& capsule = scene.shapes[queries[0].shape];
        PxCapsuleControllerDesc desc;
        desc.radius = capsule.radius, desc.height = 2 * capsule.half.y, desc.material = material;
        desc.stepOffset = STEP, desc.contactOffset = SKIN, desc.slopeLimit = std::cos(SLOPE);
        controllers = PxCreateControllerManager(*world);
        return each(queries, [controller = controllers->createController(desc)](const Query& q, size_t) {
            if (q.target == 0) controller->setPosition({q.pose.position.x, q.pose.position.y, q.pose.position.z});
            PxControllerFilters filters;
            filters.mFilterFlags = PxQueryFlag::eSTATIC;
            PxExtendedVec3 from = controller->getPosition();
            controller->move(vec(q.direction) * q.length, 1e-3f, 1.0f / 60, filters);
            PxVec3 motion = controller->getPosition() - from;
            return std::sqrt(motion.x * motion.x + motion.z * motion.z);
        });
    }
};
