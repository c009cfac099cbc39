//! Where an enemy wants to stand, worked out from its attacks alone.

use glam::Vec2;

use super::{Brain, Mind, Task, line::has_line, routes::Routes};
use crate::{
    sim::{
        Body, EnemyMut, Mover, State,
        geometry::{Disc, direction, turned},
    },
    tuning::{Attack, FlightPath, Form, Kind, Rules, Slot, TICK_SECONDS, Ticks},
};

/// An enemy this near to the player's row is on it.
const ON_ROW: f32 = 0.15;
/// From farther than this, a melee enemy with a level shot comes in along the player's row.
const ROW_APPROACH: f32 = 3.0;
/// The length of one step back.
const RETREAT: f32 = 1.5;
/// The gap that it leaves as it walks round the player to their other side.
const PASSING: f32 = 0.6;
/// This far from the player and from its next corner, an enemy's route seldom changes, so it
/// rethinks once in several periods.
const FAR_OFF: f32 = 20.0;
const LONG_LEG: f32 = 4.0;
const LONG_LEG_PERIODS: u32 = 5;
/// How far past the shore an enemy in lava heads.
const SHORE: f32 = 0.4;

/// How a kind fights.
#[derive(Clone, Copy, Debug)]
pub enum Stance {
    /// It closes in until the player's edge is `stop` from its centre.
    Close { stop: f32, melee: bool, level: bool },
    /// It keeps its distance for the sake of one attack.
    Afar(Slot),
}

fn is_level(attack: &Attack) -> bool {
    attack.form == Form::Ranged && attack.shot().is_some_and(|shot| shot.path == FlightPath::Level)
}

/// Whether it is made from as near as the attacker can get.
fn is_close(attack: &Attack) -> bool {
    attack.form == Form::Melee && attack.band.0 == 0.0
}

impl Stance {
    /// The stance that serves some of a kind's attacks.
    pub fn of<'a>(
        kind: &Kind,
        attacks: impl Iterator<Item = &'a Attack> + Clone,
        rules: &Rules,
    ) -> Self {
        let shortest = |wanted: fn(&Attack) -> bool| {
            attacks.clone().filter(|it| wanted(it)).min_by(|a, b| a.band.1.total_cmp(&b.band.1))
        };
        let touching = kind.radius() + rules.combat.contact.get() / 2.0;
        let level = shortest(is_level);
        let close = |stop, melee| Self::Close { stop, melee, level: level.is_some() };
        if kind.stats.touch.is_some() {
            close(touching, false)
        } else if let Some(melee) = shortest(is_close) {
            close(touching.max(melee.band.1 * rules.combat.ai.step_in.get()), true)
        } else {
            let attack = level.or_else(|| shortest(|_| true));
            attack.map_or(close(touching, false), |attack| Self::Afar(attack.slot))
        }
    }

    /// The stance that serves one attack, whatever else the kind has.
    pub fn toward(attack: &Attack, kind: &Kind, rules: &Rules) -> Self {
        if is_close(attack) {
            Self::of(kind, [attack].into_iter(), rules)
        } else {
            Self::Afar(attack.slot)
        }
    }

    pub fn stop(self) -> f32 {
        if let Self::Close { stop, .. } = self { stop } else { 0.0 }
    }

    pub fn spreads(self) -> bool {
        matches!(self, Self::Close { melee: true, .. })
    }
}

/// Looks over the ground for one enemy.
pub struct Surveyor<'a> {
    pub routes: &'a mut Routes,
    pub state: &'a mut State,
    pub rules: &'a Rules,
    pub mover: Mover,
    pub at: Vec2,
}

type Plan = (Task, Vec2);

