//! The command that plays a failed table game again.

use affray::sim::FailedGame;

use super::Options;

/// A command line for a POSIX shell, to be run in the same folder.
pub fn command_for(options: &Options, seats: usize, failed: &FailedGame) -> String {
    let plan = &options.plan;
    let mut words = vec!["affray sim --ruleset table".to_owned()];
    words.extend(options.packs.iter().map(|pack| option("pack", &pack.to_string_lossy())));
    words.extend(plan.generals.iter().map(|general| option("general", general)));
    words.extend(plan.bot_options());
    words.push(match &plan.setups {
        None => format!("--seats {seats} --seed {} --games 1", failed.seed),
        // A list gives its games their seeds by position, so the batch is played up to the failed one.
        Some(path) => {
            format!("{} --seed {} --games {}", option("setups", &path.to_string_lossy()), plan.seed, failed.game + 1)
        }
    });
    words.join(" ")
}

fn option(name: &str, value: &str) -> String {
    let separator = if value.starts_with('-') { '=' } else { ' ' };
    let is_plain = !value.is_empty() && value.chars().all(|c| c.is_alphanumeric() || "_-./:@%+,".contains(c));
    match is_plain {
        true => format!("--{name}{separator}{value}"),
        false => format!("--{name}{separator}'{}'", value.replace('\'', r"'\''")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_reaches_the_command_as_it_was_given() {
        assert_eq!(option("pack", "../包/my_pack"), "--pack ../包/my_pack");
        assert_eq!(option("pack", "it's $HOME"), r"--pack 'it'\''s $HOME'");
        assert_eq!(option("general", "-x"), "--general=-x");
    }
}
