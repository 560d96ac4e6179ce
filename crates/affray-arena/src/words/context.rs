//! The `:shortcuts`.

use affray_core::effects::{consume, dispose};
use affray_core::symbol::USAGE;
use affray_core::{DefId, EntityId, Flow, Symbol, fail};
use affray_gts::{ClassId, Host, Value, Vocabulary, natives};
use smallvec::SmallVec;

use super::{Amount, Finite, Native, Seconds, checked, class, entity_value, host};
use crate::game::{Data, Game, variable};
use crate::rules::Sort;
use crate::{Amounts, DamageKind, DamagePayload, FighterId, Happening, Hit, Nanos, Phase, Projectile, Shape, Vec2};
use crate::{symbol, topic};

/// The work that launching a projectile counts as.
const LAUNCH_WORK: usize = 200;
/// A shape counts as one unit of work for each fighter in it, and one for this many in the arena.
const FIGHTERS_PER_WORK: usize = 64;

impl Game<'_> {
    pub(super) fn giver(&self, entity: EntityId) -> Option<FighterId> {
        self.state.tenures[entity.index()].source.filter(|&source| self.state.has(source))
    }

    /// Whom damage goes to unless told: the other fighter of the event, or else the nearest enemy.
    fn opponent(&mut self) -> Option<FighterId> {
        let (own, event) = (self.own_fighter(), self.scratch.events[self.frame.event as usize]);
        if let Data::Blow(_) = event.data {
            return [Some(event.target), event.source].into_iter().flatten().find(|&fighter| fighter != own);
        }
        self.scratch.space.nearest_enemy(self.state, own, &mut self.scratch.found)
    }

    /// What a status does to its own fighter is dealt by whoever gave it.
    fn strike(&mut self, target: FighterId, kind: DamageKind, amounts: Amounts) -> Flow {
        let (me, own) = (self.frame.me, self.own_fighter());
        let source = if target == own { self.giver(me) } else { Some(own) };
        let is_attack = self.definition_of(me).details.sort == Sort::Ability;
        self.damage(&Hit { source, target, kind, amounts }, is_attack).map(drop)
    }

    /// The amounts of a hit whose push goes along a direction.
    fn amounts(&mut self, health: f64, options: Value, direction: Vec2) -> Flow<Amounts> {
        let [poise, push] = [symbol::POISE, symbol::KNOCKBACK].map(|key| self.option::<Amount>(options, key));
        let push = push?.map_or(Vec2::ZERO, |push| direction.unit() * push.0);
        let amounts = Amounts { health, poise: poise?.map_or(0.0, |poise| poise.0), knockback: [push.x, 0.0, push.z] };
        checked(amounts.check()).map(|()| amounts)
    }

    fn deal(&mut self, kind: Value, amount: f64, targets: SmallVec<[FighterId; 8]>, options: Value) -> Flow {
        let (kind, own) = (self.damage_kind(kind)?, self.own_fighter());
        for target in targets {
            let Some(kind) = kind else {
                self.heal(target, Some(own), amount)?;
                continue;
            };
            let mut amounts = Amounts { health: amount, ..Amounts::default() };
            if !options.is_nullish() {
                amounts =
                    self.amounts(amount, options, self.state.body(target).position - self.state.body(own).position)?;
            }
            self.strike(target, kind, amounts)?;
        }
        Ok(())
    }

    pub(super) fn give_status(&mut self, id: u32, targets: Value, options: Value) -> Flow {
        let def = checked(self.rules.find(Sort::Status, id))?;
        let given = self.heap().property(options, symbol::OVERRIDE_VARIABLES);
        let pairs = if given.is(ClassId::RECORD) { self.heap().slots(given) } else { &[] }.chunks_exact(2);
        let given =
            pairs.map(|pair| Ok((pair[0].get()?, pair[1].get::<Finite>()?.0))).collect::<Flow<SmallVec<[_; 2]>>>()?;
        for target in self.targets(targets)? {
            self.heap().spend(20)?;
            self.add_status(def, target, Some(self.own_fighter()), &given)?;
        }
        Ok(())
    }

    /// The living fighters in a shape who are, or are not, on the running entity's side.
    fn in_shape(&mut self, shape: crate::Result<Shape>, are_allies: bool) -> Flow<Value> {
        let (side, mut found) = (self.state.side(self.own_fighter()), std::mem::take(&mut self.scratch.found));
        let shape = checked(shape)?;
        if self.scratch.trace.is_on() {
            self.scratch.sights.push(crate::Sight::Shape(self.own_fighter(), shape));
        }
        self.scratch.space.find(self.state, &shape, &mut found);
        // How many the index looked at depends on earlier searches, which peers do not share.
        let work = found.len() + self.state.bodies.len() / FIGHTERS_PER_WORK;
        found.retain(|&fighter| self.state.is_alive(fighter) && (self.state.side(fighter) == side) == are_allies);
        let list = self.heap().list(found.iter().copied());
        self.scratch.found = found;
        self.heap().spend(work).and(list)
    }

    fn in_circle(&mut self, radius: f64, centre: Value, are_allies: bool) -> Flow<Value> {
        self.in_shape(Shape::circle(self.state.body(self.fighter_or_own(centre)?).position, radius), are_allies)
    }

    fn shoot(&mut self, kind: Value, amount: f64, options: Value) -> Flow {
        let Some(kind) = self.damage_kind(kind)? else { return fail("a projectile cannot heal") };
        let (source, body) = (self.own_fighter(), *self.state.body(self.own_fighter()));
        let [speed, range, radius] =
            [symbol::SPEED, symbol::RANGE, symbol::RADIUS].map(|key| self.option::<Amount>(options, key));
        let (speed, range, radius) =
            (speed?.map_or(15.0, |it| it.0), range?.map_or(15.0, |it| it.0), radius?.map_or(0.1, |it| it.0));
        let Some(lifetime) = Nanos::from_seconds(range / speed) else {
            return fail("a projectile needs a speed above 0");
        };
        let status =
            self.option(options, symbol::STATUS)?.map(|id| checked(self.rules.find(Sort::Status, id))).transpose()?;
        let (velocity, amounts) = (body.heading.unit() * speed, self.amounts(amount, options, body.heading)?);
        let projectile = Projectile { source, position: body.position, velocity, radius, lifetime, kind, amounts };
        checked(projectile.check())?;
        self.heap().spend(LAUNCH_WORK)?;
        self.launch(projectile, status.unwrap_or(DefId::ZONE)).map(drop)
    }

    fn steer(&mut self, direction: Vec2, fraction: Option<Amount>) -> Flow {
        let fraction = fraction.map_or(1.0, |fraction| fraction.0);
        if fraction > 1.0 || !direction.is_finite() {
            return fail("a direction must be finite, and a share of speed from 0 to 1");
        }
        self.state.set_course(self.own_fighter(), direction.unit(), fraction, None);
        Ok(())
    }

    fn towards(&self, other: Value) -> Flow<Vec2> {
        Ok(self.state.body(self.fighter(other)?).position - self.state.body(self.own_fighter()).position)
    }

    fn event_value(&self) -> Value {
        let event = &self.scratch.events[self.frame.event as usize];
        let class = match event.data {
            Data::Plain => class::EVENT,
            Data::Blow(_) if event.topics == topic::MODIFIERS => class::CHANGING_BLOW,
            Data::Blow(_) => class::BLOW,
            Data::Mark(..) => class::MARK_EVENT,
            Data::Ability(_) => class::ABILITY_EVENT,
            Data::Custom { .. } => class::CUSTOM_EVENT,
        };
        Value::object(class, self.frame.event.into())
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.alias("HitOptions", "{poise?: number, knockback?: number}");
    vocabulary.alias(
        "ProjectileOptions",
        "{speed?: number, range?: number, radius?: number, poise?: number, knockback?: number, status?: StatusId}",
    );
    entity(vocabulary);
    combat(vocabulary);
    movement(vocabulary);
}

