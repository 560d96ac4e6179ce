// A duel of the starter pack. Seat 0 thinks ahead on resamples, and seat 1 is the greedy bot.
// Given a path, it saves the game there, for `affray replay`.

#include "must.h"

static AffrayBattle start(AffrayEngine engine) {
    AffrayText first, second;
    MUST(affray_engine_deck(engine, "frost-watch", &first));
    MUST(affray_engine_deck(engine, "wreckers", &second));
    char setup[2048];
    snprintf(setup, sizeof setup, "{\"players\": [%s, %s]}", first.data, second.data);
    affray_text_free(&first);
    affray_text_free(&second);

    AffrayBattle battle;
    MUST(affray_battle_start(engine, setup, 7, &battle));
    return battle;
}

// The option that wins most random playouts. They start from resamples, so the seat learns no secret.
static uint16_t best_option(AffrayBattle battle, const AffrayTurn *turn) {
    uint16_t best = 0;
    int most_wins = 0;
    for (uint16_t option = 0; option < turn->options; option++) {
        int wins = 0;
        for (uint64_t seed = 1; seed <= 3; seed++) {
            AffrayBattle imagined;
            AffrayTurn end;
            MUST(affray_battle_resample(battle, turn->seat, seed, &imagined));
            MUST(affray_battle_pick(imagined, turn->seat, &option, 1));
            MUST(affray_battle_play_out(imagined, seed));
            MUST(affray_battle_turn(imagined, &end));
            MUST(affray_battle_close(imagined));
            wins += (end.winners >> turn->seat) & 1;
        }
        if (wins > most_wins) {
            most_wins = wins;
            best = option;
        }
    }
    return best;
}

static void save(AffrayBattle battle, const char *path) {
    AffrayText text;
    MUST(affray_battle_save(battle, &text));
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(text.data, 1, text.length, file) != text.length || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    affray_text_free(&text);
}

int main(int argc, char **argv) {
    AffrayEngine engine;
    MUST(affray_engine_load("duel", NULL, 0, NULL, &engine));
    AffrayBattle battle = start(engine);

    AffrayTurn turn;
    unsigned decisions = 0;
    for (MUST(affray_battle_turn(battle, &turn)); !turn.is_over; MUST(affray_battle_turn(battle, &turn))) {
        // A game would show `affray_battle_view` and `affray_battle_pending` to its player here.
        if (turn.seat == 0 && turn.min == 1 && turn.max == 1) {
            uint16_t option = best_option(battle, &turn);
            MUST(affray_battle_pick(battle, turn.seat, &option, 1));
        } else {
            AffrayText answer;
            MUST(affray_battle_suggest(battle, "greedy", 0, decisions, &answer));
            MUST(affray_battle_answer(battle, turn.seat, answer.data));
            affray_text_free(&answer);
        }
        decisions++;
    }
    const char *results[] = {"a draw", "seat 0 wins", "seat 1 wins"};
    printf("%s after %u decisions\n", results[turn.winners], decisions);

    if (argc > 1) {
        save(battle, argv[1]);
    }
    MUST(affray_battle_close(battle));
    MUST(affray_engine_close(engine));
    return affray_open_handles() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
