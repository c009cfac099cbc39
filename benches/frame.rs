//! The CPU time to build a frame of 2,000 visible enemies, beside one `draw_circle` for each.
//! It needs a display: `cargo bench --bench frame`.

use std::time::Instant;

use agon::{
    app::{App, DESIGN_SIZE, Input, Memory, Settings, Source, host::window},
    scenario::Loader,
    sim::{Body, Tick},
    view::{gpu::Gpu, overlay::Overlay},
};
use macroquad::prelude::{BLACK, KeyCode, draw_circle, next_frame};
use strum::VariantArray;

const FRAMES: usize = 150;
const SCENES: [(&str, &str); 2] = [
    ("shades", ""),
    ("mixed", r#", "mix": ["skeleton", "ranged_skeleton", "harpy", "ranged_harpy", "hound"]"#),
];

fn main() {
    macroquad::Window::from_config(window(DESIGN_SIZE), async {
        let mut gpu = Gpu::new().expect("the atlas is built in");
        println!("median ms    draw_circle   frame   all overlays");
        for (name, mix) in SCENES {
            let [circles, frame, overlays] = measure(mix, &mut gpu).await;
            println!("{name:<12} {circles:>11.3} {frame:>7.3} {overlays:>14.3}");
        }
    });
}

async fn measure(mix: &str, gpu: &mut Gpu) -> [f64; 3] {
    let scene = format!(
        r#"{{"tuning": {{"player": {{"attack": 1}}, "combat": {{"ai": {{"attackers": 0}}}},
            "weapons": {{"sword": {{"light": {{"next": null}}}}}}}}, "arena": {{"size": [70, 70]}},
            "player": {{"invulnerable": true}}, "script": [{{"tick": 1, "do": "attack", "every": 30}}],
            "spawns": [{{"kind": "shade", "at": [0, 0], "count": 2000{mix}}}]}}"#
    );
    let mut app = App::new(Loader::default(), Settings::default(), Memory::default(), || 0.0);
    app.open(Source::Bytes("crowd".into(), scene.as_bytes().into())).expect("the scene is valid");
    app.update(&[Input::Down(KeyCode::Minus); 6], 0.0);
    let mut times = [const { Vec::new() }; 3];
    // In turns, so that whatever else the machine is doing weighs on all three alike.
    for frame in 0..3 * FRAMES {
        app.session_mut().into_iter().for_each(|session| session.run_to(Tick(300 + frame as u32)));
        app.shell.settings.overlays =
            Overlay::VARIANTS.iter().copied().filter(|_| frame % 3 == 2).collect();
        let camera = app.camera();
        let bodies: Vec<Body> = app
            .session()
            .iter()
            .flat_map(|it| {
                it.timeline().sim().world().query::<&Body>().iter().copied().collect::<Vec<_>>()
            })
            .collect();
        assert!(
            frame < 2
                || bodies.iter().filter(|body| camera.visible().contains(body.at)).count() == 2000
        );
        let start = Instant::now();
        if frame % 3 == 0 {
            for at in bodies.iter().map(|body| camera.point(body.at)) {
                draw_circle(at.x, at.y, 0.35 * camera.scale, BLACK);
            }
        } else {
            gpu.draw(app.draw(&[], DESIGN_SIZE));
        }
        times[frame % 3].push(start.elapsed().as_secs_f64() * 1000.0);
        next_frame().await;
    }
    times.map(|mut all| {
        all.sort_by(f64::total_cmp);
        all[FRAMES / 2]
    })
}
