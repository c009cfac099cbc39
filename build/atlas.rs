//! Packs sprites into one texture.

use std::cmp::Reverse;

use etagere::{AtlasAllocator, size2};

use crate::Result;
use crate::raster::Raster;

/// Pixels on every side of a sprite, so that the first three mipmaps do not mix neighbours.
const PADDING: usize = 4;
/// Powers of two, since WebGL 1 makes mipmaps of nothing else.
const SIZES: [(usize, usize); 4] = [(2048, 1024), (2048, 2048), (4096, 2048), (4096, 4096)];

/// An index into [`Sheet::sprites`].
#[derive(Clone, Copy)]
pub struct SpriteId(pub usize);

#[derive(Default)]
pub struct Atlas {
    entries: Vec<Entry>,
}

struct Entry {
    raster: Raster,
    /// A tile's padding repeats the tile, so that filtering leaves no seam.
    tiles: bool,
}

pub struct Sheet {
    pub image: Raster,
    pub sprites: Vec<Sprite>,
}

/// Two opposite corners, in metres and in texture coordinates.
#[derive(Clone, Default)]
pub struct Sprite {
    pub corners: [[f32; 2]; 2],
    pub uv: [[f32; 2]; 2],
}

impl Atlas {
    pub fn add(&mut self, raster: Raster) -> SpriteId {
        self.push(Entry { raster, tiles: false })
    }

    pub fn add_tile(&mut self, raster: Raster) -> SpriteId {
        self.push(Entry { raster, tiles: true })
    }

    fn push(&mut self, entry: Entry) -> SpriteId {
        self.entries.push(entry);
        SpriteId(self.entries.len() - 1)
    }

    /// Lays the sprites out on the smallest texture that holds them.
    pub fn pack(&self) -> Result<Sheet> {
        let sheet = SIZES.iter().find_map(|&(width, height)| self.pack_on(width, height));
        Ok(sheet.ok_or("the art does not fit the largest atlas")?)
    }

    fn pack_on(&self, width: usize, height: usize) -> Option<Sheet> {
        let mut allocator = AtlasAllocator::new(size2(width as i32, height as i32));
        let mut image = Raster::blank(width, height);
        let mut sprites = vec![Sprite::default(); self.entries.len()];
        let mut tallest_first: Vec<_> = self.entries.iter().enumerate().collect();
        tallest_first.sort_by_key(|(_, entry)| Reverse(entry.raster.height));
        for (index, entry) in tallest_first {
            let raster = &entry.raster;
            let padded = |side| (side + 2 * PADDING) as i32;
            let cell = allocator.allocate(size2(padded(raster.width), padded(raster.height)))?;
            let (left, top) = (cell.rectangle.min.x as usize, cell.rectangle.min.y as usize);
            entry.copy_to(&mut image, left, top);
            let uv = |x, y| {
                [
                    (left + PADDING + x) as f32 / width as f32,
                    (top + PADDING + y) as f32 / height as f32,
                ]
            };
            sprites[index] = Sprite {
                corners: [raster.corner, raster.metres(raster.width, raster.height)],
                uv: [uv(0, 0), uv(raster.width, raster.height)],
            };
        }
        Some(Sheet { image, sprites })
    }
}

impl Entry {
    fn copy_to(&self, image: &mut Raster, left: usize, top: usize) {
        let Raster { width, height, ref pixels, .. } = self.raster;
        let bleed = if self.tiles { PADDING } else { 0 };
        let wrap = |at: usize, side: usize| (at + side * PADDING - PADDING) % side;
        for y in PADDING - bleed..PADDING + height + bleed {
            for x in PADDING - bleed..PADDING + width + bleed {
                image.pixels[(top + y) * image.width + left + x] =
                    pixels[wrap(y, height) * width + wrap(x, width)];
            }
        }
    }
}
