//! What a table's tests can do and read.

use affray_core::{Flow, Seat, Stop, Symbol};
use affray_gts::{ClassId, FromValue, Value, Vocabulary, natives};
use affray_table::view::{Datum as Shown, Pending};
use affray_table::{About, Game, Nature, data};

use super::picks::{Picks, Turn, option};
use super::{TableStage, blame, cards, definition, named};
use crate::scenario::answers::Answers;
use crate::scenario::datum::{Datum, Thing, joined};
use crate::scenario::run::Run;
use crate::scenario::stage::Native;
use crate::scenario::words::HOLDER;

const PLAYER: ClassId = ClassId::provided(3);
const DAMAGE_TYPES: [(&str, Nature); 4] =
    [("Physical", Nature::NORMAL), ("Thunder", Nature::THUNDER), ("Fire", Nature::FIRE), ("Ice", Nature::ICE)];

#[derive(Clone, Copy)]
pub(super) struct Player(pub Seat);

impl Player {
    pub fn thing(self) -> Thing {
        Thing::labelled(self.0, self.into())
    }

    fn record(self) -> data::Player {
        data::Player::at_seat(self.0)
    }
}

impl From<Player> for Value {
    fn from(Player(seat): Player) -> Self {
        Self::object(PLAYER, seat.0.into())
    }
}

