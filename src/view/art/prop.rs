//! Weapons, shots, scenery and ornament.

use glam::Vec2;

use super::atlas;
use super::rig::Still;

/// One of the drawings in `assets/art/props`.
#[derive(Clone, Copy, PartialEq, Eq, Debug, strum::EnumIter)]
pub enum Prop {
    /// One of those in `assets/art/weapons`. It points right; origin at the grip.
    #[strum(disabled)]
    Weapon(usize),
    /// Points right; origin at its tip.
    Arrow,
    /// A boulder; origin at its centre.
    Rock,
    /// Vertical lightning; origin at its foot.
    Bolt,
    /// Medusa's shot, flying right; origin at its centre.
    Gaze,
    /// Seen from the front; origin at its centre.
    GorgonHead,
    /// A fire pot; origin at the centre of its belly.
    Bomb,
    /// Seen from above; origin at its centre.
    Trap,
    /// Doric; origin at its foot.
    Column,
    /// Origin at its foot.
    Amphora,
    /// A seamless white tile of the Greek key, 1 m square, for tinting; origin at its centre.
    Meander,
    /// The same, of rays.
    Rays,
    /// The same, of a running wave.
    Spiral,
    /// The same, of zigzags.
    Zigzag,
    /// The same, of laurel leaves.
    Leaves,
    /// A floor medallion, seen from above; origin at its centre.
    Rosette,
    /// Origin at its foot.
    Palmette,
    /// A wreath; origin at its centre.
    Laurel,
    /// The game's name, for a black ground; origin at its centre.
    Logo,
    /// A white circle, 1 m across, for tinting; origin at its centre.
    Disc,
    /// A soft white spot, 1 m across, for tinting; origin at its centre.
    Glow,
}

impl Prop {
    /// Every weapon's drawing, in name order.
    pub fn weapons() -> impl Iterator<Item = (&'static str, Prop)> + Clone {
        atlas::WEAPONS.iter().enumerate().map(|(index, (name, _))| (*name, Prop::Weapon(index)))
    }

    /// The weapon's drawing of that name.
    pub fn weapon(name: &str) -> Option<Prop> {
        Self::weapons().find(|it| it.0 == name).map(|it| it.1)
    }

    /// A weapon that is taller than it is long is held out in front, as a bow is.
    pub fn is_bow(self) -> bool {
        matches!(self, Prop::Weapon(_)) && self.size().y > self.size().x
    }

    /// Its width and height as drawn, in metres.
    pub fn size(self) -> Vec2 {
        self.still().size
    }

    pub(super) fn still(self) -> &'static Still {
        match self {
            Prop::Weapon(index) => &atlas::WEAPONS[index].1,
            Prop::Arrow => &atlas::ARROW,
            Prop::Rock => &atlas::ROCK,
            Prop::Bolt => &atlas::BOLT,
            Prop::Gaze => &atlas::GAZE,
            Prop::GorgonHead => &atlas::GORGON_HEAD,
            Prop::Bomb => &atlas::BOMB,
            Prop::Trap => &atlas::TRAP,
            Prop::Column => &atlas::COLUMN,
            Prop::Amphora => &atlas::AMPHORA,
            Prop::Meander => &atlas::MEANDER,
            Prop::Rays => &atlas::RAYS,
            Prop::Spiral => &atlas::SPIRAL,
            Prop::Zigzag => &atlas::ZIGZAG,
            Prop::Leaves => &atlas::LEAVES,
            Prop::Rosette => &atlas::ROSETTE,
            Prop::Palmette => &atlas::PALMETTE,
            Prop::Laurel => &atlas::LAUREL,
            Prop::Logo => &atlas::LOGO,
            Prop::Disc => &atlas::DISC,
            Prop::Glow => &atlas::GLOW,
        }
    }
}
