// Arenas, used well and badly.

#include "expect.h"

#include <math.h>

enum { SECOND = 1000000000 };

static AffrayArena new_arena(void) {
    AffrayArena arena;
    MUST(affray_arena_new((AffrayEngine){0}, 0, &arena));
    return arena;
}

static void script(AffrayArena arena, const char *method, const char *arguments) {
    AffrayText result;
    MUST(affray_arena_call(arena, 0, method, arguments, &result));
    EXPECT(says(&result, "\"ok\":true"));
}

static AffrayFighterState state_of(AffrayArena arena, AffrayFighter fighter) {
    AffrayFighterState state;
    MUST(affray_arena_read_fighters(arena, &fighter, 1, &state));
    return state;
}

static void typed_calls_are_the_scripts(void) {
    AffrayArena typed = new_arena(), scripted = new_arena();
    AffrayFighter fighter = add(typed, 1), found;
    AffrayHit hit = {.target = fighter, .health = 7, .poise = 30, .knockback = {1, 2, 3}};
    AffrayOutcome outcome;
    AffrayFrame frame;
    uint64_t grant, activation;
    int64_t cooldown;

    MUST(affray_arena_set_poses(typed, &(AffrayPose){fighter, {1, 2}, {3, 4}, {0, 1}}, 1));
    MUST(affray_arena_set_intents(typed, &(AffrayIntent){fighter, {0, -2}, 0.5}, 1));
    MUST(affray_arena_advance(typed, 1, SECOND, &frame));
    MUST(affray_arena_damage_type(typed, "Damage.Fire", &hit.damage_type));
    MUST(affray_arena_apply_damage(typed, &hit, &outcome));
    MUST(affray_arena_grant(typed, "owner", "combat-ability:dash", &grant));
    MUST(affray_arena_activate(typed, grant, 1, &activation));
    MUST(affray_arena_advance_abilities(typed, 1, SECOND / 10, NULL));
    MUST(affray_arena_cancel(typed, activation));

    script(scripted, "registerFighter", "[" FIRST ", \"owner\", 1, 0, 100, 50, 5, 18]");
    script(scripted, "setPose", "[" FIRST ", 1, 2, 3, 4, 0, 1]");
    script(scripted, "setMoveIntent", "[" FIRST ", 0, -2, 0.5]");
    script(scripted, "advance", "[1, 1]");
    script(scripted, "applyDamage", "[" FIRST ", " FIRST ", \"Damage.Fire\", 7, 30, 1, 2, 3]");
    script(scripted, "grantAbility", "[\"owner\", \"combat-ability:dash\"]");
    script(scripted, "activateAbility", "[1, 1]");
    script(scripted, "advanceAbilities", "[1, 0.1]");
    script(scripted, "cancelAbility", "[1, 1]");
    EXPECT(arena_checksum(typed) == arena_checksum(scripted));

    EXPECT(frame.count == 1 && frame.moves[0].fighter.id == fighter.id && !frame.moves[0].is_arrival);
    EXPECT(frame.moves[0].position.x == 1 && frame.moves[0].position.z == -0.5);
    EXPECT(outcome.health == 93 && outcome.poise == 20 && outcome.reaction == AFFRAY_REACTION_STAGGER);
    EXPECT(outcome.applied.damage_type == hit.damage_type && outcome.applied.knockback[2] == 3);
    MUST(affray_arena_read_grant(typed, grant, NULL, &cooldown));
    EXPECT(cooldown == SECOND / 4);
    FAILS(affray_arena_activate(typed, grant, 2, NULL), REFUSED, "[cooldown]");
    MUST(affray_arena_find_fighter(scripted, (AffraySubject){1, 1}, &found));
    AffrayFighterState state = state_of(scripted, found);
    EXPECT(state.velocity.z == -2.5 && state.facing.z == -1 && state.max_poise == 50 && state.team == AFFRAY_NO_TEAM);
    MUST(affray_arena_close(typed));
    MUST(affray_arena_close(scripted));
}

