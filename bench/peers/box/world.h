// A world: sensors on sleeping kinematic bodies for events, and its queries.

struct World : Solids {
    B(WorldId) world;
    std::vector<Piece> pieces = scene.pieces();
    std::vector<B(BodyId)> bodies;
    std::vector<decltype(rotation({}))> rotations;
    // An exit may name a shape that is gone, so bodies are looked up by the shape's index.
    std::vector<uint32_t> body_of_shape;
    std::vector<uint8_t> is_sensor;
    uint32_t sensor_layers = 0;

    World(const Scene& scene, std::vector<Solid> solids) : Solids(scene, std::move(solids)) {
        B(WorldDef) def = B(DefaultWorldDef)();
        def.gravity = {}, def.enableContinuous = false;
        world = B(CreateWorld)(&def);
        counts_pieces = pieces.size() != scene.bodies.count;
        choose_sensors();
        for (const Piece& piece : pieces)
            bodies.push_back(create(piece)), rotations.push_back(rotation(piece.pose.rotation));
        B(World_RebuildStaticTree)(world);
    }
    ~World() override { B(DestroyWorld)(world); }

    // Every sensor searches the world each step, so of two moving layers that meet, only the smaller senses.
    void choose_sensors() {
        uint32_t movers[32] = {}, all[32] = {};
        for (uint32_t body = 0; body < scene.bodies.count; ++body)
            ++all[scene.bodies[body].layer], movers[scene.bodies[body].layer] += body < scene.movers;
        for (uint32_t a = 0; a < 32; ++a)
            for (uint32_t b = 0; b < 32; ++b)
                if ((scene.meets[a] >> b & 1) && all[b] && (movers[b] < all[b] || movers[a] <= movers[b]))
                    sensor_layers |= 1u << a;
        for (uint32_t body = 0; body < scene.bodies.count; ++body)
            is_sensor.push_back(body < scene.movers && (sensor_layers >> scene.bodies[body].layer & 1));
    }

    B(BodyId) create(const Piece& piece) {
        B(BodyDef) body_def = B(DefaultBodyDef)();
        body_def.type = piece.body < scene.movers ? B(_kinematicBody) : B(_staticBody);
        body_def.position = vec(piece.pose.position), body_def.rotation = rotation(piece.pose.rotation);
        body_def.isAwake = false;
        B(BodyId) body = B(CreateBody)(world, &body_def);
        B(ShapeDef) def = B(DefaultShapeDef)();
        def.filter.categoryBits = 1ull << piece.layer;
        def.filter.maskBits = scene.purpose == Purpose::Frames ? scene.meets[piece.layer] : ~0ull;
        def.isSensor = is_sensor[piece.body], def.enableSensorEvents = true;
        def.invokeContactCreation = def.updateBodyMass = false;
        solids[piece.shape].attach(body, def, piece.scale);
        B(ShapeId) shape;
        B(Body_GetShapes)(body, &shape, 1);
        if (body_of_shape.size() <= size_t(shape.index1)) body_of_shape.resize(shape.index1 + 1);
        body_of_shape[shape.index1] = piece.body;
        return body;
    }

    void frame(const Frame& frame) override {
        // One at a time, so that each takes the shape index that it gave up.
        for (uint32_t mover : frame.respawned) {
            B(DestroyBody)(bodies[mover]);
            pieces[mover].pose.position = frame.positions[mover];
            bodies[mover] = create(pieces[mover]);
        }
        for (uint32_t mover = 0; mover < scene.movers; ++mover)
            B(Body_SetTransform)
            (bodies[mover], vec(frame.positions[mover]),
             scene.turning ? rotation(frame.rotations[mover]) : rotations[mover]);
        B(World_Step)(world, 1.0f / 60, 1);
        B(SensorEvents) found = B(World_GetSensorEvents)(world);
        for (int index = 0; index < found.endCount; ++index) note(found.endEvents[index], false);
        for (int index = 0; index < found.beginCount; ++index) note(found.beginEvents[index], true);
    }