impl FromValue for Player {
    fn from_value(value: Value) -> Flow<Self> {
        Ok(Self(Seat(value.expect(PLAYER, "a player")? as u8)))
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native<TableStage>>) {
    vocabulary.class("Player", "a player", PLAYER, Some(HOLDER));
    vocabulary.alias("Roll", "number | boolean");
    vocabulary.alias("Pick", "Name | Player | boolean");
    vocabulary.enumeration("DamageType", DAMAGE_TYPES.map(|(name, _)| name).into_iter().zip(0..));

    let context = natives! { affray_gts::Native::<Native<TableStage>>::Host;
        /// The player at seat 0.
        "my: Player" => |_| Player(Seat(0));
        /// The player at seat 1.
        "opp: Player" => |_| Player(Seat(1));
        /// The player at a seat, counted from 0.
        "seat(number: number): Player" => |run, number: u8| run.stage.seat(number)?;
        /// The player whose turn it is.
        "turn: Player" => |run| Player(run.stage.view.current);
        /// The round.
        "round: number" => |run| run.stage.view.round;
        /// The players who have won, which are none until the game is over.
        "winners: Player[]" => |run| run.heap.list(run.stage.view.winners.iter().flatten().copied().map(Player))?;
        /// The discard pile, whose newest card comes last.
        "discardPile: Entity[]" => |run| run.list(cards(&run.stage.view.discard_pile))?;
    };
    vocabulary.members("Context", context);

    let player = natives! { affray_gts::Native::<Native<TableStage>>::Host;
        /// Uses a card or a skill in this player's play phase. The picks are its option, its cards and its targets.
        "use(what: Name, ...picks: Pick[])" => |run, it: Player, what: Value, picks: Value| {
            run.take_action(it, what, picks)?
        };
        /// Ends this player's play phase, and plays on to the next play phase of anybody's.
        "end()" => |run, it: Player| {
            run.stage.check_turn_of(it)?;
            run.perform(it, "end the play phase".into(), Turn::Pass, |game| game.run_to_next_action())?
        };
        /// Deals damage with no card, at any time. It is 1 and Physical unless given.
        "hit(target: Player, amount?: number, options?: {type?: number})" =>
            |run, it: Player, target: Player, amount: Option<u16>, options: Value| run.hit(it, target, amount, options)?;
        /// Gets a status.
        "addStatus(status: Name)" => |run, it: Player, status: Value| {
            let status = run.find(&["status"], status)?;
            run.perform(it, format!("addStatus {status}"), Turn::Pass, |game| {
                game.add_status(it.record(), definition(game, &status)?, &[])
            })?
        };
        /// Scripts this player's picks for the questions of the next action. `true` confirms, and `false` declines.
        "answer(...picks: Pick[])" => |run, it: Player, picks: Value| run.answer(it.0, picks)?;
        /// Whether this player, whose turn it must be, can start to use a card or a skill.
        "can(what: Name): boolean" => |run, it: Player, what: Value| run.can_use(it, what)?;
        /// The distance to another player.
        "distanceTo(other: Player): number" => |run, it: Player, other: Player| {
            run.stage.measure(|game| game.distance(it.record(), other.record(), &[]))?
        };
        /// How many cards the player may keep.
        "handLimit: number" => |run, it: Player| run.stage.measure(|game| game.hand_limit(it.record()))?;
        /// The hit points.
        "health: number" => |run, it: Player| run.stage.player(it).hp;
        /// The most hit points.
        "maxHealth: number" => |run, it: Player| run.stage.player(it).max_hp;
        /// Whether the player lives.
        "isAlive: boolean" => |run, it: Player| !run.stage.player(it).dead;
        /// Whether the player is chained.
        "isChained: boolean" => |run, it: Player| run.stage.player(it).chained;
        /// Whether the player will take their next turn.
        "isFaceUp: boolean" => |run, it: Player| run.stage.player(it).face_up;
        /// The hand, in order of arrival.
        "hand: Entity[]" => |run, it: Player| run.list(cards(&run.stage.player(it).hand))?;
        /// The equipment.
        "equipment: Entity[]" => |run, it: Player| run.list(cards(&run.stage.player(it).equipment))?;
        /// The delayed tricks before the player.
        "judgements: Entity[]" => |run, it: Player| run.list(cards(&run.stage.player(it).judgements))?;
        /// The skills, without those of equipment.
        "skills: Entity[]" => |run, it: Player| run.list(run.stage.player(it).skills.iter().map(named).collect())?;
        /// The statuses, oldest first.
        "statuses: Entity[]" => |run, it: Player| run.list(run.stage.statuses(run.stage.player(it)))?;
        /// A mark that is a number, or 0 if it is not set.
        "mark(name: string): number" => |run, it: Player, name: Symbol| {
            match run.stage.player(it).marks.get(&run.text(name)) {
                None => 0.0,
                Some(&Shown::Whole(number)) => number.into(),
                Some(&Shown::Number(number)) => number,
                Some(_) => return Err(Stop::fault("that mark is not a number")),
            }
        };
    };
    vocabulary.members("Player", player);
}

impl Run<'_, TableStage> {
    fn perform(&mut self, player: Player, what: String, turn: Turn, work: impl FnOnce(&mut Game<'_>) -> Flow) -> Flow {
        self.act(|stage, answers, log| stage.act(format!("{}: {what}", player.0), turn, answers, log, work))
    }

    fn take_action(&mut self, player: Player, what: Value, picks: Value) -> Flow {
        self.stage.check_turn_of(player)?;
        let mut all = vec![Datum::Thing(self.find(&["card", "skill"], what)?)];
        all.extend(self.data(picks)?);
        let title = format!("use {}", joined(&all));
        self.answers.prepend(player.0, all);
        self.perform(player, title, Turn::Act, |game| game.run_to_next_action())
    }

    fn hit(&mut self, source: Player, target: Player, amount: Option<u16>, options: Value) -> Flow {
        let key = self.heap.text("type")?;
        let kind = usize::from(self.heap.property(options, key).get::<Option<u8>>()?.unwrap_or(0));
        let &(_, nature) = DAMAGE_TYPES.get(kind).ok_or_else(|| Stop::fault("that is no `DamageType`"))?;
        let amount = amount.unwrap_or(1);
        self.perform(source, format!("hit {} for {amount}", target.0), Turn::Pass, |game| {
            let damage = game.new_damage(Some(source.record()), target.record(), amount.into(), nature, None);
            game.deal(damage).map(drop)
        })
    }

    /// Runs up to the question of the play phase, looks at its options, and undoes that.
    fn can_use(&mut self, player: Player, what: Value) -> Flow<bool> {
        self.stage.check_turn_of(player)?;
        let (wanted, mut none, mut can) =
            (Datum::Thing(self.find(&["card", "skill"], what)?), Answers::default(), false);
        let mut picks = Picks::new(&mut none, Turn::Pass);
        let mut look = |pending: &Pending| match pending.kind {
            About::Play => {
                can = pending.seat == player.0 && pending.options.iter().any(|offer| option(offer).fits(&wanted));
                Err(Stop::asked())
            }
            _ => picks.pick(pending),
        };
        self.stage.staging.try_out(&mut look, |game| game.run_to_next_action()).map_err(blame)?;
        Ok(can)
    }
}

impl TableStage {
    /// Works out a figure that skills may change.
    fn measure(&mut self, figure: impl FnOnce(&mut Game<'_>) -> Flow<i32>) -> Flow<i32> {
        let (mut none, mut result) = (Answers::default(), 0);
        let mut picks = Picks::new(&mut none, Turn::Pass);
        let work = |game: &mut Game<'_>| figure(game).map(|figure| result = figure);
        self.staging.try_out(&mut |pending| picks.pick(pending), work).map_err(blame)?;
        Ok(result)
    }
}
