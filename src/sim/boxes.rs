//! An index over the walls, or the hazards, of an arena.

use glam::Vec2;

use super::geometry::{Rect, least, most, whole};

/// The most walls in an arena, and the most hazards.
pub const MAX_BOXES: usize = 256;
/// Keeps the quick tests on the safe side of rounding, in metres.
const LEEWAY: f32 = 0.05;
/// A slanting segment is looked up in pieces about this wide: its own box would hold too much.
const PIECE: f32 = 24.0;
const BANDS: usize = 128;
type Mask = [u64; MAX_BOXES / 64];

/// Boxes, indexed so that finding those near a place takes four lookups however many there are.
#[derive(Clone, Debug, PartialEq)]
pub struct Boxes {
    pub list: Vec<Rect>,
    origin: Vec2,
    bands_per_metre: Vec2,
    /// For each band and axis, the boxes that start in it or before.
    started: Box<[[Mask; 2]; BANDS]>,
    /// For each band and axis, the boxes that end in it or after.
    unfinished: Box<[[Mask; 2]; BANDS]>,
}

impl Boxes {
    pub fn new(mut list: Vec<Rect>, bounds: Rect) -> Self {
        list.truncate(MAX_BOXES);
        let blank = Box::new([[Mask::default(); 2]; BANDS]);
        let mut boxes = Self {
            list,
            origin: bounds.min,
            bands_per_metre: BANDS as f32 / bounds.size(),
            started: blank.clone(),
            unfinished: blank,
        };
        for (index, rect) in boxes.list.iter().enumerate() {
            let (first, last) = (boxes.band(rect.min), boxes.band(rect.max));
            for axis in 0..2 {
                let mark = |band: &mut [Mask; 2]| band[axis][index / 64] |= 1 << (index % 64);
                boxes.started[first[axis]..].iter_mut().for_each(mark);
                boxes.unfinished[..=last[axis]].iter_mut().for_each(mark);
            }
        }
        boxes
    }

    #[inline]
    fn band(&self, point: Vec2) -> [usize; 2] {
        let scaled = (point - self.origin) * self.bands_per_metre;
        let [x, y] = whole(least(most(scaled, Vec2::ZERO), Vec2::splat((BANDS - 1) as f32)));
        // The remainder changes nothing, but spares each lookup its bounds check.
        [x as usize % BANDS, y as usize % BANDS]
    }

    /// Every box that overlaps `area`, and maybe a few that are close to it.
    #[inline(always)]
    pub fn near(&self, area: Rect) -> Near<'_> {
        let mut mask = Mask::default();
        if !self.list.is_empty() {
            self.mark(area, &mut mask);
        }
        Near { list: &self.list, mask }
    }

    /// Adds the boxes that overlap `area` to a mask.
    #[inline(always)]
    fn mark(&self, area: Rect, mask: &mut Mask) {
        let ([left, bottom], [right, top]) = (self.band(area.min), self.band(area.max));
        let (started, unfinished) = (&*self.started, &*self.unfinished);
        for (word, bits) in mask.iter_mut().enumerate() {
            *bits |= started[right][0][word]
                & started[top][1][word]
                & unfinished[left][0][word]
                & unfinished[bottom][1][word];
        }
    }

    /// A box for which `test` holds, of those that might, grown by `berth`, meet a segment.
    #[inline]
    pub fn find_along(
        &self,
        from: Vec2,
        to: Vec2,
        berth: f32,
        test: impl Fn(Rect) -> bool,
    ) -> Option<Rect> {
        if self.list.is_empty() {
            return None;
        }
        let across = (to - from).perp();
        let pieces = 1 + u16::from((across.abs().min_element() / PIECE) as u8);
        let stride = (to - from) / f32::from(pieces);
        let mut seen = Mask::default();
        for start in (0..pieces).map(|piece| from + stride * f32::from(piece)) {
            let before = seen;
            self.mark(Rect::spanning(start, start + stride).grown(berth + LEEWAY), &mut seen);
            for word in 0..self.list.len().div_ceil(64).min(seen.len()) {
                let mut bits = seen[word] & !before[word];
                while bits != 0 {
                    let rect = self.list[word * 64 + bits.trailing_zeros() as usize];
                    bits &= bits - 1;
                    // Most of the boxes round a segment lie well to one side of its line.
                    let aside = ((rect.min - from) + (rect.max - from)).dot(across).abs();
                    let width = (rect.size() + 2.0 * (berth + LEEWAY)).dot(across.abs());
                    if aside <= width && test(rect) {
                        return Some(rect);
                    }
                }
            }
        }
        None
    }
}

/// The boxes near a place.
pub struct Near<'a> {
    list: &'a [Rect],
    mask: Mask,
}

impl Near<'_> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.mask.iter().fold(0, |all, bits| all | bits) == 0
    }
}

impl Iterator for Near<'_> {
    type Item = Rect;

    #[inline]
    fn next(&mut self) -> Option<Rect> {
        if self.is_empty() {
            return None;
        }
        let (word, bits) = self.mask.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let index = word * 64 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(self.list[index])
    }
}
