// Engines, duels and tables, used well and badly.

#include "expect.h"

#define DUEL                                                                                                           \
    "{\"shuffle\": false, \"players\": [{\"characters\": [900100, 900200, 900300], \"cards\": []},"                    \
    "{\"characters\": [900400, 900500, 900600], \"cards\": []}]}"

static void loading_reports_its_problems(void) {
    AffrayEngine engine = {0};
    const char *broken = "bindings/c/tests/packs/broken", *missing = "no/such/pack", *null = NULL;
    FAILS(affray_engine_load(NULL, &broken, 1, NULL, &engine), BAD_CONTENT, "typo.gts:3");
    EXPECT(strstr(affray_error_json(), "\"line\":3") && strstr(affray_error_json(), "`duration`"));
    FAILS(affray_engine_load(NULL, &missing, 1, NULL, &engine), BAD_CONTENT, missing);
    FAILS(affray_engine_load(NULL, &null, 1, NULL, &engine), INVALID_ARGUMENT, "item 0: `packs` is null");
    FAILS(affray_engine_load(NULL, NULL, 1, NULL, &engine), INVALID_ARGUMENT, "`packs` is null");
    FAILS(affray_engine_load(NULL, &missing, SIZE_MAX, NULL, &engine), INVALID_ARGUMENT, "`packs` cannot have");
    FAILS(affray_engine_load("chess", NULL, 0, NULL, &engine), INVALID_ARGUMENT, "the rulesets are");
    FAILS(affray_engine_load("\xff", NULL, 0, NULL, &engine), INVALID_ARGUMENT, "not UTF-8");
    FAILS(affray_engine_load("duel", NULL, 0, "soon", &engine), INVALID_ARGUMENT, "`game_version`");
    FAILS(affray_engine_load("duel", NULL, 0, NULL, NULL), INVALID_ARGUMENT, "`engine` is null");
    EXPECT(engine.id == 0 && affray_open_handles() == 0);
}

static void bad_calls_change_nothing(AffrayEngine engine) {
    AffrayBattle battle, other = {0};
    AffrayText text = {0};
    AffrayArena arena;
    MUST(affray_battle_start(engine, DUEL, 7, &battle));
    uint64_t before = battle_checksum(battle);
    uint16_t far = 99;

    FAILS(affray_battle_pick(battle, 0, &far, 1), REFUSED, "");
    FAILS(affray_battle_pick(battle, 1, NULL, 0), REFUSED, "seat");
    FAILS(affray_battle_pick(battle, 256, NULL, 0), INVALID_ARGUMENT, "`seat`");
    FAILS(affray_battle_pick(battle, 0, NULL, 1), INVALID_ARGUMENT, "`picks` is null");
    FAILS(affray_battle_pick(battle, 0, &far, SIZE_MAX / 4), INVALID_ARGUMENT, "`count`");
    FAILS(affray_battle_answer(battle, 0, "{\"pick\": ["), INVALID_ARGUMENT, "`answer` is malformed");
    FAILS(affray_battle_answer(battle, 0, NULL), INVALID_ARGUMENT, "`answer` is null");
    FAILS(affray_battle_view(battle, 2, &text), INVALID_ARGUMENT, "seat");
    FAILS(affray_battle_view(battle, -2, &text), INVALID_ARGUMENT, "seat");
    FAILS(affray_battle_view(battle, 0, NULL), INVALID_ARGUMENT, "`json` is null");
    FAILS(affray_battle_suggest(battle, "oracle", 0, 1, &text), INVALID_ARGUMENT, "the bots are");
    FAILS(affray_battle_preview(battle, 0, "{\"pick\": []}", 0, &text), INVALID_ARGUMENT, "samples");
    FAILS(affray_battle_trace(battle, 0, &text), UNSUPPORTED, "tracing is off");
    FAILS(affray_battle_fork(battle, NULL), INVALID_ARGUMENT, "`fork` is null");
    FAILS(affray_battle_start(engine, "{}", 7, &other), INVALID_ARGUMENT, "setup");
    FAILS(affray_battle_load(engine, "junk", 4, &other), BAD_SAVE, "");
    FAILS(affray_engine_deck(engine, "nobody", &text), NOT_FOUND, "nobody");
    FAILS(affray_arena_new(engine, 0, &arena), INVALID_ARGUMENT, "is for `duel`");
    EXPECT(battle_checksum(battle) == before && !text.data && other.id == 0);

    // The new battle takes the closed one's slot, and still cannot be reached through its handle.
    MUST(affray_battle_close(battle));
    MUST(affray_battle_start(engine, DUEL, 7, &other));
    const AffrayBattle stale[] = {battle, {0}, {engine.id}, {UINT64_MAX}};
    for (size_t index = 0; index < sizeof stale / sizeof *stale; index++) {
        FAILS(affray_battle_pick(stale[index], 0, NULL, 0), STALE_HANDLE, "the battle is closed");
        FAILS(affray_battle_close(stale[index]), STALE_HANDLE, "the battle is closed");
    }
    EXPECT(battle_checksum(other) == before);
    MUST(affray_battle_close(other));
    affray_text_free(&text);
    affray_text_free(NULL);
}

