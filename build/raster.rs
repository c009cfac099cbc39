//! A block of premultiplied pixels that knows where it lies in its drawing.

use crate::Result;

pub type Pixel = [u8; 4];

/// Pale clay: it parts black from black in a crowd, and hardly shows against the floor.
const RIM_COLOUR: Pixel = [0xee, 0xbf, 0x8a, 0xff];
const RIM_METRES: f32 = 0.018;

#[derive(Clone)]
pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Pixel>,
    /// The top left corner, in metres from the drawing's origin.
    pub corner: [f32; 2],
    pub pixels_per_metre: f32,
}

impl Raster {
    pub fn blank(width: usize, height: usize) -> Self {
        let pixels = vec![[0; 4]; width * height];
        Self { width, height, pixels, corner: [0.0; 2], pixels_per_metre: 1.0 }
    }

    /// Where a point given in pixels lies in the drawing, in metres.
    pub fn metres(&self, x: usize, y: usize) -> [f32; 2] {
        let [left, top] = self.corner;
        [left + x as f32 / self.pixels_per_metre, top + y as f32 / self.pixels_per_metre]
    }

    /// Opacity from 0 to 1; 0 outside the raster.
    pub fn alpha(&self, x: usize, y: usize) -> f32 {
        if x < self.width && y < self.height {
            f32::from(self.pixels[y * self.width + x][3]) / 255.0
        } else {
            0.0
        }
    }

    /// Paints a raster of the same size over this one.
    pub fn paint(&mut self, top: &Raster) {
        for (below, above) in self.pixels.iter_mut().zip(&top.pixels) {
            if above[3] > 0 {
                *below = over(*above, *below);
            }
        }
    }

    /// Adds an outline, as opaque at each pixel as `strength` says.
    pub fn rimmed(&self, strength: impl Fn(usize, usize) -> f32) -> Raster {
        let mut rimmed = self.clone();
        for (index, cover) in self.grown(RIM_METRES * self.pixels_per_metre).into_iter().enumerate()
        {
            if cover > 0.0 {
                let cover = cover.min(1.0) * strength(index % self.width, index / self.width);
                let rim = RIM_COLOUR.map(|channel| (f32::from(channel) * cover).round() as u8);
                rimmed.pixels[index] = over(self.pixels[index], rim);
            }
        }
        rimmed
    }

    /// How much of each pixel lies within `reach` pixels of the shape's edge.
    fn grown(&self, reach: f32) -> Vec<f32> {
        let span = reach as usize + 1;
        let mut cover = vec![0.0_f32; self.pixels.len()];
        for (index, _) in self.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 16) {
            let (x, y) = (index % self.width, index / self.width);
            let beside = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            if beside.iter().all(|&(x, y)| self.alpha(x, y) == 1.0) {
                continue;
            }
            // A pixel's opacity tells how far through it the true edge runs.
            let reach = reach + self.alpha(x, y);
            for near_y in y.saturating_sub(span)..self.height.min(y + span + 1) {
                for near_x in x.saturating_sub(span)..self.width.min(x + span + 1) {
                    let (across, down) = (near_x.abs_diff(x), near_y.abs_diff(y));
                    let distance = ((across * across + down * down) as f32).sqrt();
                    let cell = &mut cover[near_y * self.width + near_x];
                    *cell = cell.max(reach - distance);
                }
            }
        }
        cover
    }

    /// Cuts away the empty border, but for a pixel that lets filtered edges fade out.
    pub fn trimmed(&self) -> Result<Raster> {
        let (mut left, mut top, mut right, mut bottom) = (usize::MAX, usize::MAX, 0, 0);
        for (index, _) in self.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let (x, y) = (index % self.width, index / self.width);
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
        }
        if left > right {
            return Err("nothing is drawn inside the viewBox".into());
        }
        let mut trimmed = Raster::blank(right - left + 3, bottom - top + 3);
        trimmed.pixels_per_metre = self.pixels_per_metre;
        trimmed.corner = self.metres(left, top).map(|edge| edge - 1.0 / self.pixels_per_metre);
        for y in top..=bottom {
            let row = &self.pixels[y * self.width..][left..=right];
            trimmed.pixels[(y - top + 1) * trimmed.width + 1..][..row.len()].copy_from_slice(row);
        }
        Ok(trimmed)
    }
}

fn over(above: Pixel, below: Pixel) -> Pixel {
    let through = 255 - u16::from(above[3]);
    std::array::from_fn(|i| {
        above[i].saturating_add(((u16::from(below[i]) * through + 127) / 255) as u8)
    })
}