static void a_frame_writes_into_the_games_array(void) {
    AffrayArena arena = new_arena();
    AffrayFighter gone = add(arena, 1), still = add(arena, 2), runner = add(arena, 3);
    AffrayVec2 positions[3] = {{-1, -1}, {-1, -1}, {-1, -1}};
    AffrayFound arrivals;
    MUST(affray_arena_remove_fighter(arena, gone));
    MUST(affray_arena_navigate_to(arena, runner, (AffrayVec2){3, 4}, 0));
    uint64_t before = arena_checksum(arena);
    FAILS(affray_arena_advance_into(arena, 1, SECOND, positions, 2, NULL), INVALID_ARGUMENT, "has held 3 fighters");
    FAILS(affray_arena_advance_into(arena, 1, SECOND, NULL, 3, NULL), INVALID_ARGUMENT, "`positions` is null");
    EXPECT(arena_checksum(arena) == before);

    MUST(affray_arena_advance_into(arena, 1, SECOND, positions, 3, &arrivals));
    EXPECT(positions[affray_fighter_index(runner)].z == 4 && positions[affray_fighter_index(still)].z == -1);
    EXPECT(arrivals.count == 1 && arrivals.fighters->id == runner.id);
    EXPECT(affray_fighter_index(add(arena, 4)) == affray_fighter_index(gone));
    MUST(affray_arena_close(arena));
}

static void a_step_lends_its_runs_and_marks(void) {
    AffrayArena arena = new_arena();
    AffrayAbilityStep step;
    uint64_t grant;
    script(arena, "registerTimelineAbility",
           "[\"skill:jab\", \"{\\\"schema\\\": \\\"eve.action.timeline\\\", \\\"schemaVersion\\\": 1, "
           "\\\"actionId\\\": \\\"move:jab\\\", \\\"durationNs\\\": 900, \\\"animationUri\\\": \\\"\\\", "
           "\\\"metadata\\\": {}, \\\"tracks\\\": [{\\\"id\\\": \\\"lane:a\\\", \\\"label\\\": \\\"\\\", "
           "\\\"kind\\\": \\\"gameplay\\\", \\\"muted\\\": false, \\\"locked\\\": false, \\\"states\\\": [], "
           "\\\"notifies\\\": [{\\\"id\\\": \\\"hit:a\\\", \\\"type\\\": \\\"game:hit\\\", \\\"timeNs\\\": 40, "
           "\\\"payload\\\": {\\\"amount\\\": 1}}]}]}\", 0, \"per-execution\", \"independent\", \"\"]");
    MUST(affray_arena_grant(arena, "owner", "skill:jab", &grant));
    MUST(affray_arena_activate(arena, grant, 0, NULL));
    MUST(affray_arena_advance_abilities(arena, 1, 50, &step));
    FAILS(affray_arena_advance_abilities(arena, 1, 50, &step), CONFLICT, "[tick]");

    EXPECT(step.run_count == 1 && step.runs->phase == AFFRAY_PHASE_ACTIVE && step.runs->elapsed_nanoseconds == 50);
    EXPECT(step.mark_count == 1 && step.marks->kind == AFFRAY_MARK_KIND_NOTIFY && step.marks->nanoseconds == 40);
    EXPECT(!strcmp(step.marks->track, "lane:a") && !strcmp(step.marks->item, "hit:a"));
    EXPECT(!strcmp(step.marks->type_id, "game:hit") && !strcmp(step.marks->payload, "{\"amount\":1}"));
    MUST(affray_arena_close(arena));
}

