// What Box3D does in its own way.

constexpr uint32_t DIMENSIONS = 3;
using Vec = b3Vec3;

static Vec vec(Point p) { return {p.x, p.y, p.z}; }
static b3Quat rotation(Rotation r) { return {{r.x, r.y, r.z}, r.w}; }
static Vec unrotate(b3Quat rotation, Vec v) { return b3InvRotateVector(rotation, v); }

struct Solid {
    const Shape& source;
    bool is_supported = true;
    b3Sphere sphere;
    b3Capsule capsule;
    std::shared_ptr<b3HullData> hull;
    std::shared_ptr<b3MeshData> mesh;
    std::shared_ptr<b3HeightFieldData> field;

    Solid(const Shape& shape, Purpose purpose) : source(shape) {
        sphere = {{}, shape.radius}, capsule = {-vec(shape.half), vec(shape.half), shape.radius};
        auto* points = reinterpret_cast<Vec*>(const_cast<Point*>(shape.points.items));
        if (shape.kind == Kind::Box) {
            auto box = std::make_shared<b3BoxHull>(b3MakeBoxHull(shape.half.x, shape.half.y, shape.half.z));
            hull = {box, &box->base};
        } else if (shape.kind == Kind::Hull) {
            if (b3HullData* made = b3CreateHull(points, shape.points.count, B3_MAX_HULL_VERTICES))
                hull = {made, b3DestroyHull};
            is_supported = hull != nullptr;
        } else if (shape.kind == Kind::Mesh) {
            b3MeshDef def{};
            def.vertices = points, def.vertexCount = shape.points.count, def.triangleCount = shape.triangles.count;
            def.indices = reinterpret_cast<int32_t*>(const_cast<Corners*>(shape.triangles.items));
            def.weldVertices = def.identifyEdges = def.useMedianSplit = purpose == Purpose::Cook;
            def.weldTolerance = 1e-4f;
            mesh = {b3CreateMesh(&def, nullptr, 0), b3DestroyMesh};
        } else if (shape.kind == Kind::HeightField) {
            std::vector<float> heights;
            for (Point point : shape.points) heights.push_back(point.y);
            auto [low, high] = std::minmax_element(heights.begin(), heights.end());
            b3HeightFieldDef def{heights.data(),  nullptr, {1, 1, 1}, int(shape.side),
                                 int(shape.side), *low,    *high,     false};
            field = {b3CreateHeightField(&def), b3DestroyHeightField};
        }
        is_supported &= shape.kind != Kind::Cylinder;
    }

    b3ShapeProxy proxy() const {
        if (hull) return {b3GetHullPoints(hull.get()), hull->vertexCount, 0};
        return {&capsule.center1, source.kind == Kind::Ball ? 1 : 2, source.radius};
    }
    b3ShapeProxy proxy(b3Transform pose, Vec* room) const {
        b3ShapeProxy local = proxy();
        for (int index = 0; index < local.count; ++index) room[index] = b3TransformPoint(pose, local.points[index]);
        return {room, local.count, local.radius};
    }
    b3Mesh unscaled() const { return {mesh.get(), {1, 1, 1}}; }

    void attach(b3BodyId body, b3ShapeDef& def, float scale) const {
        if (hull) b3CreateHullShape(body, &def, hull.get());
        if (mesh) b3CreateMeshShape(body, &def, mesh.get(), {scale, scale, scale});
        if (field) b3CreateHeightFieldShape(body, &def, field.get());
        if (source.kind == Kind::Ball) b3CreateSphereShape(body, &def, &sphere);
        if (source.kind == Kind::Capsule) b3CreateCapsuleShape(body, &def, &capsule);
    }

    b3CastOutput ray(const b3RayCastInput& ray) const {
        if (b3Mesh shape = unscaled(); mesh) return b3RayCastMesh(&shape, &ray);
        if (field) return b3RayCastHeightField(field.get(), &ray);
        if (hull) return b3RayCastHull(hull.get(), &ray);
        return source.kind == Kind::Ball ? b3RayCastSphere(&sphere, &ray) : b3RayCastCapsule(&capsule, &ray);
    }

    // Whether a manifold takes less time than the search for the distance.
    bool has_quick_manifold(const Solid&) const { return source.kind == Kind::Capsule; }

    // The other shape has no more corners than this one.
    b3LocalManifold manifold(const Solid& other, b3Transform pose) const {
        constexpr int count = 32;
        static b3LocalManifoldPoint room[count];
        b3LocalManifold made{};
        made.points = room;
        b3SimplexCache simplex{};
        b3SATCache axis{};
        bool is_ball = other.source.kind == Kind::Ball;
        if (hull && other.hull)
            b3CollideHulls(&made, count, hull.get(), other.hull.get(), pose, &axis);
        else if (hull && is_ball)
            b3CollideHullAndSphere(&made, count, hull.get(), &other.sphere, pose, &simplex);
        else if (hull)
            b3CollideHullAndCapsule(&made, count, hull.get(), &other.capsule, pose, &simplex);
        else if (source.kind == Kind::Ball)
            b3CollideSpheres(&made, count, &sphere, &other.sphere, pose);
        else if (is_ball)
            b3CollideCapsuleAndSphere(&made, count, &capsule, &other.sphere, pose);
        else
            b3CollideCapsules(&made, count, &capsule, &other.capsule, pose);
        return made;
    }
};
