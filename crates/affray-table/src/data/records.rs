//! The records. The names that content knows their fields by are those of FreeKill's current API.
//!
//! Lists of cards hold their ids, and lists of players hold the players.

use affray_core::{Seat, Symbol};
use affray_gts::{ClassId, Value};

use super::record::records;
use super::{FieldType, Layout, List, Record, Slot, Stored};
use crate::{Area, Color, EventKind, Gender, Nature, Phase, Reason, Suit};

type Items = Option<List>;

records! {
    /// What belongs to no player. There is one, [`ROOM`].
    Room {
        players "players": Items, alive_players "alive_players": Items, current "current": Option<Player>,
        /// The top card comes first.
        draw_pile "draw_pile": Items,
        discard_pile "discard_pile": Items, processing "processing_area": Items, void "void": Items,
        tag "tag": Items, banners "banners": Items, general_pile "general_pile": Items,
        /// [`Turn`]s that come next, the first one first.
        extra_turns "extra_turn_list": Items,
        /// The pattern of the card that is being asked for, if one is.
        response_pattern "response_pattern": Value,
        printed "": Items, marked_cards "": Items, event "": Option<Event>, history "": Items, skill_states "": Items,
        /// The order that this step's shuffle of the discard pile gave.
        shuffled "": Items,
        /// In a resampled step, what that shuffle must give: an id at each position that is not left to chance.
        stacked "": Items,
        phase_counts "": Items, turn_counts "": Items, round_counts "": Items, game_counts "": Items,
    }
    /// A seat and whoever sits there.
    Player {
        /// The seat, counted from 1.
        id "id": i32,
        hp "hp": i32, max_hp "maxHp": i32, shield "shield": i32, dead "dead": bool, dying "dying": bool,
        faceup "faceup": bool, chained "chained": bool, drank "drank": i32, phase "phase": Phase,
        role "role": Symbol, role_shown "role_shown": bool, general "general": Symbol, kingdom "kingdom": Symbol,
        gender "gender": Gender, hand "hand": Items, equips "equips": Items, judges "judges": Items,
        /// Private piles by name. Only the player sees those whose name starts with `$`.
        piles "special_cards": Items,
        skills "player_skills": Items, mark "mark": Items, tag "tag": Items,
        equip_slots "equipSlots": Items, sealed_slots "sealedSlots": Items,
        /// In a rehearsal, the answers to the next questions.
        replies "replies": Items,
    }
    /// A real card, which has an id, or a virtual one, whose id is 0 and which stands for its subcards.
    Card {
        kind "": i32, id "id": i32, suit "suit": Suit, number "number": i32, color "color": Color,
        subcards "subcards": Items, skill_names "skillNames": Items, mark "mark": Items,
        /// A real card's [`Place`](crate::Place).
        place "": i32,
        /// What a filter skill makes of a real card.
        filtered "": Option<Card>,
        /// The virtual card that a real one stands for while it is equipped or waits to be judged.
        worn "": Option<Card>,
    }
    /// Something under way or finished: a turn, a damage, a use. Events nest.
    Event {
        kind "kind": EventKind, data "data": Value, parent "parent": Option<Event>, id "id": i32,
        /// The id of the last event within it, or -1 while it is open.
        end_id "end_id": i32,
        killed "killed": bool, interrupted "interrupted": bool, cleaners "": Items, exits "": Items,
    }
    /// One raising of a timing.
    Raising {
        topic "topic": i32, target "target": Option<Player>, data "data": Value, cost_data "": Items, refused "": bool,
    }
    /// A round.
    Round {
        from "from": Option<Player>, to "to": Option<Player>, waiting "turn_table": Items, skipped "skipped": bool,
    }
    /// A turn.
    Turn {
        who "who": Option<Player>, reason "reason": Symbol, phases "phase_table": Items,
        /// How many of its phases have begun.
        phase_index "phase_index": i32,
        ended "turn_end": bool,
    }
    /// A phase of a turn.
    Stage {
        who "who": Option<Player>, reason "reason": Symbol, phase "phase": Phase, previous "previous": Phase,
        skipped "skipped": bool, ended "phase_end": bool,
        /// How many cards a draw phase draws.
        count "n": i32,
    }
    /// Damage.
    Damage {
        from "from": Option<Player>, to "to": Option<Player>, amount "damage": i32, card "card": Option<Card>,
        nature "damageType": Nature, skill_name "skillName": Symbol, chain "chain": bool, prevented "prevented": bool,
        /// Whether the user of its card deals it, as that card's effect.
        by_user "by_user": bool,
        is_virtual "isVirtualDMG": bool, starts_chain "beginnerOfTheDamage": bool, chained "chain_table": Items,
        /// Its number among those that were really dealt.
        order "dealtRecorderId": i32,
    }
    /// A change of a player's hit points, or of their maximum, or a loss or a recovery that leads to one.
    HpChange {
        who "who": Option<Player>, amount "num": i32, reason "reason": Symbol, skill_name "skillName": Symbol,
        damage "damageEvent": Option<Damage>, shield_lost "shield_lost": i32, prevented "prevented": bool,
        prevents_dying "preventDying": bool, healer "recoverBy": Option<Player>, card "card": Option<Card>,
    }
    /// Dying, or a death.
    Dying {
        who "who": Option<Player>, killer "killer": Option<Player>, damage "damage": Option<Damage>,
        ignores_death "ignoreDeath": bool, extra "extra_data": Value,
    }
    /// A judgement.
    Judge {
        who "who": Option<Player>, card "card": Option<Card>, reason "reason": Symbol, pattern "pattern": Value,
        keeps_card "skipDrop": bool,
    }
    /// A draw.
    Draw {
        who "who": Option<Player>, count "num": i32, skill_name "skillName": Symbol, end "fromPlace": Symbol,
        cards "cards": Items,
    }
    /// Cards that go from one owner, or none, to one place.
    Move {
        /// A [`Moved`] for each card.
        cards "moveInfo": Items,
        from "from": Option<Player>, to "to": Option<Player>, area "toArea": Area, reason "moveReason": Reason,
        proposer "proposer": Option<Player>, skill_name "skillName": Symbol, pile "specialName": Symbol,
        /// True or false decides whether everyone sees the cards. With nothing, the places do.
        visible "moveVisible": Value,
        /// Counted from 1 at the top; -1 is the bottom.
        position "drawPilePosition": i32,
        /// A mark's name, or a list of names and values, to put on each card.
        mark "moveMark": Value,
        viewers "visiblePlayers": Value,
    }
    /// One card of a [`Move`].
    Moved {
        id "cardId": i32, area "fromArea": Area, pile "fromSpecialName": Symbol, before "beforeCard": Option<Card>,
        worn "virtualEquip": Option<Card>,
    }
    /// A card that is used, or played in response.
    Use {
        from "from": Option<Player>, card "card": Option<Card>, targets "tos": Items,
        /// For each target, the list of players that go with it.
        sub_targets "subTos": Items,
        /// The card that it cancels.
        against "toCard": Option<Card>,
        answers "responseToEvent": Option<Effect>,
        /// Whether it is left out of the count of uses.
        is_extra "extraUse": bool,
        extra_damage "additionalDamage": i32, extra_recovery "additionalRecover": i32, repeats "additionalEffect": i32,
        /// The damage that it has dealt, by victim.
        dealt "damageDealt": Items,
        unanswerable "disresponsiveList": Items, uncancellable "unoffsetableList": Items,
        nullified "nullifiedTargets": Items, responses "cardsResponded": Items,
        barred_names "prohibitedCardNames": Items, keeps_card "skipDrop": bool, extra "extra_data": Value,
        /// Whether every card of it came from its user's hand.
        is_from_hand "from_hand": bool,
        /// The view-as skill that made it, and that skill's owner.
        skill "": Value, skill_user "": Option<Player>,
    }
    /// One target of a [`Use`], while targets are being named.
    Aim {
        from "from": Option<Player>, to "to": Option<Player>, card "card": Option<Card>, usage "use": Option<Use>,
        /// Three lists: the targets that this stage has yet to reach, has reached, and has cancelled.
        groups "tos": Items,
        is_first "firstTarget": bool, cancelled "cancelled": bool, sub_targets "subTargets": Items,
        extra_damage "additionalDamage": i32, extra_recovery "additionalRecover": i32,
        unanswerable "disresponsive": bool, uncancellable "unoffsetable": bool, nullified "nullified": bool,
        /// How many answers it takes, by player.
        answers_needed "fixedResponseTimesList": Items,
        extra "extra_data": Value,
    }
    /// A card's effect on one target, or on another card.
    Effect {
        from "from": Option<Player>, to "to": Option<Player>, card "card": Option<Card>, usage "use": Option<Use>,
        targets "tos": Items, sub_targets "subTargets": Items, against "toCard": Option<Card>,
        answers "responseToEvent": Option<Effect>, is_cancelled "isCancellOut": bool,
        extra_damage "additionalDamage": i32, extra_recovery "additionalRecover": i32,
        unanswerable "disresponsive": bool, uncancellable "unoffsetable": bool, nullified "nullified": bool,
        answers_needed "fixedResponseTimesList": Items, responses "cardsResponded": Items,
        barred_names "prohibitedCardNames": Items, extra "extra_data": Value,
    }
    /// A request for a card, to use or to play in response.
    Request {
        who "user": Option<Player>, skill_name "skillName": Symbol, pattern "pattern": Symbol, prompt "prompt": Symbol,
        /// A map that may hold `bypass_times`, `bypass_distances`, and lists of players' ids in `fix_targets`,
        /// `must_targets`, `include_targets` and `exclusive_targets`.
        terms "extraData": Value,
        answers "eventData": Option<Effect>,
        /// A [`Use`] that a skill supplies in place of an answer.
        result "result": Value,
        is_response "isResponse": bool, is_over "afterRequest": bool,
    }
    /// What a skill is used with.
    SkillUse {
        from "from": Option<Player>, cards "cards": Items, targets "tos": Items, interaction "interaction_data": Value,
        cost_data "cost_data": Value,
    }
    /// A skill that takes effect, is about to, or is gained or lost.
    SkillEffect {
        who "who": Option<Player>, skill "skill": Value, usage "skill_data": Option<SkillUse>,
        prevented "prevented": bool, will_use "willUse": bool,
    }
    /// A player who turns over, is chained or freed, or shows cards.
    Change {
        who "who": Option<Player>, reason "reason": Symbol, prevented "prevented": bool, cards "cardIds": Items,
    }
}

/// The most seats that a table has.
pub const MAX_SEATS: usize = 8;
/// The room. The players and the deck's cards follow it, and none of them ever moves.
pub const ROOM: Room = Room(0);
const FIRST_CARD: usize = Room::SIZE + MAX_SEATS * Player::SIZE;

impl Player {
    /// Who sits there.
    #[inline]
    pub const fn at_seat(seat: Seat) -> Self {
        Self((Room::SIZE + seat.index() * Self::SIZE) as u32)
    }

    /// Where the player sits.
    #[inline]
    pub const fn seat(self) -> Seat {
        Seat(((self.0 - Room::SIZE as u32) / Self::SIZE as u32) as u8)
    }

    /// The player in a set of seats.
    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self.seat().0
    }
}

impl Card {
    /// The card at this position of the deck. Its id is one more.
    #[inline]
    pub(crate) const fn of_deck(index: usize) -> Self {
        Self((FIRST_CARD + index * Self::SIZE) as u32)
    }
}