static void bad_calls_change_nothing(void) {
    AffrayArena arena = new_arena(), closed = new_arena();
    AffrayFighter kept = add(arena, 1), gone = add(arena, 2), unset = {0};
    AffraySnapshot snapshot;
    AffrayText text = {0};
    MUST(affray_arena_remove_fighter(arena, gone));
    MUST(affray_arena_snapshot(closed, &snapshot));
    MUST(affray_snapshot_close(snapshot));
    MUST(affray_arena_close(closed));
    uint64_t before = arena_checksum(arena);

    // The last is what the empty slot itself is marked with.
    const AffrayFighter nobody[] = {gone, {0}, {UINT64_MAX}, {gone.id + (UINT64_C(1) << 32)}};
    for (size_t index = 0; index < sizeof nobody / sizeof *nobody; index++) {
        AffrayIntent intents[] = {{kept, {1, 0}, 1}, {nobody[index], {1, 0}, 1}};
        AffrayFighterState states[2] = {{.health = -1}};
        FAILS(affray_arena_set_intents(arena, intents, 2), NOT_FOUND, "item 1: there is no such fighter");
        FAILS(affray_arena_read_fighters(arena, (AffrayFighter[]){kept, nobody[index]}, 2, states), NOT_FOUND,
              "item 1");
        FAILS(affray_arena_apply_damage(arena, &(AffrayHit){.target = nobody[index]}, NULL), NOT_FOUND, "[target]");
        EXPECT(states[0].health == -1);
    }
    AffrayPose poses[] = {{.fighter = kept, .position = {5, 5}}, {.fighter = kept, .position = {NAN, 0}}};
    FAILS(affray_arena_set_poses(arena, poses, 2), INVALID_ARGUMENT, "[pose]");
    EXPECT(strstr(affray_error_json(), "\"index\":1"));
    FAILS(affray_arena_set_poses(arena, poses, SIZE_MAX), INVALID_ARGUMENT, "`poses` cannot have");
    FAILS(affray_arena_set_intents(arena, NULL, 1), INVALID_ARGUMENT, "`intents` is null");
    FAILS(affray_arena_read_fighters(arena, &kept, 1, NULL), INVALID_ARGUMENT, "`states` is null");
    FAILS(affray_arena_advance(arena, 1, -1, NULL), INVALID_ARGUMENT, "[step]");
    FAILS(affray_arena_apply_damage(arena, NULL, NULL), INVALID_ARGUMENT, "`hit` is null");
    FAILS(affray_arena_apply_damage(arena, &(AffrayHit){.target = kept, .damage_type = 999}, NULL), INVALID_ARGUMENT,
          "[damageType]");

    AffrayFighterSpec spec = affray_fighter_spec((AffraySubject){1, 3}, "owner");
    FAILS(affray_arena_add_fighter(arena, &spec, NULL), INVALID_ARGUMENT, "`fighter` is null");
    spec.team = 256;
    FAILS(affray_arena_add_fighter(arena, &spec, &unset), INVALID_ARGUMENT, "`team`");
    spec = affray_fighter_spec((AffraySubject){1, 1}, "owner");
    FAILS(affray_arena_add_fighter(arena, &spec, &unset), ALREADY_EXISTS, "[subject]");
    spec.owner = NULL;
    FAILS(affray_arena_add_fighter(arena, &spec, &unset), INVALID_ARGUMENT, "`owner` is null");
    FAILS(affray_arena_grant(arena, "owner", "combat-ability:dash", NULL), INVALID_ARGUMENT, "`grant` is null");
    FAILS(affray_arena_damage_type(arena, "Damage.New", NULL), INVALID_ARGUMENT, "`damage_type` is null");
    FAILS(affray_arena_steer_by(arena, NULL, NULL), INVALID_ARGUMENT, "`steer` is null");
    FAILS(affray_arena_set_cell_cost(arena, 0, 0, 1), UNSUPPORTED, "no grid");

    FAILS(affray_arena_call(arena, 0, "unregisterFighter", "[" FIRST "]", NULL), INVALID_ARGUMENT, "`result` is null");
    FAILS(affray_arena_call(arena, 0, "advanse", "[]", &text), NOT_FOUND, "did you mean `advance`?");
    FAILS(affray_arena_call(arena, 0, "clock", "{}", &text), INVALID_ARGUMENT, "`arguments` is malformed");
    FAILS(affray_arena_call(arena, 9, "clock", "[]", &text), STALE_HANDLE, "no object 9");
    FAILS(affray_arena_release(arena, 9), STALE_HANDLE, "no object 9");
    FAILS(affray_arena_restore(arena, snapshot), STALE_HANDLE, "the snapshot is closed");
    FAILS(affray_arena_advance(closed, 1, 1, NULL), STALE_HANDLE, "the arena is closed");
    EXPECT(arena_checksum(arena) == before && unset.id == 0 && !text.data);
    MUST(affray_arena_close(arena));
}

