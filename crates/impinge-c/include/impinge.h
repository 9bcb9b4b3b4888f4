// Impinge: collision for game engines, in 2D (impinge2_) and 3D (impinge3_). make-header writes this file.
//
// - A call that can fail returns a status. It has then changed no object, and impinge_last_error() says why.
// - A null pointer is an error, except for an array of no items and where a comment allows it.
// - Input is copied, so it need only last for the call. Arrays need not be aligned. Paths and names are UTF-8.
// - A call with a last parameter named result makes an object, which the matching _free function frees. On an error
//   the result is null.
// - A call that lists things takes a buffer and its capacity, and sets a count. If they do not fit, it sets the count
//   all the same and returns IMPINGE_ERROR_SHORT_BUFFER.
// - A struct with a size field starts from the function of its name, which sets that field and the defaults.
// - Sizes are full sizes, and angles are radians. Quaternions are x, y, z, w.
// - Many threads may share an object through const pointers. A call that takes it without const needs it alone.

#ifndef IMPINGE_H
#define IMPINGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The set that holds one layer, from 0 to 63. Join sets with |.
#define IMPINGE_LAYER(layer) (UINT64_C(1) << (layer))

// Every layer.
#define IMPINGE_ALL_LAYERS UINT64_MAX

// A triangle, part or cell that a hit does not have.
#define IMPINGE_NO_INDEX UINT32_MAX

// Collider flag: it makes events but blocks no character, and queries skip it unless they ask for triggers.
#define IMPINGE_TRIGGER 1

// Collider flag: updates also test the path that it took, so that it cannot tunnel.
#define IMPINGE_SWEPT 2

// Collider flag: it makes no events, and no query finds it.
#define IMPINGE_DISABLED 4

// The pairs that began to overlap at the last update.
#define IMPINGE_PAIRS_ENTERED 0

// The pairs that overlapped at both of the last two updates.
#define IMPINGE_PAIRS_STAYED 1

// The pairs that ended at the last update.
#define IMPINGE_PAIRS_EXITED 2

// For each collider that entered anything, the pair that it entered first: a bullet's wall, not the monster behind.
#define IMPINGE_PAIRS_FIRST_HITS 3

// The pair is not an exit.
#define IMPINGE_EXIT_NONE 0

// The two no longer overlap.
#define IMPINGE_EXIT_PARTED 1

// One was removed.
#define IMPINGE_EXIT_REMOVED 2

// One was disabled.
#define IMPINGE_EXIT_DISABLED 3

// One moved to a layer that does not meet the other's.
#define IMPINGE_EXIT_LAYER_CHANGED 4

// Their layers no longer meet.
#define IMPINGE_EXIT_MATRIX_CHANGED 5

// The most points in a contact.
#define IMPINGE_MAX_CONTACT_POINTS 8

// The most hits in a character's movement.
#define IMPINGE_MAX_MOVEMENT_HITS 8

// Lengths in metres.
#define IMPINGE_UNITS_METRES 0

// Lengths in centimetres.
#define IMPINGE_UNITS_CENTIMETRES 1

// Lengths in millimetres.
#define IMPINGE_UNITS_MILLIMETRES 2

// Lengths in inches.
#define IMPINGE_UNITS_INCHES 3

// Lengths in feet.
#define IMPINGE_UNITS_FEET 4

// Y points up.
#define IMPINGE_UP_Y 0

// Z points up.
#define IMPINGE_UP_Z 1

// Cook the triangles themselves.
#define IMPINGE_COOK_MESH 0

// Cook one convex hull around the model.
#define IMPINGE_COOK_HULL 1

// Cook a convex hull around each part.
#define IMPINGE_COOK_HULL_PER_PART 2

// Moves one convex collider without passing into anything. It holds its settings and what it last stood on.
typedef struct ImpingeCharacter2 ImpingeCharacter2;

// Moves one convex collider without passing into anything. It holds its settings and what it last stood on.
typedef struct ImpingeCharacter3 ImpingeCharacter3;

// What an .impinge file holds: triangles, and which collider they stand for.
typedef struct ImpingeCooked ImpingeCooked;

// Triangles as two flat arrays, with named parts: what a mesh collider is cooked from.
typedef struct ImpingeMeshData ImpingeMeshData;

// A shape around its own origin. Colliders and compounds keep their own share of it, so it may be freed at any time.
typedef struct ImpingeShape2 ImpingeShape2;

// A shape around its own origin. Colliders and compounds keep their own share of it, so it may be freed at any time.
typedef struct ImpingeShape3 ImpingeShape3;

// Colliders on layers. Any number of threads may use a const one at once.
typedef struct ImpingeWorld2 ImpingeWorld2;

// Colliders on layers. Any number of threads may use a const one at once.
typedef struct ImpingeWorld3 ImpingeWorld3;

// IMPINGE_OK, or the kind of error. impinge_last_error() has the details.
typedef int32_t ImpingeStatus;

// A set of layers: bit i stands for layer i. See IMPINGE_LAYER.
typedef uint64_t ImpingeLayers;

// Names one collider of one world and of its snapshots. 0 is never valid, and a removed collider's id stays stale.
typedef uint64_t ImpingeId;

// Which collider an event or a hit is about.
typedef struct ImpingeInfo {
    // Its id.
    ImpingeId id;
    // The number that the game gave it.
    uint64_t user_data;
    // Its layer.
    uint32_t layer;
} ImpingeInfo;

// Which colliders a query may find. Start from impinge_filter().
typedef struct ImpingeFilter {
    // The size of this struct.
    uint32_t size;
    // Not 0 to find triggers too.
    uint32_t finds_triggers;
    // The layers to look on.
    ImpingeLayers layers;
    // A collider to skip, such as the shooter, or 0.
    ImpingeId skipped_id;
    // An owner whose colliders to skip, or 0.
    uint64_t skipped_owner;
    // Null, or says whether a collider may be found. It must not throw or change the world. A batch in a parallel
    // build calls it from several threads.
    bool (*predicate)(ImpingeInfo collider, const void *context);
    // Passed to the predicate.
    const void *context;
} ImpingeFilter;

// Triangles of one material, three indices each. Start from impinge_index_group().
typedef struct ImpingeIndexGroup {
    // The size of this struct.
    uint32_t size;
    // The bytes of one index: 2 or 4.
    uint32_t index_size;
    // The index buffer.
    const void *indices;
    // The first index to use, as in an indexed draw call.
    size_t first_index;
    // How many to use.
    size_t index_count;
    // The material's name, or null.
    const char *material;
    // Added to every index.
    int32_t base_vertex;
} ImpingeIndexGroup;

// One vertex buffer, the groups that use it, and where it sits. Start from impinge_sub_mesh().
typedef struct ImpingeSubMesh {
    // The size of this struct.
    uint32_t size;
    // Its name, or null.
    const char *name;
    // The vertex buffer.
    const void *vertices;
    // Its length in bytes.
    size_t vertex_bytes;
    // The bytes from one vertex to the next.
    size_t stride;
    // Where in a vertex its position is, as three floats.
    size_t position_offset;
    // Each becomes one part.
    const ImpingeIndexGroup *groups;
    // How many groups there are.
    size_t group_count;
    // An affine matrix with its translation at 12 to 14, as in DirectXMath and GLM. Mirroring keeps faces outward.
    float transform[16];
} ImpingeSubMesh;

// The arrays of a merged mesh. They last as long as it does.
typedef struct ImpingeMeshArrays {
    // Three floats a vertex.
    const float *vertices;
    // How many vertices there are.
    size_t vertex_count;
    // Three indices a triangle.
    const uint32_t *indices;
    // How many triangles there are.
    size_t triangle_count;
    // How many parts there are.
    size_t part_count;
} ImpingeMeshArrays;

// A run of triangles from one group of one sub-mesh. Its texts last as long as the merged mesh does.
typedef struct ImpingePart {
    // The name of the sub-mesh, or of the model's node.
    const char *name;
    // The material's name, which may be empty.
    const char *material;
    // Where its triangles begin.
    uint32_t first_triangle;
    // How many it has.
    uint32_t triangle_count;
} ImpingePart;

// A list of UTF-8 texts.
typedef struct ImpingeTexts {
    // The texts.
    const char *const *items;
    // How many there are.
    size_t count;
} ImpingeTexts;

