// Embree's rays against meshes, in robust mode, on one thread. Variant 1 casts batches as packets of 16.
#include "../peer.h"

#include <embree4/rtcore.h>
#ifdef __SSE__
#include <pmmintrin.h>
#endif

namespace bench {

const char* version() { return RTC_VERSION_STRING; }

struct Meshes : Contender {
    bool packets;
    RTCScene mesh, top;

    static RTCDevice device() {
        static RTCDevice made = rtcNewDevice("threads=1");
        return made;
    }
    static RTCScene new_scene() {
        RTCScene scene = rtcNewScene(device());
        rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
        rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
        return scene;
    }
    static void attach(RTCScene scene, RTCGeometry geometry) {
        rtcCommitGeometry(geometry), rtcAttachGeometry(scene, geometry), rtcReleaseGeometry(geometry);
    }
    template <class T> static void fill(RTCGeometry geometry, RTCBufferType type, RTCFormat format, List<T> items) {
        std::copy(items.begin(), items.end(),
                  static_cast<T*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), items.count)));
    }

    Meshes(const Scene& scene, bool packets) : packets(packets), mesh(new_scene()), top(mesh) {
        const Shape& shape = scene.shapes[scene.bodies[0].shape];
        RTCGeometry triangles = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_TRIANGLE);
        fill(triangles, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, shape.points);
        fill(triangles, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, shape.triangles);
        attach(mesh, triangles), rtcCommitScene(mesh);
        if (scene.bodies.count == 1) return;
        top = new_scene();
        for (const Body& body : scene.bodies) attach(top, instance(body));
        rtcCommitScene(top);
    }
    ~Meshes() override {
        if (top != mesh) rtcReleaseScene(top);
        rtcReleaseScene(mesh);
    }

    RTCGeometry instance(const Body& body) const {
        auto [x, y, z, w, angle] = body.pose.rotation;
        auto [px, py, pz] = body.pose.position;
        float s = body.scale, d = 2 * s;
        float rows[] = {s - d * (y * y + z * z), d * (x * y - z * w),     d * (x * z + y * w),     px,
                        d * (x * y + z * w),     s - d * (x * x + z * z), d * (y * z - x * w),     py,
                        d * (x * z - y * w),     d * (y * z + x * w),     s - d * (x * x + y * y), pz};
        RTCGeometry copy = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(copy, mesh);
        rtcSetGeometryTransform(copy, 0, RTC_FORMAT_FLOAT3X4_ROW_MAJOR, rows);
        return copy;
    }

    // Embree's makers advise flushing denormal numbers to zero.
    Run prepare(Task task, List<Query> queries) override {
        Run run = rays(task, queries);
#ifdef __SSE__
        if (run)
            return [=](float* answers) {
                unsigned mode = _mm_getcsr();
                _mm_setcsr(mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON), run(answers), _mm_setcsr(mode);
            };
#endif
        return run;
    }

    Run rays(Task task, List<Query> queries) const {
        if (packets) return task == Task::RayBatch ? in_packets(queries) : nullptr;
        if (task != Task::Ray && task != Task::RayBatch) return nullptr;
        return each(queries, [this](const Query& q, size_t) {
            auto [origin, direction] = std::pair(q.pose.position, q.direction);
            RTCRayHit cast;
            cast.ray = {origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, q.length, ~0u, 0, 0};
            cast.hit.geomID = cast.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
            rtcIntersect1(top, &cast);
            return cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? MISS : cast.ray.tfar;
        });
    }

    Run in_packets(List<Query> queries) const {
        return [=](float* answers) {
            for (size_t first = 0; first < queries.count; first += 16) {
                RTCRayHit16 cast{};
                alignas(64) int valid[16] = {};
                size_t lanes = std::min<size_t>(16, queries.count - first);
                for (size_t lane = 0; lane < lanes; ++lane) {
                    const Query& q = queries[first + lane];
                    RTCRay16& ray = cast.ray;
                    ray.org_x[lane] = q.pose.position.x, ray.org_y[lane] = q.pose.position.y,
                    ray.org_z[lane] = q.pose.position.z;
                    ray.dir_x[lane] = q.direction.x, ray.dir_y[lane] = q.direction.y, ray.dir_z[lane] = q.direction.z;
                    ray.tfar[lane] = q.length, ray.mask[lane] = valid[lane] = -1;
                    cast.hit.geomID[lane] = cast.hit.instID[0][lane] = RTC_INVALID_GEOMETRY_ID;
                }
                rtcIntersect16(valid, top, &cast);
                for (size_t lane = 0; lane < lanes; ++lane)
                    answers[first + lane] =
                        cast.hit.geomID[lane] == RTC_INVALID_GEOMETRY_ID ? MISS : cast.ray.tfar[lane];
            }
        };
    }
};

Contender* load(const Scene& scene, uint32_t variant) {
    uint32_t shape = scene.bodies[0].shape;
    bool one_mesh =
        scene.shapes[shape].kind == Kind::Mesh &&
        std::all_of(scene.bodies.begin(), scene.bodies.end(), [&](const Body& body) { return body.shape == shape; });
    return one_mesh && (scene.purpose == Purpose::Shapes || scene.purpose == Purpose::World)
               ? new Meshes(scene, variant == 1)
               : nullptr;
}

}  // namespace bench
