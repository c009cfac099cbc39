//! Writes the atlas as an indexed PNG, a third of the size of a true-colour one.

use std::collections::BTreeMap;

use crate::Result;
use crate::raster::{Pixel, Raster};

/// Vase painting has few colours; the rest are blends along edges, where small errors hide.
const COLOURS: usize = 96;
/// Steps of translucent white, kept so that a glow has no bands.
const WHITES: usize = 44;

/// A colour of the image, and the palette entry that stands for it so far.
struct Use {
    colour: Pixel,
    weight: f32,
    entry: u8,
    error: i32,
}

pub fn encode(image: &Raster) -> Result<Vec<u8>> {
    let (palette, entries) = quantise(&image.pixels);
    let indices: Vec<u8> =
        image.pixels.iter().map(|pixel| if pixel[3] == 0 { 0 } else { entries[pixel] }).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>());
    encoder.set_trns(palette.iter().map(|colour| colour[3]).collect::<Vec<_>>());
    encoder.set_compression(png::Compression::Best);
    // Filters predict from neighbouring values, which means nothing for palette indices.
    encoder.set_filter(png::FilterType::NoFilter);
    encoder.write_header()?.write_image_data(&indices)?;
    Ok(bytes)
}

/// Keeps adding the colour that is worst served, so flat areas keep their exact colour.
fn quantise(pixels: &[Pixel]) -> (Vec<Pixel>, BTreeMap<Pixel, u8>) {
    let mut counts = BTreeMap::<Pixel, usize>::new();
    for run in pixels.chunk_by(|a, b| a == b).filter(|run| run[0][3] > 0) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut uses: Vec<Use> = counts
        .into_iter()
        .map(|(colour, count)| Use { colour, weight: count as f32, entry: 0, error: i32::MAX })
        .collect();
    let mut palette = Vec::new();
    for entry in 0..COLOURS {
        let harm = |used: &Use| used.weight * used.error as f32;
        let colour = if entry < WHITES {
            [(entry * 255 / (WHITES - 1)) as u8; 4]
        } else {
            uses.iter().max_by(|a, b| harm(a).total_cmp(&harm(b))).map_or([0; 4], |u| u.colour)
        };
        palette.push(colour);
        for used in &mut uses {
            let error = squared_distance(used.colour, colour);
            if error < used.error {
                (used.entry, used.error) = (entry as u8, error);
            }
        }
    }
    (palette, uses.iter().map(|used| (used.colour, used.entry)).collect())
}

fn squared_distance(a: Pixel, b: Pixel) -> i32 {
    let square = |i: usize| (i32::from(a[i]) - i32::from(b[i])).pow(2);
    square(0) + square(1) + square(2) + square(3)
}