// How to read a model. Start from impinge_import_options().
typedef struct ImpingeImportOptions {
    // The size of this struct.
    uint32_t size;
    // The units of the result: an IMPINGE_UNITS_ constant.
    uint32_t units;
    // The up axis of the result: IMPINGE_UP_Y or IMPINGE_UP_Z.
    uint32_t up;
    // Not 0 for a left-handed result, as DirectX engines use.
    uint32_t is_left_handed;
    // The units of an OBJ, STL or cooked file, which does not state them.
    uint32_t source_units;
    // The up axis of such a file.
    uint32_t source_up;
    // A further factor on every coordinate.
    double scale;
    // Unless there are none, only parts whose node or material matches one of these patterns are kept.
    ImpingeTexts include;
    // Parts that match one of these patterns are left out.
    ImpingeTexts exclude;
    // Folder trees, besides the model's own, that its linked files may lie in.
    ImpingeTexts allowed_folders;
    // The most bytes of the file, and of its linked files together.
    uint64_t max_file_bytes;
    // The most bytes once decompressed, and of the merged mesh.
    uint64_t max_decoded_bytes;
    // The most triangles, with every instance counted.
    uint64_t max_triangles;
    // The most parts, with every instance counted.
    uint64_t max_parts;
    // How deeply nodes may nest.
    uint32_t max_node_depth;
    // The most corners of one polygon.
    uint32_t max_face_corners;
} ImpingeImportOptions;

// A point or a direction.
typedef struct ImpingeVec2 {
    // Along X.
    float x;
    // Along Y.
    float y;
} ImpingeVec2;

// An angle in radians, from +X towards +Y.
typedef float ImpingeRotation2;

// A position and a rotation.
typedef struct ImpingePose2 {
    // Where the shape's own origin is.
    ImpingeVec2 position;
    // How it is turned.
    ImpingeRotation2 rotation;
} ImpingePose2;

// One shape of a compound.
typedef struct ImpingeChild2 {
    // What it looks like.
    const ImpingeShape2 *shape;
    // Where it stands in the compound.
    ImpingePose2 pose;
} ImpingeChild2;

// A shape where it stands, for queries with no world.
typedef struct ImpingePlaced2 {
    // What it looks like.
    const ImpingeShape2 *shape;
    // Where it stands.
    ImpingePose2 pose;
    // How it is stretched.
    ImpingeVec2 scale;
} ImpingePlaced2;

// An axis-aligned box.
typedef struct ImpingeBounds2 {
    // The lowest corner.
    ImpingeVec2 min;
    // The highest corner.
    ImpingeVec2 max;
} ImpingeBounds2;

// One point of a contact.
typedef struct ImpingeContactPoint2 {
    // Midway between the two surfaces, in world space.
    ImpingeVec2 point;
    // The unit direction from a to b.
    ImpingeVec2 normal;
    // How deep the shapes are in each other here.
    float depth;
} ImpingeContactPoint2;

// How two shapes, a and b, overlap.
typedef struct ImpingeContact2 {
    // The unit direction from a to b at the deepest point.
    ImpingeVec2 normal;
    // How far b must move along the normal to part the two there.
    float depth;
    // How many points there are: 0 if the two do not overlap.
    uint32_t point_count;
    // The deepest first.
    ImpingeContactPoint2 points[IMPINGE_MAX_CONTACT_POINTS];
} ImpingeContact2;

// The gap between two shapes, a and b.
typedef struct ImpingeSeparation2 {
    // How wide it is: 0 if they touch or overlap.
    float distance;
    // The point of a that is nearest to b.
    ImpingeVec2 point_a;
    // The point of b that is nearest to a.
    ImpingeVec2 point_b;
    // The unit direction from a to b.
    ImpingeVec2 normal;
    // Whether the gap is within the distance that was asked for. If not, everything else is zero.
    bool found;
} ImpingeSeparation2;

// Where a query met a shape.
typedef struct ImpingeHit2 {
    // The collider that was hit. Zero for a query with no world.
    ImpingeInfo collider;
    // How far the ray or the shape travelled, or how far away the closest point is.
    float distance;
    // The point that was hit, in world space.
    ImpingeVec2 point;
    // The unit normal there. It faces the query.
    ImpingeVec2 normal;
    // A triangle, by its place in the merged mesh; a polyline's segment; or IMPINGE_NO_INDEX.
    uint32_t triangle;
    // A mesh's part, a compound's child, or IMPINGE_NO_INDEX.
    uint32_t part;
    // The column and row in a tile grid or a height field, or IMPINGE_NO_INDEX.
    uint32_t cell[2];
    // Whether there was a hit. If not, everything else is zero.
    bool found;
    // Whether the query began inside the shape. The distance is then 0.
    bool started_inside;
} ImpingeHit2;

// A half-line with a length.
typedef struct ImpingeRay2 {
    // Where it starts.
    ImpingeVec2 origin;
    // Where it points, of any length but zero.
    ImpingeVec2 direction;
    // How far it reaches, which may be INFINITY.
    float length;
} ImpingeRay2;

// One line of an outline, in world space.
typedef struct ImpingeLine2 {
    // Whose outline it is. Zero for a shape with no world.
    ImpingeInfo collider;
    // One end.
    ImpingeVec2 from;
    // The other.
    ImpingeVec2 to;
} ImpingeLine2;

// A shape on a layer, and where it stands. Start from impinge2_collider().
// A point of the shape is at position + rotation * (scale * (offset * point)).
typedef struct ImpingeCollider2 {
    // The size of this struct.
    uint32_t size;
    // From 0 to 63.
    uint32_t layer;
    // What it looks like. The world keeps its own share of it.
    const ImpingeShape2 *shape;
    // Any number, such as the object's address. Events and hits carry it.
    uint64_t user_data;
    // Colliders of one owner never pair. 0 is none.
    uint64_t owner;
    // Where its object is.
    ImpingeVec2 position;
    // How its object is turned.
    ImpingeRotation2 rotation;
    // How its object is stretched. A negative factor mirrors it.
    ImpingeVec2 scale;
    // Where the shape stands within its object.
    ImpingePose2 offset;
    // Unless it is zero, the collider blocks only characters that come from where this local direction points.
    ImpingeVec2 one_way;
    // Any of IMPINGE_TRIGGER, IMPINGE_SWEPT and IMPINGE_DISABLED.
    uint32_t flags;
} ImpingeCollider2;

// Two colliders that began to overlap, still do, or have parted.
typedef struct ImpingePair2 {
    // The one with the lower id, unless the pair was picked by layer.
    ImpingeInfo a;
    // The other.
    ImpingeInfo b;
    // Why it ended: an IMPINGE_EXIT_ constant.
    uint32_t reason;
    // Whether a swept collider's path led to this enter. If not, the next three are zero.
    bool has_impact;
    // How far into the frame the two first touched, from 0 to 1.
    float fraction;
    // Where, in world space.
    ImpingeVec2 point;
    // The unit normal of b's surface, which faces a.
    ImpingeVec2 normal;
} ImpingePair2;

// The exits and enters of one update, in order of ids. The arrays belong to the world, and last until its next update
// or its end. The world may change while they are read.
typedef struct ImpingeEvents2 {
    // The pairs that ended, each side as the update before saw it.
    const ImpingePair2 *exited;
    // How many ended.
    size_t exited_count;
    // The pairs that began to overlap.
    const ImpingePair2 *entered;
    // How many began.
    size_t entered_count;
} ImpingeEvents2;

// A collider that one query of a batch found.
typedef struct ImpingeFound {
    // The query's place in the batch.
    size_t query;
    // The collider.
    ImpingeInfo collider;
} ImpingeFound;

// How a character moves. Start from impinge2_character_settings(). A length of -1 follows the collider's height.
typedef struct ImpingeCharacterSettings2 {
    // The size of this struct.
    uint32_t size;
    // Not 0 to slide along everything alike, with no slope limit, steps or snapping: for games seen from above.
    uint32_t is_floating;
    // The layers that stop it.
    ImpingeLayers blocked_by;
    // The direction against gravity.
    ImpingeVec2 up;
    // The steepest ground that it stands on, in radians.
    float max_slope;
    // The highest step that it walks up.
    float step_height;
    // How far down it follows the ground rather than leave it.
    float snap_distance;
    // The gap that it keeps from everything.
    float skin;
} ImpingeCharacterSettings2;