static void answer_as(const char *bot, AffrayBattle battle, int decisions) {
    AffrayTurn turn;
    for (MUST(affray_battle_turn(battle, &turn)); !turn.is_over && decisions-- > 0;) {
        AffrayText answer;
        MUST(affray_battle_suggest(battle, bot, 4, (uint64_t)decisions, &answer));
        MUST(affray_battle_answer(battle, turn.seat, answer.data));
        affray_text_free(&answer);
        MUST(affray_battle_turn(battle, &turn));
    }
}

static bool look_alike(AffrayBattle one, AffrayBattle other, int32_t seat) {
    AffrayText first, second;
    MUST(affray_battle_view(one, seat, &first));
    MUST(affray_battle_view(other, seat, &second));
    bool are_alike = says(&first, second.data);
    affray_text_free(&second);
    return are_alike;
}

static void copies_go_on_alike(AffrayEngine engine, const char *setup) {
    AffrayBattle battle, fork, loaded, sample;
    AffrayText text;
    AffrayTurn turn;
    MUST(affray_battle_start(engine, setup, 7, &battle));
    MUST(affray_battle_set_tracing(battle, true));
    answer_as("random", battle, 9);
    answer_as("search", battle, 1);
    MUST(affray_battle_trace(battle, 0, &text));
    EXPECT(says(&text, "\"text\":\""));
    MUST(affray_battle_pending(battle, &text));
    EXPECT(says(&text, "\"options\":["));

    MUST(affray_battle_resample(battle, 0, 5, &sample));
    EXPECT(look_alike(battle, sample, 0) && !look_alike(battle, sample, AFFRAY_REFEREE));
    FAILS(affray_battle_save(sample, &text), BAD_SAVE, "resampled");

    MUST(affray_battle_fork(battle, &fork));
    MUST(affray_battle_save(battle, &text));
    FAILS(affray_battle_load(engine, text.data, text.length / 2, &loaded), BAD_SAVE, "");
    MUST(affray_battle_load(engine, text.data, text.length, &loaded));
    affray_text_free(&text);

    // Battles outlive their engine's handle.
    MUST(affray_engine_close(engine));
    FAILS(affray_engine_describe(engine, &text), STALE_HANDLE, "the engine is closed");
    MUST(affray_battle_play_out(battle, 3));
    EXPECT(battle_checksum(fork) != battle_checksum(battle));
    MUST(affray_battle_play_out(fork, 3));
    MUST(affray_battle_play_out(loaded, 3));
    EXPECT(battle_checksum(fork) == battle_checksum(battle) && battle_checksum(loaded) == battle_checksum(battle));

    MUST(affray_battle_turn(battle, &turn));
    EXPECT(turn.is_over && turn.winners != 0);
    MUST(affray_battle_pending(battle, &text));
    EXPECT(strcmp(text.data, "null") == 0);
    affray_text_free(&text);
    FAILS(affray_battle_pick(battle, 0, NULL, 0), REFUSED, "no question is open");

    const AffrayBattle all[] = {battle, fork, loaded, sample};
    for (size_t index = 0; index < sizeof all / sizeof *all; index++) {
        MUST(affray_battle_close(all[index]));
    }
}

static void a_duel_describes_and_previews(AffrayEngine engine) {
    AffrayBattle battle;
    AffrayText text;
    MUST(affray_engine_describe(engine, &text));
    EXPECT(strstr(text.data, "\"frost-watch\"") && says(&text, "\"id\":900100"));
    MUST(affray_battle_start(engine, DUEL, 7, &battle));
    MUST(affray_battle_preview(battle, 0, "{\"pick\": []}", 2, &text));
    EXPECT(says(&text, "[{"));
    MUST(affray_battle_close(battle));
}

int main(void) {
    EXPECT(strchr(affray_version(), '.') && !*affray_error_message());
    loading_reports_its_problems();
    AffrayEngine duel = load("duel", NULL);
    bad_calls_change_nothing(duel);
    a_duel_describes_and_previews(duel);
    copies_go_on_alike(duel, DUEL);
    copies_go_on_alike(load("table", NULL), "{\"seats\": 4}");
    EXPECT(affray_open_handles() == 0);
    return EXIT_SUCCESS;
}
