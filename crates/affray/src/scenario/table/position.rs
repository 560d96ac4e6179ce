//! The attributes that describe a table, and how it is laid out.

use affray_core::{Flow, Seat, Stop, Symbol, fail};
use affray_gts::{Reader, Value, attributes};
use affray_table::data::{Player, ROOM};
use affray_table::{Area, Catalog, Game, General, Reason, Subtype, Transfer};

use super::{TableStage, definition};
use crate::scenario::datum::{Thing, listed};
use crate::scenario::stage::{Attributes, Draft, Native, Test};

const DEFAULT_SEATS: usize = 4;
const MOST_SEATS: usize = 8;

type Table<T> = Attributes<TableStage, T>;
type Read<'r, 'c, 'a> = &'r mut Reader<'c, 'a, Native<TableStage>>;
type Variables = Vec<(String, f64)>;

/// A table as a test writes it. Its cards are patterns.
#[derive(Default)]
pub(in crate::scenario) struct Written {
    count: Option<usize>,
    /// Up to the last one that is described.
    seats: Vec<Sitter>,
    turn: u8,
    pile: Vec<Wanted>,
}

#[derive(Default)]
struct Sitter {
    general: Option<String>,
    health: Option<(u16, Option<u16>)>,
    role: Option<String>,
    kingdom: Option<String>,
    is_chained: bool,
    cards: Vec<(Area, Wanted)>,
    skills: Vec<Thing>,
    statuses: Vec<(Thing, Variables)>,
}

/// A card to take from the pile.
enum Wanted {
    Key(String),
    Pattern(String),
}

pub(super) const TEST: Table<Test<TableStage>> = attributes! {
    /// How many sit at the table: 4, or as many as `seat` needs, unless given.
    "seats(count: number)" => |_, test, count: u8| match usize::from(count) {
        count @ 2..=MOST_SEATS => test.it.position.count = Some(count),
        _ => return fail(format!("a table has 2 to {MOST_SEATS} seats")),
    };
    /// The player at a seat, counted from 0.
    "seat(number: number)" => |reader, test, number: u8| read_seat(reader, test, number.into())?;
    /// The player at seat 0.
    "my()" => |reader, test| read_seat(reader, test, 0)?;
    /// The player at seat 1.
    "opp()" => |reader, test| read_seat(reader, test, 1)?;
    /// The seat in whose play phase the test starts, which is 0 unless given.
    "turn(seat: number)" => |_, test, seat: u8| test.it.position.turn = seat;
    /// The top of the draw pile, by keys or patterns.
    "pile(...cards: string[])" => |reader, test, cards: Value| {
        let cards = read_cards(reader, test, cards)?;
        test.it.position.pile.extend(cards)
    };
};

const SEAT: Table<Sitter> = attributes! {
    /// Who the player is. Without one, it is a man with 4 hit points and no skills.
    "general(name: string)" => |reader, seat, name: Value| {
        seat.it.general = Some(seat.find(reader, &["general"], name)?.key)
    };
    /// The hit points, and perhaps the most.
    "health(now: number, most?: number)" => |_, seat, now: u16, most: Option<u16>| seat.it.health = Some((now, most));
    /// The role. Unless given, the seats are lord, rebel, renegade, loyalist, rebel, rebel, loyalist and rebel.
    "role(role: 'lord' | 'loyalist' | 'rebel' | 'renegade')" => |reader, seat, role: Symbol| {
        seat.it.role = Some(reader.text(role).into())
    };
    /// The kingdom, in place of the general's first.
    "kingdom(kingdom: string)" => |reader, seat, kingdom: Symbol| seat.it.kingdom = Some(reader.text(kingdom).into());
    /// The player is chained.
    "chained()" => |_, seat| seat.it.is_chained = true;
    /// Cards in the hand, by keys or patterns.
    "hand(...cards: string[])" => |reader, seat, cards: Value| give(reader, seat, Area::HAND, cards)?;
    /// Cards that are equipped.
    "equipment(...cards: string[])" => |reader, seat, cards: Value| give(reader, seat, Area::EQUIP, cards)?;
    /// Delayed tricks before the player.
    "judgements(...cards: string[])" => |reader, seat, cards: Value| give(reader, seat, Area::JUDGE, cards)?;
    /// Skills besides the general's.
    "skills(...skills: string[])" => |reader, seat, names: Value| {
        let skills = seat.find_all(reader, &["skill"], names)?;
        seat.it.skills.extend(skills)
    };
    /// A status.
    "status(name: Name)" => |reader, seat, name: Value| {
        let status = (seat.find(reader, &["status"], name)?, seat.nest(reader, STATUS, Vec::new()));
        seat.it.statuses.push(status)
    };
};

const STATUS: Table<Variables> = attributes! {
    /// A variable, such as `usage`, that does not have its first value.
    "variable(name: string, value: number)" => |reader, variables, name: Symbol, value: f64| {
        variables.it.push((reader.text(name).into(), value))
    };
};

fn read_seat(reader: Read, test: &mut Draft<Test<TableStage>>, number: usize) -> Flow {
    if number >= MOST_SEATS {
        return fail(format!("the seats are 0 to {}", MOST_SEATS - 1));
    }
    let seats = &mut test.it.position.seats;
    seats.resize_with(seats.len().max(number + 1), Sitter::default);
    let sitter = std::mem::take(&mut seats[number]);
    test.it.position.seats[number] = test.nest(reader, SEAT, sitter);
    Ok(())
}