// What a character's move did.
typedef struct ImpingeMovement2 {
    // Where the collider ends up.
    ImpingeVec2 position;
    // How far its ground carried it.
    ImpingeVec2 carried;
    // How far its ground turned about up, in radians.
    float turned;
    // Whether a wall or too steep a slope stopped or turned it.
    bool wall;
    // Whether its head met something.
    bool ceiling;
    // Whether it is squeezed between colliders with no way out.
    bool crushed;
    // What it stands on. In the air and on too steep a slope, ground.found is false.
    ImpingeHit2 ground;
    // How many hits there are.
    uint32_t hit_count;
    // The first surfaces that stopped, turned or pushed it, in order.
    ImpingeHit2 hits[IMPINGE_MAX_MOVEMENT_HITS];
} ImpingeMovement2;

// One move of a crowd.
typedef struct ImpingeMove2 {
    // Who moves. Each move of a call needs a character of its own.
    ImpingeCharacter2 *character;
    // Its collider.
    ImpingeId id;
    // The motion that it wants.
    ImpingeVec2 motion;
} ImpingeMove2;

// A point or a direction.
typedef struct ImpingeVec3 {
    // Along X.
    float x;
    // Along Y.
    float y;
    // Along Z.
    float z;
} ImpingeVec3;

// A quaternion, which need not have unit length. No rotation is 0, 0, 0, 1.
typedef struct ImpingeRotation3 {
    // The vector part, along X.
    float x;
    // Along Y.
    float y;
    // Along Z.
    float z;
    // The scalar part.
    float w;
} ImpingeRotation3;

// A position and a rotation.
typedef struct ImpingePose3 {
    // Where the shape's own origin is.
    ImpingeVec3 position;
    // How it is turned.
    ImpingeRotation3 rotation;
} ImpingePose3;

// One shape of a compound.
typedef struct ImpingeChild3 {
    // What it looks like.
    const ImpingeShape3 *shape;
    // Where it stands in the compound.
    ImpingePose3 pose;
} ImpingeChild3;

// A shape where it stands, for queries with no world.
typedef struct ImpingePlaced3 {
    // What it looks like.
    const ImpingeShape3 *shape;
    // Where it stands.
    ImpingePose3 pose;
    // How it is stretched.
    ImpingeVec3 scale;
} ImpingePlaced3;

// An axis-aligned box.
typedef struct ImpingeBounds3 {
    // The lowest corner.
    ImpingeVec3 min;
    // The highest corner.
    ImpingeVec3 max;
} ImpingeBounds3;

// One point of a contact.
typedef struct ImpingeContactPoint3 {
    // Midway between the two surfaces, in world space.
    ImpingeVec3 point;
    // The unit direction from a to b.
    ImpingeVec3 normal;
    // How deep the shapes are in each other here.
    float depth;
} ImpingeContactPoint3;

// How two shapes, a and b, overlap.
typedef struct ImpingeContact3 {
    // The unit direction from a to b at the deepest point.
    ImpingeVec3 normal;
    // How far b must move along the normal to part the two there.
    float depth;
    // How many points there are: 0 if the two do not overlap.
    uint32_t point_count;
    // The deepest first.
    ImpingeContactPoint3 points[IMPINGE_MAX_CONTACT_POINTS];
} ImpingeContact3;

// The gap between two shapes, a and b.
typedef struct ImpingeSeparation3 {
    // How wide it is: 0 if they touch or overlap.
    float distance;
    // The point of a that is nearest to b.
    ImpingeVec3 point_a;
    // The point of b that is nearest to a.
    ImpingeVec3 point_b;
    // The unit direction from a to b.
    ImpingeVec3 normal;
    // Whether the gap is within the distance that was asked for. If not, everything else is zero.
    bool found;
} ImpingeSeparation3;

// Where a query met a shape.
typedef struct ImpingeHit3 {
    // The collider that was hit. Zero for a query with no world.
    ImpingeInfo collider;
    // How far the ray or the shape travelled, or how far away the closest point is.
    float distance;
    // The point that was hit, in world space.
    ImpingeVec3 point;
    // The unit normal there. It faces the query.
    ImpingeVec3 normal;
    // A triangle, by its place in the merged mesh; a polyline's segment; or IMPINGE_NO_INDEX.
    uint32_t triangle;
    // A mesh's part, a compound's child, or IMPINGE_NO_INDEX.
    uint32_t part;
    // The column and row in a tile grid or a height field, or IMPINGE_NO_INDEX.
    uint32_t cell[2];
    // Whether there was a hit. If not, everything else is zero.
    bool found;
    // Whether the query began inside the shape. The distance is then 0.
    bool started_inside;
} ImpingeHit3;

// A half-line with a length.
typedef struct ImpingeRay3 {
    // Where it starts.
    ImpingeVec3 origin;
    // Where it points, of any length but zero.
    ImpingeVec3 direction;
    // How far it reaches, which may be INFINITY.
    float length;
} ImpingeRay3;

// One line of an outline, in world space.
typedef struct ImpingeLine3 {
    // Whose outline it is. Zero for a shape with no world.
    ImpingeInfo collider;
    // One end.
    ImpingeVec3 from;
    // The other.
    ImpingeVec3 to;
} ImpingeLine3;

// A shape on a layer, and where it stands. Start from impinge3_collider().
// A point of the shape is at position + rotation * (scale * (offset * point)).
typedef struct ImpingeCollider3 {
    // The size of this struct.
    uint32_t size;
    // From 0 to 63.
    uint32_t layer;
    // What it looks like. The world keeps its own share of it.
    const ImpingeShape3 *shape;
    // Any number, such as the object's address. Events and hits carry it.
    uint64_t user_data;
    // Colliders of one owner never pair. 0 is none.
    uint64_t owner;
    // Where its object is.
    ImpingeVec3 position;
    // How its object is turned.
    ImpingeRotation3 rotation;
    // How its object is stretched. A negative factor mirrors it.
    ImpingeVec3 scale;
    // Where the shape stands within its object.
    ImpingePose3 offset;
    // Unless it is zero, the collider blocks only characters that come from where this local direction points.
    ImpingeVec3 one_way;
    // Any of IMPINGE_TRIGGER, IMPINGE_SWEPT and IMPINGE_DISABLED.
    uint32_t flags;
} ImpingeCollider3;

// Two colliders that began to overlap, still do, or have parted.
typedef struct ImpingePair3 {
    // The one with the lower id, unless the pair was picked by layer.
    ImpingeInfo a;
    // The other.
    ImpingeInfo b;
    // Why it ended: an IMPINGE_EXIT_ constant.
    uint32_t reason;
    // Whether a swept collider's path led to this enter. If not, the next three are zero.
    bool has_impact;
    // How far into the frame the two first touched, from 0 to 1.
    float fraction;
    // Where, in world space.
    ImpingeVec3 point;
    // The unit normal of b's surface, which faces a.
    ImpingeVec3 normal;
} ImpingePair3;

// The exits and enters of one update, in order of ids. The arrays belong to the world, and last until its next update
// or its end. The world may change while they are read.
typedef struct ImpingeEvents3 {
    // The pairs that ended, each side as the update before saw it.
    const ImpingePair3 *exited;
    // How many ended.
    size_t exited_count;
    // The pairs that began to overlap.
    const ImpingePair3 *entered;
    // How many began.
    size_t entered_count;
} ImpingeEvents3;

// How a character moves. Start from impinge3_character_settings(). A length of -1 follows the collider's height.
typedef struct ImpingeCharacterSettings3 {
    // The size of this struct.
    uint32_t size;
    // Not 0 to slide along everything alike, with no slope limit, steps or snapping: for games seen from above.
    uint32_t is_floating;
    // The layers that stop it.
    ImpingeLayers blocked_by;
    // The direction against gravity.
    ImpingeVec3 up;
    // The steepest ground that it stands on, in radians.
    float max_slope;
    // The highest step that it walks up.
    float step_height;
    // How far down it follows the ground rather than leave it.
    float snap_distance;
    // The gap that it keeps from everything.
    float skin;
} ImpingeCharacterSettings3;

// What a character's move did.
typedef struct ImpingeMovement3 {
    // Where the collider ends up.
    ImpingeVec3 position;
    // How far its ground carried it.
    ImpingeVec3 carried;
    // How far its ground turned about up, in radians.
    float turned;
    // Whether a wall or too steep a slope stopped or turned it.
    bool wall;
    // Whether its head met something.
    bool ceiling;
    // Whether it is squeezed between colliders with no way out.
    bool crushed;
    // What it stands on. In the air and on too steep a slope, ground.found is false.
    ImpingeHit3 ground;
    // How many hits there are.
    uint32_t hit_count;
    // The first surfaces that stopped, turned or pushed it, in order.
    ImpingeHit3 hits[IMPINGE_MAX_MOVEMENT_HITS];
} ImpingeMovement3;

