//! Cuts the fonts down to the letters that the game shows, to keep the web build small.

use std::collections::BTreeSet;
use std::fs;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use font_subset::Font;

use crate::Result;

/// ASCII and Latin-1.
const LATIN: [RangeInclusive<char>; 2] = [' '..='~', '\u{a0}'..='\u{ff}'];
/// Latin Extended-A, Greek and Cyrillic. Only the body font has them; the others fall back on it.
const WIDER: [RangeInclusive<char>; 3] =
    ['\u{100}'..='\u{17f}', '\u{384}'..='\u{3ce}', '\u{400}'..='\u{45f}'];
const PUNCTUATION: &str = "–—‘’“”…•−";
const SYMBOLS: &str = "←↑→↓▶◀▲▼●○■□◆✓✗★≤≥◻";

pub fn subset_into(out: &Path) -> Result<()> {
    let text = || LATIN.into_iter().flatten().chain(PUNCTUATION.chars());
    subset(
        notosans::REGULAR_TTF,
        text().chain(WIDER.into_iter().flatten()),
        &out.join("body.ttf"),
    )?;
    subset(notosans::BOLD_TTF, text(), &out.join("strong.ttf"))?;
    subset(&modernised(dejavu::serif::bold())?, text(), &out.join("heading.ttf"))?;
    subset(&modernised(dejavu::sans::regular())?, SYMBOLS.chars(), &out.join("symbols.ttf"))
}

fn subset(source: &[u8], letters: impl Iterator<Item = char>, path: &Path) -> Result<()> {
    let failed = |error| format!("{}: {error}", path.display());
    let font = Font::opentype(source).map_err(failed)?;
    // Unicode leaves gaps in the Greek block.
    let letters: BTreeSet<char> = letters.filter(|&letter| font.contains_char(letter)).collect();
    Ok(fs::write(path, font.subset(&letters).map_err(failed)?.to_opentype())?)
}

/// Updates the two tables of DejaVu that are too old for `font-subset`.
fn modernised(source: &[u8]) -> Result<Vec<u8>> {
    const OS2_VERSION_1_BYTES: usize = 86;
    // No x-height, cap height or default letter; words break at a space; no glyph context.
    const OS2_VERSION_2_FIELDS: [u8; 10] = [0, 0, 0, 0, 0, 0, 0, b' ', 0, 0];
    const HEAD_ADJUSTMENT: Range<usize> = 8..12;
    const HEAD_DIRECTION_HINT: Range<usize> = 48..50;

    let mut font = source.to_vec();
    edit_table(&mut font, b"OS/2", |table| {
        table[..2].copy_from_slice(&2_u16.to_be_bytes());
        table.splice(OS2_VERSION_1_BYTES.., OS2_VERSION_2_FIELDS);
    })?;
    edit_table(&mut font, b"head", |table| {
        table[HEAD_ADJUSTMENT].fill(0);
        table[HEAD_DIRECTION_HINT].copy_from_slice(&2_u16.to_be_bytes());
    })?;
    Ok(font)
}

/// Appends an edited copy of a table, and points the font's directory at it.
fn edit_table(font: &mut Vec<u8>, tag: &[u8; 4], edit: impl FnOnce(&mut Vec<u8>)) -> Result<()> {
    // A record of the directory is four words: the tag, a checksum, an offset and a length.
    let words = font.as_chunks::<4>().0;
    let record = words.iter().position(|word| word == tag).ok_or("a font lacks a table")?;
    let [offset, length] = [2, 3].map(|field| u32::from_be_bytes(words[record + field]) as usize);
    let mut table = font[offset..][..length].to_vec();
    edit(&mut table);

    let length = table.len();
    table.resize(length.next_multiple_of(4), 0);
    font.resize(font.len().next_multiple_of(4), 0);
    let words = table.as_chunks().0.iter().map(|word| u32::from_be_bytes(*word));
    let fields = [words.fold(0, u32::wrapping_add), font.len() as u32, length as u32];
    font[4 * record + 4..][..12].copy_from_slice(fields.map(u32::to_be_bytes).as_flattened());
    font.extend(table);
    Ok(())
}
