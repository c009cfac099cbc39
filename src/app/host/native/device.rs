//! Sound straight to the default device, through cpal: WASAPI, Core Audio or ALSA.

use cpal::{
    BufferSize, StreamConfig, SupportedBufferSize,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::speaker::Stream;
use crate::view::synth::mixer::Mixer;

/// The length of buffer that is asked for. A device keeps two.
const BUFFER_MS: u32 = 10;

pub fn open(mut mixer: Mixer) -> Option<Stream> {
    let device = cpal::default_host().default_output_device()?;
    let usual = device.default_output_config().ok()?;
    let (rate, channels) = (usual.sample_rate(), usize::from(usual.channels()));
    let buffer_size = match *usual.buffer_size() {
        SupportedBufferSize::Range { min, max } => {
            BufferSize::Fixed((rate * BUFFER_MS / 1000).clamp(min, max))
        }
        SupportedBufferSize::Unknown => BufferSize::Default,
    };
    let fill = move |buffer: &mut [f32], _: &_| {
        buffer.chunks_mut(channels).zip(mixer.samples(rate)).for_each(|(frame, it)| frame.fill(it));
    };
    let config = StreamConfig { buffer_size, ..usual.config() };
    let stream = device.build_output_stream(config, fill, drop, None).ok()?;
    stream.play().ok()?;
    Some(Box::new(stream))
}
