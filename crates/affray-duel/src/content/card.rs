//! The attributes of cards and of what attaches to them.

use affray_core::{Flow, Symbol, fail};
use affray_gts::entity::{ListenTo, TriggerDraft, tag_attributes};
use affray_gts::{Value, attributes};

use super::entity::{self, Handler, read_event};
use super::{Draft, Reader, SHARED, Table, skill};
use crate::dice::{Cost, CostKind, Die};
use crate::rules::{CardChange, Effect, Requirement, Skill, Sort, Targets};
use crate::state::Zone;
use crate::symbol;

#[derive(Default)]
pub(super) struct CardDraft {
    satiates: Option<Effect>,
    /// Whether it is food that, in old versions of the game, only an injured character could eat.
    pub is_for_the_injured: bool,
    /// The triggers that do what playing the card does.
    echoes: Vec<usize>,
    /// Whether the card acts only as it enters a hand.
    acts_on_arrival: bool,
}

pub(super) fn tables() -> [Table<Draft>; 3] {
    [CARD, tag_attributes(), skill::usable()]
}

impl Draft {
    /// Reads the block of a card that stays in play.
    fn stay(&mut self, reader: &mut Reader, sort: Sort, tags: &[Symbol], more: Table<Self>) -> Flow {
        let earlier = std::mem::replace(&mut self.details.sort, sort);
        tags.iter().for_each(|&tag| self.entity.tag(reader, tag));
        reader.block(&entity::tables(&[more, SHARED]), self);
        if earlier == Sort::EventCard { Ok(()) } else { fail("a card is one piece of equipment or one support") }
    }

    fn talent(&mut self, reader: &mut Reader, owners: Value, need: &str) -> Flow {
        self.details.talent_of = reader.items(owners)?;
        self.details.is_undiscoverable = true;
        self.entity.tags.insert(symbol::TALENT);
        if need.starts_with("action") {
            self.entity.tags.insert(symbol::ACTION);
        }
        let skill = &mut self.skill.skill;
        skill.requirements.extend((need != "none").then_some(Requirement::TalentedIsActive));
        skill.targets = vec![Targets::Talented { must_act: need == "actionSkill" }];
        Ok(())
    }

    /// What playing the card does.
    pub(super) fn play(&mut self) -> Skill {
        let mut skill = std::mem::take(&mut self.skill.skill);
        let is_spot = self.entity.tags.has(symbol::ADVENTURE_SPOT);
        let staged = std::mem::take(&mut self.staged).into_iter();
        let action: Vec<_> = match (self.skill.body, self.details.sort) {
            (Some(body), _) => vec![Effect::Code(body)],
            (None, Sort::Equipment) => [Effect::Equip].into_iter().chain(staged).collect(),
            (None, Sort::Support) => {
                [Effect::Support].into_iter().chain(staged).chain(is_spot.then_some(Effect::StartAdventure)).collect()
            }
            (None, _) => Vec::new(),
        };
        for &echo in &self.card.echoes {
            self.hand_triggers[echo].hook.effects = action.clone().into();
        }
        // QUIRK: a card that only acts on arrival stays in the hand if it is played.
        let leaves = self.details.sort == Sort::EventCard && !self.card.acts_on_arrival;
        let leave = leaves.then_some(Effect::Leave(symbol::EVENT_CARD_PLAYED));
        skill.effects = leave.into_iter().chain(action).chain(self.card.satiates.take()).collect();
        skill.is_fast = !self.entity.tags.has(symbol::ACTION);
        (skill.source.kind, skill.source.span) = (Some(symbol::PLAY_CARD), self.span);
        skill
    }
}

