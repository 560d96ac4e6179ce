//! A fixed-step game loop around an arena, in which a knight cuts down a slime.
//!
//! The game owns input and physics, and the arena owns the rules. At the end the game rolls back and plays the same
//! frames again, as netcode does when an input arrives late.

use std::error::Error;
use std::sync::Arc;

use affray_arena::navigation::Direct;
use affray_arena::{Arena, FighterId, FighterSpec, GrantId, Happening, Hit, Nanos, Pack, Rules, Source, Subject, Vec2};

const CONTENT: &str = r#"
define status {
  id 1 as Bleed;
  duration 1;
  period 0.5;
  on tick { :damage(DamageType.Piercing, 2, :self.master); }
}

define ability {
  id 2 as Slash;
  phases 0.1, 0.1, 0.3;
  cancelWindow 0.3, 0.5;
  on active {
    const struck = :enemiesInArc(1.5, 90);
    :cue("swish");
    :damage(DamageType.Physical, 12, struck);
    :characterStatus(Bleed, struck);
    :hitStop(0.05, [:self.master, ...struck]);
  }
}
"#;

const STEP: Nanos = Nanos(16_666_667);
/// How long a button that is pressed too early is remembered.
const PATIENCE: Nanos = Nanos::millis(300);
/// Where the slime has its back to a spiked wall.
const WALL: f64 = 4.0;

struct Input {
    stick: Vec2,
    attack: bool,
}

/// A recording stands in for the pad. The second press comes before the first slash may be cancelled.
fn input_at(tick: u64) -> Input {
    Input { stick: Vec2::new(if tick < 35 { 1.0 } else { 0.0 }, 0.0), attack: [50, 60].contains(&tick) }
}

struct Game {
    arena: Arena,
    knight: FighterId,
    slime: FighterId,
    slash: GrantId,
    /// What a real game would draw and play.
    shown: Vec<String>,
}

impl Game {
    fn new() -> Result<Self, Box<dyn Error>> {
        let rules = Rules::compile(&[Pack { sources: vec![Source::new("knight.gts", CONTENT)] }])?;
        let mut arena = Arena::with_rules(&Arc::new(rules), 7);
        let knight = arena.register(&FighterSpec::new(Subject(1), "knight"))?;
        let slime =
            FighterSpec { health: 35.0, position: Vec2::new(3.9, 0.0), ..FighterSpec::new(Subject(2), "slime") };
        let slime = arena.register(&slime)?;
        let slash = arena.grant("knight", arena.find_ability("ability:Slash")?)?;
        Ok(Self { arena, knight, slime, slash, shown: Vec::new() })
    }

    fn frame(&mut self, tick: u64, input: &Input) -> affray_arena::Result<()> {
        self.arena.set_intent(self.knight, input.stick, 1.0)?;
        if input.attack {
            self.arena.buffer(self.slash, tick, PATIENCE)?;
            self.show(tick);
        }
        self.arena.advance(tick, STEP, &mut Direct)?;
        self.show(tick);
        self.physics(tick)?;
        self.arena.advance_abilities(tick, STEP)?;
        self.show(tick);
        Ok(())
    }

    /// The game moves the slime itself, and finds its own collisions: hurt, it backs into the spikes and bounces off.
    fn physics(&mut self, tick: u64) -> affray_arena::Result<()> {
        let slime = self.arena.state(self.slime)?;
        if slime.health == slime.max_health || slime.health == 0.0 {
            return Ok(());
        }
        let x = slime.position.x + 0.5 * STEP.seconds();
        let position = Vec2::new(if x < WALL { x } else { WALL - 1.0 }, 0.0);
        self.arena.set_pose(self.slime, position, Vec2::ZERO, Vec2::new(-1.0, 0.0))?;
        if x >= WALL {
            self.arena.apply_damage(&Hit::new(None, self.slime, 8.0))?;
            self.show(tick);
        }
        Ok(())
    }

    /// Happenings are those of the last call, so they are read after each.
    fn show(&mut self, tick: u64) {
        for happening in self.arena.happenings() {
            let line = match happening {
                Happening::Cue { name, .. } => format!("play `{name}`"),
                Happening::Cancelled { .. } => "the combo goes on".to_owned(),
                Happening::Hit(hit) => format!("{} damage: {}", hit.applied.health, hit.reaction.name()),
                _ => continue,
            };
            self.shown.push(format!("{tick:3}  {line}"));
        }
    }

    fn play(&mut self, mut ticks: impl Iterator<Item = u64>) -> affray_arena::Result<Vec<String>> {
        ticks.try_for_each(|tick| self.frame(tick, &input_at(tick)))?;
        Ok(std::mem::take(&mut self.shown))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new()?;
    game.play(1..=45)?;
    let snapshot = game.arena.snapshot();
    let (shown, checksum) = (game.play(46..=150)?, game.arena.checksum());
    println!("{}", shown.join("\n"));
    assert_eq!(game.arena.state(game.slime)?.health, 0.0, "it takes both slashes, the spikes and the bleeding");

    // All of this game's state is in the arena. One with more would restore that too.
    game.arena.restore(&snapshot)?;
    assert_eq!((game.play(46..=150)?, game.arena.checksum()), (shown, checksum));
    println!("The same again after a rollback: {checksum:016x}");
    Ok(())
}

#[test]
fn the_slime_falls_and_the_rollback_agrees() {
    main().unwrap();
}