impl Surveyor<'_> {
    /// Picks the enemy's task, and when it will next do so.
    pub fn rethink(&mut self, enemy: &mut EnemyMut, stance: Stance) {
        let (ai, now, brain) = (&self.rules.combat.ai, self.state.now, &mut *enemy.brain);
        if brain.mind == Mind::Unaware
            && self.reach() <= ai.sight.get()
            && self.state.terrain.in_sight(self.at, self.player())
        {
            brain.alert();
        }
        (brain.task, brain.spot) = if let Some(shore) = self.shore() {
            (Task::Escape, shore)
        } else if brain.mind != Mind::Hunting || !self.state.player.vitals.alive() {
            self.wander((brain.task, brain.spot))
        } else if let Some(spot) = self.state.stalls.errand(enemy.enemy.id, self.player()) {
            (Task::Detour, self.toward(spot))
        } else {
            match stance {
                Stance::Close { stop, level, .. } => self.close_in(brain.task, stop, level),
                Stance::Afar(slot) => match self.rules.kind(enemy.enemy.kind).attack(slot) {
                    attack if is_level(attack) => self.take_row(brain, enemy.body, attack),
                    attack => self.keep_distance(brain.task, attack),
                },
            }
        };
        let long_leg = brain.task == Task::Detour
            && self.reach() > FAR_OFF
            && brain.spot.distance(self.at) > LONG_LEG;
        let period = ai.rethink.ticks().0 * if long_leg { LONG_LEG_PERIODS } else { 1 };
        // By spawn number, so that a crowd does not all think on one tick.
        brain.rethink = now + Ticks(period - now.0.wrapping_add(enemy.enemy.id.0) % period);
    }

    fn player(&self) -> Vec2 {
        self.state.player.body.at
    }

    fn reach(&self) -> f32 {
        self.at.distance(self.player()) - self.rules.player.radius.get()
    }

    fn can_walk_to(&self, spot: Vec2) -> bool {
        let terrain = &self.state.terrain;
        terrain.fits(spot, self.mover) && terrain.walkable(self.at, spot, self.mover)
    }

    /// The way out, for an enemy that stands in lava.
    fn shore(&self) -> Option<Vec2> {
        let lava = self.mover.shuns_lava.then(|| self.state.terrain.lava_at(self.at))??;
        let cost = |spot: &Vec2| spot.distance(self.at) + spot.distance(self.player()) / 4.0;
        let exits = lava.grown(SHORE).exits(self.at).into_iter();
        exits.filter(|&spot| self.can_walk_to(spot)).min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    fn wander(&mut self, (task, spot): Plan) -> Plan {
        let (ai, dice) = (&self.rules.combat.ai, &mut self.state.dice);
        let chance = ai.rethink.ticks().seconds() / ai.wander_time.ticks().seconds();
        if task == Task::Wander && (spot.distance(self.at) > 0.3 && dice.roll() > chance) {
            return (task, spot);
        }
        let sets_off = dice.roll() < 2.0 * chance;
        let stroll = turned(Vec2::X, dice.roll() * 360.0)
            * ai.wander_range.get()
            * (0.4 + 0.6 * dice.roll());
        let spot = self.at + stroll;
        if sets_off && self.can_walk_to(spot) {
            (Task::Wander, spot)
        } else {
            (Task::Idle, self.at)
        }
    }

    fn approach(&mut self) -> Plan {
        let State { terrain, landmarks, .. } = &*self.state;
        if terrain.walkable(self.at, self.player(), self.mover) {
            return (Task::Chase, self.at);
        }
        // With no way round, it gets as near as it can.
        let (goal, ai) = (landmarks.of(self.mover), &self.rules.combat.ai);
        let corner = self.routes.next_corner((terrain, ai), goal, self.at, self.mover);
        corner.map_or((Task::Chase, self.at), |corner| (Task::Detour, corner))
    }

    /// A spot, or the first corner on the way to it.
    fn toward(&mut self, spot: Vec2) -> Vec2 {
        let (terrain, ai) = (&self.state.terrain, &self.rules.combat.ai);
        let hidden = !terrain.walkable(self.at, spot, self.mover);
        hidden
            .then(|| self.routes.next_corner((terrain, ai), spot, self.at, self.mover))
            .flatten()
            .unwrap_or(spot)
    }

    fn close_in(&mut self, task: Task, stop: f32, level: bool) -> Plan {
        let offset = self.at - self.player();
        let room = if task == Task::LineUp { stop + 0.5 } else { ROW_APPROACH };
        if level && offset.y.abs() > ON_ROW && self.reach() > room {
            let along = (offset.x.abs() - offset.y.abs()).max(ROW_APPROACH);
            let post = self.player() + Vec2::X * along.copysign(offset.x);
            // With a detour still to make from there, it would turn back and forth.
            if self.can_walk_to(post)
                && self.state.terrain.walkable(post, self.player(), self.mover)
            {
                return (Task::LineUp, post);
            }
        }
        self.approach()
    }

    /// The way to the first place on the player's row, at one of `distances`, that it can walk to
    /// and shoot from. Its own side of the player comes first.
    fn post(&self, distances: &[f32]) -> Option<Vec2> {
        let player = self.player();
        let own = if self.at.x < player.x { Vec2::NEG_X } else { Vec2::X };
        let usable =
            |&post: &Vec2| self.can_walk_to(post) && self.state.terrain.in_sight(post, player);
        let on =
            |side: Vec2| distances.iter().map(|&distance| player + side * distance).find(usable);
        on(own).or_else(|| self.round_player(on(-own)?))
    }

    /// `spot`, or first a place beside the player if they are in the way.
    fn round_player(&self, spot: Vec2) -> Option<Vec2> {
        let (player, bodies) = (self.player(), self.rules.player.radius.get() + self.mover.radius);
        if (Disc { at: player, radius: bodies + PASSING / 4.0 })
            .first_touch(self.at, spot)
            .is_none()
        {
            return Some(spot);
        }
        let own = if self.at.y < player.y { Vec2::NEG_Y } else { Vec2::Y };
        let beside = [own, -own].map(|side| player + side * (bodies + PASSING));
        beside.into_iter().find(|&beside| self.can_walk_to(beside))
    }

    /// The nearest and farthest that it likes to be from the player's edge.
    fn band(&self, attack: &Attack) -> (f32, f32) {
        let ai = &self.rules.combat.ai;
        let (least, most) = attack.band;
        let far = least + (most - least) * ai.keep_far.get();
        (far.min(least + (most - least) * ai.keep_near.get()), far)
    }

    fn take_row(&mut self, brain: &Brain, body: &Body, attack: &Attack) -> Plan {
        let (offset, edge) = (self.at - self.player(), self.rules.player.radius.get());
        let (near, far) = self.band(attack);
        let along = offset.x.abs() - edge;
        let under_way = matches!(brain.task, Task::LineUp | Task::Retreat);
        let progress = (body.at - body.previous).dot(body.velocity);
        let hemmed_in = under_way && progress < body.velocity.length_squared() * TICK_SECONDS / 2.0;
        // Among others it takes any shot that it has, rather than fight them for the best place.
        if (hemmed_in || !under_way)
            && along >= near
            && self.reach() <= attack.band.1
            && has_line(self.at, attack, self.mover, self.state, self.rules)
        {
            return (Task::KeepDistance, self.at);
        }
        let (middle, planned) = ((near + far) / 2.0, (brain.spot.x - self.player().x).abs() - edge);
        let first = if hemmed_in {
            near + (attack.band.1 - near) * self.state.dice.roll()
        } else if under_way && (near..attack.band.1).contains(&planned) {
            planned
        } else if (near..=far).contains(&along) {
            along
        } else {
            middle
        };
        let closest = self.mover.radius + 0.5;
        let good = [first, middle, near].map(|it| it + edge);
        let cramped = [(near + closest) / 2.0, closest].map(|it| it + edge);
        match self.post(&good).or_else(|| self.post(&cramped)) {
            Some(post) if post.distance(self.at) <= ON_ROW => (Task::KeepDistance, self.at),
            Some(post)
                if offset.y.abs() <= ON_ROW && post.distance(self.player()) > offset.length() =>
            {
                (Task::Retreat, post)
            }
            Some(post) => (Task::LineUp, post),
            None => self.approach(),
        }
    }

    fn keep_distance(&mut self, task: Task, attack: &Attack) -> Plan {
        let (mut near, mut far) = self.band(attack);
        // Once under way it goes on to the middle of its band, or it would dither at the edge.
        let middle = (near + far) / 2.0;
        match task {
            Task::Chase | Task::Detour => far = middle,
            Task::Retreat => near = middle,
            _ => {}
        }
        let has_line = |from| has_line(from, attack, self.mover, self.state, self.rules);
        if self.reach() > far || !has_line(self.at) {
            return self.approach();
        }
        let player = self.player();
        let away = direction(player, self.at).unwrap_or(Vec2::X) * RETREAT;
        let steps = [0.0, 40.0, -40.0, 80.0, -80.0].into_iter().take_while(|_| self.reach() < near);
        let back = steps.map(|degrees| self.at + turned(away, degrees)).find(|&spot| {
            spot.distance(player) > self.at.distance(player) + RETREAT / 3.0
                && self.can_walk_to(spot)
                && has_line(spot)
        });
        back.map_or((Task::KeepDistance, self.at), |spot| (Task::Retreat, spot))
    }
}
