//! An arena's state: flat tables of plain rows, and the core's field for statuses.
//!
//! What a frame of movement reads is kept apart, by *rank*, which is the order of subjects. All else is by slot.

use std::sync::Arc;

use affray_core::{DefId, EntityId, Field, Mark, SplitMix, Table, TableMark, Topics, World};

use crate::catalog::Catalog;
use crate::navigation::Goal;
use crate::roster::Roster;
use crate::{AbilityId, ActivationId, FighterId, GrantId, Nanos, Phase, Projectile, ProjectileId, Subject, Vec2};

/// The zone of what has left during this call, and can still be read.
pub(crate) const REMOVED: EntityId = EntityId(1);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Board {
    /// The clock of abilities and statuses, and the last tick that moved it.
    pub clock: Nanos,
    pub ability_tick: Option<u64>,
    /// The clock of movement and projectiles, and the last tick that moved it.
    pub move_clock: Nanos,
    pub move_tick: u64,
    /// No run was activated at a later tick.
    pub latest_activation: u64,
    /// The ids that were last given out.
    pub grants: u64,
    pub activations: u64,
    pub instances: u64,
    pub projectiles: u64,
    pub arrivals: u64,
    /// The rows of runs and of grants that are over, and wait to be swept.
    pub ended_runs: u32,
    pub revoked_grants: u32,
    /// How many fighters have a goal.
    pub travellers: u32,
    /// Every topic that a status has listened for beyond its own fighter.
    pub watched: Topics,
    pub rng: SplitMix,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vitals {
    pub health: f64,
    pub max_health: f64,
    pub poise: f64,
    pub max_poise: f64,
    /// That of the fighter in this slot. A free slot has one that no handle has yet.
    pub generation: u32,
    pub rank: u32,
    pub owner: u32,
    /// Holds its statuses and its own attributes, once it has any.
    pub node: EntityId,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    pub subject: Subject,
    pub team: Option<u8>,
    pub radius: f64,
    /// Its speed, acceleration, most health and most poise, before modifiers.
    pub base: [f64; 4],
    pub speed: f64,
    pub direction: Vec2,
    pub fraction: f64,
    pub goal: Option<Goal>,
    /// When it was registered, which is when its attributes start to regenerate.
    pub born: Nanos,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranked {
    pub subject: Subject,
    pub fighter: FighterId,
    /// It repeats the profile, so that a frame finds its few travellers without reading every profile.
    pub has_goal: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Drive {
    /// The velocity that its intent asks for.
    pub desired: Vec2,
    pub acceleration: f64,
    pub frozen_until: Nanos,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    /// Where it faces, at any length: normalising waits until somebody reads it.
    pub heading: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Owner {
    /// The fighter that its abilities act through.
    pub fighter: Option<FighterId>,
    /// How many fighters and grants it has.
    pub uses: u32,
    pub exclusive: ActivationId,
    /// The head of the chain of its grants, newest first.
    pub last_grant: GrantId,
    /// Its own clock stands still until the arena's gets here, and is behind that by `lag`.
    pub frozen_until: Nanos,
    pub lag: Nanos,
    pub buffered: GrantId,
    pub buffered_until: Nanos,
}

impl Owner {
    /// Its own clock, on which its runs, cooldowns and buffered input count.
    #[inline]
    pub fn now(&self, clock: Nanos) -> Nanos {
        Nanos(clock.max(self.frozen_until).0 - self.lag.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grant {
    pub id: GrantId,
    pub earlier: GrantId,
    pub instance: u64,
    pub ready_at: Nanos,
    pub owner: u32,
    pub ability: AbilityId,
    pub running: u32,
    pub is_revoked: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub id: ActivationId,
    pub grant: GrantId,
    pub tick: u64,
    pub start: Nanos,
    /// The elapsed time at which it next passes a mark or leaves a phase.
    pub next: Nanos,
    pub owner: u32,
    pub version: u32,
    pub marks_passed: u32,
    /// The entity that holds its content's variables and handlers.
    pub entity: EntityId,
    pub phase: Phase,
}

impl Run {
    #[inline]
    pub fn is_live(&self) -> bool {
        self.phase < Phase::Completed
    }
}

/// What the arena keeps of an entity, by its [`EntityId`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tenure {
    pub fighter: FighterId,
    pub source: Option<FighterId>,
    pub run: ActivationId,
    pub arrival: u64,
    pub expires: Nanos,
    pub next_tick: Nanos,
    /// When its limits per round refill.
    pub next_round: Nanos,
}

impl Tenure {
    pub const VACANT: Self = Self {
        fighter: FighterId { slot: 0, generation: 0 },
        source: None,
        run: ActivationId(0),
        arrival: 0,
        expires: Nanos::NEVER,
        next_tick: Nanos::NEVER,
        next_round: Nanos::NEVER,
    };

    #[inline]
    pub fn due(&self) -> Nanos {
        self.expires.min(self.next_tick).min(self.next_round)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub id: ProjectileId,
    pub projectile: Projectile,
    /// The side that it spares.
    pub side: Side,
    /// The status that it gives, or [`DefId::ZONE`].
    pub status: DefId,
    pub is_over: bool,
}

/// Fighters are allies if they have one team, or no team and one owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Team(u8),
    Owner(u32),
    /// That of a projectile whose owner is gone.
    Nobody,
}

macro_rules! state {
    ($($(#[$doc:meta])* $table:ident: $row:ty,)*) => {
        #[derive(Debug)]
        pub(crate) struct State {
            pub world: World<Board>,
            pub roster: Arc<Roster>,
            pub catalog: Arc<Catalog>,
            /// Whether ranks are in the order of subjects. Registering puts that off until the next frame.
            pub is_ranked: bool,
            $($(#[$doc])* pub $table: Table<$row>,)*
        }

        /// A point that a [`State`] can return to.
        pub(crate) struct StateMark {
            world: Mark,
            $($table: TableMark,)*
        }

        impl Clone for State {
            fn clone(&self) -> Self {
                let (world, roster, catalog) = (self.world.clone(), self.roster.clone(), self.catalog.clone());
                Self { world, roster, catalog, is_ranked: self.is_ranked, $($table: self.$table.clone(),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                self.world.clone_from(&source.world);
                (self.roster, self.catalog, self.is_ranked) = (source.roster.clone(), source.catalog.clone(), source.is_ranked);
                $(self.$table.clone_from(&source.$table);)*
            }
        }

        impl State {
            pub fn new(catalog: Arc<Catalog>, seed: u64) -> Self {
                let (board, mut world) = (Board { rng: SplitMix(seed), ..Board::default() }, World::default());
                world.swap(&mut affray_core::State { board, field: Field::new(REMOVED.index() + 1, 0), store: () });
                Self { world, roster: Arc::default(), catalog, is_ranked: true, $($table: Table::default(),)* }
            }

            #[inline]
            pub fn mark(&mut self) -> StateMark {
                StateMark { world: self.world.mark(), $($table: self.$table.mark(),)* }
            }

            #[inline]
            pub fn undo(&mut self, mark: StateMark) {
                self.world.undo(mark.world);
                $(self.$table.undo(mark.$table);)*
            }

            #[inline]
            pub fn commit(&mut self) {
                self.world.commit();
                $(self.$table.commit();)*
            }

            #[cold]
            pub fn roll_back(&mut self) {
                self.world.roll_back();
                $(self.$table.roll_back();)*
            }

            /// The bytes that the rows and the field take up.
            pub fn bytes(&self) -> usize {
                self.field().heap_bytes() $(+ size_of_val::<[$row]>(&self.$table))*
            }
        }
    };
}

state! {
    vitals: Vitals,
    profiles: Profile,
    ranks: Ranked,
    drives: Drive,
    bodies: Body,
    owners: Owner,
    /// In order of id.
    grants: Grant,
    /// In order of id.
    runs: Run,
    tenures: Tenure,
    /// The entities that listen beyond their own fighter. One that has gone is [`EntityId::NONE`] until it is swept.
    watchers: EntityId,
    /// The owners that may have buffered input.
    buffers: u32,
    flights: Flight,
}

/// Finds a row among those with rising ids. Ids have no gaps until rows are swept, so a guess usually hits.
#[inline]
fn position<T>(rows: &[T], id: u64, id_of: impl Fn(&T) -> u64) -> Option<usize> {
    let behind = usize::try_from(id_of(rows.last()?).checked_sub(id)?).ok()?;
    let first = (rows.len() - 1).saturating_sub(behind);
    if id_of(&rows[first]) == id {
        return Some(first);
    }
    rows[first..].binary_search_by_key(&id, id_of).ok().map(|offset| first + offset)
}

impl State {
    #[inline]
    pub fn board(&self) -> &Board {
        &self.world.state().board
    }

    #[inline]
    pub fn field(&self) -> &Field {
        &self.world.state().field
    }

    #[inline]
    pub fn has(&self, fighter: FighterId) -> bool {
        self.vitals.get(fighter.index()).is_some_and(|vitals| vitals.generation == fighter.generation)
    }

    #[inline]
    pub fn vitals(&self, fighter: FighterId) -> &Vitals {
        &self.vitals[fighter.index()]
    }

    #[inline]
    pub fn profile(&self, fighter: FighterId) -> &Profile {
        &self.profiles[fighter.index()]
    }

    #[inline]
    pub fn rank(&self, fighter: FighterId) -> usize {
        self.vitals(fighter).rank as usize
    }

    #[inline]
    pub fn body(&self, fighter: FighterId) -> &Body {
        &self.bodies[self.rank(fighter)]
    }

    #[inline]
    pub fn is_alive(&self, fighter: FighterId) -> bool {
        self.vitals(fighter).health > 0.0
    }

    #[inline]
    pub fn side(&self, fighter: FighterId) -> Side {
        self.profile(fighter).team.map_or(Side::Owner(self.vitals(fighter).owner), Side::Team)
    }

    #[inline]
    pub fn grant_index(&self, grant: GrantId) -> Option<usize> {
        position(&self.grants, grant.0, |row| row.id.0).filter(|&index| !self.grants[index].is_revoked)
    }

    /// The row of a run that is not over.
    #[inline]
    pub fn run_index(&self, activation: ActivationId) -> Option<usize> {
        position(&self.runs, activation.0, |row| row.id.0).filter(|&index| self.runs[index].is_live())
    }

    /// The row of an owner's exclusive run.
    #[inline]
    pub fn exclusive_run(&self, owner: u32) -> Option<usize> {
        Some(self.owners[owner as usize].exclusive).filter(|run| run.0 != 0).and_then(|run| self.run_index(run))
    }

    #[inline]
    pub fn owner_now(&self, owner: u32) -> Nanos {
        self.owners[owner as usize].now(self.board().clock)
    }

    #[inline]
    pub fn elapsed(&self, run: &Run) -> Nanos {
        Nanos(self.owner_now(run.owner).0 - run.start.0)
    }

    /// The rows of an owner's grants, newest first.
    pub fn grants_of(&self, owner: u32) -> impl Iterator<Item = usize> {
        let first = self.grant_index(self.owners[owner as usize].last_grant);
        std::iter::successors(first, |&index| self.grant_index(self.grants[index].earlier))
    }

    /// A fighter's statuses and running abilities, in order of arrival.
    #[inline]
    pub fn entities(&self, fighter: FighterId) -> impl Iterator<Item = EntityId> {
        self.field().children(self.vitals(fighter).node)
    }

    #[inline]
    pub fn damage_kind(&mut self, tag: &str) -> crate::Result<crate::DamageKind> {
        self.roster.kind(tag).map_or_else(|| Arc::make_mut(&mut self.roster).add_kind(tag), Ok)
    }

    /// Sets where a fighter wants to go: a unit direction and a share of its speed, or a goal.
    #[inline]
    pub fn set_course(&mut self, fighter: FighterId, direction: Vec2, fraction: f64, goal: Option<Goal>) {
        let (rank, profile) = (self.rank(fighter), self.profiles.edit(fighter.index()));
        let had_goal = std::mem::replace(&mut profile.goal, goal).is_some();
        (profile.direction, profile.fraction) = (direction, if direction == Vec2::ZERO { 0.0 } else { fraction });
        self.drives.edit(rank).desired = direction * profile.speed * profile.fraction;
        if had_goal != goal.is_some() {
            self.ranks.edit(rank).has_goal = !had_goal;
            let travellers = &mut self.world.board_mut().travellers;
            *travellers = *travellers + u32::from(goal.is_some()) - u32::from(had_goal);
        }
    }

    /// Freezes a fighter's movement, and its owner's abilities, for at least this long.
    pub fn hit_stop(&mut self, fighter: FighterId, length: Nanos) {
        let (&Board { clock, move_clock, .. }, &Vitals { rank, owner, .. }) = (self.board(), self.vitals(fighter));
        let drive = self.drives.edit(rank as usize);
        drive.frozen_until = drive.frozen_until.max(move_clock + length);
        let owner = self.owners.edit(owner as usize);
        let (now, until) = (owner.now(clock), owner.frozen_until.max(clock + length));
        (owner.frozen_until, owner.lag) = (until, until - now);
    }
}