    template <class SensorEvent> void note(const SensorEvent& event, bool entered) {
        uint32_t sensor = body_of_shape[event.sensorShapeId.index1],
                 visitor = body_of_shape[event.visitorShapeId.index1];
        if (!is_sensor[visitor] || sensor < visitor) report(sensor, visitor, entered);
    }

    static B(QueryFilter) filter(const Query& query) { return {~0ull, query.layers}; }

    // Callbacks, which keep their answer in a float.
    template <class... Rest> static float& answer_in(Rest... rest) { return *static_cast<float*>((rest, ...)); }
    template <int next> static constexpr auto count_hits = [](auto, auto, auto, float, auto... rest) -> float {
        return ++answer_in(rest...), next;
    };
    template <bool next>
    static constexpr auto count_overlaps = [](auto, void* count) { return ++answer_in(count), next; };
    static constexpr auto nearest = [](auto, auto, auto, float fraction, auto... rest) -> float {
        return answer_in(rest...) = fraction;
    };

    Run rays(List<Query> queries, B(CastResultFcn) * callback) {
        return each(queries, [=](const Query& q, size_t) {
            float count = 0;
            B(World_CastRay)(world, vec(q.pose.position), motion(q), filter(q), callback, &count);
            return count;
        });
    }

    Run overlaps(List<Query> queries, B(OverlapResultFcn) * callback) {
        return each(queries, [=](const Query& q, size_t index) {
            float count = 0;
            B(ShapeProxy) proxy = placed(q, index);
            B(World_OverlapShape)(world, {}, &proxy, filter(q), callback, &count);
            return count;
        });
    }

    Run prepare(Task task, List<Query> queries) override {
        place(queries);
        switch (task) {
        case Task::Ray:
        case Task::RayBatch:
            return each(queries, [this](const Query& q, size_t) {
                float fraction = MISS;
                B(World_CastRay)(world, vec(q.pose.position), motion(q), filter(q), nearest, &fraction);
                return fraction < 0 ? MISS : fraction * q.length;
            });
        case Task::RayAny: return rays(queries, count_hits<0>);
        case Task::RayAll: return rays(queries, count_hits<1>);
        case Task::Cast:
        case Task::CastBatch:
            return each(queries, [this](const Query& q, size_t index) {
                float fraction = MISS;
                B(ShapeProxy) proxy = placed(q, index);
                B(World_CastShape)(world, {}, &proxy, motion(q), filter(q), nearest, &fraction);
                return fraction < 0 ? MISS : fraction * q.length;
            });
        case Task::Overlap: return overlaps(queries, count_overlaps<false>);
        case Task::OverlapAll: return overlaps(queries, count_overlaps<true>);
        case Task::Contain: return contain(queries);
#ifdef BOX2D
        case Task::Snapshot:
            return each(queries, [this, image = std::vector<uint8_t>(b2World_Snapshot(world, nullptr, 0))](
                                     const Query&, size_t) mutable {
                return b2World_Snapshot(world, image.data(), image.size()) > 0 ? 0 : MISS;
            });
#endif
        default: return nullptr;
        }
    }

    Run contain(List<Query> queries) {
        return each(queries, [this](const Query& q, size_t) {
            struct Search {
                float count;
                Vec point;
            } search{0, vec(q.pose.position)};
#ifdef BOX2D
            b2World_OverlapAABB(
                world, {}, {search.point, search.point}, filter(q),
                [](b2ShapeId shape, void* context) {
                    Search& search = *static_cast<Search*>(context);
                    return search.count += b2Shape_TestPoint(shape, search.point), true;
                },
                &search);
#else
            b3ShapeProxy proxy{&search.point, 1, 0};
            b3World_OverlapShape(world, {}, &proxy, filter(q), count_overlaps<true>, &search.count);
#endif
            return search.count;
        });
    }
};