// One move of a crowd.
typedef struct ImpingeMove3 {
    // Who moves. Each move of a call needs a character of its own.
    ImpingeCharacter3 *character;
    // Its collider.
    ImpingeId id;
    // The motion that it wants.
    ImpingeVec3 motion;
} ImpingeMove3;

// The call succeeded.
#define IMPINGE_OK 0

// A number, constant, size field, shape or text is not one that the call takes.
#define IMPINGE_ERROR_ARGUMENT 1

// A pointer is null.
#define IMPINGE_ERROR_NULL 2

// An id names no collider of this world.
#define IMPINGE_ERROR_STALE_ID 3

// A buffer is too short. Nothing was written to it, and the count says how long it must be.
#define IMPINGE_ERROR_SHORT_BUFFER 4

// A file, or its bytes, could not be read.
#define IMPINGE_ERROR_FILE 5

// This build of the library cannot do that.
#define IMPINGE_ERROR_UNAVAILABLE 6

// A fault in Impinge. Free the objects that the call was given, and use them no more.
#define IMPINGE_ERROR_INTERNAL 7

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failed call failed, in UTF-8. It is never null, and lasts until the thread's next failure.
const char *impinge_last_error(void);

// Says how many threads share large updates, batches, crowds and cooking; 0 is one a core, as without this call.
// Call it once, before any other. It fails unless the library was built with IMPINGE_PARALLEL.
ImpingeStatus impinge_set_thread_count(uint32_t count);

// The filter for every collider on these layers, except triggers.
ImpingeFilter impinge_filter(ImpingeLayers layers);

// A group over a whole index buffer, whose indices have 2 or 4 bytes.
ImpingeIndexGroup impinge_index_group(const void *indices, size_t index_count, uint32_t index_size);

// An untransformed sub-mesh whose vertices begin with their position.
ImpingeSubMesh impinge_sub_mesh(const void *vertices,
                                       size_t vertex_bytes,
                                       size_t stride,
                                       const ImpingeIndexGroup *groups,
                                       size_t group_count);

// Concatenates sub-meshes. Each brings its vertices from the lowest to the highest that its groups use.
ImpingeStatus impinge_merge(const ImpingeSubMesh *sub_meshes, size_t count, ImpingeMeshData **result);

// A merged mesh's arrays, which PhysX and other engines take as they are.
ImpingeStatus impinge_mesh_data_arrays(const ImpingeMeshData *data, ImpingeMeshArrays *arrays);

// One part of a merged mesh, such as a hit's.
ImpingeStatus impinge_mesh_data_part(const ImpingeMeshData *data, uint32_t index, ImpingePart *part);

// Frees a merged mesh. Null is ignored.
void impinge_mesh_data_free(ImpingeMeshData *data);

// The options that give all of a model, in metres, right-handed, with Y up.
ImpingeImportOptions impinge_import_options(void);

// Reads an FBX, OBJ, glTF, GLB, STL or cooked file, and merges its sub-meshes.
ImpingeStatus impinge_import_file(const char *path,
                                  const ImpingeImportOptions *options,
                                  ImpingeMeshData **result);

// Reads a model from memory, and opens no file. Its name, such as "fence.glb", gives the format.
ImpingeStatus impinge_import_bytes(const char *name,
                                   const void *bytes,
                                   size_t length,
                                   const ImpingeImportOptions *options,
                                   ImpingeMeshData **result);

// Cooks a model as one of the IMPINGE_COOK_ constants says.
ImpingeStatus impinge_cook(const ImpingeMeshData *data, uint32_t kind, ImpingeCooked **result);

// Reads a cooked file.
ImpingeStatus impinge_cooked_load(const char *path, ImpingeCooked **result);

// Reads a cooked file from memory. The bytes are checked throughout.
ImpingeStatus impinge_cooked_from_bytes(const void *bytes, size_t length, ImpingeCooked **result);

// Lists the bytes of a cooked model's file.
ImpingeStatus impinge_cooked_to_bytes(const ImpingeCooked *cooked,
                                      uint8_t *bytes,
                                      size_t capacity,
                                      size_t *count);

// A cooked model's welded triangles and its parts, numbered as hits number them.
ImpingeStatus impinge_cooked_mesh_data(const ImpingeCooked *cooked, ImpingeMeshData **result);

// Frees a cooked model. Null is ignored.
void impinge_cooked_free(ImpingeCooked *cooked);

// A rectangle of this full width and height.
ImpingeStatus impinge2_shape_rect(ImpingeVec2 size, ImpingeShape2 **result);

// A filled circle.
ImpingeStatus impinge2_shape_circle(float radius, ImpingeShape2 **result);

// A chain of two-sided segments through points that are stride bytes apart, or packed if that is 0.
ImpingeStatus impinge2_shape_polyline(const ImpingeVec2 *points,
                                      size_t count,
                                      size_t stride,
                                      ImpingeShape2 **result);

// A grid along +X and +Y, with no inner edges. solid has one byte a tile, row by row: not 0 where it is solid.
ImpingeStatus impinge2_shape_tiles(uint32_t columns,
                                   uint32_t rows,
                                   ImpingeVec2 tile_size,
                                   const uint8_t *solid,
                                   ImpingeShape2 **result);

// Fills or clears one tile of a collider. Others that share its shape keep the tile as it was.
ImpingeStatus impinge2_world_set_tile(ImpingeWorld2 *world,
                                      ImpingeId id,
                                      uint32_t column,
                                      uint32_t row,
                                      bool solid);

// A capsule along Y. Its height runs from tip to tip.
ImpingeStatus impinge2_shape_capsule(float height, float radius, ImpingeShape2 **result);

// The convex hull of points that are stride bytes apart, or packed if that is 0.
ImpingeStatus impinge2_shape_convex(const ImpingeVec2 *points,
                                    size_t count,
                                    size_t stride,
                                    ImpingeShape2 **result);

// Several shapes that move as one and make one event. A hit's part is the child's index.
ImpingeStatus impinge2_shape_compound(const ImpingeChild2 *children,
                                      size_t count,
                                      ImpingeShape2 **result);

// Frees a shape. Null is ignored.
void impinge2_shape_free(ImpingeShape2 *shape);

// A shape at a pose, unscaled.
ImpingePlaced2 impinge2_placed(const ImpingeShape2 *shape, ImpingePose2 pose);

// The box around a shape.
ImpingeStatus impinge2_placed_bounds(ImpingePlaced2 shape, ImpingeBounds2 *bounds);

// Whether two shapes are in each other. Touching is not overlapping.
ImpingeStatus impinge2_placed_overlaps(ImpingePlaced2 a, ImpingePlaced2 b, bool *answer);

// How two shapes overlap.
ImpingeStatus impinge2_placed_contact(ImpingePlaced2 a,
                                      ImpingePlaced2 b,
                                      ImpingeContact2 *contact);

// The gap between two shapes, if it is within max_distance.
ImpingeStatus impinge2_placed_distance(ImpingePlaced2 a,
                                       ImpingePlaced2 b,
                                       float max_distance,
                                       ImpingeSeparation2 *gap);

// Where a moving shape first runs into a target.
ImpingeStatus impinge2_placed_cast(ImpingePlaced2 shape,
                                   ImpingeVec2 motion,
                                   ImpingePlaced2 target,
                                   ImpingeHit2 *hit);

// Where a ray first meets a shape.
ImpingeStatus impinge2_placed_cast_ray(ImpingePlaced2 shape, ImpingeRay2 ray, ImpingeHit2 *hit);

// The point of a shape that is nearest to a point. If the shape holds the point, the hit has started_inside.
ImpingeStatus impinge2_placed_closest_point(ImpingePlaced2 shape,
                                            ImpingeVec2 point,
                                            float max_distance,
                                            ImpingeHit2 *hit);

// Lists the lines of a wireframe of a shape.
ImpingeStatus impinge2_placed_outline(ImpingePlaced2 shape,
                                      ImpingeLine2 *lines,
                                      size_t capacity,
                                      size_t *count);

// The unrotated pose at a position.
ImpingePose2 impinge2_pose(ImpingeVec2 position);

