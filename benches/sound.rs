//! The time from asking for a sound until it comes out of the default sink, by recording the sink's
//! monitor. It needs a PulseAudio server and `parec`; `tests/null-sink.sh` starts one.

use std::{
    io::Read,
    process::{Command, Stdio},
    sync::mpsc,
    thread::{sleep, spawn},
    time::{Duration, Instant},
};

use agon::{
    app::host::native::Speaker,
    view::synth::{Sound, mixer::Cue},
};

const HITS: u64 = 60;
/// Of 32,768. A hit passes this within its first millisecond.
const AUDIBLE: u16 = 300;

fn main() {
    let speaker = Speaker::open();
    let mut recorder = Command::new("parec")
        .args(["--device=@DEFAULT_MONITOR@", "--format=s16le", "--channels=1", "--latency-msec=2"])
        .stdout(Stdio::piped())
        .spawn()
        .expect("parec, from pulseaudio-utils");
    let (mut recording, (onset, onsets)) = (recorder.stdout.take().unwrap(), mpsc::channel());
    spawn(move || {
        let mut sample = [0; 2];
        while recording.read_exact(&mut sample).is_ok() {
            if i16::from_le_bytes(sample).unsigned_abs() > AUDIBLE {
                let _ = onset.send(Instant::now());
            }
        }
    });
    // A null sink that has been idle is two seconds ahead.
    sleep(Duration::from_secs(3));
    let delay = |hit| {
        // At an uneven tempo, to meet every phase of the buffers.
        sleep(Duration::from_micros(300_000 + hit * 7_919 % 20_000));
        onsets.try_iter().for_each(drop);
        let asked = Instant::now();
        speaker.play(Cue { sound: Sound::Hit, gain: 1.0 });
        let heard = onsets.recv_timeout(Duration::from_secs(2)).expect("the hit is heard");
        (heard - asked).as_secs_f64() * 1e3
    };
    let mut delays = Vec::from_iter((0..HITS).map(delay));
    recorder.kill().and_then(|()| recorder.wait()).expect("parec stops");
    delays.sort_by(f64::total_cmp);
    let [least, median, most] = [0, delays.len() / 2, delays.len() - 1].map(|it| delays[it]);
    println!("{HITS} hits: least {least:.1} ms, median {median:.1} ms, most {most:.1} ms");
}
