//! The words that build `$` queries. None needs a battle, so the compiler runs them wherever it can.

use affray_core::{Flow, Symbol, fail};
use affray_gts::Native::Pure;
use affray_gts::{ClassId, Heap, Value, Vocabulary, natives};

use super::{Native, class};
use crate::game::query::{DICE_COST, Header, IN_FIRST_PILE, OPERATORS, Term};
use crate::rules::Sort;
use crate::state::Zone;
use crate::symbol;

const MINE: u8 = 0b01;
const OPPOSING: u8 = 0b10;
const NOTHING: Value = Value::UNDEFINED;
/// Everything but defeated characters.
const LIVING: Header = Header { lives: 0b01, ..Header::ANY };

pub(crate) fn root(heap: &mut Heap) -> Flow<Value> {
    heap.make(class::ROOT_QUERY, [LIVING.pack()])
}

/// A copy of a query with other masks, and more terms.
fn derive(heap: &mut Heap, query: Value, change: impl FnOnce(&mut Header), terms: &[Value]) -> Flow<Value> {
    if !class::is_query(query.class()) {
        return Err(query.mismatch("a query"));
    }
    let mut header = Header::of(heap, query);
    change(&mut header);
    let is_ordered = query.is(class::ORDERED_QUERY)
        || [Term::OrderBy, Term::Limit].iter().any(|term| terms.first() == Some(&term.pack()));
    let copy = heap.copy(if is_ordered { class::ORDERED_QUERY } else { class::QUERY }, query, terms)?;
    heap.slots_mut(copy)?[0] = header.pack();
    Ok(copy)
}

fn narrow(heap: &mut Heap, query: Value, zones: u8, sorts: u16) -> Flow<Value> {
    derive(heap, query, |header| (header.zones, header.sorts) = (header.zones & zones, header.sorts & sorts), &[])
}

fn of_sort(heap: &mut Heap, query: Value, sort: Sort) -> Flow<Value> {
    let zones = match sort {
        Sort::Attachment | Sort::EventCard => Zone::OFF_STAGE,
        _ => !0,
    };
    narrow(heap, query, zones, sort.bit())
}

fn positioned(heap: &mut Heap, query: Value, position: u8) -> Flow<Value> {
    let query = narrow(heap, query, Zone::Characters.bit(), Sort::Character.bit())?;
    derive(heap, query, |header| header.positions |= position, &[])
}

fn with_term(heap: &mut Heap, query: Value, term: Term, [first, second, third]: [Value; 3]) -> Flow<Value> {
    derive(heap, query, |_| {}, &[term.pack(), first, second, third])
}

/// Adds a term that holds other queries.
fn nest(heap: &mut Heap, query: Value, term: Term, slots: [Value; 3], inner: &[Value]) -> Flow<Value> {
    let depth = inner.iter().try_fold(0, |deepest, &inner| Ok(Header::bounds(heap, inner)?.depth.max(deepest)))?;
    derive(
        heap,
        query,
        |header| header.depth = header.depth.max(depth + 1),
        &[term.pack(), slots[0], slots[1], slots[2]],
    )
}

fn relate(heap: &mut Heap, query: Value, term: Term, inner: Value) -> Flow<Value> {
    nest(heap, query, term, [inner, NOTHING, NOTHING], &[inner])
}

fn prefixed(heap: &mut Heap, term: Term, inner: Option<Value>) -> Flow<Value> {
    let query = heap.make(class::QUERY, [Header { prefix: term as u8 + 1, ..LIVING }.pack()])?;
    inner.map_or(Ok(query), |inner| relate(heap, query, Term::Is, inner))
}

/// A query with no terms yet, whose masks hold all that any of `queries` finds.
fn around(heap: &mut Heap, queries: &[Value]) -> Flow<Value> {
    let mut outer = Header { sides: 0, zones: 0, sorts: 0, ..Header::ANY };
    for &query in queries {
        let Header { sides, zones, sorts, .. } = Header::bounds(heap, query)?;
        outer = Header { sides: outer.sides | sides, zones: outer.zones | zones, sorts: outer.sorts | sorts, ..outer };
    }
    heap.make(class::QUERY, [outer.pack()])
}

