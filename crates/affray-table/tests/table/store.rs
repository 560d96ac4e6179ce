//! The store, against plain vectors.

use affray_core::Journaled;
use affray_table::data::{List, NIL, Store, Value};
use proptest::prelude::*;

const LISTS: usize = 3;

#[derive(Clone, Debug)]
enum Edit {
    Push(i32),
    Insert(usize, i32),
    Remove(usize),
    Replace(usize, i32),
    Clear,
    Assign(i32, Option<i32>),
    Mark,
    Undo,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Model {
    items: Vec<Value>,
    pairs: Vec<[Value; 2]>,
}

fn edits() -> impl Strategy<Value = Vec<(usize, Edit)>> {
    let edit = prop_oneof![
        8 => any::<i32>().prop_map(Edit::Push),
        3 => (0..30usize, any::<i32>()).prop_map(|(index, item)| Edit::Insert(index, item)),
        4 => prop_oneof![Just(0), 0..30usize].prop_map(Edit::Remove),
        2 => (0..30usize, any::<i32>()).prop_map(|(index, item)| Edit::Replace(index, item)),
        6 => (0..14, proptest::option::weighted(0.8, any::<i32>())).prop_map(|(key, value)| Edit::Assign(key, value)),
        1 => prop_oneof![1 => Just(Edit::Clear), 4 => Just(Edit::Mark), 3 => Just(Edit::Undo)],
    ];
    proptest::collection::vec((0..LISTS, edit), 0..400)
}

fn apply(store: &mut Store, list: List, model: &mut Model, edit: &Edit) {
    match *edit {
        Edit::Push(item) => {
            store.push(list, item).unwrap();
            model.items.push(item.into());
        }
        Edit::Insert(index, item) => {
            store.insert(list, index, item).unwrap();
            model.items.insert(index.min(model.items.len()), item.into());
        }
        Edit::Remove(index) => {
            assert_eq!(store.remove(list, index), (index < model.items.len()).then(|| model.items.remove(index)));
        }
        Edit::Replace(index, item) if index < model.items.len() => {
            store.replace(list, index, item.into());
            model.items[index] = item.into();
        }
        Edit::Clear => {
            store.clear(list);
            model.items.clear();
        }
        Edit::Assign(key, value) => {
            store.assign(list, key, value).unwrap();
            match (model.pairs.iter().position(|pair| pair[0] == key.into()), Value::from(value)) {
                (Some(index), NIL) => _ = model.pairs.remove(index),
                (Some(index), value) => model.pairs[index][1] = value,
                (None, NIL) => {}
                (None, value) => model.pairs.push([key.into(), value]),
            }
        }
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn edits_and_undoing_match_plain_vectors(edits in edits()) {
        let (mut store, mut models, mut marks) = (Store::default(), vec![Model::default(); LISTS], Vec::new());
        let lists: [List; LISTS] = std::array::from_fn(|_| store.create());
        for (which, edit) in &edits {
            match edit {
                Edit::Mark => marks.push((store.mark(), models.clone())),
                Edit::Undo => if let Some((mark, earlier)) = marks.pop() {
                    store.undo(mark);
                    models = earlier;
                },
                edit => apply(&mut store, lists[*which], &mut models[*which], edit),
            }
            let held = lists.map(|list| Model { items: store.items(list).into(), pairs: store.pairs(list).into() });
            prop_assert_eq!(&held[..], &models[..]);
        }
    }
}
