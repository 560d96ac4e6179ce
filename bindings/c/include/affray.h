/* Affray's C interface. cbindgen writes this file: after a change to src/, run `bindings/c/check --write`. */

#ifndef AFFRAY_H
#define AFFRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// In place of a team: a fighter's allies are the others of its owner that have none.
#define AFFRAY_NO_TEAM -1

// In place of a kind: a fighter that content says nothing about.
#define AFFRAY_NO_KIND -1

// In place of a seat: one who sees every secret.
#define AFFRAY_REFEREE -1

// How a call ended. One that fails changes nothing, writes no result, and sets `affray_error_message`.
typedef enum {
    // It worked.
    AFFRAY_STATUS_OK = 0,
    // A pointer is null, a length or a number is out of range, or a text is malformed.
    AFFRAY_STATUS_INVALID_ARGUMENT = 1,
    // A handle is closed, or was never opened.
    AFFRAY_STATUS_STALE_HANDLE = 2,
    // A fighter, a grant, a name or a route does not exist.
    AFFRAY_STATUS_NOT_FOUND = 3,
    // The name is taken.
    AFFRAY_STATUS_ALREADY_EXISTS = 4,
    // Something that is under way does not allow it.
    AFFRAY_STATUS_CONFLICT = 5,
    // The rules do not allow it now: an illegal answer, a cooldown or a cost.
    AFFRAY_STATUS_REFUSED = 6,
    // Nothing is installed that could do it.
    AFFRAY_STATUS_UNSUPPORTED = 7,
    // A pack cannot be read, or has mistakes.
    AFFRAY_STATUS_BAD_CONTENT = 8,
    // A save is corrupt or plays differently, or the battle cannot be saved.
    AFFRAY_STATUS_BAD_SAVE = 9,
    // Content failed while it ran.
    AFFRAY_STATUS_FAULT = 10,
    // A provider or a resample gave up, or the system refused something.
    AFFRAY_STATUS_FAILED = 11,
    // A bug in Affray. The arena or battle that met it can only be closed.
    AFFRAY_STATUS_INTERNAL = 12,
} AffrayStatus;

// Where a run stands.
typedef enum {
    // It has no effect yet.
    AFFRAY_PHASE_WINDUP,
    // It has its effect.
    AFFRAY_PHASE_ACTIVE,
    // Its effect is over.
    AFFRAY_PHASE_RECOVER,
    // It has run to its end, and is gone.
    AFFRAY_PHASE_COMPLETED,
    // It was ended early.
    AFFRAY_PHASE_CANCELLED,
} AffrayPhase;

// The sorts of a timeline's event.
typedef enum {
    // An instant.
    AFFRAY_MARK_KIND_NOTIFY,
    // The start of a state.
    AFFRAY_MARK_KIND_STATE_ENTER,
    // The end of a state.
    AFFRAY_MARK_KIND_STATE_EXIT,
} AffrayMarkKind;

// How a fighter takes a hit.
typedef enum {
    // Not at all.
    AFFRAY_REACTION_NONE,
    // It lost health.
    AFFRAY_REACTION_FLINCH,
    // It lost much of its poise at once.
    AFFRAY_REACTION_STAGGER,
    // It lost the last of its poise.
    AFFRAY_REACTION_KNOCKDOWN,
    // It lost the last of its health.
    AFFRAY_REACTION_DEATH,
} AffrayReaction;

// What stops a whole hit.
typedef enum {
    // Nothing.
    AFFRAY_DEFENCE_NONE,
    // The hit is blocked.
    AFFRAY_DEFENCE_GUARD,
    // The hit is turned aside.
    AFFRAY_DEFENCE_PARRY,
    // The hit passes through.
    AFFRAY_DEFENCE_INVULNERABLE,
} AffrayDefence;