fn union(heap: &mut Heap, queries: &[Value]) -> Flow<Value> {
    let (outer, list) = (around(heap, queries)?, heap.list(queries.iter().copied())?);
    nest(heap, outer, Term::AnyOf, [list, NOTHING, NOTHING], queries)
}

fn intersection(heap: &mut Heap, queries: &[Value]) -> Flow<Value> {
    let outer = around(heap, &queries[..queries.len().min(1)])?;
    queries.iter().try_fold(outer, |outer, &query| relate(heap, outer, Term::Is, query))
}

/// The query as the whole of a new one, so that what follows is outside any `$.has` or `$.not` that it starts with.
fn enclosed(heap: &mut Heap, query: Value) -> Flow<Value> {
    if Header::bounds(heap, query)?.depth == 0 && !query.is(class::ENTITY) && Header::of(heap, query).prefix == 0 {
        return Ok(query);
    }
    if query.is(class::ORDERED_QUERY) { Ok(query) } else { intersection(heap, &[query]) }
}

fn operator(heap: &Heap, name: &Value) -> Flow<Value> {
    let name = heap.symbols.text(name.get()?);
    let position = OPERATORS.iter().position(|&known| known == name);
    position.map_or_else(
        || fail(format!("queries have no operator `{name}`")),
        |position| Ok(Value::from_bits(position as u64)),
    )
}

fn known_operator(name: &str) -> Value {
    Value::from_bits(OPERATORS.iter().take_while(|&&known| known != name).count() as u64)
}

/// `var(key, number)`, `var(key, function)` and `var(key, operator, operand)`.
fn compare(heap: &mut Heap, query: Value, [key, second, third]: [Value; 3]) -> Flow<Value> {
    match second.class() {
        ClassId::CLOSURE => with_term(heap, query, Term::Passes, [key, second, NOTHING]),
        ClassId::TEXT => with_term(heap, query, Term::Compare, [key, operator(heap, &second)?, third]),
        _ => with_term(heap, query, Term::Compare, [key, known_operator("="), second]),
    }
}

fn order_by(heap: &mut Heap, query: Value, [left, name, right]: [Value; 3]) -> Flow<Value> {
    let slots =
        if name.is_nullish() { [left, known_operator("+"), 0.into()] } else { [left, operator(heap, &name)?, right] };
    let query = enclosed(heap, query)?;
    with_term(heap, query, Term::OrderBy, slots)
}

fn limit(heap: &mut Heap, query: Value, count: f64) -> Flow<Value> {
    let query = enclosed(heap, query)?;
    with_term(heap, query, Term::Limit, [count.into(), NOTHING, NOTHING])
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.alias("Operand", "Variable | number | QueryKey");
    vocabulary.alias("Comparison", "'=' | '!=' | '<' | '<=' | '>' | '>='");
    vocabulary.alias("Arithmetic", "'+' | '-' | '*' | '/' | '%'");
    vocabulary.alias("Part", "Query | Entity");
    vocabulary.members(
        "Global",
        natives! { Pure;
            /// The start of every query.
            "$: RootQuery" => |heap| root(heap)?;
        },
    );
    filters(vocabulary);
    combinations(vocabulary);
    macros(vocabulary);
}

