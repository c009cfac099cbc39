//! One SVG source: its attributes, and its pixels.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, roxmltree};

use crate::Result;
use crate::atlas::{Atlas, SpriteId};
use crate::raster::Raster;

/// Drawings are measured in centimetres.
pub const UNITS_PER_METRE: f32 = 100.0;
/// About twice the size that figures have in a 720p window, so they stay sharp on dense screens.
const PIXELS_PER_METRE: f32 = 96.0;

pub struct Drawing<'a> {
    pub name: &'a str,
    document: roxmltree::Document<'a>,
    style: &'a str,
    /// Left, top, width and height, in metres.
    view: [f32; 4],
    pixels_per_metre: f32,
}

/// A drawing that is one sprite.
pub struct Prop {
    pub name: String,
    pub size: [f32; 2],
    pub sprite: SpriteId,
}

impl<'a> Drawing<'a> {
    pub fn parse(name: &'a str, text: &'a str, style: &'a str) -> Result<Self> {
        let document = roxmltree::Document::parse(text)?;
        let root = document.root_element();
        let view = numbers(root, "viewBox")?.ok_or("the drawing needs a viewBox")?;
        let [detail] = numbers(root, "data-detail")?.unwrap_or([1.0]);
        let view = view.map(|units| units / UNITS_PER_METRE);
        Ok(Self { name, document, style, view, pixels_per_metre: PIXELS_PER_METRE * detail })
    }

    pub fn root(&self) -> roxmltree::Node<'_, 'a> {
        self.document.root_element()
    }

    /// The top-level groups, in draw order.
    pub fn groups(&self) -> impl DoubleEndedIterator<Item = roxmltree::Node<'_, 'a>> {
        self.root().children().filter(|node| node.has_tag_name("g"))
    }

    /// Renders one top-level group without the others.
    pub fn render_group(&self, group: roxmltree::Node) -> Result<Raster> {
        let mut text = self.document.input_text().to_owned();
        for other in self.groups().rev().filter(|other| other.id() != group.id()) {
            text.replace_range(other.range(), "");
        }
        self.render(&text)
    }

    pub fn prop(&self, atlas: &mut Atlas) -> Result<Prop> {
        let mut raster = self.render(self.document.input_text())?;
        if self.root().has_attribute("data-rim") {
            raster = raster.rimmed(|_, _| 1.0);
        }
        let sprite = if self.root().has_attribute("data-tile") {
            atlas.add_tile(raster)
        } else {
            atlas.add(raster.trimmed()?)
        };
        Ok(Prop { name: self.name.to_owned(), size: [self.view[2], self.view[3]], sprite })
    }

    fn render(&self, text: &str) -> Result<Raster> {
        let options = usvg::Options { style_sheet: Some(self.style.into()), ..Default::default() };
        let tree = usvg::Tree::from_str(text, &options, &Default::default())?;
        let [left, top, width, height] = self.view;
        let [across, down] = [width, height].map(|metres| metres * self.pixels_per_metre);
        let mut pixmap = Pixmap::new(across.round() as u32, down.round() as u32)
            .ok_or("the viewBox is empty")?;
        let fit = Transform::from_scale(across / tree.size().width(), down / tree.size().height());
        resvg::render(&tree, fit, &mut pixmap.as_mut());
        Ok(Raster {
            width: pixmap.width() as usize,
            height: pixmap.height() as usize,
            pixels: pixmap.data().as_chunks().0.to_vec(),
            corner: [left, top],
            pixels_per_metre: self.pixels_per_metre,
        })
    }
}

/// Reads an attribute of up to `N` numbers. Those left out are zero.
pub fn numbers<const N: usize>(node: roxmltree::Node, name: &str) -> Result<Option<[f32; N]>> {
    let Some(text) = node.attribute(name) else { return Ok(None) };
    let mut values = [0.0; N];
    for (index, word) in text.split([' ', ',']).filter(|word| !word.is_empty()).enumerate() {
        match (values.get_mut(index), word.parse::<f32>()) {
            (Some(value), Ok(number)) if number.is_finite() => *value = number,
            _ => return Err(format!("{name}=\"{text}\" should be at most {N} numbers").into()),
        }
    }
    Ok(Some(values))
}
