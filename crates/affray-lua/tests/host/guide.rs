//! The package that `docs/freekill.md` walks through.

use crate::shelf::{load, with_stack};

const GUIDE: &str = include_str!("../../../../docs/freekill.md");

#[test]
fn the_guides_package_passes_its_tests_and_its_check() {
    let blocks = GUIDE.split("```lua").skip(1).map(|rest| rest.split("```").next().unwrap());
    let loaded = load(&blocks.collect::<String>()).unwrap();
    assert_eq!(loaded.unknown_members(), []);
    assert_eq!(loaded.test_names().len(), 2);
    for (index, name) in loaded.test_names().iter().enumerate() {
        assert_eq!(with_stack(|| loaded.run_test(index)), Ok(()), "{name}");
    }
}
