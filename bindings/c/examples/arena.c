// Two fighters of the starter pack meet, steered by a callback, and fight to the death. Then the fight is rolled
// back and played again, as a game with network rollback would.

#include "must.h"

#include <inttypes.h>

enum { FIGHTERS = 2, STEP = 16666667, LAST_TICK = 3600 };

typedef struct {
    AffrayArena arena;
    AffrayFighter fighters[FIGHTERS];
    uint64_t attacks[FIGHTERS];
} Game;

// The game's own navigation: nobody may cross the pond, which lies below `*shore`.
static const char *steer(void *shore, const AffrayTraveller *traveller, AffraySteering *steering) {
    if (traveller->goal.z < *(const double *)shore) {
        return "the goal is in the pond";
    }
    AffrayVec2 way = {traveller->goal.x - traveller->position.x, traveller->goal.z - traveller->position.z};
    steering->has_arrived = way.x * way.x + way.z * way.z <= 1.5 * 1.5;
    steering->direction = way;
    return NULL;
}

static void enter(Game *game, int team, const char *owner, int64_t kind) {
    AffrayFighterSpec spec = affray_fighter_spec((AffraySubject){0, (uint64_t)team + 1}, owner);
    spec.kind = kind;
    spec.team = team;
    spec.position.x = 12.0 * team;
    MUST(affray_arena_add_fighter(game->arena, &spec, &game->fighters[team]));
    MUST(affray_arena_find_grant(game->arena, owner, "combat-ability:light-attack", &game->attacks[team]));
}

// Plays one frame, counts its hits, and says whether both fighters still stood at its start.
static bool frame(const Game *game, uint64_t tick, int *hits) {
    AffrayFighterState states[FIGHTERS];
    MUST(affray_arena_read_fighters(game->arena, game->fighters, FIGHTERS, states));
    if (states[0].health == 0 || states[1].health == 0) {
        return false;
    }
    for (int own = 0; own < FIGHTERS; own++) {
        AffrayFound near;
        bool is_ready;
        MUST(affray_arena_fighters_in_arc(game->arena, states[own].position, 1.6, states[own].facing, 360, &near));
        MUST(affray_arena_read_grant(game->arena, game->attacks[own], &is_ready, NULL));
        if (near.count < FIGHTERS) {
            MUST(affray_arena_navigate_to(game->arena, game->fighters[own], states[1 - own].position, 0));
        } else if (is_ready) {
            MUST(affray_arena_activate(game->arena, game->attacks[own], tick, NULL));
        }
    }

    // A game would move its models by the frame's moves, and play the happenings' cues.
    AffrayFrame moves;
    AffrayHappenings happenings;
    MUST(affray_arena_advance(game->arena, tick, STEP, &moves));
    MUST(affray_arena_advance_abilities(game->arena, tick, STEP, NULL));
    MUST(affray_arena_happenings(game->arena, &happenings));
    for (size_t index = 0; index < happenings.count; index++) {
        *hits += happenings.items[index].kind == AFFRAY_HAPPENING_KIND_HIT;
    }
    return true;
}

// Gives the checksum at the end.
static uint64_t fight(const Game *game) {
    int hits = 0;
    uint64_t tick = 1, checksum;
    while (frame(game, tick, &hits)) {
        if (++tick > LAST_TICK) {
            fputs("nobody fell\n", stderr);
            exit(EXIT_FAILURE);
        }
    }
    MUST(affray_arena_checksum(game->arena, &checksum));
    printf("one fell at tick %" PRIu64 ", after %d hits; checksum %016" PRIx64 "\n", tick, hits, checksum);
    return checksum;
}

int main(void) {
    AffrayEngine engine;
    Game game;
    double shore = -2;
    MUST(affray_engine_load("arena", NULL, 0, NULL, &engine));
    MUST(affray_arena_new(engine, 7, &game.arena));
    MUST(affray_arena_steer_by(game.arena, steer, &shore));
    enter(&game, 0, "warden", 803001);
    enter(&game, 1, "reaver", 803003);

    // Whatever has no typed call is a script call: here, the reaver gets a shield.
    AffrayText result;
    MUST(affray_arena_call(game.arena, 0, "addStatus", "[\"00000000-0000-0000-0000-000000000002\", 801101]", &result));
    puts(result.data);
    affray_text_free(&result);

    AffraySnapshot start;
    MUST(affray_arena_snapshot(game.arena, &start));
    uint64_t first = fight(&game);
    MUST(affray_arena_restore(game.arena, start));
    uint64_t second = fight(&game);

    MUST(affray_snapshot_close(start));
    MUST(affray_arena_close(game.arena));
    MUST(affray_engine_close(engine));
    return first == second && affray_open_handles() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
