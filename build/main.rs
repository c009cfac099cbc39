//! Turns the drawings in `assets/art` into one texture atlas with a table of its sprites, and cuts
//! the fonts down to the letters that the game shows. `docs/art.md` describes the sources.

mod atlas;
mod drawing;
mod figure;
mod fonts;
mod palette;
mod raster;
mod table;

use std::path::{Path, PathBuf};
use std::{env, fs};

use atlas::Atlas;
use drawing::Drawing;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const ART: &str = "assets/art";

fn main() {
    println!("cargo::rerun-if-changed={ART}");
    if let Err(error) = build() {
        println!("cargo::error={error}");
    }
}

fn build() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let style = fs::read_to_string(Path::new(ART).join("vase.css"))?;
    let mut atlas = Atlas::default();
    let figures = each_drawing("figures", &style, |drawing| figure::cut(drawing, &mut atlas))?;
    let weapons = each_drawing("weapons", &style, |drawing| drawing.prop(&mut atlas))?;
    let props = each_drawing("props", &style, |drawing| drawing.prop(&mut atlas))?;
    let sheet = atlas.pack()?;
    fs::write(out.join("atlas.png"), palette::encode(&sheet.image)?)?;
    fs::write(out.join("atlas.rs"), table::write(&figures, &props, &weapons, &sheet.sprites)?)?;
    fonts::subset_into(&out)
}

/// Reads a folder's drawings in name order, so that every machine builds the same atlas.
fn each_drawing<T>(
    folder: &str,
    style: &str,
    mut read: impl FnMut(&Drawing) -> Result<T>,
) -> Result<Vec<T>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(Path::new(ART).join(folder))? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "svg"));
    paths.sort();
    let mut read_file = |path: &Path| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        read(&Drawing::parse(&name, &fs::read_to_string(path)?, style)?)
    };
    paths
        .iter()
        .map(|path| read_file(path).map_err(|error| format!("{}: {error}", path.display()).into()))
        .collect()
}