const CARD: Table<Draft> = attributes! {
    /// Effects that pick a random card never pick this one.
    "undiscoverable()" => |_, draft| draft.details.is_undiscoverable = true;
    /// The card cannot be tuned.
    "disableTuning()" => |_, draft| draft.details.is_untunable = true;
    /// A player can play one legend in a battle, and starts with it in hand.
    "legend()" => |_, draft| {
        draft.entity.tags.insert(symbol::LEGEND);
        draft.skill.skill.cost.set(CostKind(Cost::LEGEND), 1);
    };
    /// The card acts once and is gone, as any card does that is no equipment or support.
    "event()" => |_, draft| {
        if draft.details.sort != Sort::EventCard {
            return fail("this card is equipment or a support already");
        }
    };
    /// A weapon for characters with this tag. The block is that of an entity.
    "weapon(type: 'sword' | 'claymore' | 'pole' | 'catalyst' | 'bow' | 'otherWeapon')" =>
    |reader, draft, kind: Symbol| {
        draft.skill.skill.targets = vec![Targets::Characters(Some(kind))];
        draft.stay(reader, Sort::Equipment, &[symbol::WEAPON, kind], &[])?;
    };
    /// An artifact for any character. The block is that of an entity.
    "artifact()" => |reader, draft| {
        draft.skill.skill.targets = vec![Targets::Characters(None)];
        draft.stay(reader, Sort::Equipment, &[symbol::ARTIFACT], &[])?;
    };
    /// Equipment that gives its character more skills. The block is that of an entity.
    "technique()" => |reader, draft| {
        draft.skill.skill.targets = vec![Targets::Characters(None)];
        draft.stay(reader, Sort::Equipment, &[symbol::TECHNIQUE], TECHNIQUE)?;
    };
    /// Equipment for these characters. By default it needs one active and able to use skills, and ends the turn.
    "talent(characters: CharacterId | CharacterId[], need?: TalentNeed)" =>
    |reader, draft, owners: Value, need: Option<Symbol>| {
        let need = need.map_or("actionSkill", |need| reader.text(need)).to_owned();
        draft.talent(reader, owners, &need)?;
        draft.stay(reader, Sort::Equipment, &[], &[])?;
    };
    /// An event card for these characters. By default it needs one active, and ends the turn.
    "eventTalent(characters: CharacterId | CharacterId[], need?: TalentNeed)" =>
    |reader, draft, owners: Value, need: Option<Symbol>| {
        let need = need.map_or("action", |need| reader.text(need)).to_owned();
        draft.talent(reader, owners, &need)?;
    };
    /// A support with these tags, such as `place`, `ally` or `item`. The block is that of an entity.
    "support(...tags: string[])" => |reader, draft, tags: Value| {
        let tags = reader.items(tags)?;
        draft.stay(reader, Sort::Support, &tags, &[])?;
    };
    /// Food for one character who has not eaten this round, or with `combat` for all of those.
    "food(kind?: 'combat')" => |reader, draft, combat: bool| {
        draft.entity.tags.insert(symbol::FOOD);
        if combat {
            let mut requirement = Requirement::SomeoneUnsatiated;
            reader.block(&[SHARED_FOOD], &mut requirement);
            draft.skill.skill.requirements.push(requirement);
            draft.card.satiates = Some(Effect::SatiateAll);
        } else {
            draft.card.satiates = Some(Effect::SatiateTarget);
            reader.block(&[FOOD], &mut draft.card);
            draft.skill.skill.targets.push(Targets::Unsatiated { must_be_injured: false });
        }
    };
    /// Fills a gap in the card's text. It does not affect play.
    "replaceDescription(key: string, text: Description)" => |_, _, _key: Symbol, _text: Value| {};
    /// A handler for a card in a hand. With `=play` it does what playing does; with `only` the card then goes.
    "on(event: Event, mode?: '=play' | 'only')" => |reader, draft| hand_handler(reader, draft)?;
};