fn filters(vocabulary: &mut Vocabulary<Native>) {
    const CARD: u16 = !Sort::Attachment.bit();
    vocabulary.members("Query", natives! { Pure;
        /// On the side of the entity that asks.
        "my: Query" => |heap, query: Value| derive(heap, query, |header| header.sides &= MINE, &[])?;
        /// On the other side.
        "opp: Query" => |heap, query: Value| derive(heap, query, |header| header.sides &= OPPOSING, &[])?;
        /// In play.
        "onStage: Query" => |heap, query: Value| narrow(heap, query, Zone::ON_STAGE, !0)?;
        /// In a hand or a pile.
        "offStage: Query" => |heap, query: Value| narrow(heap, query, Zone::OFF_STAGE, !0)?;
        /// Characters.
        "character: Query" => |heap, query: Value| positioned(heap, query, 0)?;
        /// Combat statuses.
        "combatStatus: Query" => |heap, query: Value| narrow(heap, query, Zone::CombatStatuses.bit(), !0)?;
        /// Summons.
        "summon: Query" => |heap, query: Value| narrow(heap, query, Zone::Summons.bit(), !0)?;
        /// Supports in play.
        "support: Query" => |heap, query: Value| narrow(heap, query, Zone::Supports.bit(), !0)?;
        /// Cards in a hand.
        "hand: Query" => |heap, query: Value| narrow(heap, query, Zone::Hand.bit(), CARD)?;
        /// Cards in a pile, from the bottom.
        "pile: Query" => |heap, query: Value| narrow(heap, query, Zone::Pile.bit(), CARD)?;
        /// Attachments.
        "attachment: Query" => |heap, query: Value| of_sort(heap, query, Sort::Attachment)?;
        /// Characters and what is on them.
        "vCharacter: Query" => |heap, query: Value| narrow(heap, query, Zone::Characters.bit(), !0)?;
        /// Cards in a hand and their attachments.
        "vHand: Query" => |heap, query: Value| narrow(heap, query, Zone::Hand.bit(), !0)?;
        /// Cards in a pile and their attachments.
        "vPile: Query" => |heap, query: Value| narrow(heap, query, Zone::Pile.bit(), !0)?;
        /// Equipment that characters wear.
        "equipped: Query" => |heap, query: Value| narrow(heap, query, Zone::ON_STAGE, Sort::Equipment.bit())?;
        /// Equipment, wherever it is.
        "typeEquipment: Query" => |heap, query: Value| of_sort(heap, query, Sort::Equipment)?;
        /// The same as `typeEquipment`.
        "equipment: Query" => |heap, query: Value| of_sort(heap, query, Sort::Equipment)?;
        /// Supports, wherever they are.
        "typeSupport: Query" => |heap, query: Value| of_sort(heap, query, Sort::Support)?;
        /// Statuses.
        "typeStatus: Query" => |heap, query: Value| narrow(heap, query, Zone::ON_STAGE, Sort::Status.bit())?;
        /// The same as `typeStatus`.
        "status: Query" => |heap, query: Value| narrow(heap, query, Zone::ON_STAGE, Sort::Status.bit())?;
        /// Event cards.
        "typeEventCard: Query" => |heap, query: Value| of_sort(heap, query, Sort::EventCard)?;
        /// The same as `typeEventCard`.
        "eventCard: Query" => |heap, query: Value| of_sort(heap, query, Sort::EventCard)?;
        /// Active characters.
        "active: Query" => |heap, query: Value| positioned(heap, query, Header::ACTIVE)?;
        /// Characters that are not active.
        "standby: Query" => |heap, query: Value| positioned(heap, query, Header::STANDBY)?;
        /// The living character after the active one.
        "next: Query" => |heap, query: Value| positioned(heap, query, Header::NEXT)?;
        /// The living character before the active one.
        "prev: Query" => |heap, query: Value| positioned(heap, query, Header::PREVIOUS)?;
        /// Only defeated characters.
        "onlyDefeated: Query" => |heap, query: Value| derive(heap, query, |header| header.lives = 0b10, &[])?;
        /// Defeated characters too, which are otherwise left out.
        "includesDefeated: Query" => |heap, query: Value| derive(heap, query, |header| header.lives = 0b11, &[])?;
        /// Cards of which the player's first pile had none.
        "notInitial: Query" => |heap, query: Value| compare(heap, query, [IN_FIRST_PILE, 0.into(), NOTHING])?;
        /// Instances of a definition.
        "def(id: DefinitionId): Query" => |heap, query: Value, id: Value| {
            with_term(heap, query, Term::Definition, [id, NOTHING, NOTHING])?
        };
        /// The entity with this `id`.
        "id(id: number): Query" => |heap, query: Value, id: Value| {
            with_term(heap, query, Term::Instance, [id, NOTHING, NOTHING])?
        };
        /// With all of these tags.
        "tag(...tags: Tag[]): Query" => |heap, query: Value, tags: Value| {
            let tags = heap.slots(tags).to_vec();
            tags.into_iter().try_fold(query, |query, tag| with_term(heap, query, Term::Tag, [tag, NOTHING, NOTHING]))?
        };
        /// With the weapon or the element of a character.
        "tagOf(group: 'weapon' | 'element', character: Part): Query" =>
        |heap, query: Value, group: Symbol, model: Value| {
            let [first, last] =
                if group == symbol::WEAPON { [symbol::SWORD, symbol::BOW] } else { [symbol::CRYO, symbol::DENDRO] };
            nest(heap, query, Term::TagOf, [first.into(), last.into(), model], &[model])?
        };
        /// Whose variables pass a test.
        "var(test: (Variables) => any): Query" => |heap, query: Value, test: Value| {
            with_term(heap, query, Term::Passes, [NOTHING, test, NOTHING])?
        };
        /// Whose variable is a number, or passes a test.
        "var(name: Variable | QueryKey, value: number | ((number) => any)): Query" =>
        |heap, query: Value, name: Value, value: Value| {
            compare(heap, query, [name, value, NOTHING])?
        };
        /// Whose variable compares so with a number or another variable.
        "var(name: Variable | QueryKey, operator: Comparison, other: Operand): Query" =>
        |heap, query: Value, name: Value, operator: Value, other: Value| {
            compare(heap, query, [name, operator, other])?
        };
        /// Cards whose dice cost is a number, or passes a test.
        "cost(value: number | ((number) => any)): Query" => |heap, query: Value, value: Value| {
            compare(heap, query, [DICE_COST, value, NOTHING])?
        };
        /// Cards whose dice cost compares so.
        "cost(operator: Comparison, other: Operand): Query" => |heap, query: Value, operator: Value, other: Value| {
            compare(heap, query, [DICE_COST, operator, other])?
        };
        /// Characters with such an entity on them.
        "has(entity: Part): Query" => |heap, query: Value, inner: Value| relate(heap, query, Term::Has, inner)?;
        /// Entities on such a character.
        "at(character: Part): Query" => |heap, query: Value, inner: Value| relate(heap, query, Term::At, inner)?;
        /// Cards with such an attachment.
        "with(attachment: Part): Query" => |heap, query: Value, inner: Value| relate(heap, query, Term::With, inner)?;
        /// Attachments on such a card.
        "on(card: Part): Query" => |heap, query: Value, inner: Value| relate(heap, query, Term::On, inner)?;
    });
}

