#ifndef EXPECT_H
#define EXPECT_H

#include "../examples/must.h"

#include <string.h>

#define EXPECT(holds) expect(holds, #holds, __FILE__, __LINE__)
// The call fails with this status, and its message has these words.
#define FAILS(call, status, words) EXPECT((call) == AFFRAY_STATUS_##status && strstr(affray_error_message(), words))

static inline void expect(bool holds, const char *claim, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: not so: %s\nthe last error: %s\n", file, line, claim, affray_error_message());
        exit(EXIT_FAILURE);
    }
}

// Whether a text has these words. It is freed.
static inline bool says(AffrayText *text, const char *words) {
    bool has = strlen(text->data) == text->length && strstr(text->data, words);
    affray_text_free(text);
    return has;
}

static inline AffrayEngine load(const char *ruleset, const char *pack) {
    AffrayEngine engine;
    MUST(affray_engine_load(ruleset, &pack, pack ? 1 : 0, NULL, &engine));
    return engine;
}

static inline uint64_t battle_checksum(AffrayBattle battle) {
    uint64_t checksum;
    MUST(affray_battle_checksum(battle, &checksum));
    return checksum;
}

static inline uint64_t arena_checksum(AffrayArena arena) {
    uint64_t checksum;
    MUST(affray_arena_checksum(arena, &checksum));
    return checksum;
}

// Adds a fighter whose subject ends in `number`, at x = `number`.
static inline AffrayFighter add(AffrayArena arena, uint64_t number) {
    AffrayFighterSpec spec = affray_fighter_spec((AffraySubject){1, number}, "owner");
    AffrayFighter fighter;
    spec.position.x = (double)number;
    MUST(affray_arena_add_fighter(arena, &spec, &fighter));
    return fighter;
}

// The subject of `add(arena, 1)`, in JSON.
#define FIRST "\"00000000-0000-0001-0000-000000000001\""

#endif
