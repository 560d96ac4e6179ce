// Calls every method of EVEngine's Combat guide, as a game's script would.

const HERO = "0a000000-0000-4000-8000-00000000000a";
const SLIME = "5b000000-0000-4000-8000-00000000000b";

function must(result) {
    if (!result.ok) throw result.status.summary;
    return result.value;
}

function same(got, wanted) {
    if (typeof got != typeof wanted || got != wanted) throw "wanted " + wanted + ", got " + got;
}

function refused(result, code, path) {
    same(result.ok, false);
    same(result.value, null);
    same(result.diagnostics[0].code, code);
    same(result.diagnostics[0].path, path);
}

function timeline(action, amount) {
    return format(@"{""schema"": ""eve.action.timeline"", ""schemaVersion"": 4, ""actionId"": ""%s"",
        ""durationNs"": 500000000, ""splitTimestampsNs"": [150000000, 300000000],
        ""animationUri"": """", ""animationSections"": [], ""metadata"": {},
        ""montage"": {""basePlayRate"": 1, ""looping"": false, ""footIk"": false, ""animationLayer"": 0,
            ""defaultBlendInNs"": 0, ""defaultBlendOutNs"": 0, ""blendOutOffsetNs"": 0,
            ""rootMotionHorizontal"": true, ""rootMotionVertical"": true, ""rootMotionRotation"": true},
        ""tracks"": [{""id"": ""lane:main"", ""label"": """", ""kind"": ""gameplay"",
            ""muted"": false, ""locked"": false, ""states"": [],
            ""notifies"": [{""id"": ""hit:jab"", ""type"": ""game:damage"", ""timeNs"": 200000000, ""enabled"": true,
                ""payload"": {""damageType"": ""Damage.Blunt"", ""amount"": %d}}]}]}", action, amount);
}

local combat = eve.Combat();
same(combat.getName(), "Combat");
local created = combat.newRuntime();
same(created.ownership, "owned");
local rt = must(created);
same(rt.ownership(), "owned");
same(typeof rt, "Runtime");

// Fighters and movement.
same(must(rt.registerFighter(HERO, "player", 0, 0, 100, 50, 5, 18)).health, 100.0);
must(rt.registerFighter(SLIME, "monsters", 4, 0, 40, 10, 2, 18));
refused(rt.registerFighter(HERO, "player", 0, 0, 100, 50, 5, 18), "already_exists", "subject");

must(rt.setMoveIntent(HERO, 1, 0, 1));
local frame = must(rt.advance(1, 1.0 / 60));
same(frame.events.len(), 1);
same(frame.events[0].kind, "moved");
// With 32-bit floats, the step would be 16,666,668 ns.
same(must(rt.state(HERO)).velocity.x, 18 * (16666667 / 1e9));
same(must(rt.stop(HERO)).navigating, false);

same(must(rt.navigateTo(HERO, 3, 0, 0.1)).navigating, true);
local tick = 2;
while (must(rt.advance(tick++, 1.0 / 60)).arrivals.len() == 0) assert(tick < 200);
same(must(rt.state(HERO)).position.x, 3.0);
same(must(rt.advance(1 << 40, 0)).tick, 1099511627776);

// Damage.
local outcome = must(rt.applyDamage(HERO, SLIME, "Damage.Slash", 4, 6, 1, 0, 0));
same(outcome.health, 36.0);
same(outcome.reaction, "stagger");
refused(rt.applyDamage(HERO, SLIME, "Damage.Slash", -1, 0, 0, 0, 0), "invalid_argument", "healthDamage");

// The standard abilities.
local dash = must(rt.grantAbility("player", "combat-ability:dash")).grantId;
local run = must(rt.activateAbility(dash, 1)).activationId;
refused(rt.activateAbility(dash, 1), "precondition_violation", "cooldown");
same(must(rt.advanceAbilities(1, 0.1)).advances[0].phase, "active");
same(must(rt.abilityGrant(dash)).cooldownSeconds, 0.25);
same(must(rt.cancelAbility(run, 2)).phase, "cancelled");

// A timeline, replaced while it runs: the run keeps the old one, and the next has the new.
local weak = timeline("move:jab", 6), strong = timeline("move:hook", 30);
same(must(rt.registerTimelineAbility("skill:jab", weak, 0, "per-execution", "independent", "Input.Jab")).sectionCount, 3);
local jab = must(rt.grantAbility("player", "skill:jab")).grantId;
same(must(rt.matchingAbilities("player", "Input.Jab"))[0], jab);
must(rt.activateAbility(jab, 2));
same(must(rt.replaceTimelineAbility("skill:jab", strong, 0, "per-execution", "independent", "")).actionId, "move:hook");
must(rt.activateAbility(jab, 2));

local dealt = [];
foreach (advance in must(rt.advanceAbilities(3, 0.25)).advances) {
    foreach (event in advance.events) dealt.append(must(rt.applyTimelineDamage(HERO, SLIME, event.payloadJson)));
}
same(dealt.len(), 2);
same(dealt[0].appliedHealthDamage, 6.0);
same(dealt[1].reaction, "death");

// Providers: a grid with a wall, a function, and none.
local now = 1 << 40;
local grid = must(combat.newPathfinder(8, 8));
for (local y = 0; y < 8; y++) must(grid.setBlocked(5, y, true));
must(rt.setNavigationProvider(must(combat.newPathfinderNavigation(grid, 0, 0, 1))));
must(rt.navigateTo(HERO, 7.5, 0.5, 0.1));
local before = must(rt.checksum());
refused(rt.advance(now, 0.1), "not_found", HERO);
same(must(rt.checksum()), before);
must(grid.setBlocked(5, 7, false));
must(rt.advance(now, 0.1));

must(rt.clearNavigationProvider());
refused(rt.advance(now, 0.1), "unsupported", HERO);
must(rt.setNavigationProvider(@(state, goal, tick) { phase = "arrived" }));
same(must(rt.advance(now, 0.1)).events[0].kind, "arrived");

print("the guide's calls hold\n");
