// A host's threads: several at once, and with small stacks.

#include "expect.h"

#include <pthread.h>

enum { THREADS = 4, HITS = 200 };

static void run_threads(int count, size_t stack_bytes, void *(*work)(void *), void *context) {
    pthread_t threads[THREADS];
    pthread_attr_t attributes;
    EXPECT(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, stack_bytes) == 0);
    for (int index = 0; index < count; index++) {
        EXPECT(pthread_create(&threads[index], &attributes, work, context) == 0);
    }
    for (int index = 0; index < count; index++) {
        EXPECT(pthread_join(threads[index], NULL) == 0);
    }
    pthread_attr_destroy(&attributes);
}

static void *hit_the_first(void *context) {
    AffrayArena arena = *(const AffrayArena *)context;
    AffrayHit hit = {.health = 0.0625};
    EXPECT(!*affray_error_message());
    MUST(affray_arena_find_fighter(arena, (AffraySubject){1, 1}, &hit.target));
    for (int count = 0; count < HITS; count++) {
        AffraySnapshot snapshot;
        MUST(affray_arena_apply_damage(arena, &hit, NULL));
        MUST(affray_arena_snapshot(arena, &snapshot));
        MUST(affray_snapshot_close(snapshot));
        FAILS(affray_snapshot_close(snapshot), STALE_HANDLE, "snapshot");
    }
    return NULL;
}

static void threads_take_turns_at_one_arena(void) {
    AffrayArena arena;
    AffrayFighterState state;
    MUST(affray_arena_new((AffrayEngine){0}, 0, &arena));
    AffrayFighter fighter = add(arena, 1);
    run_threads(THREADS, 1 << 20, hit_the_first, &arena);
    MUST(affray_arena_read_fighters(arena, &fighter, 1, &state));
    EXPECT(state.health == 100 - THREADS * HITS * 0.0625);
    MUST(affray_arena_close(arena));
}

static void *meet_endless_gaming_ts(void *unused) {
    AffrayEngine engine = load(NULL, "bindings/c/tests/packs/endless");
    AffrayArena arena;
    AffrayText result;
    MUST(affray_arena_new(engine, 0, &arena));
    AffrayHit hit = {.target = add(arena, 1), .health = 1};
    MUST(affray_arena_call(arena, 0, "addStatus", "[" FIRST ", 1]", &result));
    EXPECT(says(&result, "\"ok\":true"));
    uint64_t before = arena_checksum(arena);
    FAILS(affray_arena_apply_damage(arena, &hit, NULL), FAULT, "descent.gts");
    EXPECT(arena_checksum(arena) == before);
    MUST(affray_arena_close(arena));
    MUST(affray_engine_close(engine));
    return unused;
}

static void *meet_endless_lua(void *unused) {
    AffrayEngine engine = load(NULL, "bindings/c/tests/packs/echo");
    AffrayBattle battle;
    MUST(affray_battle_start(engine, "{\"seats\": 2, \"generals\": [\"caller\"]}", 1, &battle));
    uint64_t before = battle_checksum(battle);
    FAILS(affray_battle_play_out(battle, 1), FAULT, "echo");
    EXPECT(strstr(affray_error_json(), "\"definitions\":[") && battle_checksum(battle) == before);
    MUST(affray_battle_close(battle));
    MUST(affray_engine_close(engine));
    return unused;
}

int main(void) {
    threads_take_turns_at_one_arena();
    run_threads(1, 128 << 10, meet_endless_gaming_ts, NULL);
    run_threads(1, 128 << 10, meet_endless_lua, NULL);
    EXPECT(affray_open_handles() == 0);
    return EXIT_SUCCESS;
}
