//! Moving cards, and drawing them.

use affray_core::symbol::EMPTY;
use affray_core::{Flow, Note, Symbol};
use affray_gts::Value;
use smallvec::SmallVec;

use super::cards::no_card;
use super::players::seats_of;
use super::{Game, Ids, Place};
use crate::data::{
    Card, Draw, List, Move, Moved, NIL, Player, ROOM, Record, RuleMark, Stored, TextTraits, is_set, make,
};
use crate::{Area, CardType, EventKind, Reason, Topic, symbol};

/// Where cards go, and why.
#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    /// The area.
    pub area: Area,
    /// Whose it is.
    pub to: Option<Player>,
    /// Why.
    pub reason: Reason,
    /// Who has them move.
    pub proposer: Option<Player>,
    /// The skill that moves them.
    pub skill_name: Symbol,
    /// Whether everyone sees them.
    pub is_open: bool,
    /// The virtual card that one of them stands for in an equipment or judgement area.
    pub worn: Option<Card>,
}

impl Transfer {
    /// To an area that is nobody's.
    #[inline]
    pub fn to_area(area: Area, reason: Reason) -> Self {
        Self { area, to: None, reason, proposer: None, skill_name: EMPTY, is_open: false, worn: None }
    }

    /// To one of a player's areas.
    #[inline]
    pub fn to_player(player: Player, area: Area, reason: Reason) -> Self {
        Self { to: Some(player), ..Self::to_area(area, reason) }
    }

    /// The same, on a player's behalf by a skill.
    #[inline]
    #[must_use]
    pub fn by(self, proposer: impl Into<Option<Player>>, skill_name: Symbol) -> Self {
        Self { proposer: proposer.into(), skill_name, ..self }
    }
}

/// A [`Transfer`], with the rest of what a [`Move`] can say of where its cards go and who sees them.
struct Passage {
    transfer: Transfer,
    pile: Symbol,
    position: i32,
    visible: Value,
    viewers: Value,
}

/// Equipment that came or went, and whose it is.
type Fittings = SmallVec<[(Card, Player, bool); 2]>;

