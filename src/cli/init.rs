//! `agon init`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use strum::VariantArray;

use super::{Context, Failure, output::Output};
use crate::{
    json::Error,
    scenario::{Loader, schemas},
    tuning::{Layers, Section},
};

/// How one of Agon's own schemas starts. Those are replaced without asking.
const SCHEMA_SIGNATURE: &str = r#""title": "Agon "#;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to. Agon reads ./config by itself, and any other with --config
    dir: PathBuf,
    /// Replace tuning files that are already there
    #[arg(long)]
    force: bool,
}

pub fn run(
    Args { dir, force }: Args,
    Context { loader, config_dir, out }: Context,
) -> Result<(), Failure> {
    // Writing over the folder that was just read is a reset, so it starts from the defaults.
    let in_place =
        config_dir.is_some_and(|read| read.canonicalize().ok() == dir.canonicalize().ok());
    let loader = if in_place { Loader { config: Layers::built_in(), ..loader } } else { loader };
    let changed = Layers::built_in().files_for(&loader.rules()?)?;
    let mut files = Vec::new();
    make_folder(&dir)?;
    for &section in Section::VARIANTS {
        let edited = changed.iter().find(|(it, _)| *it == section);
        let text = edited.map_or(section.default_text(), |(_, text)| text);
        files.push((Output::claim(&dir.join(section.file_name()), force, None)?, text.to_owned()));
    }
    let schema_dir = dir.join("schemas");
    make_folder(&schema_dir)?;
    for (name, text) in schemas() {
        files.push((Output::claim(&schema_dir.join(name), force, Some(SCHEMA_SIGNATURE))?, text));
    }
    files.iter().try_for_each(|(file, text)| file.write(text))?;
    writeln!(out, "Wrote the tuning to {0}. Edit it, then: agon --config {0:?}", dir.display())?;
    Ok(())
}

fn make_folder(dir: &Path) -> Result<(), Error> {
    fs::create_dir_all(dir)
        .map_err(|cause| Error::whole(dir.display(), format!("cannot make this folder: {cause}")))
}
