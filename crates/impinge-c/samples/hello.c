// A bullet flies at a monster, fast enough to be past it within one frame.

#include <impinge.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { BULLET, MONSTER };

static void check(ImpingeStatus status) {
    if (status != IMPINGE_OK) {
        fprintf(stderr, "%s\n", impinge_last_error());
        exit(1);
    }
}

int main(void) {
    ImpingeWorld2 *world;
    check(impinge2_world_new(IMPINGE_LAYER(BULLET), IMPINGE_LAYER(MONSTER), &world));

    ImpingeShape2 *body, *ball;
    check(impinge2_shape_rect((ImpingeVec2){32, 48}, &body));
    check(impinge2_shape_circle(2, &ball));

    ImpingeId monster, bullet;
    ImpingeCollider2 collider = impinge2_collider(body, MONSTER);
    collider.user_data = 7;
    check(impinge2_world_insert(world, &collider, &monster));
    collider = impinge2_collider(ball, BULLET);
    collider.position.x = -250;
    collider.flags = IMPINGE_SWEPT;
    check(impinge2_world_insert(world, &collider, &bullet));
    impinge2_shape_free(body);
    impinge2_shape_free(ball);

    size_t hits = 0;
    for (int frame = 0; frame < 5; frame++) {
        check(impinge2_world_set_position(world, bullet, (ImpingeVec2){-250 + 100 * (float)frame, 0}));

        ImpingeEvents2 events;
        check(impinge2_world_update(world, &events));
        for (size_t i = 0; i < events.entered_count; i++, hits++) {
            const ImpingePair2 *pair = &events.entered[i];
            ImpingeInfo victim = pair->a.layer == MONSTER ? pair->a : pair->b;
            printf("frame %d: monster %" PRIu64 " was hit at x = %g\n", frame, victim.user_data, pair->point.x);
        }
    }
    impinge2_world_free(world);
    return hits == 1 ? 0 : 1;
}