fn read_cards<T>(reader: Read, draft: &Draft<T>, cards: Value) -> Flow<Vec<Wanted>> {
    let cards = reader.items(cards)?;
    let read = |card: Value| match reader.text(card.get()?) {
        pattern if pattern.contains('|') => Ok(Wanted::Pattern(pattern.into())),
        _ => Ok(Wanted::Key(draft.find(reader, &["card"], card)?.key)),
    };
    cards.into_iter().map(read).collect()
}

fn give(reader: Read, seat: &mut Draft<Sitter>, area: Area, cards: Value) -> Flow {
    let cards = read_cards(reader, seat, cards)?;
    seat.it.cards.extend(cards.into_iter().map(|card| (area, card)));
    Ok(())
}

impl Written {
    /// Each seat's general.
    pub fn generals<'c>(&self, catalog: &'c Catalog) -> Flow<Vec<Option<&'c General>>> {
        let needed = self.seats.len().max(usize::from(self.turn) + 1);
        let count = self.count.unwrap_or(needed.clamp(DEFAULT_SEATS, MOST_SEATS));
        if needed > count {
            return fail(format!("there is no seat {}: the table has {count}, counted from 0", needed - 1));
        }
        Ok((0..count).map(|seat| self.seats.get(seat)?.general(catalog)).collect())
    }

    /// Cards come before skills, so that no skill hears them arrive.
    pub fn lay_out(&self, game: &mut Game<'_>) -> Flow {
        let sitters = || (0..).map(|seat| Player::at_seat(Seat(seat))).zip(&self.seats);
        let mut stacked = Vec::new();
        for wanted in &self.pile {
            stacked.push(wanted.find(game, &stacked)?);
        }
        sitters().try_for_each(|(player, sitter)| sitter.sit(game, player, &stacked))?;
        let pile = game.list_in(ROOM.draw_pile());
        for (position, &id) in stacked.iter().enumerate() {
            game.remove_item(pile, id);
            game.insert(pile, position, id)?;
        }
        sitters().try_for_each(|(player, sitter)| sitter.learn(game, player))?;
        game.stage_play_phase(Player::at_seat(Seat(self.turn)))
    }
}

impl Sitter {
    fn general<'c>(&self, catalog: &'c Catalog) -> Option<&'c General> {
        Some(&catalog.generals[catalog.find_general(catalog.symbols.get(self.general.as_ref()?)?)?])
    }

    fn sit(&self, game: &mut Game<'_>, player: Player, spared: &[i32]) -> Flow {
        let seat = player.seat();
        if let Some((now, most)) = self.health {
            let (now, most) = (i32::from(now), most.map_or(game.get(player.max_hp()), i32::from));
            if !(1..=most).contains(&now) {
                return fail(format!("the health of {seat} is {now}, but must be from 1 to {most}"));
            }
            game.set(player.hp(), now);
            game.set(player.max_hp(), most);
        }
        for (slot, word) in [(player.role(), &self.role), (player.kingdom(), &self.kingdom)] {
            if let Some(word) = word {
                let word = game.intern(word)?;
                game.set(slot, word);
            }
        }
        game.set(player.chained(), self.is_chained);
        for (area, wanted) in &self.cards {
            let id = wanted.find(game, spared)?;
            let card = game.card(id)?;
            let subtype = game.kind(card).subtype;
            let has_room = match *area {
                Area::EQUIP => game.open_slots(player, subtype) > game.equipment(player, subtype).len(),
                Area::JUDGE => subtype == Subtype::DELAYED_TRICK,
                _ => true,
            };
            if !has_room {
                return fail(format!("{} does not fit in the {} area of {seat}", game.label(card), area.word()));
            }
            game.move_cards(&[id], Transfer::to_player(player, *area, Reason::PUT))?;
        }
        Ok(())
    }

    fn learn(&self, game: &mut Game<'_>, player: Player) -> Flow {
        let own = self.general(game.rules.catalog()).map_or(&[][..], |general| &general.skills);
        let own: Vec<_> = own.iter().copied().filter(|&skill| game.is_entitled(player, skill)).collect();
        let more = self.skills.iter().map(|skill| definition(game, skill)).collect::<Flow<Vec<_>>>()?;
        own.into_iter().chain(more).try_for_each(|skill| game.change_skills(player, &[(skill, true)], true))?;
        for (thing, variables) in &self.statuses {
            let status = definition(game, thing)?;
            let known = || game.rules.definition(status).variables.iter().map(|spec| spec.name);
            let given = variables.iter().map(|(name, value)| match known().find(|&known| game.text(known) == name) {
                Some(name) => Ok((name, *value)),
                None => fail(format!(
                    "{thing} has no variable `{name}`; it has {}",
                    listed(known().map(|known| game.text(known)))
                )),
            });
            game.add_status(player, status, &given.collect::<Flow<Vec<_>>>()?)?;
        }
        Ok(())
    }
}

impl Wanted {
    /// The lowest such card of the draw pile, apart from those that are `spared`.
    fn find(&self, game: &mut Game<'_>, spared: &[i32]) -> Flow<i32> {
        let (text, pattern) = match self {
            Self::Key(key) => (key, None),
            Self::Pattern(pattern) => (pattern, Some(game.pattern(pattern)?)),
        };
        let fits =
            |card| pattern.as_ref().map_or(game.text(game.kind(card).key) == text, |each| game.matches(each, card));
        let mut pile = game.ids_in(game.get(ROOM.draw_pile())).into_iter().filter(|id| !spared.contains(id));
        let found = pile.rfind(|&id| game.real_card(id).is_some_and(fits));
        found.ok_or_else(|| Stop::fault(format!("the draw pile has no card left that fits `{text}`")))
    }
}
