//! Draws every figure in every pose and finish, and the props, without a window.
//!
//! ```sh
//! cargo run --example contact_sheet -- sheet.png                  # at the game's size
//! cargo run --example contact_sheet -- sheet.png 120 hound boar   # 120 pixels a metre
//! ```

use agon::tuning::Style;
use std::error::Error;
use std::{env, fs};

use agon::view::art::{ATLAS_PNG, Figure, Finish, Pose, Prop, Sprites, Stance};
use glam::{Mat2, Vec2, Vec3, Vec4, vec2};
use macroquad::color::WHITE;
use macroquad::models::Vertex;
use macroquad::texture::Image;

const TERRACOTTA: Vec3 = Vec3::new(0.784, 0.439, 0.247);
/// Pixels a metre in a 720p window.
const GAME_SCALE: f32 = 44.0;

const COLUMNS: [(Pose, Finish); 12] = [
    (Pose::Idle { seconds: 0.0 }, Finish::Glaze),
    (Pose::Walk { stride: 0.0 }, Finish::Glaze),
    (Pose::Walk { stride: 0.25 }, Finish::Glaze),
    (Pose::Rush { stride: 0.25 }, Finish::Glaze),
    (Pose::Anticipate { progress: 1.0, style: Style::Swing }, Finish::Glaze),
    (Pose::Strike { progress: 0.5, style: Style::Swing }, Finish::Glaze),
    (Pose::Stagger { progress: 0.1 }, Finish::Glaze),
    (Pose::Death { progress: 0.55 }, Finish::Glaze),
    (Pose::Idle { seconds: 0.0 }, Finish::Flash),
    (Pose::Idle { seconds: 0.0 }, Finish::Ice),
    (Pose::Idle { seconds: 0.0 }, Finish::Stone),
    (Pose::Recoil { progress: 0.5, style: Style::Swing }, Finish::Ghost),
];
/// In metres.
const COLUMN_WIDTH: f32 = 2.9;
const GAP: f32 = 0.35;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let path =
        arguments.next().ok_or("usage: contact_sheet OUT.png [PIXELS_PER_METRE [FIGURE...]]")?;
    let scale = arguments.next().map_or(Ok(GAME_SCALE), |scale| scale.parse())?;
    if !(1.0..=400.0).contains(&scale) {
        return Err("PIXELS_PER_METRE should be from 1 to 400".into());
    }
    let names: Vec<String> = arguments.collect();

    let mut sheet = Sheet { sprites: Sprites::default(), scale, bottom: 0.0 };
    if names.is_empty() {
        Figure::all().for_each(|(_, figure)| sheet.add_figure(figure));
        sheet.add_crowd();
        sheet.add_props();
    }
    names.iter().for_each(|name| sheet.add_figure(Figure::named(name)));

    let size = (vec2(Sheet::WIDTH, sheet.bottom + GAP) * scale).as_uvec2();
    let mut canvas = Canvas {
        atlas: Image::from_file_with_format(ATLAS_PNG, None)?,
        width: size.x as usize,
        pixels: vec![TERRACOTTA; (size.x * size.y) as usize],
    };
    sheet.sprites.vertices.chunks(4).for_each(|quad| canvas.draw(quad));
    Ok(fs::write(path, canvas.png()?)?)
}

/// The layout, in metres.
struct Sheet {
    sprites: Sprites,
    scale: f32,
    bottom: f32,
}

impl Sheet {
    const WIDTH: f32 = COLUMN_WIDTH * COLUMNS.len() as f32 + 2.0 * GAP;

    fn add_figure(&mut self, figure: Figure) {
        self.bottom += figure.height() + GAP;
        let weapons = Vec::from_iter(Prop::weapons().cycle().map(|(_, it)| it).take(6));
        for (column, (pose, finish)) in COLUMNS.into_iter().enumerate() {
            let across = GAP + (column as f32 + 0.5) * COLUMN_WIDTH;
            let stance = self.stance(across, finish == Finish::Ghost, finish);
            self.sprites.figure(figure, pose, stance, Some(weapons[column % weapons.len()].into()));
        }
    }

