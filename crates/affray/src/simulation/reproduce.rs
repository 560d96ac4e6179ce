//! The command that plays a failed table game again.

use affray_sim::FailedGame;

use super::{Setups, Simulation};

impl Simulation {
    /// The command line that plays a failed game of a table again, for a POSIX shell in the same folder. There is none
    /// if the setups are in no file.
    pub fn command_for(&self, failed: &FailedGame) -> Option<String> {
        let plan = &self.plan;
        let bots: Vec<_> = plan.bots.iter().map(|bot| bot.as_str()).collect();
        let mut words = vec!["affray sim --ruleset table".to_owned()];
        words.extend(self.engine.content().packs.iter().map(|pack| option("pack", pack)));
        words.extend(plan.generals.iter().map(|general| option("general", general)));
        words.extend((!bots.is_empty()).then(|| format!("--bots {}", bots.join(","))));
        words.extend(plan.iterations.map(|iterations| format!("--iterations {iterations}")));
        words.extend(plan.think_ms.map(|time| format!("--think-ms {time}")));
        words.extend(plan.full_rollouts.then(|| "--full-rollouts".into()));
        words.push(match &plan.setups {
            None => format!("--seats {} --seed {} --games 1", self.seats(), failed.seed),
            // A list gives its games their seeds by position, so the batch is played up to the failed one.
            Some(Setups::File(path)) => {
                let setups = option("setups", &path.to_string_lossy());
                format!("{setups} --seed {} --games {}", plan.seed, failed.game + 1)
            }
            Some(Setups::Listed(_)) => return None,
        });
        Some(words.join(" "))
    }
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