// The sorts of `AffrayHappening`, with the fields that each sets.
typedef enum {
    // `fighter` was hit, with `outcome`.
    AFFRAY_HAPPENING_KIND_HIT,
    // `fighter` gained `amount` of health.
    AFFRAY_HAPPENING_KIND_HEALED,
    // `fighter` came back from death.
    AFFRAY_HAPPENING_KIND_REVIVED,
    // `fighter` got the status `id`, or got it again.
    AFFRAY_HAPPENING_KIND_STATUS_ADDED,
    // `fighter` lost the status `id`.
    AFFRAY_HAPPENING_KIND_STATUS_REMOVED,
    // The run `id` of `grant` started.
    AFFRAY_HAPPENING_KIND_ACTIVATED,
    // The run `id` was cancelled or replaced.
    AFFRAY_HAPPENING_KIND_CANCELLED,
    // The projectile `id` was launched.
    AFFRAY_HAPPENING_KIND_LAUNCHED,
    // The projectile `id` ended at `position`, on `fighter` if it hit one.
    AFFRAY_HAPPENING_KIND_LANDED,
    // Content asks for `name` to be shown or played at `fighter`.
    AFFRAY_HAPPENING_KIND_CUE,
} AffrayHappeningKind;

// Packs, compiled. It never changes, and any number of battles or arenas share it.
typedef struct {
    // Opaque. 0 is no engine.
    uint64_t id;
} AffrayEngine;

// Fighters, their abilities and statuses, and the provider that steers them.
typedef struct {
    // Opaque. 0 is no arena.
    uint64_t id;
} AffrayArena;

// UTF-8 that the caller owns, and gives to `affray_text_free`.
typedef struct {
    // It ends in NUL.
    char *data;
    // In bytes, without the NUL.
    size_t length;
} AffrayText;

// A run that a step has moved.
typedef struct {
    // Which.
    uint64_t activation;
    // How far it has come.
    int64_t elapsed_nanoseconds;
    // Where that is.
    AffrayPhase phase;
} AffrayRun;

// An event of a timeline, which a run has passed.
typedef struct {
    // The run.
    uint64_t activation;
    // Which sort it is.
    AffrayMarkKind kind;
    // When, from the run's start.
    int64_t nanoseconds;
    // Its track's id.
    const char *track;
    // Its notify's or state's id.
    const char *item;
    // What the game should make of it.
    const char *type_id;
    // A JSON object.
    const char *payload;
} AffrayMark;

// What a step did, in order of activation. It is lent until this arena's next `affray_arena_advance_abilities`.
typedef struct {
    // The runs that it moved.
    const AffrayRun *runs;
    // How many there are.
    size_t run_count;
    // The events that they passed.
    const AffrayMark *marks;
    // How many there are.
    size_t mark_count;
} AffrayAbilityStep;

// A fighter of one arena, until it is removed.
typedef struct {
    // Opaque. 0 is no fighter.
    uint64_t id;
} AffrayFighter;

// Damage to deal. Zeros stand for no source, physical damage and no push.
typedef struct {
    // Who deals it, if a fighter does.
    AffrayFighter source;
    // Who takes it.
    AffrayFighter target;
    // From `affray_arena_damage_type`.
    uint16_t damage_type;
    // The damage to health.
    double health;
    // The damage to poise.
    double poise;
    // The push, as x, y and z. It is only reported: the game moves the fighter.
    double knockback[3];
} AffrayHit;

// What a hit did.
typedef struct {
    // The hit as it landed: its type after handlers, and what the target lost.
    AffrayHit applied;
    // The target's health just after it.
    double health;
    // The target's poise just after it.
    double poise;
    // How the target took it.
    AffrayReaction reaction;
    // What stopped it.
    AffrayDefence defence;
} AffrayOutcome;

// A point or a direction on the ground.
typedef struct {
    // East.
    double x;
    // North.
    double z;
} AffrayVec2;

// Some fighters, in the order of subjects. They are lent until the same function next succeeds on this arena.
typedef struct {
    // The first of them.
    const AffrayFighter *fighters;
    // How many there are.
    size_t count;
} AffrayFound;

// The game's own name for a fighter, which is not all zeros. Scripts write its 128 bits as a UUID.
typedef struct {
    // The first 16 digits.
    uint64_t high;
    // The last 16.
    uint64_t low;
} AffraySubject;

// What a fighter starts with. `affray_fighter_spec` fills one in.
typedef struct {
    // The game's name for it. Fighters move, and are reported, in the order of these.
    AffraySubject subject;
    // Who holds its abilities.
    const char *owner;
    // The id of a `define fighter`, whose abilities, statuses and figures it gets, or `AFFRAY_NO_KIND`.
    int64_t kind;
    // From 0 to 255, or `AFFRAY_NO_TEAM`.
    int32_t team;
    // Where it stands.
    AffrayVec2 position;
    // Its size, for shapes and projectiles.
    double radius;
    // Its most health.
    double health;
    // Its most poise.
    double poise;
    // Its top speed.
    double speed;
    // How fast its velocity can change.
    double acceleration;
} AffrayFighterSpec;

