//! The palette and the type. The fight is warm, like the pot that it is painted on; the overlays
//! are cool, so that they stand clear of it.

use std::sync::Arc;

use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Stroke};

use super::art::fonts;

/// The colour `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Color32 {
    let [_, r, g, b] = hex.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

macro_rules! colours {
    ($($(#[$doc:meta])* $name:ident = $hex:literal;)*) => {$(
        $(#[$doc])*
        pub const $name: Color32 = rgb($hex);
    )*};
}

colours! {
    /// The floor.
    CLAY = 0xc8703f;
    /// The border, and anything selected.
    PALE_CLAY = 0xe0935c;
    /// Figures, and the ground of every panel.
    GLAZE = 0x1a1210;
    /// A panel's wells and rules.
    UMBER = 0x35251e;
    /// Incised lines, and text.
    CREAM = 0xf3e2c0;
    /// Text that matters less.
    FADED = 0xb09a80;
    /// The added red, and warnings.
    RED = 0x8c1f1a;
    /// Wounds and errors.
    BLOOD = 0xf2604c;
    /// Lava, upgrades and changed values.
    GOLD = 0xffc24a;
    /// Outlines every overlay.
    INK = 0x0a1a30;
    /// Knockback.
    PUSH = 0x4fe3ff;
    /// Stagger.
    STAGGER = 0x7dffb2;
    /// Freeze.
    FREEZE = 0xc3c9ff;
    /// Windups and ranges.
    WINDUP = 0xf0a8ff;
    /// Bodies, and other plain facts.
    CHALK = 0xeaf6ff;
    /// The what-if.
    GHOST = 0x79a8ff;
}

const STRONG: &str = "strong";
const HEADING: &str = "heading";

/// Running text.
pub fn body(size: f32) -> FontId {
    FontId::proportional(size)
}

/// Labels that must read over the fight.
pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}

/// Titles and numbers.
pub fn heading(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(HEADING.into()))
}

/// A colour at some opacity, from 0 to 1.
pub fn faded(colour: Color32, opacity: f32) -> Color32 {
    colour.gamma_multiply(opacity.clamp(0.0, 1.0))
}

/// Whether the screen has too little room for the full layout.
pub fn is_cramped(context: &Context) -> bool {
    let size = context.screen_rect().size();
    size.x < 1150.0 || size.y < 640.0
}

/// An egui context with Agon's fonts and colours.
pub fn context() -> Context {
    let mut faces = FontDefinitions::empty();
    let files = [
        ("body", fonts::BODY),
        (STRONG, fonts::STRONG),
        (HEADING, fonts::HEADING),
        ("symbols", fonts::SYMBOLS),
    ];
    faces
        .font_data
        .extend(files.map(|(name, file)| (name.to_owned(), Arc::new(FontData::from_static(file)))));
    let named = |name: &'static str| (FontFamily::Name(name.into()), name);
    for (family, first) in [
        (FontFamily::Proportional, "body"),
        (FontFamily::Monospace, "body"),
        named(STRONG),
        named(HEADING),
    ] {
        faces.families.insert(family, [first, "body", "symbols"].map(str::to_owned).into());
    }
    let context = Context::default();
    context.set_fonts(faces);
    // egui's own default is a fifth of this on the web.
    context.options_mut(|it| it.line_scroll_speed = 40.0);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles.values_mut().for_each(|font| *font = body(13.0));
        style.spacing.item_spacing = egui::vec2(6.0, 3.0);
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (GLAZE, GLAZE, UMBER);
        visuals.override_text_color = Some(CREAM);
        visuals.selection.bg_fill = RED;
        visuals.widgets.noninteractive.bg_stroke = Stroke::new(1.0, UMBER);
        let widgets = &mut visuals.widgets;
        for (state, fill) in [
            (&mut widgets.inactive, UMBER),
            (&mut widgets.hovered, RED),
            (&mut widgets.active, CLAY),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::NONE);
        }
    });
    context
}
