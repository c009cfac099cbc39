//! `agon init`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use strum::VariantArray;

use super::{
    Context, Failure,
    output::{Output, signed},
};
use crate::{
    json::Error,
    scenario::schemas,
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

impl Args {
    /// Whether it writes over a config folder. That is a reset, so the folder is not read.
    pub fn replaces(&self, config_dir: &Path) -> bool {
        self.dir.canonicalize().is_ok_and(|own| config_dir.canonicalize().is_ok_and(|it| it == own))
    }
}

pub fn run(Args { dir, force }: Args, Context { loader, out, .. }: Context) -> Result<(), Failure> {
    let changed = Layers::built_in().files_for(&loader.rules()?)?;
    let mut files = Vec::new();
    make_folder(&dir)?;
    for &section in Section::VARIANTS {
        let edited = changed.iter().find(|(it, _)| *it == section);
        let text = edited.map_or(section.default_text(), |(_, text)| text);
        files.push((
            Output::claim(&dir.join(section.file_name()), force, |_| false)?,
            text.to_owned(),
        ));
    }
    let schema_dir = dir.join("schemas");
    make_folder(&schema_dir)?;
    for (name, text) in schemas() {
        files.push((Output::claim(&schema_dir.join(name), force, signed(SCHEMA_SIGNATURE))?, text));
    }
    crate::files::write_together(&files)
        .map_err(|cause| Error::whole(dir.display(), format!("cannot write to it: {cause}")))?;
    writeln!(out, "Wrote the tuning to {0}. Edit it, then: agon --config {0:?}", dir.display())?;
    Ok(())
}

fn make_folder(dir: &Path) -> Result<(), Error> {
    fs::create_dir_all(dir)
        .map_err(|cause| Error::whole(dir.display(), format!("cannot make this folder: {cause}")))
}
