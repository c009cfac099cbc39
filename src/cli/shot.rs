//! `agon shot`.

use std::{cell::RefCell, path::PathBuf, rc::Rc};

use macroquad::prelude::{
    Camera2D, RenderTargetParams, next_frame, render_target_ex, set_camera, set_default_camera,
};
use strum::{VariantArray, VariantNames};

use super::{
    Context, Failure, note,
    output::{Output, signed},
    tick_number,
};
use crate::{
    app::{
        App, DESIGN_SIZE, Input, Memory, Session, Settings, Source,
        host::{native::require_display, window},
    },
    json::{Error, unknown},
    lab::WhatIf,
    scenario::Loader,
    sim::Tick,
    tuning::Setting,
    view::{
        gpu::Gpu,
        overlay::{Overlay, Overlays},
        panel::Page,
    },
};

/// Written into each picture, so that a later run may replace it.
const SIGNATURE: &str = "agon shot";
const SIDES: std::ops::RangeInclusive<u16> = 320..=4096;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or replay file, or a built-in name
    scenario: String,
    /// The tick to show; 0 is the start
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = tick_number())]
    tick: u32,
    /// The picture to write
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    /// `all`, `none`, or some of: knockback, stagger, freeze, bodies, velocity, log, ranges,
    /// timers, ai, paths, player, stats
    #[arg(long, value_name = "LIST", default_value = "knockback,stagger,freeze")]
    #[arg(value_parser = overlays)]
    overlays: Overlays,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u16; 2],
    /// Write this many pictures, numbered FILE-000.png and on
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
    frames: u32,
    /// The ticks from one of those to the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=3600))]
    every: u32,
    /// Open the lab on a panel: inspector, tuning, moves or sandbox
    #[arg(long, value_name = "NAME")]
    panel: Option<Page>,
    /// Show the ghost of the last seconds under another value (repeatable)
    #[arg(long, value_name = "PATH=VALUE", conflicts_with = "frames")]
    with: Vec<Setting>,
    /// Show the title screen instead of the fight
    #[arg(long, conflicts_with_all = ["panel", "with"])]
    title: bool,
    /// Replace a file that `agon shot` did not write
    #[arg(long)]
    force: bool,
}

fn overlays(list: &str) -> Result<Overlays, String> {
    let one = |name: &str| {
        name.trim()
            .parse()
            .map_err(|_| unknown("overlay", name, <Overlay as VariantNames>::VARIANTS))
    };
    match list {
        "all" => Ok(<Overlay as VariantArray>::VARIANTS.iter().copied().collect()),
        "none" => Ok(Overlays::new()),
        _ => list.split(',').map(one).collect(),
    }
}

fn size(text: &str) -> Result<[u16; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| SIDES.contains(side));
    let sides =
        text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or(format!(
        "expected a size such as 1280x720, each side {} to {}",
        SIDES.start(),
        SIDES.end()
    ))
}

pub fn run(args: Args, Context { loader, .. }: Context) -> Result<(), Failure> {
    if args.out.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("png")) {
        Err(Error::whole(args.out.display(), "the picture is a PNG; end its name with .png"))?;
    }
    let numbered = |frame| {
        let stem = args.out.file_stem().unwrap_or_default().to_string_lossy();
        if args.frames == 1 {
            args.out.clone()
        } else {
            args.out.with_file_name(format!("{stem}-{frame:03}.png"))
        }
    };
    let outputs = (0..args.frames)
        .map(|frame| Output::claim(&numbered(frame), args.force, signed(SIGNATURE)));
    let outputs = outputs.collect::<Result<Vec<_>, _>>()?;
    let app = stage(&args, loader)?;
    require_display()?;

    let result = Rc::new(RefCell::new(Ok(())));
    let slot = result.clone();
    macroquad::Window::from_config(window(DESIGN_SIZE / 4.0), async move {
        let outcome = photograph(app, &args, &outputs).await;
        *slot.borrow_mut() = outcome;
    });
    Ok(result.replace(Ok(()))?)
}

/// The game as the first picture shows it.
fn stage(args: &Args, loader: Loader) -> Result<App, Error> {
    let mut settings = Settings::default();
    settings.overlays = args.overlays.clone();
    let mut app = App::new(loader, settings, Memory::default(), || 0.0);
    if args.title {
        return Ok(app);
    }
    app.open(Source::Named(args.scenario.clone()))?;
    with_session(&mut app, |session| session.run_to(Tick(args.tick)));
    if let Some(page) = args.panel {
        if let Some(sim) = app.session().map(|it| it.timeline().fight().duplicate().sim) {
            app.shell.panels.moves.open(&sim, None);
        }
        app.shell.panels.turn_to(page);
    }
    if let Some(first) = args.with.first() {
        let search = first.path.to_string();
        app.update(&search.chars().map(Input::Text).collect::<Vec<_>>(), 0.0);
        with_session(&mut app, |session| {
            // A what-if shows only what is recorded, so the blow is played out first.
            session.run_to(Tick(args.tick) + WhatIf::AFTERMATH);
            session.seek(Tick(args.tick));
        });
        app.edit(&args.with).map_err(|fault| Error::field("--with", fault))?;
        with_session(&mut app, |session| {
            session.take_time();
            session.seek(Tick(args.tick));
        });
    }
    // They would cover the fight.
    std::mem::take(&mut app.shell.notices)
        .texts()
        .for_each(|it| note(format_args!("warning: {it}")));
    Ok(app)
}

/// The title screen has none.
fn with_session(app: &mut App, act: impl FnOnce(&mut Session)) {
    if let Some(session) = app.session_mut() {
        act(session);
    }
}

async fn photograph(mut app: App, args: &Args, outputs: &[Output]) -> Result<(), Error> {
    let [width, height] = args.size;
    let mut gpu = Gpu::new().map_err(|cause| Error::whole("the display", cause))?;
    // Off the screen, so that the picture can be larger than it.
    let target = render_target_ex(
        width.into(),
        height.into(),
        RenderTargetParams { sample_count: 0, depth: false },
    );
    for (frame, output) in (0..).zip(outputs) {
        if frame > 0 {
            with_session(&mut app, |session| session.run_to(Tick(args.tick + frame * args.every)));
        }
        with_session(&mut app, Session::take_time);
        // egui settles its layout over the first frames.
        for _ in 0..if frame == 0 { 3 } else { 1 } {
            set_camera(&Camera2D { render_target: Some(target.clone()), ..Default::default() });
            gpu.draw(app.draw(&[], egui::vec2(width.into(), height.into())));
            set_default_camera();
            next_frame().await;
        }
        let rgba = target.texture.get_texture_data().bytes;
        let png =
            encode(&rgba, args.size).map_err(|cause| Error::whole(args.out.display(), cause))?;
        output.write(png)?;
    }
    Ok(())
}

/// OpenGL's rows run from the bottom up.
fn encode(rgba: &[u8], [width, height]: [u16; 2]) -> Result<Vec<u8>, png::EncodingError> {
    let rows = rgba.chunks(usize::from(width) * 4).rev();
    let rgb: Vec<u8> =
        rows.flat_map(|row| row.chunks(4).flat_map(|pixel| &pixel[..3])).copied().collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk("Software".into(), SIGNATURE.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(bytes)
}