// A fighter as it stands.
typedef struct {
    // The game's name for it.
    AffraySubject subject;
    // Where it stands.
    AffrayVec2 position;
    // How it moves, in a second.
    AffrayVec2 velocity;
    // Of length 1.
    AffrayVec2 facing;
    // Its size.
    double radius;
    // 0 when it is dead.
    double health;
    // Its most health.
    double max_health;
    // What poise it has left.
    double poise;
    // Its most poise.
    double max_poise;
    // Its team, or `AFFRAY_NO_TEAM`.
    int32_t team;
    // Whether it has a goal.
    bool is_navigating;
} AffrayFighterState;

// Something that a call set off. The fields that its kind does not name are zeros.
typedef struct {
    // Which sort it is.
    AffrayHappeningKind kind;
    // Whom it happened to.
    AffrayFighter fighter;
    // A status's definition, a run or a projectile.
    uint64_t id;
    // The grant that was used.
    uint64_t grant;
    // The health that was gained.
    double amount;
    // Where a projectile ended.
    AffrayVec2 position;
    // Content's name for a cue.
    const char *name;
    // What a hit did.
    AffrayOutcome outcome;
} AffrayHappening;

// Happenings, in order. They are lent until this arena's next `affray_arena_happenings`.
typedef struct {
    // The first of them.
    const AffrayHappening *items;
    // How many there are.
    size_t count;
} AffrayHappenings;

// Where a fighter is told to head, until it is told otherwise.
typedef struct {
    // Who.
    AffrayFighter fighter;
    // Of any finite length. With zero, it brakes.
    AffrayVec2 direction;
    // The share of its top speed, from 0 to 1.
    double fraction;
} AffrayIntent;

// Where the game's own physics has a fighter.
typedef struct {
    // Who.
    AffrayFighter fighter;
    // Where it stands.
    AffrayVec2 position;
    // How it moves, in a second.
    AffrayVec2 velocity;
    // With zero, it faces as before.
    AffrayVec2 facing;
} AffrayPose;

// What a fighter did in a frame. One that moves to its goal has two of these.
typedef struct {
    // Who.
    AffrayFighter fighter;
    // Where it stands now.
    AffrayVec2 position;
    // Whether this says that it has reached its goal, and not that its position changed.
    bool is_arrival;
} AffrayMove;

// A frame's moves, in the order of subjects. They are lent until this arena's next `affray_arena_advance`.
typedef struct {
    // The first of them.
    const AffrayMove *moves;
    // How many there are.
    size_t count;
} AffrayFrame;

// A fighter that asks the way.
typedef struct {
    // Who it is.
    AffraySubject subject;
    // Where it stands.
    AffrayVec2 position;
    // Where it is going.
    AffrayVec2 goal;
    // How near counts as there.
    double radius;
    // The tick of the frame.
    uint64_t tick;
} AffrayTraveller;

// What a fighter should do in this frame.
typedef struct {
    // Whether to stop where it is, and drop its goal. It starts false.
    bool has_arrived;
    // Of any finite length. It starts at zero.
    AffrayVec2 direction;
    // The share of its top speed, from 0 to 1. It starts at 1.
    double fraction;
} AffraySteering;

// Fills in `steering` and returns null, or fails the whole frame by returning the reason, which is copied.
//
// It is called by the thread that advances, once a frame for each fighter with a goal, in the order of subjects. It
// may read its arena, as that was before the frame, but changing it is a conflict. It must not throw or `longjmp`.
typedef const char *(*AffraySteer)(void *context, const AffrayTraveller *traveller, AffraySteering *steering);

// A map of square cells.
typedef struct {
    // Its cells along x, from 1 to 4,096.
    uint32_t width;
    // Its cells along z.
    uint32_t height;
    // The cost of entering each cell, row by row. Zero or less blocks it. They are copied.
    const double *costs;
    // `width * height`, or 0 for a cost of 1 everywhere.
    size_t cost_count;
    // Whether there are diagonal moves.
    bool has_diagonals;
    // The outer corner of cell (0, 0).
    AffrayVec2 origin;
    // The side of a cell.
    double cell_size;
} AffrayGrid;

