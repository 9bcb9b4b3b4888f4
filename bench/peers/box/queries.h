// Queries between two shapes.

static B(Transform) transform(const Pose& pose) { return {vec(pose.position), rotation(pose.rotation)}; }
static Vec motion(const Query& query) { return query.length * vec(query.direction); }
static float distance(const B(CastOutput) & hit, const Query& query) {
    return hit.hit ? hit.fraction * query.length : MISS;
}

struct Solids : Contender {
    const Scene& scene;
    std::vector<Solid> solids;
    std::vector<B(Transform)> poses;
    Vec room[128];

    Solids(const Scene& scene, std::vector<Solid> solids) : scene(scene), solids(std::move(solids)) {}

    void place(List<Query> queries) {
        poses.clear();
        for (const Query& query : queries) poses.push_back(transform(query.pose));
    }
    B(ShapeProxy) placed(const Query& query, size_t index) { return solids[query.shape].proxy(poses[index], room); }
};

struct Shapes : Solids {
    std::vector<B(Transform)> places;

    Shapes(const Scene& scene, std::vector<Solid> solids) : Solids(scene, std::move(solids)) {
        for (const Body& body : scene.bodies) places.push_back(transform(body.pose));
    }

    const Solid& target(const Query& query) const { return solids[scene.bodies[query.target].shape]; }
    B(Transform) relative(const Query& query, size_t index) const {
        return B(InvMulTransforms)(places[query.target], poses[index]);
    }

    float gap(const Query& q, size_t index, const B(ShapeProxy) & moved) const {
        B(DistanceInput) input{target(q).proxy(), moved, relative(q, index), true};
        B(SimplexCache) cache{};
        return B(ShapeDistance)(&input, &cache, nullptr, 0).distance;
    }

    float depth(const Query& q, size_t index) const {
        auto manifold = target(q).manifold(solids[q.shape], relative(q, index));
        float depth = MISS;
        for (int point = 0; point < manifold.pointCount; ++point)
            if (manifold.points[point].separation <= 0) depth = std::max(depth, -manifold.points[point].separation);
        return depth;
    }

    Run prepare(Task task, List<Query> queries) override {
        place(queries);
        if (task == Task::Ray || task == Task::RayBatch)
            return each(queries, [this](const Query& q, size_t) {
                B(Transform) place = places[q.target];
                auto hit =
                    target(q).ray({B(InvTransformPoint)(place, vec(q.pose.position)), unrotate(place.q, motion(q)), 1});
                if (hit.hit) keep(B(TransformPoint)(place, hit.point)), keep(B(RotateVector)(place.q, hit.normal));
                return distance(hit, q);
            });
#ifndef BOX2D
        if (solids[queries[0].shape].mesh) return nullptr;
        if (target(queries[0]).mesh || target(queries[0]).field) return against_triangles(task, queries);
#endif
        switch (task) {
        case Task::Cast:
            return each(queries, [this](const Query& q, size_t index) {
                B(ShapeCastPairInput)
                input{target(q).proxy(),
                      solids[q.shape].proxy(),
                      relative(q, index),
                      unrotate(places[q.target].q, motion(q)),
                      1,
                      false};
                return distance(B(ShapeCast)(&input), q);
            });
        case Task::Overlap:
            if (target(queries[0]).has_quick_manifold(solids[queries[0].shape]))
                return each(queries, [this](const Query& q, size_t index) { return depth(q, index) >= 0; });
            return each(queries, [this](const Query& q, size_t index) {
                return gap(q, index, solids[q.shape].proxy()) < 1e-6f;
            });
        case Task::Distance:
            return each(queries,
                        [this](const Query& q, size_t index) { return gap(q, index, solids[q.shape].proxy()); });
        case Task::Closest:
            return each(queries, [this](const Query& q, size_t index) {
                static const Vec origin{};
#ifdef BOX2D
                float found = gap(q, index, {{origin}, 1, 0});
#else
                float found = gap(q, index, {&origin, 1, 0});
#endif
                return found <= q.length ? found : MISS;
            });
        case Task::Contact: return each(queries, [this](const Query& q, size_t index) { return depth(q, index); });
        default: return nullptr;
        }
    }

#ifndef BOX2D
    std::vector<std::vector<Vec>> moved_points;
    std::vector<b3ShapeProxy> moved;

    // The mesh or height field stands unrotated at the origin.
    Run against_triangles(Task task, List<Query> queries) {
        b3Mesh mesh = target(queries[0]).unscaled();
        const b3HeightFieldData* field = target(queries[0]).field.get();
        moved_points.clear(), moved.clear();
        for (size_t index = 0; index < queries.count; ++index) {
            const Solid& solid = solids[queries[index].shape];
            moved.push_back(solid.proxy(poses[index], moved_points.emplace_back(solid.proxy().count).data()));
        }
        if (task == Task::Cast || task == Task::CastBatch)
            return each(queries, [=](const Query& q, size_t index) {
                b3ShapeCastInput input{moved[index], motion(q), 1, false};
                return distance(field ? b3ShapeCastHeightField(field, &input) : b3ShapeCastMesh(&mesh, &input), q);
            });
        if (task != Task::Overlap) return nullptr;
        return each(queries, [=](const Query&, size_t index) {
            return field ? b3OverlapHeightField(field, b3Transform_identity, &moved[index])
                         : b3OverlapMesh(&mesh, b3Transform_identity, &moved[index]);
        });
    }
#endif
};
