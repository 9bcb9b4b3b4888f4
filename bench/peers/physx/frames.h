// Events from PhysX's stand-alone broad phase, with an overlap test on its pairs unless all bodies are upright rects.

struct Frames : Contender {
    struct Solid {
        PxGeometryHolder geometry;
        PxTransform pose;
    };
    struct Candidate {
        uint32_t a, b;
        bool overlaps;
    };

    const Scene& scene;
    Geometries geometries{scene};
    std::vector<Piece> pieces = scene.pieces();
    const uint32_t count = pieces.size();
    bool bounds_are_exact = scene.dimensions == 2 && !scene.turning, all_layers_meet = true, swept = scene.has_swept();
    PxBroadPhase* broad_phase = PxCreateBroadPhase(PxBroadPhaseDesc(PxBroadPhaseType::eABP));

    std::vector<Solid> solids;
    std::vector<PxVec3> halves, motions;
    std::vector<uint8_t> layers;
    // A handle cannot be removed and added in one update, so a mover has two, and changes over when it respawns.
    std::vector<PxBpIndex> handles, created, updated, removed;
    std::vector<PxBounds3> bounds;
    std::vector<PxBpFilterGroup> groups;
    std::vector<float> margins;
    std::vector<Candidate> candidates;
    PxHashMap<uint64_t, uint32_t> candidate_places;

    explicit Frames(const Scene& scene) : scene(scene) {
        counts_pieces = count != scene.bodies.count;
        bounds.resize(count + scene.movers + 1), groups.resize(bounds.size(), PX_INVALID_BP_FILTER_GROUP);
        margins.resize(bounds.size()), motions.resize(count, PxVec3(0));
        for (uint32_t index = 0; index < count; ++index) {
            const Piece& piece = pieces[index];
            solids.push_back({geometries.of(piece), geometries.transform(piece.shape, piece.pose)});
            bounds[index] = bounds_of(solids[index]);
            halves.push_back(bounds_of({solids[index].geometry, PxTransform(solids[index].pose.q)}).getExtents());
            layers.push_back(piece.layer), handles.push_back(index), created.push_back(index);
            bool meets_itself = scene.meets[piece.layer] >> piece.layer & 1;
            groups[index] = index >= scene.movers
                                ? PxGetBroadPhaseStaticFilterGroup()
                                : PxGetBroadPhaseDynamicFilterGroup(meets_itself ? 32 + index : piece.layer);
            bounds_are_exact &= scene.shapes[piece.shape].kind == Kind::Box && piece.pose.rotation.angle == 0 && !swept;
            all_layers_meet &= scene.meets[piece.layer] == ~0u;
        }
    }
    ~Frames() override { broad_phase->release(); }

    static PxBounds3 bounds_of(const Solid& solid) {
        PxBounds3 box;
        PxGeometryQuery::computeGeomBounds(box, solid.geometry.any(), solid.pose, 0, 1, UNGUARDED);
        return box;
    }
    uint32_t piece_of(PxBpIndex handle) const { return handle < count ? handle : handle - count; }
    uint32_t body_of(uint32_t piece) const { return counts_pieces ? pieces[piece].body : piece; }

    void frame(const Frame& frame) override {
        PX_SIMD_GUARD;
        bool is_first = !created.empty();
        if (!is_first && (frame.respawned.count || updated.size() != scene.movers)) respawn(frame);
        move(frame);
        PxBroadPhaseResults results;
        broad_phase->update(
            results, {created.data(), PxU32(created.size()), updated.data(), PxU32(updated.size()), removed.data(),
                      PxU32(removed.size()), bounds.data(), groups.data(), margins.data(), PxU32(bounds.size() - 1)});
        for (PxU32 index = 0; index < results.mNbDeletedPairs; ++index) note(results.mDeletedPairs[index], false);
        for (PxU32 index = 0; index < results.mNbCreatedPairs; ++index) note(results.mCreatedPairs[index], true);
        test_candidates();
        created.clear(), removed.clear();
    }