// An arena's state at one moment, apart from its provider, its grid and its reaction policy.
typedef struct {
    // Opaque. 0 is no snapshot.
    uint64_t id;
} AffraySnapshot;

// A duel or a table.
typedef struct {
    // Opaque. 0 is no battle.
    uint64_t id;
} AffrayBattle;

// Where a battle stands: its open question, or else its outcome.
typedef struct {
    // Whether it has ended. Then only `winners` is set.
    bool is_over;
    // Bit `n` is set if seat `n` won. A draw sets none.
    uint64_t winners;
    // Who is asked.
    int32_t seat;
    // The fewest picks.
    size_t min;
    // The most picks.
    size_t max;
    // How many options there are to pick from.
    size_t options;
} AffrayTurn;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.1.0".
const char *affray_version(void);

// Opens an empty arena with the standard abilities, direct navigation and an engine's content. An engine whose id is 0
// stands for no content. Content's chances follow the seed.
AffrayStatus affray_arena_new(AffrayEngine engine, uint64_t seed, AffrayArena *arena);

// Frees an arena, with its script objects and the arrays that it has lent.
AffrayStatus affray_arena_close(AffrayArena arena);

// Gives a digest of the state that is the same on every platform.
AffrayStatus affray_arena_checksum(AffrayArena arena, uint64_t *checksum);

// Makes any call that a script can, with a JSON list of arguments, and gives its Result. A call that the arena refuses
// is `AFFRAY_STATUS_OK`, with a Result whose `ok` is false.
//
// With an `object` of 0 the method is the runtime's or the module's. A call that makes an object gives
// `{"object": NUMBER, "class": NAME}`: pass that as an argument, and its number as `object`.
AffrayStatus affray_arena_call(AffrayArena arena,
                               uint64_t object,
                               const char *method,
                               const char *arguments,
                               AffrayText *result);

// Lets go of a script object. What else holds it, as the arena holds its provider, still does.
AffrayStatus affray_arena_release(AffrayArena arena, uint64_t object);

// Gives an owner an ability, such as "combat-ability:dash". Grants count from 1, and are never used again.
AffrayStatus affray_arena_grant(AffrayArena arena, const char *owner, const char *ability, uint64_t *grant);

// Gives the first of an owner's grants of an ability, such as one that came with its fighter's kind.
AffrayStatus affray_arena_find_grant(AffrayArena arena, const char *owner, const char *ability, uint64_t *grant);

// Says whether a grant could be activated now, and how long its cooldown has left. Either pointer may be null.
AffrayStatus affray_arena_read_grant(AffrayArena arena,
                                     uint64_t grant,
                                     bool *can_activate,
                                     int64_t *cooldown_nanoseconds);

// Starts a run and the grant's cooldown. `activation` may be null.
AffrayStatus affray_arena_activate(AffrayArena arena, uint64_t grant, uint64_t tick, uint64_t *activation);

// Ends a run early, with no refund.
AffrayStatus affray_arena_cancel(AffrayArena arena, uint64_t activation);

// Moves runs, cooldowns and statuses on. Ticks must rise. `step` may be null.
AffrayStatus affray_arena_advance_abilities(AffrayArena arena,
                                            uint64_t tick,
                                            int64_t nanoseconds,
                                            AffrayAbilityStep *step);

// Gives the number that hits carry for a tag such as "Damage.Fire". It is part of the state, so a snapshot from before
// it was first asked for does not have it.
AffrayStatus affray_arena_damage_type(AffrayArena arena, const char *tag, uint16_t *damage_type);

// Deals a hit. `outcome` may be null.
AffrayStatus affray_arena_apply_damage(AffrayArena arena, const AffrayHit *hit, AffrayOutcome *outcome);

// Finds the fighters, living or dead, in the part of a circle that lies within half of `degrees` of a direction. 360
// degrees is the whole circle.
AffrayStatus affray_arena_fighters_in_arc(AffrayArena arena,
                                          AffrayVec2 centre,
                                          double radius,
                                          AffrayVec2 direction,
                                          double degrees,
                                          AffrayFound *found);

// A fighter of ordinary build at the origin, with no kind and no team.
AffrayFighterSpec affray_fighter_spec(AffraySubject subject, const char *owner);

