// Jolt's shapes, and queries between two of them. Convex radii are zero, so that corners are sharp as elsewhere.

static Vec3 vec(Point p) { return {p.x, p.y, p.z}; }
static Quat quat(Rotation r) { return {r.x, r.y, r.z, r.w}; }

// Jolt's queries place a shape by its centre of mass.
static Mat44 transform(const JPH::Shape* shape, const Pose& pose) {
    return Mat44::sRotationTranslation(quat(pose.rotation), vec(pose.position)).PreTranslated(shape->GetCenterOfMass());
}

template <class Settings> static Settings two_sided() {
    Settings settings;
    if constexpr (std::is_same_v<Settings, CollideShapeSettings>)
        settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
    else
        settings.SetBackFaceMode(EBackFaceMode::CollideWithBackFaces);
    if constexpr (!std::is_same_v<Settings, RayCastSettings>)
        settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
    return settings;
}

struct Geometries : Contender {
    const Scene& scene;
    std::vector<RefConst<JPH::Shape>> shapes;
    std::vector<Mat44> poses;
    const CollideShapeSettings overlap_settings = two_sided<CollideShapeSettings>();
    const ShapeCastSettings cast_settings = two_sided<ShapeCastSettings>();

    explicit Geometries(const Scene& scene) : scene(scene) {
        for (const Shape& shape : scene.shapes) shapes.push_back(make(shape));
    }

    void place(List<Query> queries) {
        poses.clear();
        for (const Query& query : queries) poses.push_back(transform(shapes[query.shape], query.pose));
    }

    RefConst<JPH::Shape> make(const Shape& shape) const {
        switch (shape.kind) {
        case Kind::Box: return new BoxShape(vec(shape.half), 0);
        case Kind::Ball: return new SphereShape(shape.radius);
        case Kind::Capsule: return new CapsuleShape(shape.half.y, shape.radius);
        case Kind::Cylinder: return new CylinderShape(shape.half.y, shape.radius, 0);
        case Kind::Hull: {
            ConvexHullShapeSettings settings;
            settings.mMaxConvexRadius = 0;
            for (Point point : shape.points) settings.mPoints.push_back(vec(point));
            return settings.Create().Get();
        }
        case Kind::Mesh: {
            VertexList vertices;
            IndexedTriangleList triangles;
            vertices.reserve(shape.points.count), triangles.reserve(shape.triangles.count);
            for (Point p : shape.points) vertices.emplace_back(p.x, p.y, p.z);
            for (Corners corners : shape.triangles) triangles.emplace_back(corners.a, corners.b, corners.c, 0);
            MeshShapeSettings settings(std::move(vertices), std::move(triangles));
            if (scene.purpose == Purpose::Cook)
                settings.mBuildQuality = MeshShapeSettings::EBuildQuality::FavorBuildSpeed;
            return settings.Create().Get();
        }
        case Kind::HeightField: {
            std::vector<float> heights;
            for (Point point : shape.points) heights.push_back(point.y);
            return HeightFieldShapeSettings(heights.data(), Vec3::sZero(), Vec3::sOne(), shape.side).Create().Get();
        }
        default: {
            StaticCompoundShapeSettings settings;
            for (const Body& child : shape.children)
                settings.AddShape(vec(child.pose.position), quat(child.pose.rotation), shapes[child.shape]);
            return settings.Create().Get();
        }
        }
    }
};

struct Shapes : Geometries {
    struct Target {
        const JPH::Shape* shape;
        Mat44 pose, inverse;
    };
    std::vector<Target> targets;

    explicit Shapes(const Scene& scene) : Geometries(scene) {
        for (const Body& body : scene.bodies) {
            Mat44 pose = transform(shapes[body.shape], body.pose);
            targets.push_back({shapes[body.shape], pose, pose.InversedRotationTranslation()});
        }
    }

    void collide(const Query& q, size_t index, const CollideShapeSettings& settings,
                 CollideShapeCollector& hits) const {
        CollisionDispatch::sCollideShapeVsShape(shapes[q.shape], targets[q.target].shape, Vec3::sOne(), Vec3::sOne(),
                                                poses[index], targets[q.target].pose, {}, {}, settings, hits);
    }

