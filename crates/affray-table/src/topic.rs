//! What listeners are indexed by: *timings*, at which trigger skills fire, and *modifiers*, which passive skills answer.

/// A timing or a modifier. A host adds timings of its own with [`Catalog::timing`](crate::Catalog::timing).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topic(pub u16);

macro_rules! topics {
    (timings { $($timing:ident),* $(,)? } modifiers { $(#[doc = $doc:literal] $modifier:ident,)* }) => {
        enum Position { $($timing,)* $($modifier,)* }

        #[allow(non_upper_case_globals, reason = "these are the names that content writes")]
        impl Topic {
            $(#[doc = concat!("The timing `", stringify!($timing), "`.")]
            pub const $timing: Self = Self(Position::$timing as u16);)*
            $(#[doc = $doc] pub const $modifier: Self = Self(Position::$modifier as u16);)*
            /// The names of the rules' own topics, in order.
            pub const NAMES: &[&str] = &[$(stringify!($timing),)* $(stringify!($modifier),)*];
        }
    };
}

topics! {
    timings {
        // These end as soon as the damage is prevented.
        PreDamage, DamageCaused, DetermineDamageCaused, DamageInflicted, DetermineDamageInflicted,
        Damage, Damaged, DamageFinished, BeforeHpChanged, HpChanged, PreHpLost, HpLost, PreHpRecover, HpRecover,
        BeforeMaxHpChanged, MaxHpChanged, EnterDying, AskForPeaches, AskForPeachesDone, AfterDying,
        BeforeGameOverJudge, GameOverJudge, Death, BuryVictim, Deathed,
        GamePrepared, DrawInitialCards, AfterDrawInitialCards, GameStart, GameFinished, RoundStart, RoundEnd,
        EventTurnChanging, PreTurnStart, BeforeTurnStart, TurnStart, TurnEnd,
        EventPhaseChanging, EventPhaseSkipping, EventPhaseSkipped, EventPhaseStart, EventPhaseProceeding, EventPhaseEnd,
        DrawNCards, AfterDrawNCards, BeforePlayCard, StartPlayCard,
        // Only the legacy API has these. To it, the last two are a change to, and the start of, the phase `NotActive`.
        AfterPhaseEnd, AfterTurnEnd, AfterRoundEnd, NotActiveChanging, NotActiveStart,
        StartJudge, AskForRetrial, FinishRetrial, FinishJudge,
        PreCardUse, AfterCardUseDeclared, AfterCardTargetDeclared, CardUsing, BeforeCardUseEffect, CardUseFinished,
        TargetSpecifying, TargetConfirming, TargetSpecified, TargetConfirmed,
        PreCardEffect, BeforeCardEffect, CardEffecting, CardEffectCancelledOut, CardEffectFinished,
        PreCardRespond, CardResponding, CardRespondFinished,
        AskForCardUse, AskForCardResponse, HandleAskForPlayCard, AfterAskForCardUse, AfterAskForCardResponse,
        AfterAskForNullification, BeforeCardsMove, AfterCardsMove, BeforeDrawCard, AfterDrawPileShuffle, CardShown,
        BeforeTurnOver, TurnedOver, BeforeChainStateChange, ChainStateChanged,
        BeforeTriggerSkillUse, SkillEffect, AfterSkillEffect, EventAcquireSkill, EventLoseSkill,
    }
    modifiers {
        /// `(from, to)`: a number to add to the distance.
        Distance,
        /// `(from, to)`: the distance, whatever else says.
        FixedDistance,
        /// `(player)`: a number to add to the attack range.
        AttackRange,
        /// `(player)`: the least that the attack range is before additions.
        FixedAttackRange,
        /// `(player)`: the attack range, whatever else says.
        FinalAttackRange,
        /// `(player, card)`: true if this weapon gives no range.
        VoidsWeaponRange,
        /// `(from, to)`: true puts `to` in range.
        WithinRange,
        /// `(from, to)`: true puts `to` out of range.
        OutOfRange,
        /// `(player)`: a number to add to the hand limit.
        HandLimit,
        /// `(player)`: the hand limit before additions. The greatest counts.
        FixedHandLimit,
        /// `(player, card)`: true if the card does not count against the hand limit.
        BeyondHandLimit,
        /// `(from, to, card)`: true if `to` cannot be the card's target. `from` may be nothing.
        ProhibitTarget,
        /// `(player, card)`: true if the card cannot be used.
        ProhibitUse,
        /// `(player, card)`: true if the card cannot be played in response.
        ProhibitResponse,
        /// `(player, card)`: true if the card cannot be discarded.
        ProhibitDiscard,
        /// `(player, card's skill, scope, card, to)`: a number of extra uses.
        ExtraUses,
        /// `(player, card's skill, scope, card, to)`: the number of uses, whatever else says.
        FixedUses,
        /// `(player, card's skill, scope, card, to)`: true lifts the limit on uses.
        UnlimitedUses,
        /// `(player, card's skill, card, to)`: a number to add to the card's limit of distance.
        ExtraReach,
        /// `(player, card's skill, card, to)`: true lifts the limit of distance.
        UnlimitedReach,
        /// `(player, card's skill, card)`: a number of extra targets.
        ExtraTargets,
        /// `(player, card, is_judgement)`: the card that this one of the player's counts as, or nothing.
        Filter,
        /// `(player)`: a list of ids of cards that the player may use as if they were in hand.
        AsIfInHand,
        /// `(player, skill)`: true voids the player's skill.
        Invalidity,
    }
}

impl Topic {
    /// The topic as an index.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The core's topic for it, which it shares with others.
    #[inline]
    pub(crate) fn bit(self) -> affray_core::Topics {
        affray_core::Topics(1 << (self.0 % 64))
    }

    /// Whether this is one of the timings before damage is dealt.
    #[inline]
    pub fn precedes_damage(self) -> bool {
        self.0 <= Self::DetermineDamageInflicted.0
    }
}
