// What Box2D does in its own way.

constexpr uint32_t DIMENSIONS = 2;
using Vec = b2Vec2;

static Vec vec(Point p) { return {p.x, p.y}; }
static b2Rot rotation(Rotation r) { return {r.w * r.w - r.z * r.z, 2 * r.w * r.z}; }
static Vec unrotate(b2Rot rotation, Vec v) { return b2InvRotateVector(rotation, v); }

struct Solid {
    const Shape& source;
    bool is_supported = true;
    b2Circle circle;
    b2Capsule capsule;
    b2Polygon polygon;
    b2ShapeProxy core{};

    Solid(const Shape& shape, Purpose) : source(shape) {
        circle = {{}, shape.radius}, capsule = {-vec(shape.half), vec(shape.half), shape.radius};
        if (shape.kind == Kind::Ball) core = b2MakeProxy(&circle.center, 1, shape.radius);
        if (shape.kind == Kind::Capsule) core = b2MakeProxy(&capsule.center1, 2, shape.radius);
        if (shape.kind == Kind::Box) polygon = b2MakeBox(shape.half.x, shape.half.y);
        if (shape.kind == Kind::Hull && (is_supported = shape.points.count <= B2_MAX_POLYGON_VERTICES)) {
            Vec points[B2_MAX_POLYGON_VERTICES];
            std::transform(shape.points.begin(), shape.points.end(), points, vec);
            b2Hull hull = b2ComputeHull(points, shape.points.count);
            polygon = b2MakePolygon(&hull, 0);
        }
        if (is_supported && is_polygon()) core = b2MakeProxy(polygon.vertices, polygon.count, 0);
    }

    bool is_polygon() const { return source.kind == Kind::Box || source.kind == Kind::Hull; }
    const b2ShapeProxy& proxy() const { return core; }
    b2ShapeProxy proxy(b2Transform pose, Vec*) const {
        return b2MakeOffsetProxy(core.points, core.count, core.radius, pose.p, pose.q);
    }

    void attach(b2BodyId body, b2ShapeDef& def, float) const {
        if (is_polygon()) b2CreatePolygonShape(body, &def, &polygon);
        if (source.kind == Kind::Ball) b2CreateCircleShape(body, &def, &circle);
        if (source.kind == Kind::Capsule) b2CreateCapsuleShape(body, &def, &capsule);
        for (size_t end = 1; source.kind == Kind::Polyline && end < source.points.count; ++end) {
            b2Segment segment{vec(source.points[end - 1]), vec(source.points[end])};
            b2CreateSegmentShape(body, &def, &segment);
        }
    }

    b2CastOutput ray(const b2RayCastInput& ray) const {
        if (is_polygon()) return b2RayCastPolygon(&polygon, &ray);
        return source.kind == Kind::Ball ? b2RayCastCircle(&circle, &ray) : b2RayCastCapsule(&capsule, &ray);
    }

    // Whether a manifold takes less time than the search for the distance.
    bool has_quick_manifold(const Solid& other) const { return !other.is_polygon() || source.kind == Kind::Box; }

    // The other shape has no more corners than this one.
    b2LocalManifold manifold(const Solid& other, b2Transform pose) const {
        Kind kind = other.source.kind;
        if (is_polygon()) {
            if (other.is_polygon()) return b2CollidePolygons(&polygon, &other.polygon, pose);
            return kind == Kind::Ball ? b2CollidePolygonAndCircle(&polygon, &other.circle, pose)
                                      : b2CollidePolygonAndCapsule(&polygon, &other.capsule, pose);
        }
        if (source.kind == Kind::Ball) return b2CollideCircles(&circle, &other.circle, pose);
        return kind == Kind::Ball ? b2CollideCapsuleAndCircle(&capsule, &other.circle, pose)
                                  : b2CollideCapsules(&capsule, &other.capsule, pose);
    }
};
