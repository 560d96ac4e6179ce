//! Projectiles in flight.

use affray_core::{DefId, Flow, fail};

use super::Game;
use crate::state::Flight;
use crate::{Error, FighterId, Happening, Hit, Nanos, Projectile, ProjectileId, Shape, Vec2};

/// How many projectiles can be in flight.
const MAX_PROJECTILES: usize = 1_000_000;

/// How far along a path of this length a point first comes within `reach` of `target`, if it does.
fn first_contact(target: Vec2, direction: Vec2, length: f64, reach: f64) -> Option<f64> {
    let along = target.dot(direction);
    let aside = (target - direction * along).length();
    let half_chord = ((reach - aside) * (reach + aside)).sqrt();
    (along + half_chord >= 0.0 && along - half_chord <= length).then(|| (along - half_chord).max(0.0))
}

impl Game<'_> {
    /// Launches a projectile that has been checked, which also gives its target a status unless that is none.
    pub fn launch(&mut self, projectile: Projectile, status: DefId) -> Flow<ProjectileId> {
        if self.state.flights.len() >= MAX_PROJECTILES {
            return fail(format!("at most {MAX_PROJECTILES} projectiles can be in flight"));
        }
        self.board_mut().projectiles += 1;
        let (id, side) = (ProjectileId(self.state.board().projectiles), self.state.side(projectile.source));
        self.state.flights.push(Flight { id, projectile, side, status, is_over: false });
        self.report(Happening::Launched { projectile: id });
        Ok(id)
    }

    /// Moves projectiles in order of launch. Each sweeps its whole path, so a fast one cannot pass through a fighter.
    pub fn fly(&mut self, count: usize, step: Nanos) -> Flow {
        for row in 0..count {
            let Flight { id, projectile, side, status, .. } = self.state.flights[row];
            let path = projectile.velocity * step.min(projectile.lifetime).seconds();
            let (direction, length) = (path.unit(), path.length());
            let around =
                Shape::circle(projectile.position + path * 0.5, (length * 0.5 + projectile.radius) * (1.0 + 1e-9));
            let around =
                around.map_err(|_| self.refuse(Error::invalid("step", "a projectile would fly beyond all numbers")))?;
            self.scratch.space.find(self.state, &around, &mut self.scratch.found);

            let is_enemy = |fighter: &FighterId| self.state.is_alive(*fighter) && self.state.side(*fighter) != side;
            let contacts = self.scratch.found.iter().copied().filter(is_enemy).filter_map(|fighter| {
                let (offset, radius) =
                    (self.state.body(fighter).position - projectile.position, self.state.profile(fighter).radius);
                Some((first_contact(offset, direction, length, radius + projectile.radius)?, fighter))
            });
            let contact = contacts.min_by(|(near, _), (far, _)| near.total_cmp(far));
            let position = projectile.position + contact.map_or(path, |(distance, _)| direction * distance);
            let flight = self.state.flights.edit(row);
            (flight.projectile.position, flight.projectile.lifetime) = (position, projectile.lifetime - step);
            flight.is_over = contact.is_some() || projectile.lifetime <= step;
            if flight.is_over {
                self.report(Happening::Landed {
                    projectile: id,
                    position,
                    target: contact.map(|(_, fighter)| fighter),
                });
            }
            if let Some((_, target)) = contact {
                let source = Some(projectile.source).filter(|&source| self.state.has(source));
                let outcome =
                    self.damage(&Hit { source, target, kind: projectile.kind, amounts: projectile.amounts }, true)?;
                if status != DefId::ZONE && outcome.defence.is_none() {
                    self.add_status(status, target, source, &[])?;
                }
                self.settle()?;
            }
        }
        Ok(())
    }
}