fn combinations(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Query", natives! { Pure;
        /// What either finds.
        "union(other: Part): Query" => |heap, query: Value, other: Value| union(heap, &[query, other])?;
        /// What both find.
        "intersection(other: Part): Query" => |heap, query: Value, other: Value| intersection(heap, &[query, other])?;
        /// Less what the other finds.
        "exclude(other: Part): Query" => |heap, query: Value, other: Value| {
            let query = enclosed(heap, query)?;
            relate(heap, query, Term::Not, other)?
        };
        /// What the other finds, if this finds nothing.
        "orElse(other: Part): Query" => |heap, query: Value, other: Value| {
            let outer = around(heap, &[query, other])?;
            nest(heap, outer, Term::OrElse, [query, other, NOTHING], &[query, other])?
        };
    });
    for class in ["Query", "OrderedQuery"] {
        vocabulary.members(
            class,
            natives! { Pure;
                /// In rising order of a variable. Ties keep their order.
                "orderBy(key: Operand): OrderedQuery" => |heap, query: Value, key: Value| {
                    order_by(heap, query, [key, NOTHING, NOTHING])?
                };
                /// In rising order of a sum, a difference, a product, a quotient or a remainder.
                "orderBy(left: Operand, operator: Arithmetic, right: Operand): OrderedQuery" =>
                |heap, query: Value, left: Value, operator: Value, right: Value| {
                    order_by(heap, query, [left, operator, right])?
                };
                /// Only the first few.
                "limit(count: number): OrderedQuery" => |heap, query: Value, count: f64| limit(heap, query, count)?;
            },
        );
    }
    vocabulary.members("RootQuery", natives! { Pure;
        /// Everything but defeated characters.
        "any: Query" => |heap, query: Value| derive(heap, query, |_| {}, &[])?;
        /// What any of them finds.
        "union(...queries: Part[]): Query" => |heap, _root: Value, queries: Value| {
            let queries = heap.slots(queries).to_vec();
            union(heap, &queries)?
        };
        /// What all of them find.
        "intersection(...queries: Part[]): Query" => |heap, _root: Value, queries: Value| {
            let queries = heap.slots(queries).to_vec();
            intersection(heap, &queries)?
        };
        /// Characters with what follows on them.
        "has: Query" => |heap| prefixed(heap, Term::Has, None)?;
        /// Characters with such an entity on them.
        "has(entity: Part): Query" => |heap, _root: Value, inner: Value| prefixed(heap, Term::Has, Some(inner))?;
        /// Entities on the characters that follow.
        "at: Query" => |heap| prefixed(heap, Term::At, None)?;
        /// Entities on such a character.
        "at(character: Part): Query" => |heap, _root: Value, inner: Value| prefixed(heap, Term::At, Some(inner))?;
        /// Cards with the attachments that follow.
        "with: Query" => |heap| prefixed(heap, Term::With, None)?;
        /// Cards with such an attachment.
        "with(attachment: Part): Query" => |heap, _root: Value, inner: Value| prefixed(heap, Term::With, Some(inner))?;
        /// Attachments on the cards that follow.
        "on: Query" => |heap| prefixed(heap, Term::On, None)?;
        /// Attachments on such a card.
        "on(card: Part): Query" => |heap, _root: Value, inner: Value| prefixed(heap, Term::On, Some(inner))?;
        /// All but what follows.
        "not: Query" => |heap| prefixed(heap, Term::Not, None)?;
        /// All but what a query finds.
        "not(query: Part): Query" => |heap, _root: Value, inner: Value| prefixed(heap, Term::Not, Some(inner))?;
        /// The living opponents nearest to the characters that follow.
        "recentOppFrom: Query" => |heap| prefixed(heap, Term::Facing, None)?;
        /// The living opponent nearest to such a character.
        "recentOppFrom(character: Part): Query" => |heap, _root: Value, inner: Value| {
            prefixed(heap, Term::Facing, Some(inner))?
        };
        /// Operands that are no variable.
        "keys: QueryKeys" => |_| Value::object(class::QUERY_KEYS, 0);
        /// Queries that cards often need.
        "macros: Macros" => |_| Value::object(class::MACROS, 0);
    });
    vocabulary.members(
        "QueryKeys",
        natives! { Pure;
            /// A card's dice cost, with its attachments.
            "diceCost: QueryKey" => |_| DICE_COST;
            /// 1 for a card of which the player's first pile had a copy, and otherwise 0.
            "inInitialPile: QueryKey" => |_| IN_FIRST_PILE;
        },
    );
}

