//! What a board draws beside a view.

use affray_duel::Duel;

use crate::story::Story;

#[test]
fn hints_are_numbers_texts_or_worked_out_as_the_entity_stands() {
    let mut story = Story::new(
        r#"define summon { id 10 as Plain; hint DamageType.Cryo, 2; }
           define summon { id 11 as Vague; hint DamageType.Cryo, "3+"; }
           define summon { id 12 as Bare; hint DamageType.Cryo; }
           define summon { id 13 as Grown; variable size, 4; hint DamageType.Geo, ((st, self) => self.variables.size + 1); }"#,
    );
    story.run(":summon(Plain); :summon(Vague); :summon(Bare); :summon(Grown)");
    let hints = Duel::hints(&story.battle);
    let hints: Vec<_> = hints.iter().map(|(at, figure)| (at.zone, at.index, &**figure)).collect();
    assert_eq!(hints, [("summons", 0, "2"), ("summons", 1, "3+"), ("summons", 3, "5")]);
}

#[test]
fn a_card_has_its_sort_and_its_cost_printed() {
    let story = Story::new("define card { id 20 as Lamp; cost DiceType.Void, 2; support item {} }");
    let printed = story.battle.rules().printed(20).unwrap();
    assert_eq!((&*printed.sort, printed.cost.map(|cost| cost.dice())), ("support", Some(2)));
}
