//! The game's small numbered terms. Their numbers are the ones that FreeKill packages use.

use affray_gts::Value;

use crate::data::{FieldType, Stored};

macro_rules! terms {
    ($($(#[doc = $doc:literal])* $name:ident { $($member:ident = $number:literal $word:literal),* $(,)? })*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name(pub i32);

        impl $name {
            $(#[doc = concat!("`", $word, "`")] pub const $member: Self = Self($number);)*
            /// Each member with its word.
            pub const ALL: &[(Self, &str)] = &[$((Self::$member, $word)),*];

            /// Its word, or nothing for a number that a package made up.
            pub fn word(self) -> &'static str {
                Self::ALL.iter().find(|(member, _)| *member == self).map_or("", |(_, word)| word)
            }
        }

        impl From<$name> for Value {
            #[inline]
            fn from(term: $name) -> Self {
                term.0.into()
            }
        }

        impl Stored for $name {
            const TYPE: FieldType = FieldType::Number;

            #[inline]
            fn read(value: Value) -> Self {
                Self(i32::read(value))
            }

            #[inline]
            fn load(value: Value) -> Self {
                Self(i32::load(value))
            }
        }
    )*};
}

terms! {
    /// A card's suit.
    Suit { SPADE = 1 "spade", CLUB = 2 "club", HEART = 3 "heart", DIAMOND = 4 "diamond", NONE = 5 "nosuit" }
    /// A card's colour.
    Color { BLACK = 1 "black", RED = 2 "red", NONE = 3 "nocolor" }
    /// The three families of card.
    CardType { BASIC = 1 "basic", TRICK = 2 "trick", EQUIP = 3 "equip" }
    /// Where a card stays once it has been used, if it does.
    Subtype {
        NONE = 1 "none", DELAYED_TRICK = 2 "delayed_trick", WEAPON = 3 "weapon", ARMOR = 4 "armor",
        DEFENSIVE_RIDE = 5 "defensive_ride", OFFENSIVE_RIDE = 6 "offensive_ride", TREASURE = 7 "treasure",
    }
    /// Where a card is. The first four belong to a player.
    Area {
        UNKNOWN = 0 "unknown", HAND = 1 "hand", EQUIP = 2 "equip", JUDGE = 3 "judge", SPECIAL = 4 "special",
        PROCESSING = 5 "processing", DRAW_PILE = 6 "draw_pile", DISCARD_PILE = 7 "discard_pile", VOID = 8 "void",
    }
    /// Why cards move.
    Reason {
        JUST_MOVE = 1 "move", DRAW = 2 "draw", DISCARD = 3 "discard", GIVE = 4 "give", PUT = 5 "put",
        PUT_INTO_DISCARD_PILE = 6 "drop", PREY = 7 "take", EXCHANGE = 8 "exchange", USE = 9 "use",
        RESPONSE = 10 "response", JUDGE = 11 "judge", RECAST = 12 "recast", PINDIAN = 13 "pindian",
    }
    /// A part of a turn.
    Phase {
        ROUND_START = 1 "round_start", START = 2 "start", JUDGE = 3 "judge", DRAW = 4 "draw", PLAY = 5 "play",
        DISCARD = 6 "discard", FINISH = 7 "finish", NOT_ACTIVE = 8 "not_active", NONE = 9 "none",
    }
    /// A stretch of the game, at whose end its counts and marks are cleared.
    Scope { PHASE = 1 "phase", TURN = 2 "turn", ROUND = 3 "round", GAME = 4 "game" }
    /// The nature of damage. All but the first pass along chains.
    Nature { NORMAL = 1 "normal", THUNDER = 2 "thunder", FIRE = 3 "fire", ICE = 4 "ice" }
    /// A general's gender.
    Gender { MALE = 1 "male", FEMALE = 2 "female", BIGENDER = 3 "bigender", AGENDER = 4 "agender" }
    /// The kinds of [`Event`](crate::data::Event) that the rules open. A host numbers its own from 32 to 255.
    EventKind {
        GAME = 1 "Game", ROUND = 2 "Round", TURN = 3 "Turn", PHASE = 4 "Phase", DRAW_INITIAL = 5 "DrawInitial",
        CHANGE_HP = 6 "ChangeHp", DAMAGE = 7 "Damage", LOSE_HP = 8 "LoseHp", RECOVER = 9 "Recover",
        CHANGE_MAX_HP = 10 "ChangeMaxHp", DYING = 11 "Dying", DEATH = 12 "Death", MOVE_CARDS = 13 "MoveCards",
        USE_CARD = 14 "UseCard", RESPOND_CARD = 15 "RespondCard", CARD_EFFECT = 16 "CardEffect",
        SKILL_EFFECT = 17 "SkillEffect", JUDGE = 18 "Judge",
    }
}

impl Suit {
    /// The colour of cards of this suit.
    #[inline]
    pub fn color(self) -> Color {
        match self {
            Self::SPADE | Self::CLUB => Color::BLACK,
            Self::HEART | Self::DIAMOND => Color::RED,
            _ => Color::NONE,
        }
    }
}

impl Area {
    /// Whether each player has one.
    #[inline]
    pub fn is_a_players(self) -> bool {
        (Self::HAND.0..=Self::SPECIAL.0).contains(&self.0)
    }
}

impl Scope {
    /// Its position among the four.
    #[inline]
    pub fn index(self) -> usize {
        self.0.clamp(1, 4) as usize - 1
    }
}