// An enabled, solid collider at the origin.
ImpingeCollider2 impinge2_collider(const ImpingeShape2 *shape, uint32_t layer);

// An empty world, in which each layer of a makes events with each layer of b. Pass 0 and 0 for no pair at all.
ImpingeStatus impinge2_world_new(ImpingeLayers a, ImpingeLayers b, ImpingeWorld2 **result);

// Frees a world. Null is ignored.
void impinge2_world_free(ImpingeWorld2 *world);

// Says whether each layer of a makes events with each layer of b. The next update follows it.
ImpingeStatus impinge2_world_set_matrix(ImpingeWorld2 *world, ImpingeLayers a, ImpingeLayers b, bool on);

// The layers that a layer makes events with.
ImpingeStatus impinge2_world_matrix_row(const ImpingeWorld2 *world, uint32_t layer, ImpingeLayers *row);

// Adds a collider. Queries see it at once, and its enters come at the next update.
ImpingeStatus impinge2_world_insert(ImpingeWorld2 *world,
                                    const ImpingeCollider2 *collider,
                                    ImpingeId *id);

// Removes a collider. Its exits come at the next update. One that is already gone is no error.
ImpingeStatus impinge2_world_remove(ImpingeWorld2 *world, ImpingeId id);

// Removes every collider. Their exits come at the next update.
ImpingeStatus impinge2_world_clear(ImpingeWorld2 *world);

// Whether an id names a collider.
ImpingeStatus impinge2_world_contains(const ImpingeWorld2 *world, ImpingeId id, bool *answer);

// A collider as it is now, with a null shape.
ImpingeStatus impinge2_world_get(const ImpingeWorld2 *world, ImpingeId id, ImpingeCollider2 *collider);

// A new handle to a collider's shape.
ImpingeStatus impinge2_world_shape(const ImpingeWorld2 *world, ImpingeId id, ImpingeShape2 **result);

// Lists every collider, disabled ones too, in order of ids.
ImpingeStatus impinge2_world_ids(const ImpingeWorld2 *world, ImpingeId *ids, size_t capacity, size_t *count);

// Lists the lines that outline each enabled collider on these layers, for the game to draw.
ImpingeStatus impinge2_world_outline(const ImpingeWorld2 *world,
                                     ImpingeLayers layers,
                                     ImpingeLine2 *lines,
                                     size_t capacity,
                                     size_t *count);

// Makes target a snapshot of source, or restores it from one: the same ids, future ids and pending exits. It reuses
// target's memory, and leaves the enters and exits of target's last update as they are.
ImpingeStatus impinge2_world_copy(ImpingeWorld2 *target, const ImpingeWorld2 *source);

// Makes target the world a share of the way, from 0 to 1, from one snapshot to a later one, for queries.
ImpingeStatus impinge2_world_interpolate(ImpingeWorld2 *target,
                                         const ImpingeWorld2 *past,
                                         const ImpingeWorld2 *next,
                                         float share);

// Moves a collider. Giving it the position that it has costs next to nothing.
ImpingeStatus impinge2_world_set_position(ImpingeWorld2 *world, ImpingeId id, ImpingeVec2 position);

// Moves and turns a collider.
ImpingeStatus impinge2_world_set_pose(ImpingeWorld2 *world, ImpingeId id, ImpingePose2 pose);

// Moves many colliders, or on an error none. Strides are in bytes, and 0 means packed, so ids and positions can be
// read straight from the game's own objects.
ImpingeStatus impinge2_world_set_positions(ImpingeWorld2 *world,
                                           size_t count,
                                           const ImpingeId *ids,
                                           size_t id_stride,
                                           const ImpingeVec2 *positions,
                                           size_t stride);

// Moves and turns many colliders, or on an error none. Strides are in bytes, and 0 means packed.
ImpingeStatus impinge2_world_set_poses(ImpingeWorld2 *world,
                                       size_t count,
                                       const ImpingeId *ids,
                                       size_t id_stride,
                                       const ImpingePose2 *poses,
                                       size_t stride);

// Puts a collider somewhere with no path between: it does not sweep, and moves no character.
ImpingeStatus impinge2_world_teleport(ImpingeWorld2 *world, ImpingeId id, ImpingePose2 pose);

// Gives a collider another shape.
ImpingeStatus impinge2_world_set_shape(ImpingeWorld2 *world, ImpingeId id, const ImpingeShape2 *shape);

// Gives a collider another scale.
ImpingeStatus impinge2_world_set_scale(ImpingeWorld2 *world, ImpingeId id, ImpingeVec2 scale);

// Gives a collider another offset.
ImpingeStatus impinge2_world_set_offset(ImpingeWorld2 *world, ImpingeId id, ImpingePose2 offset);

// Moves a collider to another layer.
ImpingeStatus impinge2_world_set_layer(ImpingeWorld2 *world, ImpingeId id, uint32_t layer);

// Gives a collider other user data.
ImpingeStatus impinge2_world_set_user_data(ImpingeWorld2 *world, ImpingeId id, uint64_t user_data);

// Gives a collider another owner, or with 0 none.
ImpingeStatus impinge2_world_set_owner(ImpingeWorld2 *world, ImpingeId id, uint64_t owner);

// Says whether a collider is a trigger.
ImpingeStatus impinge2_world_set_trigger(ImpingeWorld2 *world, ImpingeId id, bool is_trigger);

// Enables or disables a collider. It keeps its id.
ImpingeStatus impinge2_world_set_enabled(ImpingeWorld2 *world, ImpingeId id, bool is_enabled);

// Subtracts origin from every position. Nothing sweeps for it.
ImpingeStatus impinge2_world_shift_origin(ImpingeWorld2 *world, ImpingeVec2 origin);

// Compares the poses of this moment with those at the last update, and says what changed. Call it once a frame.
ImpingeStatus impinge2_world_update(ImpingeWorld2 *world, ImpingeEvents2 *events);

// Lists the pairs of one kind (an IMPINGE_PAIRS_ constant) with one collider on a and the other on b, that way round.
// First hits are found across all layers, and then those on b are listed.
ImpingeStatus impinge2_world_pairs(const ImpingeWorld2 *world,
                                   uint32_t kind,
                                   ImpingeLayers a,
                                   ImpingeLayers b,
                                   ImpingePair2 *pairs,
                                   size_t capacity,
                                   size_t *count);

// Lists the colliders that have entered this one and not exited.
ImpingeStatus impinge2_world_overlapping(const ImpingeWorld2 *world,
                                         ImpingeId id,
                                         ImpingeInfo *found,
                                         size_t capacity,
                                         size_t *count);

// How two colliders overlap now, whatever their layers.
ImpingeStatus impinge2_world_contact(const ImpingeWorld2 *world,
                                     ImpingeId a,
                                     ImpingeId b,
                                     ImpingeContact2 *contact);

// The gap between two colliders now, if it is within max_distance.
ImpingeStatus impinge2_world_distance(const ImpingeWorld2 *world,
                                      ImpingeId a,
                                      ImpingeId b,
                                      float max_distance,
                                      ImpingeSeparation2 *gap);

// The first collider that a ray meets.
ImpingeStatus impinge2_world_cast_ray(const ImpingeWorld2 *world,
                                      ImpingeRay2 ray,
                                      const ImpingeFilter *filter,
                                      ImpingeHit2 *hit);

// Whether a ray meets any collider. For lines of sight, it is quicker than finding the first.
ImpingeStatus impinge2_world_cast_ray_any(const ImpingeWorld2 *world,
                                          ImpingeRay2 ray,
                                          const ImpingeFilter *filter,
                                          bool *answer);

// Lists all that a ray meets, nearest first.
ImpingeStatus impinge2_world_cast_ray_all(const ImpingeWorld2 *world,
                                          ImpingeRay2 ray,
                                          const ImpingeFilter *filter,
                                          ImpingeHit2 *hits,
                                          size_t capacity,
                                          size_t *count);

// The first collider that a shape meets as it moves from pose by motion.
ImpingeStatus impinge2_world_cast_shape(const ImpingeWorld2 *world,
                                        const ImpingeShape2 *shape,
                                        ImpingePose2 pose,
                                        ImpingeVec2 motion,
                                        const ImpingeFilter *filter,
                                        ImpingeHit2 *hit);