fn side(heap: &mut Heap, sides: u8, zone: Zone, positions: u8) -> Flow<Value> {
    let sorts = if zone == Zone::Characters { Sort::Character.bit() } else { Sort::CARDS };
    heap.make(class::QUERY, [Header { sides, zones: zone.bit(), sorts, positions, ..LIVING }.pack()])
}

/// The first of a side's characters in the order of one operand less another.
fn least(heap: &mut Heap, sides: u8, left: impl Into<Value>, right: impl Into<Value>) -> Flow<Value> {
    let team = side(heap, sides, Zone::Characters, 0)?;
    let ordered = with_term(heap, team, Term::OrderBy, [left.into(), known_operator("-"), right.into()])?;
    limit(heap, ordered, 1.0)
}

/// The first of a side's characters for whom one operand is below another.
fn first_below(heap: &mut Heap, sides: u8, left: impl Into<Value>, right: impl Into<Value>) -> Flow<Value> {
    let team = side(heap, sides, Zone::Characters, 0)?;
    let found = with_term(heap, team, Term::Compare, [left.into(), known_operator("<"), right.into()])?;
    limit(heap, found, 1.0)
}

fn dearest_first(heap: &mut Heap, sides: u8) -> Flow<Value> {
    let hand = side(heap, sides, Zone::Hand, 0)?;
    with_term(heap, hand, Term::OrderBy, [0.into(), known_operator("-"), DICE_COST])
}

