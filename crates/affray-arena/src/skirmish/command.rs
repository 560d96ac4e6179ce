//! What a person does to a fight between its frames: builds on the ground, and moves a fighter by hand.

use std::sync::Arc;

use affray_core::Trace;

use super::{Fight, GAP, Ground, Member, NEAR, Order};
use crate::error::require;
use crate::navigation::Goal;
use crate::{Error, FighterId, GrantId, Result, Rules, Sight, Vec2};

/// The ground between fighters who stand in ranks.
const RANK_SPACING: f64 = 1.6;

/// Something done before a frame. Cells are those of the fight's [`Ground`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// What a brawler would order.
    Order(Order),
    /// Fences in a ground of so many cells. Before the first frame, teams too long for it form ranks.
    Fence([u16; 2]),
    /// Blocks a cell.
    Block([u16; 2]),
    /// Opens a cell again.
    Open([u16; 2]),
    /// A fighter heads along x and z at full speed, or with both 0 stops.
    Steer(FighterId, [i8; 2]),
    /// A fighter finds its way to a cell.
    Go(FighterId, [u16; 2]),
    /// A fighter uses one of its grants, counted from 0: the way it is heading, or else at its nearest enemy.
    Cast(FighterId, usize),
}

impl Fight {
    /// How many frames have been played.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Its ground, once it has been [fenced in](Command::Fence).
    pub fn ground(&self) -> Option<&Ground> {
        self.ground.as_ref()
    }

    /// The corners of a fighter's way to its goal, and then the goal. It is empty if it has none, or no way there.
    pub fn route(&mut self, fighter: FighterId) -> Vec<Vec2> {
        let (Some(ground), Ok(state)) = (&mut self.ground, self.arena.state(fighter)) else { return Vec::new() };
        state.goal.map_or(Vec::new(), |goal| ground.route(state.subject, state.position, goal))
    }

    /// The grant that [`Command::Cast`] means.
    pub fn grant_of(&self, fighter: FighterId, index: usize) -> Option<GrantId> {
        self.arena.grants(self.arena.state(fighter).ok()?.owner).get(index).copied()
    }

    /// Carries out a command. An error may leave it half done.
    pub fn command(&mut self, command: Command) -> Result<()> {
        require(self.ending.is_none(), "fight", "the fight is over")?;
        let no_ground = || Error::invalid("ground", "the fight has no ground");
        match command {
            Command::Order(order) => self.obey(order),
            Command::Fence(size) => self.fence(size),
            Command::Block(cell) => self.ground.as_mut().ok_or_else(no_ground)?.set_wall(cell, true),
            Command::Open(cell) => self.ground.as_mut().ok_or_else(no_ground)?.set_wall(cell, false),
            Command::Steer(fighter, [x, z]) => self.arena.set_intent(fighter, Vec2::new(x.into(), z.into()), 1.0),
            Command::Go(fighter, cell) => {
                let ground = self.ground.as_ref().ok_or_else(no_ground)?;
                let position = ground.clamp(ground.centre_of(cell));
                self.arena.navigate_to(fighter, Goal { position, radius: NEAR })
            }
            Command::Cast(fighter, index) => self.cast(fighter, index),
        }
    }

    /// Plays a frame after these commands. An error leaves it half played.
    pub fn command_frame(&mut self, commands: &[Command]) -> Result<()> {
        commands.iter().try_for_each(|&command| self.command(command))?;
        self.frame(&[])
    }

    /// Does something to the fight, and tells what that set off.
    pub fn watch<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Trace, Vec<Sight>) {
        self.arena.set_tracing(true);
        let result = work(self);
        let (sights, trace) = (self.arena.take_sights(), self.arena.take_trace());
        self.arena.set_tracing(false);
        (result, trace, sights)
    }

    /// Goes on under other content, as [`Arena::replace_rules`](crate::Arena::replace_rules) does.
    pub fn replace_rules(&mut self, rules: &Arc<Rules>) -> Result<()> {
        self.arena.replace_rules(rules)?;
        self.members = self.fighters().map(|fighter| Member::new(&self.arena, fighter)).collect::<Result<_>>()?;
        Ok(())
    }

    fn cast(&mut self, fighter: FighterId, index: usize) -> Result<()> {
        let grant = self.grant_of(fighter, index).ok_or_else(|| Error::invalid("grantId", "there is no such grant"))?;
        let arena = &mut self.arena;
        let (position, mut aim) = (arena.state.body(fighter).position, arena.state.profile(fighter).direction);
        if aim == Vec2::ZERO
            && let Some(enemy) = arena.nearest_enemy(fighter)?
        {
            aim = arena.state.body(enemy).position - position;
        }
        self.start_run(fighter, grant, aim)
    }

    fn fence(&mut self, size: [u16; 2]) -> Result<()> {
        require(self.ground.is_none(), "ground", "the fight has a ground already")?;
        let ground = Ground::new(size)?;
        let positions = |team| {
            let members = self.members.iter().filter(|member| member.team == team);
            members.map(|member| (member.fighter, self.arena.state.body(member.fighter).position)).collect::<Vec<_>>()
        };
        for (mut team, side) in [(positions(0), -1.0), (positions(1), 1.0)] {
            if self.frames == 0 && team.iter().any(|&(_, position)| ground.clamp(position) != position) {
                form_ranks(&mut team, side, size[1]);
            }
            for (fighter, position) in team {
                let velocity = self.arena.state.body(fighter).velocity;
                self.arena.set_pose(fighter, ground.clamp(position), velocity, Vec2::ZERO)?;
            }
        }
        self.ground = Some(ground);
        Ok(())
    }
}

/// Folds a line, in its order, into ranks that fit a ground's height.
fn form_ranks(team: &mut [(FighterId, Vec2)], side: f64, height: u16) {
    team.sort_by(|(_, a), (_, b)| a.z.total_cmp(&b.z));
    let longest = ((f64::from(height) - 2.0) / RANK_SPACING).max(1.0) as usize;
    for (depth, rank) in team.chunks_mut(longest).enumerate() {
        let middle = (rank.len() - 1) as f64 / 2.0;
        for (place, (_, position)) in rank.iter_mut().enumerate() {
            let behind = GAP / 2.0 + depth as f64 * RANK_SPACING;
            *position = Vec2::new(side * behind, (place as f64 - middle) * RANK_SPACING);
        }
    }
}