// Lists the first hit on each collider that a moving shape meets, nearest first.
ImpingeStatus impinge2_world_cast_shape_all(const ImpingeWorld2 *world,
                                            const ImpingeShape2 *shape,
                                            ImpingePose2 pose,
                                            ImpingeVec2 motion,
                                            const ImpingeFilter *filter,
                                            ImpingeHit2 *hits,
                                            size_t capacity,
                                            size_t *count);

// The point of any collider that is nearest to a point, within max_distance, which may be INFINITY.
ImpingeStatus impinge2_world_closest_point(const ImpingeWorld2 *world,
                                           ImpingeVec2 point,
                                           float max_distance,
                                           const ImpingeFilter *filter,
                                           ImpingeHit2 *hit);

// The point of any collider that is nearest to a shape, within max_distance.
ImpingeStatus impinge2_world_closest_to_shape(const ImpingeWorld2 *world,
                                              const ImpingeShape2 *shape,
                                              ImpingePose2 pose,
                                              float max_distance,
                                              const ImpingeFilter *filter,
                                              ImpingeHit2 *hit);

// Lists the colliders that a shape overlaps, in order of ids.
ImpingeStatus impinge2_world_overlaps(const ImpingeWorld2 *world,
                                      const ImpingeShape2 *shape,
                                      ImpingePose2 pose,
                                      const ImpingeFilter *filter,
                                      ImpingeInfo *found,
                                      size_t capacity,
                                      size_t *count);

// Whether a shape overlaps any collider.
ImpingeStatus impinge2_world_overlaps_any(const ImpingeWorld2 *world,
                                          const ImpingeShape2 *shape,
                                          ImpingePose2 pose,
                                          const ImpingeFilter *filter,
                                          bool *answer);

// Lists the colliders that hold a point, in order of ids.
ImpingeStatus impinge2_world_containing(const ImpingeWorld2 *world,
                                        ImpingeVec2 point,
                                        const ImpingeFilter *filter,
                                        ImpingeInfo *found,
                                        size_t capacity,
                                        size_t *count);

// The first hit of each ray. There are as many hits as rays.
ImpingeStatus impinge2_world_cast_rays(const ImpingeWorld2 *world,
                                       const ImpingeRay2 *rays,
                                       size_t count,
                                       const ImpingeFilter *filter,
                                       ImpingeHit2 *hits);

// Whether each ray meets any collider. There are as many answers as rays.
ImpingeStatus impinge2_world_cast_rays_any(const ImpingeWorld2 *world,
                                           const ImpingeRay2 *rays,
                                           size_t count,
                                           const ImpingeFilter *filter,
                                           bool *answers);

// The first hit of a shape for each pose and motion. There are count of each.
ImpingeStatus impinge2_world_cast_shapes(const ImpingeWorld2 *world,
                                         const ImpingeShape2 *shape,
                                         const ImpingePose2 *poses,
                                         const ImpingeVec2 *motions,
                                         size_t count,
                                         const ImpingeFilter *filter,
                                         ImpingeHit2 *hits);

// The nearest point of any collider to each point. There are as many hits as points.
ImpingeStatus impinge2_world_closest_points(const ImpingeWorld2 *world,
                                            const ImpingeVec2 *points,
                                            size_t count,
                                            float max_distance,
                                            const ImpingeFilter *filter,
                                            ImpingeHit2 *hits);

// Lists the colliders that a shape overlaps at each pose, in order of poses and then of ids.
ImpingeStatus impinge2_world_overlaps_each(const ImpingeWorld2 *world,
                                           const ImpingeShape2 *shape,
                                           const ImpingePose2 *poses,
                                           size_t pose_count,
                                           const ImpingeFilter *filter,
                                           ImpingeFound *found,
                                           size_t capacity,
                                           size_t *count);

// The default settings. On a screen whose Y runs down, up has a Y of -1.
ImpingeCharacterSettings2 impinge2_character_settings(ImpingeVec2 up, ImpingeLayers blocked_by);

// A character. Each move checks its settings.
ImpingeStatus impinge2_character_new(const ImpingeCharacterSettings2 *settings,
                                     ImpingeCharacter2 **result);

// A copy of a character, to keep with a world's snapshot.
ImpingeStatus impinge2_character_clone(const ImpingeCharacter2 *character, ImpingeCharacter2 **result);

// Frees a character. Null is ignored.
void impinge2_character_free(ImpingeCharacter2 *character);

// Gives a character other settings.
ImpingeStatus impinge2_character_configure(ImpingeCharacter2 *character,
                                           const ImpingeCharacterSettings2 *settings);

// Moves a collider by as much of motion as it can. Call it once a frame, after platforms have moved and before the
// world's update. Gravity is part of the motion.
ImpingeStatus impinge2_character_move(ImpingeCharacter2 *character,
                                      ImpingeWorld2 *world,
                                      ImpingeId id,
                                      ImpingeVec2 motion,
                                      ImpingeMovement2 *movement);

// What a move would do. It changes nothing.
ImpingeStatus impinge2_character_compute(const ImpingeCharacter2 *character,
                                         const ImpingeWorld2 *world,
                                         ImpingeId id,
                                         ImpingeVec2 motion,
                                         ImpingeMovement2 *movement);

// Makes each move in turn, or on an error none. There are as many movements as moves.
ImpingeStatus impinge2_character_move_crowd(ImpingeWorld2 *world,
                                            const ImpingeMove2 *moves,
                                            size_t count,
                                            ImpingeMovement2 *movements);

// What is left of a velocity after the character's last move: without what runs into ground, walls and ceilings.
ImpingeStatus impinge2_character_clip_velocity(const ImpingeCharacter2 *character,
                                               ImpingeVec2 velocity,
                                               ImpingeVec2 *clipped);

// Makes the next move fall through the one-way platforms that the character stands on.
ImpingeStatus impinge2_character_drop_through(ImpingeCharacter2 *character);

// Whether a collider could take this shape with its feet where they are, as when standing up from a crouch.
ImpingeStatus impinge2_character_has_room(const ImpingeCharacter2 *character,
                                          const ImpingeWorld2 *world,
                                          ImpingeId id,
                                          const ImpingeShape2 *shape,
                                          bool *answer);

// Gives a collider this shape if it has room, with its feet where they are, and says whether it did.
ImpingeStatus impinge2_character_try_set_shape(const ImpingeCharacter2 *character,
                                               ImpingeWorld2 *world,
                                               ImpingeId id,
                                               const ImpingeShape2 *shape,
                                               bool *answer);

// A box of this full width, height and depth.
ImpingeStatus impinge3_shape_cuboid(ImpingeVec3 size, ImpingeShape3 **result);

// A filled sphere.
ImpingeStatus impinge3_shape_sphere(float radius, ImpingeShape3 **result);

// A cylinder along Y.
ImpingeStatus impinge3_shape_cylinder(float height, float radius, ImpingeShape3 **result);

// Cooks two-sided triangles, with no inside.
ImpingeStatus impinge3_shape_mesh(const ImpingeMeshData *data, ImpingeShape3 **result);

// Cooks a closed mesh and everything that it surrounds.
ImpingeStatus impinge3_shape_solid_mesh(const ImpingeMeshData *data, ImpingeShape3 **result);

// The shape of a cooked model: a mesh, a hull or a compound of hulls.
ImpingeStatus impinge3_shape_cooked(const ImpingeCooked *cooked, ImpingeShape3 **result);

// Terrain over the XZ plane, from columns * rows heights, row by row. holes has a column and a row for each of
// hole_count cells to leave out.
ImpingeStatus impinge3_shape_height_field(uint32_t columns,
                                          uint32_t rows,
                                          const float *heights,
                                          float cell_size_x,
                                          float cell_size_z,
                                          const uint32_t *holes,
                                          size_t hole_count,
                                          ImpingeShape3 **result);

// Gives a mesh shape the vertices of data, without cooking again. Colliders keep the old ones until they are given
// the shape again.
ImpingeStatus impinge3_shape_refit(ImpingeShape3 *shape, const ImpingeMeshData *data);

// A capsule along Y. Its height runs from tip to tip.
ImpingeStatus impinge3_shape_capsule(float height, float radius, ImpingeShape3 **result);

// The convex hull of points that are stride bytes apart, or packed if that is 0.
ImpingeStatus impinge3_shape_convex(const ImpingeVec3 *points,
                                    size_t count,
                                    size_t stride,
                                    ImpingeShape3 **result);

// Several shapes that move as one and make one event. A hit's part is the child's index.
ImpingeStatus impinge3_shape_compound(const ImpingeChild3 *children,
                                      size_t count,
                                      ImpingeShape3 **result);