fn entity(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "Context",
        natives! { host;
            /// The event.
            "e: E" => |game| game.event_value();
            /// The status or the running ability whose code this is.
            "self: Entity" => |game| entity_value(game.frame.me);
            /// The seconds on the clock of abilities and statuses.
            "time: number" => |game| game.state.board().clock.seconds();
            /// This entity's variables, which can be read and set.
            "variables: Variables" => |game| Value::object(class::VARIABLES, game.frame.me.0.into());
            /// The value of one of this entity's variables. `duration` is the seconds that are left.
            "getVariable(name: OwnVariable): number" => |game, name: Symbol| variable(game.state, game.frame.me, name);
            /// Sets one of this entity's variables, within its range.
            "setVariable(name: OwnVariable, value: number)" => |game, name: Symbol, value: f64| {
                game.set_variable(game.frame.me, name, value)?
            };
            /// Adds to one of this entity's variables, within its range.
            "addVariable(name: OwnVariable, amount: number)" => |game, name: Symbol, amount: f64| {
                game.add_variable(game.frame.me, name, amount)?
            };
            /// Lowers this entity's `usage`, by 1 unless told. It goes at 0.
            "consumeUsage(count?: number)" => |game, count: Option<Amount>| {
                consume(game, game.frame.me, USAGE, count.map_or(1.0, |count| count.0))?
            };
            /// Ends this entity. A running ability is cancelled.
            "dispose()" => |game| dispose(game, game.frame.me)?;
            /// Ends an entity.
            "dispose(entity: Entity)" => |game, entity: Value| dispose(game, game.entity(entity, class::ENTITY)?)?;
            /// A random item.
            "random(items: T[]): T" => |game, items: Value| {
                let count = game.heap().items(items)?.len();
                let index = game.board_mut().rng.roll_pick(count);
                game.heap().slots(items).get(index).copied()
            };
            /// Whether something happens whose chance is this, from 0 to 1.
            "chance(share: number): boolean" => |game, share: Finite| game.board_mut().rng.roll_chance(share.0);
            /// Raises a custom event on this entity's fighter.
            "emitCustomEvent(event: CustomEvent, argument?: any)" => |game, name: Value, argument: Value| {
                game.emit(topic::CUSTOM, game.own_fighter(), None, || Data::Custom { name, argument })?
            };
            /// Asks the game to show or play something, by default at this entity's fighter. The fight is unaffected.
            "cue(name: string, at?: Fighter)" => |game, name: Symbol, at: Value| {
                let (fighter, name) = (game.fighter_or_own(at)?, game.heap().symbols.shared(name));
                game.heap().spend(20)?;
                game.report(Happening::Cue { fighter, name })
            };
        },
    );
}