    void respawn(const Frame& frame) {
        for (uint32_t mover : frame.respawned) {
            PxBpIndex old = handles[mover], fresh = old == mover ? mover + count : mover;
            std::swap(groups[old], groups[fresh]);
            removed.push_back(old), created.push_back(handles[mover] = fresh);
            solids[mover].pose.p = vec(frame.positions[mover]);
        }
        updated.clear();
        const uint32_t* next = frame.respawned.begin();
        for (uint32_t mover = 0; mover < scene.movers; ++mover) {
            if (next != frame.respawned.end() && *next == mover)
                ++next;
            else
                updated.push_back(handles[mover]);
        }
    }

    void move(const Frame& frame) {
        for (uint32_t mover = 0; mover < scene.movers; ++mover) {
            PxVec3 position = vec(frame.positions[mover]);
            PxBounds3& box = bounds[handles[mover]];
            box = PxBounds3::centerExtents(position, halves[mover]);
            if (bounds_are_exact) continue;
            Solid& solid = solids[mover];
            if (swept) {
                motions[mover] = position - solid.pose.p;
                box.include(PxBounds3::centerExtents(solid.pose.p, halves[mover]));
            }
            solid.pose.p = position;
            if (scene.turning) {
                solid.pose =
                    geometries.transform(pieces[mover].shape, {frame.positions[mover], frame.rotations[mover]});
                box = bounds_of(solid);
            }
        }
    }

    void note(PxBroadPhasePair pair, bool is_new) {
        uint32_t a = piece_of(pair.mID0), b = piece_of(pair.mID1);
        if (!all_layers_meet && !(scene.meets[layers[a]] >> layers[b] & 1)) return;
        if (bounds_are_exact) return report(body_of(a), body_of(b), is_new);
        if (is_new) {
            candidate_places.insert(pair_key(pair.mID0, pair.mID1), candidates.size());
            candidates.push_back({pair.mID0, pair.mID1, false});
        } else if (auto* found = candidate_places.find(pair_key(pair.mID0, pair.mID1))) {
            if (candidates[found->second].overlaps) report(body_of(a), body_of(b), false);
            forget(found->second);
        }
    }

    void forget(uint32_t place) {
        Candidate gone = candidates[place], last = candidates[place] = candidates.back();
        candidates.pop_back();
        candidate_places[pair_key(last.a, last.b)] = place;
        candidate_places.erase(pair_key(gone.a, gone.b));
    }

    void test_candidates() {
        for (uint32_t place = candidates.size(); place--;) {
            Candidate& pair = candidates[place];
            uint32_t a = piece_of(pair.a), b = piece_of(pair.b);
            if (!removed.empty() && (handles[a] != pair.a || handles[b] != pair.b)) {
                forget(place);
                continue;
            }
            const Solid &first = solids[a], &second = solids[b];
            bool overlaps = PxGeometryQuery::overlap(first.geometry.any(), first.pose, second.geometry.any(),
                                                     second.pose, UNGUARDED);
            if (swept && !overlaps && !pair.overlaps) overlaps = pieces[a].swept ? crosses(a, b) : crosses(b, a);
            if (overlaps != pair.overlaps) report(body_of(a), body_of(b), pair.overlaps = overlaps);
        }
    }

    bool crosses(uint32_t bullet, uint32_t target) const {
        PxVec3 direction = motions[bullet] - motions[target];
        PxTransform start(solids[bullet].pose.p - direction, solids[bullet].pose.q);
        float length = direction.normalize();
        PxGeomSweepHit hit;
        return length > 0 &&
               PxGeometryQuery::sweep(direction, length, solids[bullet].geometry.any(), start,
                                      solids[target].geometry.any(), solids[target].pose, hit, HIT, 0, UNGUARDED);
    }
};