    // Calls `test` with the cores of two convex shapes, their summed radii, and a first direction.
    template <class Test> float with_cores(const Query& q, size_t index, Test test) const {
        ConvexShape::SupportBuffer buffers[2];
        auto core = [](const JPH::Shape* shape, ConvexShape::SupportBuffer& buffer) {
            return static_cast<const ConvexShape*>(shape)->GetSupportFunction(
                ConvexShape::ESupportMode::ExcludeConvexRadius, buffer, Vec3::sOne());
        };
        const ConvexShape::Support *a = core(targets[q.target].shape, buffers[0]),
                                   *b = core(shapes[q.shape], buffers[1]);
        Mat44 relative = targets[q.target].inverse * poses[index];
        return test(*a, TransformedConvexObject(relative, *b), a->GetConvexRadius() + b->GetConvexRadius(),
                    -relative.GetTranslation());
    }

    Run prepare(Task task, List<Query> queries) override {
        place(queries);
        bool moved_is_convex = shapes[queries[0].shape]->GetType() == EShapeType::Convex;
        bool are_convex = moved_is_convex && targets[0].shape->GetType() == EShapeType::Convex;
        switch (task) {
        case Task::Ray:
        case Task::RayBatch:
            return each(queries, [this](const Query& q, size_t) {
                const Target& target = targets[q.target];
                RayCast ray{target.inverse * vec(q.pose.position),
                            target.inverse.Multiply3x3(vec(q.direction) * q.length)};
                RayCastResult hit;
                if (!target.shape->CastRay(ray, {}, hit)) return MISS;
                keep(target.pose.Multiply3x3(
                    target.shape->GetSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction))));
                return hit.mFraction * q.length;
            });
        case Task::Cast:
        case Task::CastBatch:
            if (!moved_is_convex) return nullptr;
            return each(queries, [this](const Query& q, size_t index) {
                const Target& target = targets[q.target];
                ShapeCast cast(shapes[q.shape], Vec3::sOne(), target.inverse * poses[index],
                               target.inverse.Multiply3x3(vec(q.direction) * q.length));
                ClosestHitCollisionCollector<CastShapeCollector> hits;
                CollisionDispatch::sCastShapeVsShapeLocalSpace(cast, cast_settings, target.shape, Vec3::sOne(), {},
                                                               target.pose, {}, {}, hits);
                return hits.HadHit() ? hits.mHit.mFraction * q.length : MISS;
            });
        case Task::Overlap:
            if (!moved_is_convex) return nullptr;
            if (are_convex)
                return each(queries, [this](const Query& q, size_t index) {
                    return with_cores(q, index, [](auto& a, auto b, float radius, Vec3 axis) {
                        if (radius == 0) return GJKClosestPoint().Intersects(a, b, 1e-4f, axis);
                        Vec3 on_a, on_b;
                        return GJKClosestPoint().GetClosestPoints(a, b, 1e-4f, radius * radius, axis, on_a, on_b) <
                               radius * radius;
                    });
                });
            return each(queries, [this](const Query& q, size_t index) {
                AnyHitCollisionCollector<CollideShapeCollector> hits;
                collide(q, index, overlap_settings, hits);
                return hits.HadHit();
            });
        case Task::Distance:
            if (!are_convex) return nullptr;
            return each(queries, [this](const Query& q, size_t index) {
                return with_cores(q, index, [](auto& a, auto b, float radius, Vec3 axis) {
                    Vec3 points[2];
                    float square =
                        GJKClosestPoint().GetClosestPoints(a, b, 1e-4f, cLargeFloat, axis, points[0], points[1]);
                    keep(points);
                    return std::max(std::sqrt(square) - radius, 0.0f);
                });
            });
        case Task::Contact: {
            if (!moved_is_convex) return nullptr;
            CollideShapeSettings settings = overlap_settings;
            settings.mCollectFacesMode = ECollectFacesMode::CollectFaces;
            return each(queries, [=](const Query& q, size_t index) {
                ClosestHitCollisionCollector<CollideShapeCollector> hits;
                collide(q, index, settings, hits);
                if (!hits.HadHit()) return MISS;
                const CollideShapeResult& hit = hits.mHit;
                ContactPoints on_a, on_b;
                ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, hit.mPenetrationAxis, 0.002f,
                                        hit.mShape1Face, hit.mShape2Face, on_a, on_b);
                return hit.mPenetrationDepth;
            });
        }
        default: return nullptr;
        }
    }
};