// Reads its arena, finds that it cannot change it, and heads north or fails as the tick says.
static const char *meddle(void *context, const AffrayTraveller *traveller, AffraySteering *steering) {
    AffrayArena arena = *(const AffrayArena *)context;
    AffrayFound found;
    AffrayFighter fighter;
    MUST(affray_arena_find_fighter(arena, traveller->subject, &fighter));
    EXPECT(state_of(arena, fighter).position.z == traveller->position.z);
    MUST(affray_arena_fighters_in_arc(arena, traveller->position, 0.1, (AffrayVec2){1, 0}, 360, &found));
    EXPECT(found.count == 1 && found.fighters->id == fighter.id);
    FAILS(affray_arena_remove_fighter(arena, fighter), CONFLICT, "provider");
    FAILS(affray_arena_advance(arena, 9, 1, NULL), CONFLICT, "provider");
    FAILS(affray_arena_steer_directly(arena), CONFLICT, "provider");
    FAILS(affray_arena_close(arena), CONFLICT, "provider");
    steering->direction.z = traveller->tick == 3 ? INFINITY : 1;
    return traveller->tick == 4 ? "the bridge is out" : NULL;
}

static void providers_steer_or_fail_the_frame(void) {
    AffrayArena arena = new_arena();
    AffrayFighter fighter = add(arena, 1);
    AffrayFrame frame;
    MUST(affray_arena_steer_by(arena, meddle, &arena));
    MUST(affray_arena_navigate_to(arena, fighter, (AffrayVec2){1, 90}, 0.1));
    MUST(affray_arena_advance(arena, 1, SECOND, NULL));
    script(arena, "advance", "[2, 1]");
    uint64_t before = arena_checksum(arena);
    FAILS(affray_arena_advance(arena, 3, SECOND, NULL), INVALID_ARGUMENT, "[steering]");
    FAILS(affray_arena_advance(arena, 4, SECOND, NULL), FAILED, "the bridge is out");
    EXPECT(arena_checksum(arena) == before && state_of(arena, fighter).position.z == 10);

    // The fighter is in the first of three cells in a row, and the second is a wall.
    const double costs[] = {1, 0, 1};
    AffrayGrid grid = {.width = 3, .height = 1, .costs = costs, .cost_count = 2, .origin = {-4, 5}, .cell_size = 10};
    FAILS(affray_arena_steer_over(arena, &grid), INVALID_ARGUMENT, "`cost_count` is 2, but the grid is 3 by 1");
    grid.cost_count = 3;
    MUST(affray_arena_steer_over(arena, &grid));
    MUST(affray_arena_navigate_to(arena, fighter, (AffrayVec2){21, 10}, 0.1));
    FAILS(affray_arena_advance(arena, 5, SECOND, NULL), NOT_FOUND, "");
    MUST(affray_arena_set_cell_cost(arena, 1, 0, 1));
    for (int step = 0; step < 4; step++) {
        MUST(affray_arena_advance(arena, 5, SECOND, &frame));
    }
    EXPECT(frame.count == 2 && frame.moves[1].is_arrival && frame.moves[1].position.x == 21);
    MUST(affray_arena_close(arena));
}

static void snapshots_stay_with_their_content(void) {
    AffrayEngine engine = load("arena", NULL);
    AffrayArena arena = new_arena(), twin = new_arena(), other;
    AffraySnapshot snapshot;
    AffrayBattle battle;
    MUST(affray_arena_new(engine, 0, &other));
    MUST(affray_arena_snapshot(arena, &snapshot));
    AffrayFighter fighter = add(arena, 1);
    MUST(affray_arena_snapshot_into(arena, snapshot));
    MUST(affray_arena_close(arena));
    MUST(affray_arena_restore(twin, snapshot));
    EXPECT(state_of(twin, fighter).position.x == 1);
    FAILS(affray_arena_restore(other, snapshot), CONFLICT, "other content");
    FAILS(affray_battle_start(engine, "{}", 1, &battle), INVALID_ARGUMENT, "an arena has no seats");
    MUST(affray_snapshot_close(snapshot));
    MUST(affray_arena_close(twin));
    MUST(affray_arena_close(other));
    MUST(affray_engine_close(engine));
}

int main(void) {
    typed_calls_are_the_scripts();
    a_frame_writes_into_the_games_array();
    a_step_lends_its_runs_and_marks();
    bad_calls_change_nothing();
    providers_steer_or_fail_the_frame();
    snapshots_stay_with_their_content();
    EXPECT(affray_open_handles() == 0);
    return EXIT_SUCCESS;
}
