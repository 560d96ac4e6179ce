//! Follows `docs/tutorial.md`.
//!
//! In a `console` block, each `$ affray` line is run and must print the lines after it, where `...` stands for any
//! number of lines, or for the rest of a line that it ends. A `ts` block is added to the file that the text before it
//! names last, and a `diff` block is applied to that file.

use crate::{Desk, blocks};

#[test]
fn the_tutorial_does_what_it_says() {
    let (desk, mut commands) = (Desk::with(&[]), Vec::new());
    for (text, language, lines) in blocks(include_str!("../../../../docs/tutorial.md")) {
        let path = || text.split('`').rfind(|word| word.starts_with("my-pack/")).expect("the text names a file");
        match &*language {
            "console" => commands.extend(lines.split("$ affray ").skip(1).map(|session| run(&desk, session))),
            "ts" => desk.write(path(), &(std::fs::read_to_string(desk.path(path())).unwrap_or_default() + &lines)),
            "diff" => apply(&desk, path(), &lines),
            other => panic!("a block in `{other}` would go untried"),
        }
    }
    assert!(["new", "check", "test", "sim", "compare"].iter().all(|&name| commands.iter().any(|ran| ran == name)));
}

/// Runs a command, checks its output, and gives its name.
fn run(desk: &Desk, session: &str) -> String {
    let (arguments, shown) = session.split_once('\n').unwrap();
    let ran = desk.run(arguments);
    let (shown, printed): (Vec<_>, Vec<_>) =
        (shown.trim_end().lines().collect(), ran.text.trim_end().lines().collect());
    assert!(fits(&shown, &printed), "`affray {arguments}` printed:\n{}", ran.text);
    assert_eq!(ran.code, shown.iter().any(|line| line.starts_with("FAILED")).into(), "affray {arguments}");
    arguments.split(' ').next().unwrap().into()
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([gap, rest @ ..], _) if gap.trim() == "..." => (0..=printed.len()).any(|skip| fits(rest, &printed[skip..])),
        ([line, shown @ ..], [other, printed @ ..]) => {
            line.strip_suffix("...").map_or(*line == other.trim_end(), |start| other.starts_with(start))
                && fits(shown, printed)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn apply(desk: &Desk, path: &str, diff: &str) {
    let without =
        |sign| diff.lines().filter(|line| !line.starts_with(sign)).map(|line| format!("{}\n", &line[1..])).collect();
    let ([old, new], text): ([String; 2], _) = (['+', '-'].map(without), desk.read(path));
    assert_eq!(text.matches(&old).count(), 1, "{path} must have this once:\n{old}");
    desk.write(path, &text.replace(&old, &new));
}