// Frees a shape. Null is ignored.
void impinge3_shape_free(ImpingeShape3 *shape);

// A shape at a pose, unscaled.
ImpingePlaced3 impinge3_placed(const ImpingeShape3 *shape, ImpingePose3 pose);

// The box around a shape.
ImpingeStatus impinge3_placed_bounds(ImpingePlaced3 shape, ImpingeBounds3 *bounds);

// Whether two shapes are in each other. Touching is not overlapping.
ImpingeStatus impinge3_placed_overlaps(ImpingePlaced3 a, ImpingePlaced3 b, bool *answer);

// How two shapes overlap.
ImpingeStatus impinge3_placed_contact(ImpingePlaced3 a,
                                      ImpingePlaced3 b,
                                      ImpingeContact3 *contact);

// The gap between two shapes, if it is within max_distance.
ImpingeStatus impinge3_placed_distance(ImpingePlaced3 a,
                                       ImpingePlaced3 b,
                                       float max_distance,
                                       ImpingeSeparation3 *gap);

// Where a moving shape first runs into a target.
ImpingeStatus impinge3_placed_cast(ImpingePlaced3 shape,
                                   ImpingeVec3 motion,
                                   ImpingePlaced3 target,
                                   ImpingeHit3 *hit);

// Where a ray first meets a shape.
ImpingeStatus impinge3_placed_cast_ray(ImpingePlaced3 shape, ImpingeRay3 ray, ImpingeHit3 *hit);

// The point of a shape that is nearest to a point. If the shape holds the point, the hit has started_inside.
ImpingeStatus impinge3_placed_closest_point(ImpingePlaced3 shape,
                                            ImpingeVec3 point,
                                            float max_distance,
                                            ImpingeHit3 *hit);

// Lists the lines of a wireframe of a shape.
ImpingeStatus impinge3_placed_outline(ImpingePlaced3 shape,
                                      ImpingeLine3 *lines,
                                      size_t capacity,
                                      size_t *count);

// The unrotated pose at a position.
ImpingePose3 impinge3_pose(ImpingeVec3 position);

// An enabled, solid collider at the origin.
ImpingeCollider3 impinge3_collider(const ImpingeShape3 *shape, uint32_t layer);

// An empty world, in which each layer of a makes events with each layer of b. Pass 0 and 0 for no pair at all.
ImpingeStatus impinge3_world_new(ImpingeLayers a, ImpingeLayers b, ImpingeWorld3 **result);

// Frees a world. Null is ignored.
void impinge3_world_free(ImpingeWorld3 *world);

// Says whether each layer of a makes events with each layer of b. The next update follows it.
ImpingeStatus impinge3_world_set_matrix(ImpingeWorld3 *world, ImpingeLayers a, ImpingeLayers b, bool on);

// The layers that a layer makes events with.
ImpingeStatus impinge3_world_matrix_row(const ImpingeWorld3 *world, uint32_t layer, ImpingeLayers *row);

// Adds a collider. Queries see it at once, and its enters come at the next update.
ImpingeStatus impinge3_world_insert(ImpingeWorld3 *world,
                                    const ImpingeCollider3 *collider,
                                    ImpingeId *id);

// Removes a collider. Its exits come at the next update. One that is already gone is no error.
ImpingeStatus impinge3_world_remove(ImpingeWorld3 *world, ImpingeId id);

// Removes every collider. Their exits come at the next update.
ImpingeStatus impinge3_world_clear(ImpingeWorld3 *world);

// Whether an id names a collider.
ImpingeStatus impinge3_world_contains(const ImpingeWorld3 *world, ImpingeId id, bool *answer);

// A collider as it is now, with a null shape.
ImpingeStatus impinge3_world_get(const ImpingeWorld3 *world, ImpingeId id, ImpingeCollider3 *collider);

// A new handle to a collider's shape.
ImpingeStatus impinge3_world_shape(const ImpingeWorld3 *world, ImpingeId id, ImpingeShape3 **result);

// Lists every collider, disabled ones too, in order of ids.
ImpingeStatus impinge3_world_ids(const ImpingeWorld3 *world, ImpingeId *ids, size_t capacity, size_t *count);

// Lists the lines that outline each enabled collider on these layers, for the game to draw.
ImpingeStatus impinge3_world_outline(const ImpingeWorld3 *world,
                                     ImpingeLayers layers,
                                     ImpingeLine3 *lines,
                                     size_t capacity,
                                     size_t *count);

// Makes target a snapshot of source, or restores it from one: the same ids, future ids and pending exits. It reuses
// target's memory, and leaves the enters and exits of target's last update as they are.
ImpingeStatus impinge3_world_copy(ImpingeWorld3 *target, const ImpingeWorld3 *source);

// Makes target the world a share of the way, from 0 to 1, from one snapshot to a later one, for queries.
ImpingeStatus impinge3_world_interpolate(ImpingeWorld3 *target,
                                         const ImpingeWorld3 *past,
                                         const ImpingeWorld3 *next,
                                         float share);

// Moves a collider. Giving it the position that it has costs next to nothing.
ImpingeStatus impinge3_world_set_position(ImpingeWorld3 *world, ImpingeId id, ImpingeVec3 position);

// Moves and turns a collider.
ImpingeStatus impinge3_world_set_pose(ImpingeWorld3 *world, ImpingeId id, ImpingePose3 pose);

// Moves many colliders, or on an error none. Strides are in bytes, and 0 means packed, so ids and positions can be
// read straight from the game's own objects.
ImpingeStatus impinge3_world_set_positions(ImpingeWorld3 *world,
                                           size_t count,
                                           const ImpingeId *ids,
                                           size_t id_stride,
                                           const ImpingeVec3 *positions,
                                           size_t stride);

// Moves and turns many colliders, or on an error none. Strides are in bytes, and 0 means packed.
ImpingeStatus impinge3_world_set_poses(ImpingeWorld3 *world,
                                       size_t count,
                                       const ImpingeId *ids,
                                       size_t id_stride,
                                       const ImpingePose3 *poses,
                                       size_t stride);

// Puts a collider somewhere with no path between: it does not sweep, and moves no character.
ImpingeStatus impinge3_world_teleport(ImpingeWorld3 *world, ImpingeId id, ImpingePose3 pose);

// Gives a collider another shape.
ImpingeStatus impinge3_world_set_shape(ImpingeWorld3 *world, ImpingeId id, const ImpingeShape3 *shape);

// Gives a collider another scale.
ImpingeStatus impinge3_world_set_scale(ImpingeWorld3 *world, ImpingeId id, ImpingeVec3 scale);

// Gives a collider another offset.
ImpingeStatus impinge3_world_set_offset(ImpingeWorld3 *world, ImpingeId id, ImpingePose3 offset);

// Moves a collider to another layer.
ImpingeStatus impinge3_world_set_layer(ImpingeWorld3 *world, ImpingeId id, uint32_t layer);

// Gives a collider other user data.
ImpingeStatus impinge3_world_set_user_data(ImpingeWorld3 *world, ImpingeId id, uint64_t user_data);

// Gives a collider another owner, or with 0 none.
ImpingeStatus impinge3_world_set_owner(ImpingeWorld3 *world, ImpingeId id, uint64_t owner);

// Says whether a collider is a trigger.
ImpingeStatus impinge3_world_set_trigger(ImpingeWorld3 *world, ImpingeId id, bool is_trigger);

// Enables or disables a collider. It keeps its id.
ImpingeStatus impinge3_world_set_enabled(ImpingeWorld3 *world, ImpingeId id, bool is_enabled);

// Subtracts origin from every position. Nothing sweeps for it.
ImpingeStatus impinge3_world_shift_origin(ImpingeWorld3 *world, ImpingeVec3 origin);

// Compares the poses of this moment with those at the last update, and says what changed. Call it once a frame.
ImpingeStatus impinge3_world_update(ImpingeWorld3 *world, ImpingeEvents3 *events);

// Lists the pairs of one kind (an IMPINGE_PAIRS_ constant) with one collider on a and the other on b, that way round.
// First hits are found across all layers, and then those on b are listed.
ImpingeStatus impinge3_world_pairs(const ImpingeWorld3 *world,
                                   uint32_t kind,
                                   ImpingeLayers a,
                                   ImpingeLayers b,
                                   ImpingePair3 *pairs,
                                   size_t capacity,
                                   size_t *count);

