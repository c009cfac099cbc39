//! Puts a finished frame on the screen through macroquad.
//!
//! egui's meshes go through the same shader as the sprites. The ready-made bridge between the two
//! crates would also link egui's four default fonts into the web build.

use egui::{ClippedPrimitive, ImageData, TexturesDelta, epaint::Primitive};
use macroquad::{
    miniquad::{self, BlendFactor, BlendState, BlendValue, Equation},
    prelude::*,
};

use super::{art, theme::GLAZE};

/// The most vertices in one draw call.
pub const MOST_VERTICES: usize = 32_768;
/// The most indices in one.
pub const MOST_INDICES: usize = 3 * MOST_VERTICES;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform vec2 points;
varying highp vec2 uv;
varying lowp vec4 tint;
varying mediump vec4 wash;
void main() {
    gl_Position = vec4(2.0 * position.x / points.x - 1.0, 1.0 - 2.0 * position.y / points.y, 0.0, 1.0);
    uv = texcoord;
    tint = color0 / 255.0;
    wash = normal;
}";

// The bias keeps incised lines crisp where a figure is drawn at about half size.
const FRAGMENT: &str = "#version 100
precision mediump float;
varying highp vec2 uv;
varying lowp vec4 tint;
varying mediump vec4 wash;
uniform sampler2D Texture;
void main() {
    vec4 c = texture2D(Texture, uv, -0.6);
    gl_FragColor = vec4(mix(c.rgb, wash.rgb * c.a, wash.w), c.a) * tint;
}";

/// One run of drawing.
pub enum Pass<'a> {
    /// Shapes and text.
    Shapes(Vec<ClippedPrimitive>),
    /// Quads from the atlas, and the part of the screen that they may cover.
    Sprites(&'a art::Sprites, egui::Rect),
}

/// Everything to draw, back to front.
pub struct Frame<'a> {
    /// The size of the screen, in points.
    pub size: egui::Vec2,
    /// How many pixels a point is.
    pub pixels_per_point: f32,
    /// Changes to the glyph atlas.
    pub glyphs: TexturesDelta,
    /// The drawing.
    pub passes: Vec<Pass<'a>>,
}

/// The textures and the shader.
pub struct Gpu {
    material: Material,
    atlas: Texture2D,
    glyphs: Texture2D,
    quad_indices: Vec<u16>,
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
}

/// Scissors, mipmaps and borrowed vertices have no safe wrapper in macroquad.
#[allow(unsafe_code)]
fn with_gl<T>(work: impl FnOnce(InternalGlContext) -> T) -> T {
    // SAFETY: macroquad runs on one thread, and no caller's `work` calls back into it.
    work(unsafe { get_internal_gl() })
}

impl Gpu {
    /// Loads the atlas and the shader. It needs a window.
    pub fn new() -> Result<Self, macroquad::Error> {
        let premultiplied = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, premultiplied));
        let params = MaterialParams {
            pipeline_params: PipelineParams { color_blend, ..Default::default() },
            uniforms: vec![UniformDesc::new("points", UniformType::Float2)],
            textures: Vec::new(),
        };
        let material =
            load_material(ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, params)?;
        let atlas = Texture2D::from_image(&Image::from_file_with_format(art::ATLAS_PNG, None)?);
        let id = atlas.raw_miniquad_id();
        with_gl(|gl| {
            gl.quad_context.texture_generate_mipmaps(id);
            gl.quad_context.texture_set_filter(
                id,
                FilterMode::Linear,
                miniquad::MipmapFilterMode::Linear,
            );
        });
        let quads = (0..MOST_VERTICES as u16 / 2).step_by(4);
        let quad_indices =
            quads.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner)).collect();
        Ok(Self {
            material,
            atlas,
            glyphs: Texture2D::empty(),
            quad_indices,
            vertices: Vec::new(),
            indices: Vec::new(),
        })
    }

    /// Draws a frame to the window, or to the render target of the current camera.
    pub fn draw(&mut self, frame: Frame) {
        self.update_glyphs(frame.glyphs);
        clear_background(Color::from_rgba(GLAZE.r(), GLAZE.g(), GLAZE.b(), 255));
        self.material.set_uniform("points", vec2(frame.size.x, frame.size.y));
        gl_use_material(&self.material);
        let scissor = |clip: egui::Rect| {
            let pixels = clip.intersect(egui::Rect::from_min_size(egui::Pos2::ZERO, frame.size))
                * frame.pixels_per_point;
            let [x, y, width, height] =
                [pixels.min.x, pixels.min.y, pixels.width(), pixels.height()]
                    .map(|it| it.round().max(0.0) as i32);
            Some((x, y, width, height))
        };
        with_gl(|InternalGlContext { quad_gl: gl, .. }| {
            for pass in frame.passes {
                match pass {
                    Pass::Sprites(sprites, clip) => {
                        gl.texture(Some(&self.atlas));
                        gl.scissor(scissor(clip));
                        for quads in sprites.vertices.chunks(self.quad_indices.len() / 6 * 4) {
                            gl.geometry(quads, &self.quad_indices[..quads.len() / 4 * 6]);
                        }
                    }
                    Pass::Shapes(primitives) => {
                        gl.texture(Some(&self.glyphs));
                        for ClippedPrimitive { clip_rect, primitive } in primitives {
                            gl.scissor(scissor(clip_rect));
                            if let Primitive::Mesh(mesh) = primitive {
                                submit(&mesh, &mut self.vertices, &mut self.indices, gl);
                            }
                        }
                    }
                }
            }
            gl.scissor(None);
        });
        gl_use_default_material();
    }

    fn update_glyphs(&mut self, changes: TexturesDelta) {
        for (_, change) in changes.set {
            let ImageData::Font(coverage) = &change.image else { continue };
            let [width, height] = coverage.size.map(|side| side as u16);
            let bytes = coverage.srgba_pixels(None).flat_map(|pixel| pixel.to_array()).collect();
            let image = Image { bytes, width, height };
            match change.pos {
                Some([x, y]) => {
                    self.glyphs.update_part(&image, x as i32, y as i32, width.into(), height.into())
                }
                None => self.glyphs = Texture2D::from_image(&image),
            }
        }
    }
}

/// Hands a mesh over in runs of whole triangles that fit a draw call.
fn submit(mesh: &egui::Mesh, vertices: &mut Vec<Vertex>, indices: &mut Vec<u16>, gl: &mut QuadGl) {
    let mut runs = vec![mesh.indices.as_slice()];
    while let Some(run) = runs.pop() {
        let (first, last) =
            run.iter().fold((u32::MAX, 0), |(low, high), &it| (low.min(it), high.max(it)));
        if run.len() < 3 {
            continue;
        }
        if run.len() > 3
            && ((last - first) as usize >= MOST_VERTICES / 2 || run.len() >= MOST_INDICES / 2)
        {
            let (front, back) = run.split_at(run.len() / 6 * 3);
            runs.extend([back, front]);
            continue;
        }
        vertices.clear();
        vertices.extend(mesh.vertices[first as usize..=last as usize].iter().map(|it| Vertex {
            position: vec3(it.pos.x, it.pos.y, 0.0),
            uv: vec2(it.uv.x, it.uv.y),
            color: it.color.to_array(),
            normal: Vec4::ZERO,
        }));
        indices.clear();
        indices.extend(run.iter().map(|index| (index - first) as u16));
        gl.geometry(vertices, indices);
    }
}
