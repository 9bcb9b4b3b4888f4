// PhysX's geometry for a scene's shapes.

static PxVec3 vec(Point p) { return {p.x, p.y, p.z}; }

static PxFoundation& foundation() {
    static PxDefaultAllocator allocator;
    static struct : PxErrorCallback {
        void reportError(PxErrorCode::Enum code, const char* message, const char*, int) override {
            if (code != PxErrorCode::eDEBUG_WARNING) fprintf(stderr, "PhysX: %s\n", message);
        }
    } errors;
    static PxFoundation* made = PxCreateFoundation(PX_PHYSICS_VERSION, allocator, errors);
    return *made;
}

static PxPhysics& physics() {
    static PxPhysics* made = PxCreatePhysics(PX_PHYSICS_VERSION, foundation(), PxTolerancesScale());
    return *made;
}

struct Geometries {
    const Scene& scene;
    std::vector<PxGeometryHolder> of_shape;
    std::vector<PxRefCounted*> cooked;

    explicit Geometries(const Scene& scene) : scene(scene) {
        physics();
        of_shape.reserve(scene.shapes.count);
        for (const Shape& shape : scene.shapes) of_shape.push_back(make(shape));
    }
    ~Geometries() {
        for (PxRefCounted* shape : cooked) shape->release();
    }

    PxGeometryHolder of(const Body& body) const {
        PxGeometryHolder geometry = of_shape[body.shape];
        if (body.scale != 1) geometry.triangleMesh().scale = PxMeshScale(body.scale);
        return geometry;
    }

    // PhysX's capsules lie along x.
    PxTransform transform(uint32_t shape, const Pose& pose) const {
        PxQuat rotation(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
        bool is_capsule = of_shape[shape].getType() == PxGeometryType::eCAPSULE;
        return {vec(pose.position), is_capsule ? rotation * PxQuat(0, 0, M_SQRT1_2, M_SQRT1_2) : rotation};
    }

private:
    PxGeometryHolder make(const Shape& shape) {
        switch (shape.kind) {
        case Kind::Ball: return PxSphereGeometry(shape.radius);
        case Kind::Capsule: return PxCapsuleGeometry(shape.radius, shape.half.y);
        case Kind::Hull: return PxConvexMeshGeometry(own(hull(shape)));
        case Kind::Mesh: return PxTriangleMeshGeometry(own(mesh(shape)), {}, PxMeshGeometryFlag::eDOUBLE_SIDED);
        case Kind::HeightField:
            return PxHeightFieldGeometry(own(heights(shape)), PxMeshGeometryFlag::eDOUBLE_SIDED, HEIGHT_UNIT, 1, 1);
        default: return PxBoxGeometry(shape.half.x, shape.half.y, scene.dimensions == 2 ? 1000 : shape.half.z);
        }
    }

    template <class T> T* own(T* shape) { return cooked.push_back(shape), shape; }

    static PxConvexMesh* hull(const Shape& shape) {
        PxConvexMeshDesc desc;
        desc.points.count = shape.points.count, desc.points.stride = sizeof(Point),
        desc.points.data = shape.points.items;
        desc.flags = PxConvexFlag::eCOMPUTE_CONVEX | PxConvexFlag::eDISABLE_MESH_VALIDATION |
                     PxConvexFlag::eFAST_INERTIA_COMPUTATION;
        return PxCreateConvexMesh(PxCookingParams(PxTolerancesScale()), desc, physics().getPhysicsInsertionCallback());
    }

    // The two arrays of a merged model go in as they are.
    PxTriangleMesh* mesh(const Shape& shape) const {
        PxTriangleMeshDesc desc;
        desc.points.count = shape.points.count, desc.points.stride = sizeof(Point),
        desc.points.data = shape.points.items;
        desc.triangles.count = shape.triangles.count, desc.triangles.stride = sizeof(Corners);
        desc.triangles.data = shape.triangles.items;
        PxCookingParams params{PxTolerancesScale()};
        params.midphaseDesc = PxMeshMidPhase::eBVH34;
        PxBVH34MidphaseDesc& tree = params.midphaseDesc.mBVH34Desc;
        tree.quantized = scene.purpose == Purpose::Cook;
        tree.buildStrategy = scene.purpose == Purpose::Cook ? PxBVH34BuildStrategy::eFAST : PxBVH34BuildStrategy::eSAH;
        // Cleaning would renumber the vertices that a refit replaces.
        if (scene.purpose == Purpose::Deform)
            params.meshPreprocessParams |= PxMeshPreprocessingFlag::eDISABLE_CLEAN_MESH;
        return PxCreateTriangleMesh(params, desc, physics().getPhysicsInsertionCallback());
    }

    static constexpr float HEIGHT_UNIT = 1.0f / 2048;

    static PxHeightField* heights(const Shape& shape) {
        std::vector<PxHeightFieldSample> samples(shape.points.count);
        for (const Point& p : shape.points)
            samples[size_t(p.x) * shape.side + size_t(p.z)].height = lround(p.y / HEIGHT_UNIT);
        PxHeightFieldDesc desc;
        desc.nbRows = desc.nbColumns = shape.side;
        desc.samples.data = samples.data(), desc.samples.stride = sizeof(PxHeightFieldSample);
        return PxCreateHeightField(desc, physics().getPhysicsInsertionCallback());
    }
};

// The floating-point guard is set once for a whole run, and not in every query.
static const PxGeometryQueryFlags UNGUARDED(0);

static Run guarded(Run run) {
    if (!run) return run;
    return [=](float* answers) {
        PX_SIMD_GUARD;
        run(answers);
    };
}