fn hand_handler(reader: &mut Reader, draft: &mut Draft) -> Flow {
    let word = read_event(reader);
    let mode = reader.value::<Option<Symbol>>()?.map(|mode| reader.text(mode) == "only");
    let mut handler = Handler::new(TriggerDraft::default(), Zone::Hand.bit());
    handler.read(reader, HAND_HANDLER);
    let Some(word) = word else { return Ok(()) };
    if !affray_gts::entity::EntityDraft::default().limits(reader, &handler.trigger).is_empty() {
        return fail("a card in a hand cannot have `usage`");
    }
    let has_body = handler.trigger.body.is_some();
    let mut trigger = handler.finish(word, Default::default(), reader.span());
    match (word.0, mode) {
        ("staged", _) => return fail("`staged` goes in the block of the equipment or the support"),
        (_, None) => {}
        ("selfDiscard", Some(false)) if !has_body => draft.card.echoes.push(draft.hand_triggers.len()),
        ("selfHandCardInserted", Some(true)) => {
            draft.card.acts_on_arrival = true;
            trigger.hook.effects =
                trigger.hook.effects.into_iter().chain([Effect::Leave(symbol::EVENT_CARD_DRAWN)]).collect();
        }
        _ => return fail("write `on selfDiscard, \"=play\";` or `on selfHandCardInserted, only { ... }`"),
    }
    draft.hand_triggers.push(trigger);
    Ok(())
}

const HAND_HANDLER: Table<Handler> = attributes! {
    /// The handler also runs while the card is in a pile.
    "enablePileTriggering()" => |_, handler| handler.zones |= Zone::Pile.bit();
    /// Marks a handler that shows something hidden. Previews run on resamples, so they need not stop at it.
    "abortPreview()" => |_, _| {};
};

const FOOD: Table<CardDraft> = attributes! {
    /// The character can eat again afterwards.
    "noSatiated(on?: boolean)" => |_, card, on: Option<bool>| drop(card.satiates.take_if(|_| on != Some(false)));
    /// Before v6.1.0, only an injured character could eat this. Since then anybody can.
    "injuredOnly(on?: boolean)" => |_, card, on: Option<bool>| card.is_for_the_injured = on != Some(false);
};

const SHARED_FOOD: Table<Requirement> = attributes! {
    /// Whether someone must not have eaten yet, or everyone.
    "satiatedFilter(who: 'existsNot' | 'allNot')" => |reader, requirement, who: Symbol| {
        if reader.text(who) == "allNot" {
            *requirement = Requirement::NobodySatiated;
        }
    };
};

const TECHNIQUE: Table<Draft> = attributes! {
    /// A skill that the character gains.
    "skill()" => |reader, draft| skill::read_technique_skill(reader, draft);
    /// Who can be given the technique.
    "target(candidates: Query | Code)" => |reader, draft, candidates: Value| {
        draft.skill.skill.targets = vec![skill::targets(reader, candidates)?];
    };
    /// The technique goes when its character's `nightsoul` is spent.
    "nightsoul()" => |reader, draft| {
        let mut ends_blessing = true;
        reader.block(&[NIGHTSOUL], &mut ends_blessing);
        draft.details.is_undiscoverable = true;
        draft.imply("beforeAction", Effect::LeaveWithNightsoul, reader.span()).listen_to = ListenTo::All;
        if ends_blessing {
            draft.imply("selfDispose", Effect::EndNightsoul, reader.span());
        }
    };
};

const NIGHTSOUL: Table<bool> = attributes! {
    /// Whether the status that holds the `nightsoul` goes with the technique. It does unless told.
    "alsoDisposeNightsoulsBlessing(on: boolean)" => |_, ends_blessing, on: bool| *ends_blessing = on;
};

pub(super) const ATTACHMENT: Table<Draft> = attributes! {
    /// The card costs this many dice more.
    "addCost(count: number | Description)" => |_, draft, count: Value| {
        draft.details.changes.push(CardChange::AddCost(count))
    };
    /// The card costs this many dice less.
    "deductCost(count: number | Description)" => |_, draft, count: Value| {
        draft.details.changes.push(CardChange::DeductCost(count))
    };
    /// All the card's dice become this kind.
    "changeCostType(type: number)" => |_, draft, kind: CostKind| draft.details.changes.push(CardChange::CostKind(kind));
    /// Tuning the card gives this face.
    "changeTuningTarget(face: number)" => |_, draft, face: Die| draft.details.changes.push(CardChange::TuneInto(face));
    /// The card cannot be tuned.
    "disableTuning()" => |_, draft| draft.details.changes.push(CardChange::Untunable);
    /// Playing the card does nothing.
    "makeEffectless()" => |_, draft| draft.details.changes.push(CardChange::Effectless);
};