// Lists the colliders that have entered this one and not exited.
ImpingeStatus impinge3_world_overlapping(const ImpingeWorld3 *world,
                                         ImpingeId id,
                                         ImpingeInfo *found,
                                         size_t capacity,
                                         size_t *count);

// How two colliders overlap now, whatever their layers.
ImpingeStatus impinge3_world_contact(const ImpingeWorld3 *world,
                                     ImpingeId a,
                                     ImpingeId b,
                                     ImpingeContact3 *contact);

// The gap between two colliders now, if it is within max_distance.
ImpingeStatus impinge3_world_distance(const ImpingeWorld3 *world,
                                      ImpingeId a,
                                      ImpingeId b,
                                      float max_distance,
                                      ImpingeSeparation3 *gap);

// The first collider that a ray meets.
ImpingeStatus impinge3_world_cast_ray(const ImpingeWorld3 *world,
                                      ImpingeRay3 ray,
                                      const ImpingeFilter *filter,
                                      ImpingeHit3 *hit);

// Whether a ray meets any collider. For lines of sight, it is quicker than finding the first.
ImpingeStatus impinge3_world_cast_ray_any(const ImpingeWorld3 *world,
                                          ImpingeRay3 ray,
                                          const ImpingeFilter *filter,
                                          bool *answer);

// Lists all that a ray meets, nearest first.
ImpingeStatus impinge3_world_cast_ray_all(const ImpingeWorld3 *world,
                                          ImpingeRay3 ray,
                                          const ImpingeFilter *filter,
                                          ImpingeHit3 *hits,
                                          size_t capacity,
                                          size_t *count);

// The first collider that a shape meets as it moves from pose by motion.
ImpingeStatus impinge3_world_cast_shape(const ImpingeWorld3 *world,
                                        const ImpingeShape3 *shape,
                                        ImpingePose3 pose,
                                        ImpingeVec3 motion,
                                        const ImpingeFilter *filter,
                                        ImpingeHit3 *hit);

// Lists the first hit on each collider that a moving shape meets, nearest first.
ImpingeStatus impinge3_world_cast_shape_all(const ImpingeWorld3 *world,
                                            const ImpingeShape3 *shape,
                                            ImpingePose3 pose,
                                            ImpingeVec3 motion,
                                            const ImpingeFilter *filter,
                                            ImpingeHit3 *hits,
                                            size_t capacity,
                                            size_t *count);

// The point of any collider that is nearest to a point, within max_distance, which may be INFINITY.
ImpingeStatus impinge3_world_closest_point(const ImpingeWorld3 *world,
                                           ImpingeVec3 point,
                                           float max_distance,
                                           const ImpingeFilter *filter,
                                           ImpingeHit3 *hit);

// The point of any collider that is nearest to a shape, within max_distance.
ImpingeStatus impinge3_world_closest_to_shape(const ImpingeWorld3 *world,
                                              const ImpingeShape3 *shape,
                                              ImpingePose3 pose,
                                              float max_distance,
                                              const ImpingeFilter *filter,
                                              ImpingeHit3 *hit);

// Lists the colliders that a shape overlaps, in order of ids.
ImpingeStatus impinge3_world_overlaps(const ImpingeWorld3 *world,
                                      const ImpingeShape3 *shape,
                                      ImpingePose3 pose,
                                      const ImpingeFilter *filter,
                                      ImpingeInfo *found,
                                      size_t capacity,
                                      size_t *count);

// Whether a shape overlaps any collider.
ImpingeStatus impinge3_world_overlaps_any(const ImpingeWorld3 *world,
                                          const ImpingeShape3 *shape,
                                          ImpingePose3 pose,
                                          const ImpingeFilter *filter,
                                          bool *answer);

// Lists the colliders that hold a point, in order of ids.
ImpingeStatus impinge3_world_containing(const ImpingeWorld3 *world,
                                        ImpingeVec3 point,
                                        const ImpingeFilter *filter,
                                        ImpingeInfo *found,
                                        size_t capacity,
                                        size_t *count);

// The first hit of each ray. There are as many hits as rays.
ImpingeStatus impinge3_world_cast_rays(const ImpingeWorld3 *world,
                                       const ImpingeRay3 *rays,
                                       size_t count,
                                       const ImpingeFilter *filter,
                                       ImpingeHit3 *hits);

// Whether each ray meets any collider. There are as many answers as rays.
ImpingeStatus impinge3_world_cast_rays_any(const ImpingeWorld3 *world,
                                           const ImpingeRay3 *rays,
                                           size_t count,
                                           const ImpingeFilter *filter,
                                           bool *answers);

// The first hit of a shape for each pose and motion. There are count of each.
ImpingeStatus impinge3_world_cast_shapes(const ImpingeWorld3 *world,
                                         const ImpingeShape3 *shape,
                                         const ImpingePose3 *poses,
                                         const ImpingeVec3 *motions,
                                         size_t count,
                                         const ImpingeFilter *filter,
                                         ImpingeHit3 *hits);

// The nearest point of any collider to each point. There are as many hits as points.
ImpingeStatus impinge3_world_closest_points(const ImpingeWorld3 *world,
                                            const ImpingeVec3 *points,
                                            size_t count,
                                            float max_distance,
                                            const ImpingeFilter *filter,
                                            ImpingeHit3 *hits);

// Lists the colliders that a shape overlaps at each pose, in order of poses and then of ids.
ImpingeStatus impinge3_world_overlaps_each(const ImpingeWorld3 *world,
                                           const ImpingeShape3 *shape,
                                           const ImpingePose3 *poses,
                                           size_t pose_count,
                                           const ImpingeFilter *filter,
                                           ImpingeFound *found,
                                           size_t capacity,
                                           size_t *count);

// The default settings. On a screen whose Y runs down, up has a Y of -1.
ImpingeCharacterSettings3 impinge3_character_settings(ImpingeVec3 up, ImpingeLayers blocked_by);

// A character. Each move checks its settings.
ImpingeStatus impinge3_character_new(const ImpingeCharacterSettings3 *settings,
                                     ImpingeCharacter3 **result);

// A copy of a character, to keep with a world's snapshot.
ImpingeStatus impinge3_character_clone(const ImpingeCharacter3 *character, ImpingeCharacter3 **result);

// Frees a character. Null is ignored.
void impinge3_character_free(ImpingeCharacter3 *character);

// Gives a character other settings.
ImpingeStatus impinge3_character_configure(ImpingeCharacter3 *character,
                                           const ImpingeCharacterSettings3 *settings);

// Moves a collider by as much of motion as it can. Call it once a frame, after platforms have moved and before the
// world's update. Gravity is part of the motion.
ImpingeStatus impinge3_character_move(ImpingeCharacter3 *character,
                                      ImpingeWorld3 *world,
                                      ImpingeId id,
                                      ImpingeVec3 motion,
                                      ImpingeMovement3 *movement);

// What a move would do. It changes nothing.
ImpingeStatus impinge3_character_compute(const ImpingeCharacter3 *character,
                                         const ImpingeWorld3 *world,
                                         ImpingeId id,
                                         ImpingeVec3 motion,
                                         ImpingeMovement3 *movement);

// Makes each move in turn, or on an error none. There are as many movements as moves.
ImpingeStatus impinge3_character_move_crowd(ImpingeWorld3 *world,
                                            const ImpingeMove3 *moves,
                                            size_t count,
                                            ImpingeMovement3 *movements);

// What is left of a velocity after the character's last move: without what runs into ground, walls and ceilings.
ImpingeStatus impinge3_character_clip_velocity(const ImpingeCharacter3 *character,
                                               ImpingeVec3 velocity,
                                               ImpingeVec3 *clipped);

// Makes the next move fall through the one-way platforms that the character stands on.
ImpingeStatus impinge3_character_drop_through(ImpingeCharacter3 *character);

// Whether a collider could take this shape with its feet where they are, as when standing up from a crouch.
ImpingeStatus impinge3_character_has_room(const ImpingeCharacter3 *character,
                                          const ImpingeWorld3 *world,
                                          ImpingeId id,
                                          const ImpingeShape3 *shape,
                                          bool *answer);

// Gives a collider this shape if it has room, with its feet where they are, and says whether it did.
ImpingeStatus impinge3_character_try_set_shape(const ImpingeCharacter3 *character,
                                               ImpingeWorld3 *world,
                                               ImpingeId id,
                                               const ImpingeShape3 *shape,
                                               bool *answer);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* IMPINGE_H */