// A fighter's place in the game's own arrays: 0 for the first, and so on. One that is added later takes the place of
// one that was removed.
size_t affray_fighter_index(AffrayFighter fighter);

// Adds a fighter that is full, at rest and facing along x.
AffrayStatus affray_arena_add_fighter(AffrayArena arena, const AffrayFighterSpec *spec, AffrayFighter *fighter);

// Removes a fighter and its statuses. Its owner keeps its grants.
AffrayStatus affray_arena_remove_fighter(AffrayArena arena, AffrayFighter fighter);

// Gives the fighter with a subject, such as one that a script call added.
AffrayStatus affray_arena_find_fighter(AffrayArena arena, AffraySubject subject, AffrayFighter *fighter);

// Writes the state of each of `count` fighters.
AffrayStatus affray_arena_read_fighters(AffrayArena arena,
                                        const AffrayFighter *fighters,
                                        size_t count,
                                        AffrayFighterState *states);

// Lists what the last call that dealt damage, moved time or ran content set off.
AffrayStatus affray_arena_happenings(AffrayArena arena, AffrayHappenings *happenings);

// Sets `count` intents, or none if one is refused. Each drops its fighter's goal.
AffrayStatus affray_arena_set_intents(AffrayArena arena, const AffrayIntent *intents, size_t count);

// Sets `count` poses, or none if one is refused.
AffrayStatus affray_arena_set_poses(AffrayArena arena, const AffrayPose *poses, size_t count);

// Moves every fighter and projectile, or on any failure none. Ticks may repeat or skip, but not go back. `frame` may
// be null, which spares listing the moves.
AffrayStatus affray_arena_advance(AffrayArena arena, uint64_t tick, int64_t nanoseconds, AffrayFrame *frame);

// The same, but faster: it writes where each fighter that moved now stands into the game's own array, at its
// `affray_fighter_index`. `count` is at least the most fighters that the arena has held at once.
//
// `arrivals`, which may be null, gets those that reached their goals, until this arena's next such call.
AffrayStatus affray_arena_advance_into(AffrayArena arena,
                                       uint64_t tick,
                                       int64_t nanoseconds,
                                       AffrayVec2 *positions,
                                       size_t count,
                                       AffrayFound *arrivals);

// Gives a fighter a goal, to which each frame steers it until it is within `radius`.
AffrayStatus affray_arena_navigate_to(AffrayArena arena, AffrayFighter fighter, AffrayVec2 goal, double radius);

// Has fighters head straight for their goals, as they do at first.
AffrayStatus affray_arena_steer_directly(AffrayArena arena);

// Has a function steer them. `context` is passed to it, and must last until it is replaced or the arena is closed.
AffrayStatus affray_arena_steer_by(AffrayArena arena, AffraySteer steer, void *context);

// Has them follow the cheapest routes of a grid.
AffrayStatus affray_arena_steer_over(AffrayArena arena, const AffrayGrid *grid);

// Sets the cost of entering a cell of the grid that steers. It counts from the next frame.
AffrayStatus affray_arena_set_cell_cost(AffrayArena arena, int32_t x, int32_t y, double cost);

// Opens a snapshot of an arena.
AffrayStatus affray_arena_snapshot(AffrayArena arena, AffraySnapshot *snapshot);

// Writes the state over an older snapshot, without allocating.
AffrayStatus affray_arena_snapshot_into(AffrayArena arena, AffraySnapshot snapshot);

// Returns to a snapshot of any arena of the same engine. The fighters and grants of that moment are good again.
AffrayStatus affray_arena_restore(AffrayArena arena, AffraySnapshot snapshot);

// Frees a snapshot.
AffrayStatus affray_snapshot_close(AffraySnapshot snapshot);

// Starts a battle from a setup in JSON, such as `{"players": [deck, deck]}` or `{"seats": 5}`.
AffrayStatus affray_battle_start(AffrayEngine engine, const char *setup, uint64_t seed, AffrayBattle *battle);

// Frees a battle.
AffrayStatus affray_battle_close(AffrayBattle battle);

// Says who is asked and how much there is to pick from, or who has won. It builds no JSON.
AffrayStatus affray_battle_turn(AffrayBattle battle, AffrayTurn *turn);