    /// Overlapping single-quad figures on a Greek key, to check rims and seams.
    fn add_crowd(&mut self) {
        const ROWS: usize = 3;
        self.bottom += 2.5;
        let figures = Figure::all().map(|(_, figure)| figure).collect::<Vec<_>>();
        let mut figures = figures.into_iter().cycle().step_by(7);
        for row in 0..ROWS {
            self.bottom += 0.6;
            for (column, figure) in (0..26).zip(&mut figures) {
                let across = 1.5 + column as f32 * 1.28 + (row % 2) as f32 * 0.6;
                let stance = self.stance(across, column >= 13, Finish::Glaze);
                self.sprites.whole_figure(figure, stance);
            }
        }
        self.bottom += 1.0;
        for tile in 0..=Self::WIDTH as usize {
            let at = vec2(tile as f32 + 0.5, self.bottom) * self.scale;
            self.sprites.prop(
                Prop::Meander,
                at,
                Vec2::splat(self.scale),
                Vec2::X,
                macroquad::color::BLACK,
            );
        }
        self.bottom += 0.5;
    }

    fn stance(&self, across: f32, faces_left: bool, finish: Finish) -> Stance {
        let feet = vec2(across, self.bottom) * self.scale;
        Stance { feet, scale: self.scale, faces_left, squash: 0.0, finish, opacity: 1.0 }
    }

    fn add_props(&mut self) {
        let (mut left, mut top) = (GAP, self.bottom + GAP);
        for prop in
            Prop::weapons().map(|(_, it)| it).chain(<Prop as strum::IntoEnumIterator>::iter())
        {
            // Origins differ, so a trial drawing finds where the prop's corners fall.
            let mut trial = Sprites::default();
            trial.prop(prop, Vec2::ZERO, Vec2::ONE, Vec2::X, WHITE);
            let [min, max] = [0, 2].map(|corner| trial.vertices[corner].position.truncate());
            let size = max - min;
            if left + size.x > Self::WIDTH {
                (left, top) = (GAP, self.bottom + GAP);
            }
            let at = (vec2(left, top) - min) * self.scale;
            self.sprites.prop(prop, at, Vec2::splat(self.scale), Vec2::X, WHITE);
            left += size.x + GAP / 2.0;
            self.bottom = self.bottom.max(top + size.y);
        }
    }
}

/// Does in software what the game's shader does.
struct Canvas {
    atlas: Image,
    width: usize,
    pixels: Vec<Vec3>,
}

impl Canvas {
    fn draw(&mut self, quad: &[Vertex]) {
        let corners = [0, 1, 2, 3].map(|corner| quad[corner].position.truncate());
        let to_quad = Mat2::from_cols(corners[1] - corners[0], corners[3] - corners[0]).inverse();
        let min = corners.into_iter().fold(Vec2::MAX, Vec2::min).as_uvec2();
        let max = corners.into_iter().fold(Vec2::MIN, Vec2::max).ceil().as_uvec2();
        let (wash, tint) = (quad[0].normal, unit(quad[0].color));
        for y in min.y as usize..(max.y as usize).min(self.pixels.len() / self.width) {
            for x in min.x as usize..(max.x as usize).min(self.width) {
                // Four samples a pixel stand in for mipmaps.
                let mut texel = Vec4::ZERO;
                for offset in
                    [vec2(0.25, 0.25), vec2(0.75, 0.25), vec2(0.25, 0.75), vec2(0.75, 0.75)]
                {
                    let within = to_quad * (vec2(x as f32, y as f32) + offset - corners[0]);
                    if within.min_element() >= 0.0 && within.max_element() <= 1.0 {
                        texel += self.sample(quad[0].uv + within * (quad[2].uv - quad[0].uv)) / 4.0;
                    }
                }
                let washed = texel.truncate().lerp(wash.truncate() * texel.w, wash.w);
                let colour = washed.extend(texel.w) * tint;
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = colour.truncate() + *pixel * (1.0 - colour.w);
            }
        }
    }

    fn sample(&self, uv: Vec2) -> Vec4 {
        let at = uv * vec2(self.atlas.width.into(), self.atlas.height.into()) - 0.5;
        let (width, texels) = (self.atlas.width(), self.atlas.get_image_data());
        let first = at.y as usize * width + at.x as usize;
        let row = |start: usize| unit(texels[start]).lerp(unit(texels[start + 1]), at.x.fract());
        row(first).lerp(row(first + width), at.y.fract())
    }

    fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let channels = self.pixels.iter().flat_map(|pixel| pixel.to_array());
        let data: Vec<u8> = channels.map(|channel| (channel * 255.0).round() as u8).collect();
        let mut bytes = Vec::new();
        let height = self.pixels.len() / self.width;
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&data)?;
        Ok(bytes)
    }
}

fn unit(bytes: [u8; 4]) -> Vec4 {
    Vec4::from_array(bytes.map(f32::from)) / 255.0
}
