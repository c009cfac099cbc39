//! The ground that each attack threatens, exactly as the simulation reports it.

use glam::Vec2;

use super::{
    Canvas, Moment,
    art::{Finish, Stance},
    canvas::{Layer, Pen},
    shown::{DETAILED, InView},
    theme::{CREAM, GLAZE, RED, faded},
};
use crate::{
    sim::{Beat, Flight, Projectile, Shape, Terrain, Threat, Travel, Warning, geometry::direction},
    tuning::{Act, Extent, Strike, Ticks},
};

/// The width of a shot's line, at the least, so that it can be seen.
const THINNEST: f32 = 0.04;
/// The mark of a lobbed shot fills once: this far while it is aimed, and the rest as it flies.
const AIMED: f32 = 0.4;
/// A strike that comes later than this after a move's next is only outlined, to show their order.
const AT_ONCE: Ticks = Ticks(20);

pub(super) fn draw(moment: &Moment, shown: &InView, canvas: &mut Canvas) {
    let terrain = moment.sim.terrain();
    shown.each_near(moment, |enemy, at| {
        let (warnings, kind) =
            (moment.sim.warnings(enemy), moment.sim.rules().kind(enemy.enemy.kind));
        let beat = enemy.attacks.under_way(kind).map(|(doing, it)| doing.beat(it, moment.now()));
        if let Some((Beat::Windup, Strike { act: Act::Summon(_), .. }, progress)) = beat {
            // Where they will land is not known yet, so rings close on the one who calls them.
            for ring in [0.0, 0.33, 0.67].map(|it| (it + 2.0 * progress).fract()) {
                canvas.ring(
                    at,
                    kind.radius() + 2.0 * (1.0 - ring),
                    Pen::new(Layer::Ground, 3.0, faded(GLAZE, ring)).dashed(),
                );
            }
        }
        // What is tied to a figure is drawn where the figure is, between two ticks.
        let tied = |point: Vec2| if point == enemy.body.at { at } else { point };
        let lunging = matches!(enemy.attacks.travel(), Some(Travel::Lunge { .. }));
        // A blade that is carried along comes as a slice a tick, and edges on all would be a thicket.
        let slices = warnings
            .iter()
            .filter(|it| {
                matches!(it.threat, Threat::Ground(Shape { extent: Extent::Line { .. }, .. }))
            })
            .count();
        let next = warnings
            .iter()
            .filter(|it| !matches!(it.threat, Threat::Landing(_)))
            .map(|it| it.ticks.0)
            .min();
        for Warning { threat, progress, ticks } in warnings {
            let later = next.is_some_and(|next| ticks.0.since(next) > AT_ONCE);
            match threat {
                Threat::Ground(shape) if later && slices <= 3 => canvas.border(
                    &shape,
                    terrain,
                    Pen::new(Layer::Ground, 1.5, faded(RED, 0.8)).dashed(),
                ),
                Threat::Ground(shape @ Shape { extent: Extent::Line { .. }, .. })
                    if slices > 3 && (lunging || ticks.0 == ticks.1) =>
                {
                    canvas.ground(&shape, terrain, 1.0, faded(RED, 0.1 + 0.15 * progress));
                }
                Threat::Ground(shape) => ground(
                    &Shape { origin: tied(shape.origin), ..shape },
                    terrain,
                    progress,
                    canvas,
                ),
                Threat::Lane { from, to, half_width } => {
                    lane(tied(from), to, half_width, progress, canvas);
                    chevrons(tied(from), to, half_width, canvas);
                }
                Threat::Shot(flight) => {
                    let share = if flight.path.is_lobbed() { AIMED } else { 0.999 };
                    shot(moment, &flight, 0.0, progress * share, canvas)
                }
                Threat::Landing(disc) => canvas.ring(disc.at, disc.radius, edge(progress).dashed()),
            }
        }
    });
    // What comes from above keeps its mark until it lands.
    let mut shots = moment.sim.world().query::<&Projectile>();
    let lobbed = shots.iter().filter(|it| it.flight.path.is_lobbed());
    let view = canvas.camera.visible().grown(2.0);
    for it in lobbed.filter(|it| view.contains(it.flight.at(it.flight.seconds))).take(DETAILED) {
        let progress = AIMED + (1.0 - AIMED) * it.age.seconds() / it.flight.seconds;
        shot(moment, &it.flight, it.age.seconds(), progress, canvas);
    }
    arrivals(moment, shown, canvas);
}

