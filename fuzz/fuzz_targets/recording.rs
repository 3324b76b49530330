//! Any bytes through the reader of recordings, with the checksums mended. What it reads can be played again from frames.
#![no_main]

use usgraph_live::recording::{Detail, Player, Source};
use usgraph_live::trace::Record;
use usgraph_runtime::record::format::{HEAD, seal};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    let mut at = bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    while let Some(&[kind, a, b, c, d, ..]) = bytes.get(at..at + HEAD)
        && let Some(block) = bytes.get_mut(at..at + HEAD + u32::from_le_bytes([a, b, c, d]) as usize)
    {
        seal(kind, block);
        at += block.len();
    }
    let detail = [Detail::Picks, Detail::Scores, Detail::Everything][bytes.len() % 3];
    let Ok(mut source) = Source::new(&bytes[..], detail) else { return };
    while let Some(Ok(record)) = source.next() {
        if let (Record::Tick(_), Some(frame)) = (record, source.frame().filter(|frame| frame.is_keyframe())) {
            let mut player = Player::of(&frame);
            player.pass(&frame);
            player.tick();
        }
    }
});