impl Game<'_> {
    /// Moves cards from wherever they are.
    #[inline]
    pub fn move_cards(&mut self, ids: &[i32], transfer: Transfer) -> Flow {
        if ids.is_empty() { Ok(()) } else { self.move_some(ids, transfer) }
    }

    fn move_some(&mut self, ids: &[i32], transfer: Transfer) -> Flow {
        let from = self.place(ids[0]);
        if !self.goes_unnoticed(ids, from, transfer.area) {
            let mut moves = SmallVec::new();
            self.plan(ids, transfer, &mut moves)?;
            return self.make_moves(&moves).map(drop);
        }
        let visible = transfer.is_open.then_some(true).into();
        let passage = Passage { transfer, pile: EMPTY, position: 0, visible, viewers: NIL };
        ids.iter().try_for_each(|&id| self.relocate(id, EMPTY, &passage))?;
        let owner = transfer.to.filter(|_| transfer.area == Area::HAND);
        ids.iter().try_for_each(|&id| self.filter_card(id, owner, false).map(drop))
    }

    /// Whether nothing could hear of a move, look back on it, or change along with it. It then needs no event.
    #[inline]
    fn goes_unnoticed(&self, ids: &[i32], from: Place, to: Area) -> bool {
        let is_plain = |area| matches!(area, Area::HAND | Area::PROCESSING | Area::DRAW_PILE | Area::DISCARD_PILE);
        let is_beside = |(index, &id): (usize, &i32)| {
            let place = self.place(id);
            (place.area, place.owner) == (from.area, from.owner) && !ids[..index].contains(&id)
        };
        self.rules.host.is_none()
            && is_plain(from.area)
            && is_plain(to)
            && !self.is_heard(Topic::BeforeCardsMove)
            && !self.hears_loss(Topic::AfterCardsMove, from)
            && self.get(ROOM.marked_cards()).is_none()
            && ids.iter().enumerate().skip(1).all(is_beside)
    }

    /// Adds a move for each owner of these cards. Those that cannot enter a sealed area go to the discard pile.
    pub fn plan(&mut self, ids: &[i32], transfer: Transfer, moves: &mut SmallVec<[Move; 2]>) -> Flow {
        let first = moves.len();
        for &id in ids {
            let (Place { area, owner, .. }, shown) = (self.place(id), self.card(id)?);
            let before = self.worn_card(id).unwrap_or(shown);
            let worn = transfer.worn.or((before != shown && area == transfer.area).then_some(before));
            let is_sealed = transfer.to.is_some_and(|to| match transfer.area {
                Area::JUDGE => self.is_judge_area_sealed(to),
                Area::EQUIP => {
                    let kind = self.kind(worn.unwrap_or(shown));
                    kind.card_type == CardType::EQUIP && self.open_slots(to, kind.subtype) == 0
                }
                _ => false,
            });
            let transfer =
                if is_sealed { Transfer::to_area(Area::DISCARD_PILE, Reason::PUT_INTO_DISCARD_PILE) } else { transfer };
            let moved = make!(self, Moved { id: id, area: area, before: before, worn: worn });
            if let Some(pile) = owner.filter(|_| area == Area::SPECIAL).and_then(|owner| self.pile_name(owner, id)) {
                self.set(moved.pile(), pile);
            }
            let is_same = |other: &&Move| self.get(other.from()) == owner && self.get(other.area()) == transfer.area;
            match moves[first..].iter().find(is_same) {
                Some(same) => self.push_in(same.cards(), moved)?,
                None => moves.push(self.new_move(moved, owner, transfer)),
            }
        }
        Ok(())
    }

    #[inline]
    fn new_move(&mut self, moved: Moved, from: Option<Player>, transfer: Transfer) -> Move {
        make!(
            self,
            Move {
                cards: self.list_of(moved),
                from: from,
                to: transfer.to.filter(|_| transfer.area.is_a_players()),
                area: transfer.area,
                reason: transfer.reason,
                proposer: transfer.proposer,
                skill_name: transfer.skill_name,
                visible: transfer.is_open.then_some(true),
            }
        )
    }

    /// Makes moves as one event, and says whether any card moved.
    pub fn make_moves(&mut self, moves: &[Move]) -> Flow<bool> {
        if moves.is_empty() {
            return Ok(false);
        }
        let list = self.list(moves.iter().copied());
        let main = |game: &mut Self, _| {
            if game.raise(Topic::BeforeCardsMove, None, list)?.cancels() || !game.carry_out(list)? {
                return Ok(false);
            }
            game.raise(Topic::AfterCardsMove, None, list).map(|_| true)
        };
        self.perform(EventKind::MOVE_CARDS, list, main, |_, _| Ok(()))
    }

    /// Leaves in the list only what really moved, for skills may have changed it, or moved its cards already.
    fn carry_out(&mut self, moves: List) -> Flow<bool> {
        let (mut fittings, mut arrived, mut index) = (Fittings::new(), Ids::new(), 0);
        while let Some(&each) = self.items(moves).get(index) {
            let each: Move = Move::of(each).map_or_else(|| self.shape(each), Ok)?;
            let (cards, passage, mut position) = (self.list_in(each.cards()), self.passage_of(each), 0);
            while let Some(&moved) = self.items(cards).get(position) {
                let moved: Moved = Moved::of(moved).map_or_else(|| self.shape(moved), Ok)?;
                let id = self.get(moved.id());
                let place = self.place(id);
                let is_there =
                    place.area == self.get(moved.area()) && place.area != Area::UNKNOWN && !arrived.contains(&id);
                if is_there && !self.destroys(each, moved, moves)? {
                    self.shift(each, moved, place, &passage, &mut fittings)?;
                    arrived.push(id);
                    position += 1;
                } else {
                    self.remove(cards, position);
                }
            }
            if position == 0 {
                self.remove(moves, index);
            } else {
                index += 1;
            }
        }
        fittings.sort_by_key(|&(_, _, is_installed)| is_installed);
        for (card, player, is_installed) in fittings {
            let kind = self.kind(card);
            match if is_installed { kind.on_install } else { kind.on_uninstall } {
                code if code.is_some() => _ = self.call(code, kind.skill, &[card.into(), player.into()])?,
                _ => self.fit_skills(card, player, is_installed)?,
            }
        }
        for id in arrived {
            self.filter_card(id, self.place(id).owner, false)?;
        }
        Ok(index > 0)
    }

    /// Sends a card that is marked to vanish on this move out of play instead.
    #[inline]
    fn destroys(&mut self, each: Move, moved: Moved, moves: List) -> Flow<bool> {
        let Some(card) = self.real_card(self.get(moved.id())).filter(|card| self.get(card.mark()).is_some()) else {
            return Ok(false);
        };
        let (from, to, in_use) = (self.get(moved.area()), self.get(each.area()), [Area::EQUIP, Area::PROCESSING]);
        let applies = |mark| match mark {
            RuleMark::DestroyedInDiscardPile => to == Area::DISCARD_PILE,
            RuleMark::DestroyedOutOfOwnEquips => from == Area::EQUIP,
            RuleMark::DestroyedOutOfEquips => in_use.contains(&from) && !in_use.contains(&to),
            _ => false,
        };
        if to == Area::VOID || !self.rule_marks(card.mark()).any(|(mark, _)| applies(mark)) {
            return Ok(false);
        }
        self.remove_marks(card.mark(), |_, traits, _| traits.rule.is_some_and(applies))?;
        let transfer = Transfer::to_area(Area::VOID, self.get(each.reason()));
        let vanishing = self.new_move(
            moved,
            self.get(each.from()),
            transfer.by(self.get(each.proposer()), self.get(each.skill_name())),
        );
        self.push(moves, vanishing).map(|()| true)
    }

    fn passage_of(&self, each: Move) -> Passage {
        let transfer = Transfer {
            to: self.get(each.to()),
            proposer: self.get(each.proposer()),
            ..Transfer::to_area(self.get(each.area()), self.get(each.reason()))
        };
        let (pile, position) = (self.get(each.pile()), self.get(each.position()));
        Passage { transfer, pile, position, visible: self.get(each.visible()), viewers: self.get(each.viewers()) }
    }

    /// Takes a card from its list, which may be a private pile, to another.
    #[inline]
    fn relocate(&mut self, id: i32, from_pile: Symbol, passage: &Passage) -> Flow {
        let (real, area) = (self.real_card(id).ok_or_else(|| no_card(id))?, passage.transfer.area);
        let (from, owner) = (Place::of(self, real), passage.transfer.to.filter(|_| area.is_a_players()));
        let source = self.pile(from.area, from.owner, from_pile)?;
        let target = self.pile(area, owner, passage.pile)?;
        self.remove_item(source, id);
        if area == Area::DRAW_PILE && passage.position != -1 {
            self.insert(target, passage.position.max(1) as usize - 1, id)?;
        } else {
            self.push(target, id)?;
        }
        let known = self.witnesses(passage, from, owner, source);
        Place { area, owner, known }.write(self, real);
        let arrival = |card: &str| {
            let whose = owner.map_or(String::new(), |owner| format!(" of {}", owner.seat()));
            format!("{card} goes to the {}{whose}", area.word().replace('_', " "))
        };
        self.tell(|game| arrival(&game.label(real)));
        if known != Place::PUBLIC {
            self.trace().conceal(known, || Some(Note::Effect(arrival("a card"))));
        }
        Ok(())
    }

    /// Moves a card, and sees to what it stands for, the skills that it gives, and its marks.
    fn shift(&mut self, each: Move, moved: Moved, from: Place, passage: &Passage, fittings: &mut Fittings) -> Flow {
        let (id, area) = (self.get(moved.id()), passage.transfer.area);
        let (owner, shown) = (passage.transfer.to.filter(|_| area.is_a_players()), self.card(id)?);
        let real = self.real_card(id).unwrap_or(shown);
        self.relocate(id, self.get(moved.pile()), passage)?;

        let before = self.get(real.worn()).unwrap_or(shown);
        let is_equipment = |game: &Self, card| game.kind(card).card_type == CardType::EQUIP;
        if let Some(player) = from.owner.filter(|_| from.area == Area::EQUIP && is_equipment(self, before)) {
            fittings.push((before, player, false));
        }
        let stays = area == Area::EQUIP || area == Area::JUDGE;
        if stays || self.get(real.worn()).is_some() {
            let converted = (self.get(shown.kind()) != self.get(real.kind())).then_some(shown);
            let worn = self.get(moved.worn()).or(converted).filter(|&card| stays && card != real);
            self.set(real.worn(), worn);
            let after = worn.unwrap_or(real);
            if let Some(player) =
                owner.filter(|owner| area == Area::EQUIP && is_equipment(self, after) && !self.get(owner.dead()))
            {
                fittings.push((after, player, true));
            }
        }
        self.remove_marks(real.mark(), |game, traits, value| {
            let lists = |area: Area| game.items(value).contains(&area.into());
            traits.suffixes & TextTraits::IN_HAND != 0 && from.area == Area::HAND
                || traits.suffixes & TextTraits::IN_AREA != 0 && lists(from.area) && !lists(area)
        })?;
        match self.get(each.mark()) {
            NIL => Ok(()),
            mark if mark.as_text().is_some() => self.set_card_mark(real, Symbol::read(mark), 1.into()),
            marks => {
                let marks = self.items(marks).as_chunks().0.to_vec();
                marks.into_iter().try_for_each(|[name, value]| self.set_card_mark(real, Symbol::read(name), value))
            }
        }
    }

    /// The seats that know where a card is after a move.
    #[inline]
    fn witnesses(&mut self, passage: &Passage, from: Place, owner: Option<Player>, source: List) -> u8 {
        let &Passage { transfer: Transfer { area, reason, proposer, .. }, pile, position, visible, viewers } = passage;
        let is_secret = match area {
            Area::HAND | Area::DRAW_PILE => true,
            Area::SPECIAL => visible == false.into() || self.text(pile).starts_with('$'),
            _ => matches!(area, Area::PROCESSING | Area::VOID) && visible == false.into(),
        };
        // Content picks such a position by chance, so to know the card would be to know the order of the pile.
        if area == Area::DRAW_PILE && position > 1 {
            return 0;
        }
        let is_traceable = from.known == Place::PUBLIC
            && !matches!(from.area, Area::HAND | Area::DRAW_PILE)
            && (area != Area::DRAW_PILE || visible != false.into());
        if is_set(visible) || !is_secret || is_traceable {
            return Place::PUBLIC;
        }
        let named = || seats_of(&self.players_in(viewers)) | self.player_of(viewers).map_or(0, Player::bit);
        let viewers = owner.map_or(0, Player::bit) | if viewers == NIL { 0 } else { named() };
        let Some(giver) = from.owner else {
            // A draw takes cards in their order. Any other move may sort them, which only its maker sees.
            let maker = proposer.unwrap_or(self.current());
            return viewers | from.known & if reason == Reason::DRAW { Place::PUBLIC } else { maker.bit() };
        };
        // The others cannot tell which card left, so they can no longer be sure of any that stayed.
        let sure = viewers | giver.bit();
        for id in self.ids_in(source) {
            let place = self.place(id);
            self.set_place(id, Place { known: place.known & sure, ..place });
        }
        sure
    }

    /// Gives a player the skills of a piece of equipment, or takes them unless another of its name is still on.
    pub fn fit_skills(&mut self, card: Card, player: Player, is_installed: bool) -> Flow {
        let (kind, worn) = (self.kind(card), self.ids_in(self.get(player.equips())));
        if !is_installed
            && worn.into_iter().filter_map(|id| self.worn_card(id)).any(|other| self.kind(other).key == kind.key)
        {
            return Ok(());
        }
        kind.equip_skills.iter().try_for_each(|&skill| {
            self.change_skills(player, &[(skill, is_installed)], self.rules.skill(skill).equipment.is_some())
        })
    }

    /// Discards cards.
    pub fn discard(&mut self, ids: &[i32], by: Option<Player>, skill_name: Symbol) -> Flow {
        self.move_cards(ids, Transfer::to_area(Area::DISCARD_PILE, Reason::DISCARD).by(by, skill_name))
    }

    /// Puts cards in the discard pile and draws as many.
    pub fn recast(&mut self, player: Player, ids: &[i32], skill_name: Symbol) -> Flow<Ids> {
        self.move_cards(ids, Transfer::to_area(Area::DISCARD_PILE, Reason::RECAST).by(player, skill_name))?;
        if self.get(player.dead()) { Ok(Ids::new()) } else { self.draw(player, ids.len() as i32, skill_name) }
    }

    /// The ids of the cards at the top of the pile, or at its bottom, which stay there. If there are too few even with
    /// the discard pile shuffled in, the game is a draw.
    pub fn peek(&mut self, count: usize, at_bottom: bool) -> Flow<Ids> {
        if self.items_in(ROOM.draw_pile()).len() < count {
            self.reshuffle()?;
        }
        let pile = self.items_in(ROOM.draw_pile());
        let Some(spare) = pile.len().checked_sub(count) else { return self.end_game(0) };
        Ok(pile[if at_bottom { spare } else { 0 }..][..count].iter().map(|&id| i32::load(id)).collect())
    }

    /// Shuffles the discard pile, and puts it under the draw pile.
    pub fn reshuffle(&mut self) -> Flow {
        let (discarded, mut pile) = (self.list_in(ROOM.discard_pile()), self.ids_in(self.get(ROOM.draw_pile())));
        let kept = pile.len();
        pile.extend(self.ids_in(discarded));
        self.shuffle_discards(&mut pile[kept..]);
        pile[kept..].iter().for_each(|&id| self.set_place(id, Place { area: Area::DRAW_PILE, owner: None, known: 0 }));
        self.clear(discarded);
        let pile = self.list(pile);
        self.set(ROOM.draw_pile(), pile);
        self.raise(Topic::AfterDrawPileShuffle, None, NIL).map(drop)
    }

    /// Draws cards from the top.
    #[inline]
    pub fn draw(&mut self, player: Player, count: i32, skill_name: Symbol) -> Flow<Ids> {
        self.draw_from(player, count, skill_name, symbol::TOP, NIL)
    }

    /// Draws cards from an `end` of the pile, and puts a [mark](Move::mark) on them.
    pub fn draw_from(&mut self, player: Player, count: i32, skill_name: Symbol, end: Symbol, mark: Value) -> Flow<Ids> {
        let draw = make!(self, Draw { who: player, count: count, skill_name: skill_name, end: end });
        if count < 1 || self.raise(Topic::BeforeDrawCard, player, draw)?.cancels() || self.get(draw.count()) < 1 {
            return Ok(Ids::new());
        }
        let player = self.get(draw.who()).unwrap_or(player);
        let ids = self.peek(self.get(draw.count()) as usize, self.get(draw.end()) == symbol::BOTTOM)?;
        let transfer = Transfer::to_player(player, Area::HAND, Reason::DRAW).by(player, skill_name);
        if mark == NIL {
            return self.move_cards(&ids, transfer).map(|()| ids);
        }
        let mut moves = SmallVec::new();
        self.plan(&ids, transfer, &mut moves)?;
        moves.iter().for_each(|each| self.set(each.mark(), mark));
        self.make_moves(&moves).map(|_| ids)
    }
}