// Gives the open question with what each option means, or `null` at the end. It is for the asked seat alone.
AffrayStatus affray_battle_pending(AffrayBattle battle, AffrayText *json);

// Gives the state as a seat, or `AFFRAY_REFEREE`, sees it.
AffrayStatus affray_battle_view(AffrayBattle battle, int32_t seat, AffrayText *json);

// Answers with `count` indexes into the options, and runs to the next question. The engine chooses any dice.
AffrayStatus affray_battle_pick(AffrayBattle battle, int32_t seat, const uint16_t *picks, size_t count);

// Answers with `{"pick": [index], "pay"?: [die]}`, and runs to the next question.
AffrayStatus affray_battle_answer(AffrayBattle battle, int32_t seat, const char *answer);

// Gives the answer that a bot would give, from what the asked seat knows, or `null` at the end.
//
// `bot` is "random", "greedy" or "search". `playouts` bounds a search, and 0 means 1,000.
AffrayStatus affray_battle_suggest(AffrayBattle battle,
                                   const char *bot,
                                   uint32_t playouts,
                                   uint64_t seed,
                                   AffrayText *answer);

// Plays to the end at random, at the speed of a batch.
AffrayStatus affray_battle_play_out(AffrayBattle battle, uint64_t seed);

// In a duel, gives a list of what an answer may lead to, over 1 to 1,000 samples.
AffrayStatus affray_battle_preview(AffrayBattle battle,
                                   int32_t seat,
                                   const char *answer,
                                   uint32_t samples,
                                   AffrayText *json);

// Opens an independent copy, generator included.
AffrayStatus affray_battle_fork(AffrayBattle battle, AffrayBattle *fork);

// Opens a battle that `seat` cannot tell from this one, in which all else is drawn from `seed`.
AffrayStatus affray_battle_resample(AffrayBattle battle, int32_t seat, uint64_t seed, AffrayBattle *sample);

// Gives a digest of the position, secrets included, that is the same on every platform.
AffrayStatus affray_battle_checksum(AffrayBattle battle, uint64_t *checksum);

// Has answers explain themselves from now on, or stop. A fork or a resample starts without.
AffrayStatus affray_battle_set_tracing(AffrayBattle battle, bool is_on);

// Gives `{trace, text}`: why the last answer went as it did, as a seat or `AFFRAY_REFEREE` may know it.
AffrayStatus affray_battle_trace(AffrayBattle battle, int32_t seat, AffrayText *json);

// Gives the game so far as the text of an `.affray` file. A resample has none, as no seed leads to it.
AffrayStatus affray_battle_save(AffrayBattle battle, AffrayText *save);

// Opens the battle that `length` bytes of a save lead to.
AffrayStatus affray_battle_load(AffrayEngine engine, const char *save, size_t length, AffrayBattle *battle);

// Reads and compiles the packs at `pack_count` paths, or with none a starter pack.
//
// `ruleset` is "duel", "table", "arena", or null for what the packs say. `game_version`, such as "v4.7.0", is for
// duels of an earlier version, and usually null.
AffrayStatus affray_engine_load(const char *ruleset,
                                const char *const *packs,
                                size_t pack_count,
                                const char *game_version,
                                AffrayEngine *engine);

// Lets go of an engine. What was started from it goes on.
AffrayStatus affray_engine_close(AffrayEngine engine);

// Gives `{ruleset, warnings, decks, definitions}`: the diagnostics that did not stop the packs from compiling, the
// names of their decks, and `{kind, id, key, name, text}` of each definition, for players to read.
AffrayStatus affray_engine_describe(AffrayEngine engine, AffrayText *json);

// Gives one of the packs' decks, by its file's name without ".toml", as the JSON that a duel's setup takes.
AffrayStatus affray_engine_deck(AffrayEngine engine, const char *name, AffrayText *json);

// How many engines, battles, arenas and snapshots are open. The library holds them, so a leak checker cannot tell
// that one was forgotten.
size_t affray_open_handles(void);

// Frees a text and sets it to zeros. It ignores null, and a text of zeros.
void affray_text_free(AffrayText *text);

// Why this thread's last failed call failed, or "" if none has. It is good until another fails on this thread.
const char *affray_error_message(void);

// The same as JSON: `{message, path?, index?, diagnostics?, location?, definitions?}`.
const char *affray_error_json(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* AFFRAY_H */