/// The edge turns pale just before the blow.
fn edge(progress: f32) -> Pen {
    Pen::new(Layer::Ground, 2.0, if progress > 0.8 { CREAM } else { RED })
        .outlined(if progress > 0.8 { RED } else { faded(GLAZE, 0.3) })
}

fn ground(shape: &Shape, terrain: &Terrain, progress: f32, canvas: &mut Canvas) {
    canvas.ground(shape, terrain, 1.0, faded(RED, 0.2));
    canvas.ground(shape, terrain, progress, faded(RED, 0.45));
    canvas.border(shape, terrain, edge(progress));
}

fn circle(centre: Vec2, radius: f32, progress: f32, canvas: &mut Canvas) {
    canvas.disc(Layer::Ground, centre, radius, faded(RED, 0.2));
    canvas.disc(Layer::Ground, centre, radius * progress, faded(RED, 0.45));
    canvas.ring(centre, radius, edge(progress));
}

fn lane(from: Vec2, to: Vec2, half_width: f32, progress: f32, canvas: &mut Canvas) {
    let whole = canvas.capsule(from, to, half_width);
    canvas.fill(Layer::Ground, whole.clone(), faded(RED, 0.2));
    canvas.fill(
        Layer::Ground,
        canvas.capsule(from, from.lerp(to, progress), half_width),
        faded(RED, 0.4),
    );
    canvas.outline(&whole, edge(progress));
}

fn chevrons(from: Vec2, to: Vec2, half_width: f32, canvas: &mut Canvas) {
    let Some(heading) = direction(from, to) else { return };
    let marks = (0..60_u8)
        .map(|n| f32::from(n) * 1.2)
        .take_while(|&back| back < from.distance(to) - half_width);
    for back in marks {
        canvas.chevron(
            to - heading * back,
            heading,
            half_width * 0.7,
            Pen::new(Layer::Ground, 2.5, faded(CREAM, 0.55)),
        );
    }
}

/// Wherever the shot will be low enough to hit, from `since` seconds into its flight.
fn shot(moment: &Moment, flight: &Flight, since: f32, progress: f32, canvas: &mut Canvas) {
    let wall = flight.wall_between(since, flight.seconds, moment.sim.terrain());
    let end = wall.unwrap_or(flight.seconds);
    for (start, stop) in flight.low_parts(since, end) {
        let (from, to) = (flight.at(start), flight.at(stop));
        if wall.is_some() || from.distance(flight.at(end)) + flight.radius > flight.splash {
            lane(from, to, flight.radius.max(THINNEST), progress, canvas);
        }
    }
    let mark = flight.at(end);
    if flight.splash > 0.0 && wall.is_none() {
        circle(mark, flight.splash, progress, canvas);
    }
    if flight.path.is_lobbed() {
        for arm in [Vec2::new(0.2, 0.2), Vec2::new(0.2, -0.2)] {
            canvas.line([mark - arm, mark + arm], Pen::new(Layer::Ground, 2.5, CREAM));
        }
    }
}

fn arrivals(moment: &Moment, shown: &InView, canvas: &mut Canvas) {
    let length = moment.sim.rules().combat.waves.warning.ticks();
    for arrival in moment.sim.arrivals().take(4 * DETAILED) {
        let progress = 1.0 - arrival.lands.since(moment.now()).share_of(length);
        let (look, at) = (shown.look(arrival.spawn.kind), arrival.spawn.at);
        canvas.disc(Layer::Ground, at, look.radius * 1.3 * progress, faded(GLAZE, 0.45));
        canvas.ring(
            at,
            look.radius * (2.6 - 1.3 * progress),
            Pen::new(Layer::Ground, 2.0, faded(GLAZE, 0.3 + progress)).dashed(),
        );
        let stance = look.stance(at, at.x > moment.player_at().x, Finish::Flash, &canvas.camera);
        canvas.figures.whole_figure(look.figure, Stance { opacity: 0.55 * progress, ..stance });
    }
}