fn not_free(heap: &mut Heap, sides: u8, zone: Zone) -> Flow<Value> {
    let cards = side(heap, sides, zone, 0)?;
    with_term(heap, cards, Term::Compare, [DICE_COST, known_operator(">"), 0.into()])
}

fn macros(vocabulary: &mut Vocabulary<Native>) {
    use symbol::{ENERGY, HEALTH, MAX_ENERGY, MAX_HEALTH};
    vocabulary.members(
        "Macros",
        natives! { Pure;
            /// Your active character.
            "myActive: Query" => |heap| side(heap, MINE, Zone::Characters, Header::ACTIVE)?;
            /// The opposing active character.
            "oppActive: Query" => |heap| side(heap, OPPOSING, Zone::Characters, Header::ACTIVE)?;
            /// The first opponent, from the active one, who has health left.
            "oppActivePrioritized: OrderedQuery" => |heap| first_below(heap, OPPOSING, 0, HEALTH)?;
            /// Your first character, from the active one, whose energy is not full.
            "myFirstEnergyNotFull: OrderedQuery" => |heap| first_below(heap, MINE, ENERGY, MAX_ENERGY)?;
            /// Your character with the least health.
            "myMinHealth: OrderedQuery" => |heap| least(heap, MINE, HEALTH, 0)?;
            /// The opponent with the least health.
            "oppMinHealth: OrderedQuery" => |heap| least(heap, OPPOSING, HEALTH, 0)?;
            /// Your character with the most health.
            "myMaxHealth: OrderedQuery" => |heap| least(heap, MINE, 0, HEALTH)?;
            /// The opponent with the most health.
            "oppMaxHealth: OrderedQuery" => |heap| least(heap, OPPOSING, 0, HEALTH)?;
            /// Your character who lacks the most health.
            "myMostInjured: OrderedQuery" => |heap| least(heap, MINE, HEALTH, MAX_HEALTH)?;
            /// The opponent who lacks the most health.
            "oppMostInjured: OrderedQuery" => |heap| least(heap, OPPOSING, HEALTH, MAX_HEALTH)?;
            /// Your character who lacks the least health.
            "myLeastInjured: OrderedQuery" => |heap| least(heap, MINE, MAX_HEALTH, HEALTH)?;
            /// The opponent who lacks the least health.
            "oppLeastInjured: OrderedQuery" => |heap| least(heap, OPPOSING, MAX_HEALTH, HEALTH)?;
            /// Your hand, the dearest first.
            "myHandsOrderByCost: OrderedQuery" => |heap| dearest_first(heap, MINE)?;
            /// The opposing hand, the dearest first.
            "oppHandsOrderByCost: OrderedQuery" => |heap| dearest_first(heap, OPPOSING)?;
            /// The cards in your hand that cost dice.
            "myHandsNotFree: Query" => |heap| not_free(heap, MINE, Zone::Hand)?;
            /// The cards in the opposing hand that cost dice.
            "oppHandsNotFree: Query" => |heap| not_free(heap, OPPOSING, Zone::Hand)?;
            /// The cards in your pile that cost dice.
            "myPileNotFree: Query" => |heap| not_free(heap, MINE, Zone::Pile)?;
            /// The cards in the opposing pile that cost dice.
            "oppPileNotFree: Query" => |heap| not_free(heap, OPPOSING, Zone::Pile)?;
        },
    );
}