fn combat(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Context", natives! { host;
        /// Deals damage to the other fighter of this event's blow, or outside one to the nearest enemy.
        "damage(type: number | string, amount: number)" => |game, kind: Value, amount: Amount| {
            let opponent = game.opponent().into_iter().collect();
            game.deal(kind, amount.0, opponent, Value::UNDEFINED)?
        };
        /// Deals damage. `knockback` pushes away from this entity's fighter.
        "damage(type: number | string, amount: number, targets: Target, options?: HitOptions)" =>
        |game, kind: Value, amount: Amount, targets: Value, options: Value| {
            let targets = game.targets(targets)?;
            game.deal(kind, amount.0, targets, options)?
        };
        /// Deals the damage that a mark's payload describes.
        "timelineDamage(mark: MarkEvent, targets: Target)" => |game, mark: Value, targets: Value| {
            let payload = DamagePayload::from_json(&game.mark_of(mark)?.payload);
            let payload = payload.or_else(|error| fail(error.to_string()))?;
            let kind = checked(game.state.damage_kind(payload.damage_type.as_str()))?;
            let amounts = Amounts::from(&payload);
            game.targets(targets)?.into_iter().try_for_each(|target| game.strike(target, kind, amounts))?
        };
        /// Launches a projectile the way this entity's fighter faces: by default at speed 15, for 15 units.
        "launch(type: number | string, amount: number, options?: ProjectileOptions)" =>
        |game, kind: Value, amount: Amount, options: Value| game.shoot(kind, amount.0, options)?;
        /// Heals living fighters.
        "heal(amount: number, targets: Target)" => |game, amount: Amount, targets: Value| {
            let source = Some(game.own_fighter());
            game.targets(targets)?.into_iter().try_for_each(|target| game.heal(target, source, amount.0).map(drop))?
        };
        /// Brings dead fighters back with this much health.
        "revive(health: number, targets: Target)" => |game, health: Amount, targets: Value| {
            let source = Some(game.own_fighter());
            game.targets(targets)?.into_iter().try_for_each(|target| game.revive(target, source, health.0).map(drop))?
        };
        /// Gives fighters poise.
        "recoverPoise(amount: number, targets: Target)" => |game, amount: Amount, targets: Value| {
            game.targets(targets)?.into_iter().for_each(|target| _ = game.recover_poise(target, amount.0))
        };
        /// Gives this entity's fighter a status.
        "characterStatus(id: StatusId)" => |game, id: u32| {
            game.give_status(id, game.own_fighter().into(), Value::UNDEFINED)?
        };
        /// Gives fighters a status.
        "characterStatus(id: StatusId, targets: Target, options?: CreateOptions)" =>
        |game, id: u32, targets: Value, options: Value| game.give_status(id, targets, options)?;
        /// Freezes fighters' movement and abilities for some seconds.
        "hitStop(seconds: number, targets: Target)" => |game, length: Seconds, targets: Value| {
            game.targets(targets)?.into_iter().for_each(|target| game.state.hit_stop(target, length.0))
        };
        /// Cancels the exclusive abilities that fighters are using.
        "interrupt(targets: Target)" => |game, targets: Value| {
            for target in game.targets(targets)? {
                let run = game.state.exclusive_run(game.state.vitals(target).owner);
                run.map(|run| game.end_run(run, Phase::Cancelled)).transpose()?;
            }
        };
        /// The living enemies within a distance of a fighter, by default this entity's.
        "enemiesInCircle(radius: number, centre?: Fighter): Fighter[]" => |game, radius: f64, centre: Value| {
            game.in_circle(radius, centre, false)?
        };
        /// The living allies within a distance of a fighter, by default this entity's, who is among them.
        "alliesInCircle(radius: number, centre?: Fighter): Fighter[]" => |game, radius: f64, centre: Value| {
            game.in_circle(radius, centre, true)?
        };
        /// The living enemies in an arc in front of this entity's fighter.
        "enemiesInArc(radius: number, degrees: number): Fighter[]" => |game, radius: f64, degrees: f64| {
            let body = game.state.body(game.own_fighter());
            game.in_shape(Shape::arc(body.position, radius, body.heading, degrees), false)?
        };
        /// The living enemy that is nearest to this entity's fighter.
        "nearestEnemy(): Fighter" => |game| {
            let own = game.own_fighter();
            game.heap().spend(100)?;
            game.scratch.space.nearest_enemy(game.state, own, &mut game.scratch.found)
        };
    });
}

