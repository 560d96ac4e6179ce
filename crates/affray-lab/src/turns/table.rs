//! What the lab shows of a table.

use std::collections::BTreeMap;
use std::sync::Arc;

use affray::any::{Compiled, Engine};
use affray::bots::{BotName, Effort, TurnBased};
use affray::show::{Words, table_datum, table_marks, table_source};
use affray::table::view::{CardView, Offer, Pending, PileView};
use affray::table::{About, Subtype, Table, View};
use affray::{Answer, Battle, Question, Seat};
use affray_rpc::Error;
use serde_json::{Value, json};

use super::Pictured;
use super::forecast::{Figures, SAMPLES, amount, one_each};

/// The reason of a question that no card or skill asks.
const RULES: &str = "game_rule";
/// How many answers of other seats a preview waits for.
const MOST_REPLIES: usize = 64;

impl Pictured for Table {
    type Pending = Pending;

    fn rules_in(engine: &Engine) -> &Arc<Self> {
        let Compiled::Table(content) = engine.compiled() else { unreachable!("a bench keeps to its ruleset") };
        content.table()
    }

    fn seats(battle: &Battle<Self>) -> u8 {
        battle.state().board.seats
    }

    fn pending(battle: &Battle<Self>) -> Option<Pending> {
        Self::pending(battle)
    }

    /// Only those who could answer are asked, so of the others' questions a seat is shown just the start of a play.
    fn is_moment(Question { seat, kind, .. }: &Question<Self>, viewer: Option<Seat>) -> bool {
        viewer == Some(*seat) || kind.picked == 0 && (viewer.is_none() || kind.about == About::Play)
    }

    fn offer(battle: &Battle<Self>, answer: &Answer<Self>) -> Option<Value> {
        Some(json!(Self::pending(battle)?.options.get(usize::from(*answer.pick.first()?))?))
    }

    fn words(battle: &Battle<Self>, view: &View, pending: Option<&Pending>) -> Value {
        let (rules, offers) = (&**battle.rules(), pending.map_or(&[][..], |pending| &pending.options));
        let catalog = rules.catalog();
        let (mut keys, mut cards) = (Vec::new(), Vec::<&CardView>::new());
        cards.extend(view.processing.known.iter().chain(&view.discard_pile.known));
        for player in &view.players {
            keys.push(("general", &player.general.key));
            keys.extend(player.skills.iter().map(|skill| ("skill", &skill.key)));
            keys.extend(player.statuses.iter().map(|each| ("status", &each.status.key)));
            cards.extend([&player.hand, &player.equipment, &player.judgements].into_iter().flat_map(|it| &it.known));
        }
        for offer in offers {
            if let Offer::Card { card } | Offer::CardFor { card, .. } = offer {
                cards.extend(card);
            }
            if let Offer::Skill { skill } | Offer::CardFor { skill, .. } = offer {
                keys.push(("skill", &skill.key));
            }
        }
        let faces = cards.iter().map(|card| &card.counts_as.as_ref().unwrap_or(&card.face).key);
        keys.extend(faces.clone().map(|key| ("card", key)));
        let text = |(kind, key): (&str, &String)| {
            (format!("{kind} {key}"), Words::of(catalog.glossary.by_key(kind, key), "").text)
        };
        let sort = |key: &String| {
            let kind = &catalog.kinds[catalog.find_kind(catalog.symbols.get(key)?)?];
            Some(if kind.subtype == Subtype::NONE { kind.card_type.word() } else { kind.subtype.word() })
        };
        let piles = view.players.iter().flat_map(|player| player.piles.keys());
        let value =
            |offer: &Offer| if let Offer::Option { value } = offer { Some(table_datum(rules, value)) } else { None };
        let reason = pending.filter(|it| !["", RULES].contains(&&*it.reason)).map(|it| table_source(rules, &it.reason));
        let prompt = pending.map(|pending| table_source(rules, &pending.prompt).name);
        json!({
            "texts": keys.into_iter().map(text).collect::<BTreeMap<_, _>>(),
            "sorts": faces.map(|key| (key, sort(key))).collect::<BTreeMap<_, _>>(),
            "piles": piles.map(|key| (key, table_source(rules, key).name)).collect::<BTreeMap<_, _>>(),
            "marks": view.players.iter().map(|player| table_marks(rules, &player.marks)).collect::<Vec<_>>(),
            "banners": table_marks(rules, &view.banners),
            "options": offers.iter().map(value).collect::<Vec<_>>(),
            "prompt": prompt.filter(|prompt| reason.as_ref().is_none_or(|reason| reason.name != *prompt)),
            "reason": reason,
        })
    }

    /// A card's result depends on the replies to it, so in each resample greedy bots give those.
    fn forecasts(battle: &Battle<Self>, seat: Seat, answer: &Answer<Self>) -> Result<Vec<(u16, View)>, Error> {
        let forecast = |seed: u16| {
            let mut sample = battle.resample(seat, seed.into())?;
            let mut bot = Self::bot(BotName::Greedy, Effort::default(), seed.into());
            sample.apply(seat, answer.clone())?;
            for _ in 0..MOST_REPLIES {
                let asked = sample.question().filter(|it| !Self::is_moment(it, Some(seat))).map(|it| it.seat);
                let Some((other, reply)) = asked.and_then(|other| Some((other, bot.choose(&sample)?))) else { break };
                sample.apply(other, reply)?;
            }
            Ok((1, sample.view(seat)))
        };
        Ok((0..SAMPLES).map(forecast).collect::<Result<_, affray::Error>>()?)
    }

    fn figures(&self, view: &View) -> Figures {
        let mut figures = Figures::default();
        let cards = |pile: &PileView| {
            one_each(pile.known.iter().map(|card| card.counts_as.as_ref().unwrap_or(&card.face).name.clone()))
        };
        for (seat, player) in view.players.iter().enumerate() {
            figures.add(
                seat,
                None,
                [
                    ("health", amount(player.hp)),
                    ("defeated", amount(player.dead)),
                    ("shield", amount(player.shield)),
                    ("hand", amount(player.hand.count as i64)),
                    ("entity", cards(&player.equipment)),
                    ("entity", cards(&player.judgements)),
                    ("entity", one_each(player.statuses.iter().map(|each| each.status.name.clone()))),
                    ("chained", amount(player.chained)),
                    ("turnedOver", amount(!player.face_up)),
                ],
            );
        }
        figures
    }
}
