//! A digest of what an arena means. Slots, ranks and the order of free lists are left out, as they show nowhere.

use affray_core::EntityId;

use crate::rules::Rules;
use crate::state::{Side, State};
use crate::{Ability, Amounts, FighterId, Nanos, Vec2, WindowKind};

#[derive(Clone, Copy, Default)]
struct Digest(u64);

impl Digest {
    #[inline]
    fn words(self, words: impl IntoIterator<Item = u64>) -> Self {
        // One wide multiplication a word, with its halves folded together.
        Self(words.into_iter().fold(self.0, |sum, word| {
            let product = u128::from(sum ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        }))
    }

    /// NaN's bits differ between processors.
    fn numbers(self, numbers: impl IntoIterator<Item = f64>) -> Self {
        self.words(numbers.into_iter().map(|number| if number.is_nan() { u64::MAX } else { number.to_bits() }))
    }

    fn vectors(self, vectors: impl IntoIterator<Item = Vec2>) -> Self {
        self.numbers(vectors.into_iter().flat_map(|vector| [vector.x, vector.z]))
    }

    fn times(self, times: impl IntoIterator<Item = Nanos>) -> Self {
        self.words(times.into_iter().map(|time| time.0 as u64))
    }

    fn text(self, text: &str) -> Self {
        let word = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        self.words(text.as_bytes().chunks(8).map(word).chain([text.len() as u64]))
    }

    fn fighter(self, state: &State, fighter: Option<FighterId>) -> Self {
        let subject =
            fighter.filter(|&fighter| state.has(fighter)).map_or(0, |fighter| state.profile(fighter).subject.0);
        self.words([subject as u64, (subject >> 64) as u64])
    }

    fn variables(self, state: &State, node: EntityId) -> Self {
        let variables = state.field().variables(node);
        self.unordered(variables.map(|(name, value)| Self(name.0.into()).numbers([value])))
    }

    fn unordered(self, parts: impl Iterator<Item = Self>) -> Self {
        self.words([parts.fold(0, |sum: u64, part| sum.wrapping_add(part.0))])
    }
}

pub(crate) fn digest_ability(ability: &Ability) -> u64 {
    let timeline = &ability.timeline;
    let mut digest = Digest::default().text(ability.id.as_str()).text(timeline.action.as_str()).times(timeline.phases);
    digest = digest.times([ability.cooldown]).words([ability.instancing as u64, ability.group as u64]);
    if let Some(trigger) = &ability.trigger {
        digest = digest.text(trigger.tag.as_str()).words([trigger.takes_descendants.into()]);
    }
    for mark in &timeline.marks {
        let texts = [mark.track.as_str(), mark.item.as_str(), mark.type_id.as_str(), &mark.payload];
        digest = texts.into_iter().fold(digest.times([mark.time]).words([mark.kind as u64]), Digest::text);
    }
    for window in &ability.windows {
        digest = digest.times([window.from, window.to]);
        digest = match &window.kind {
            WindowKind::Defence(defence) => digest.words([1 + *defence as u64]),
            WindowKind::Cancel(ids) => ids.iter().fold(digest, |digest, id| digest.text(id.as_str())),
        };
    }
    digest.0
}

fn digest_fighter(rules: &Rules, state: &State, fighter: FighterId) -> Digest {
    let (vitals, profile, body) = (state.vitals(fighter), state.profile(fighter), state.body(fighter));
    let goal = profile.goal.map_or([f64::NAN; 3], |goal| [goal.position.x, goal.position.z, goal.radius]);
    let mut digest = Digest(profile.team.map_or(256, u64::from))
        .fighter(state, Some(fighter))
        .text(state.roster.owner_name(vitals.owner))
        .numbers(
            [vitals.health, vitals.poise, profile.radius, profile.fraction].into_iter().chain(profile.base).chain(goal),
        )
        .vectors([body.position, body.velocity, body.heading, profile.direction])
        .times([profile.born, state.drives[state.rank(fighter)].frozen_until])
        .variables(state, vitals.node);
    for entity in state.entities(fighter) {
        let tenure = &state.tenures[entity.index()];
        digest = digest
            .words([rules.definition(state.field().def(entity)).id.into(), tenure.run.0, tenure.arrival])
            .times([tenure.expires, tenure.next_tick, tenure.next_round])
            .fighter(state, tenure.source)
            .variables(state, entity);
    }
    digest
}

pub(crate) fn checksum(rules: &Rules, state: &State) -> u64 {
    let (board, catalog) = (state.board(), &state.catalog);
    let name = |owner: u32| state.roster.owner_name(owner);
    let owners = (0..).zip(state.owners.iter()).filter(|(_, owner)| owner.uses > 0).map(|(index, owner)| {
        let digest = Digest(owner.buffered.0).text(name(index)).fighter(state, owner.fighter);
        digest.times([owner.frozen_until, owner.lag, owner.buffered_until])
    });
    let grants = state.grants.iter().filter(|grant| !grant.is_revoked).map(|grant| {
        Digest(grant.id.0)
            .words([grant.instance, grant.ability.0.into()])
            .times([grant.ready_at])
            .text(name(grant.owner))
    });
    let runs = state.runs.iter().filter(|run| run.is_live()).map(|run| {
        let version = catalog.versions[run.version as usize].digest;
        Digest(run.id.0)
            .words([run.grant.0, run.tick, version, run.marks_passed.into(), run.phase as u64])
            .times([run.start])
    });
    let flights = state.flights.iter().filter(|flight| !flight.is_over).map(|flight| {
        let (projectile, Amounts { health, poise, knockback }) = (&flight.projectile, flight.projectile.amounts);
        let side = match flight.side {
            Side::Team(team) => Digest(team.into()),
            Side::Owner(owner) => Digest(256).text(name(owner)),
            Side::Nobody => Digest(257),
        };
        side.words([flight.id.0, rules.definition(flight.status).id.into()])
            .fighter(state, Some(projectile.source))
            .text(state.roster.kind_tag(projectile.kind).map_or("", |tag| tag.as_str()))
            .vectors([projectile.position, projectile.velocity])
            .numbers([projectile.radius, health, poise].into_iter().chain(knockback))
            .times([projectile.lifetime])
    });
    Digest(board.rng.0)
        .times([board.clock, board.move_clock])
        .words([board.ability_tick.map_or(0, |tick| tick.wrapping_add(1)), board.move_tick])
        .words([board.grants, board.activations, board.instances, board.projectiles, board.arrivals])
        .words(catalog.current.iter().map(|&version| catalog.versions[version as usize].digest))
        .unordered(state.ranks.iter().map(|ranked| digest_fighter(rules, state, ranked.fighter)))
        .unordered(owners)
        .unordered(grants)
        .unordered(runs)
        .unordered(flights)
        .0
}