fn movement(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "Context",
        natives! { host;
            /// Sends this entity's fighter in a direction, at a share of its speed or all of it.
            "move(x: number, z: number, share?: number)" => |game, x: f64, z: f64, share: Option<Amount>| {
                game.steer(Vec2::new(x, z), share)?
            };
            /// Sends it the way it faces.
            "moveForward(share?: number)" => |game, share: Option<Amount>| {
                game.steer(game.state.body(game.own_fighter()).heading, share)?
            };
            /// Sends it against the way it faces.
            "moveBack(share?: number)" => |game, share: Option<Amount>| {
                game.steer(game.state.body(game.own_fighter()).heading * -1.0, share)?
            };
            /// Sends it towards where another fighter stands now.
            "moveTowards(other: Fighter, share?: number)" => |game, other: Value, share: Option<Amount>| {
                game.steer(game.towards(other)?, share)?
            };
            /// Lets it brake.
            "stop()" => |game| game.steer(Vec2::ZERO, None)?;
            /// Turns it to another fighter, until it next moves.
            "face(other: Fighter)" => |game, other: Value| {
                let (heading, rank) = (game.towards(other)?, game.state.rank(game.own_fighter()));
                if heading != Vec2::ZERO && heading.is_finite() {
                    game.state.bodies.edit(rank).heading = heading;
                }
            };
        },
    );
}
