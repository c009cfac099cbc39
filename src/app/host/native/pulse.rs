//! Sound through PulseAudio's protocol, which PipeWire serves too. It needs no C library.

use pulseaudio::{
    AsPlaybackSource, Client,
    protocol::{
        ChannelMap, DEFAULT_SINK, PlaybackStreamParams, SampleFormat, SampleSpec,
        stream::{BufferAttr, StreamFlags},
    },
};

use super::speaker::Stream;
use crate::view::synth::{SAMPLE_RATE, mixer::Mixer};

/// How far ahead of the ear the server is asked to keep, in all of its buffers together.
const AHEAD_MS: u32 = 20;
const SAMPLE_BYTES: usize = size_of::<f32>();

pub fn open(mut mixer: Mixer) -> Option<Stream> {
    let client = Client::from_env(c"Agon").ok()?;
    let target_length = SAMPLE_RATE * AHEAD_MS / 1000 * SAMPLE_BYTES as u32;
    let params = PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::Float32Le,
            channels: 1,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: ChannelMap::mono(),
        sink_name: Some(DEFAULT_SINK.to_owned()),
        buffer_attr: BufferAttr {
            target_length,
            minimum_request_length: target_length / 6,
            ..Default::default()
        },
        flags: StreamFlags { adjust_latency: true, ..Default::default() },
        ..Default::default()
    };
    let fill = move |bytes: &mut [u8]| {
        let (slots, _) = bytes.as_chunks_mut::<SAMPLE_BYTES>();
        slots
            .iter_mut()
            .zip(mixer.samples(SAMPLE_RATE))
            .for_each(|(slot, it)| *slot = it.to_le_bytes());
        slots.len() * SAMPLE_BYTES
    };
    let stream =
        pollster::block_on(client.create_playback_stream(params, fill.as_playback_source()))
            .ok()?;
    Some(Box::new((client, stream)))
}
