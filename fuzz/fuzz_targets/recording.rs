//! Any bytes through the reader of recordings. What it reads can be played again from frames.
//!
//! Most changes are made within one block or one tick, whose length and checksum are then mended; otherwise those would
//! hide all the code behind them.
#![no_main]

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use libfuzzer_sys::{Corpus, fuzzer_mutate};
use usgraph_live::recording::{Detail, Frame, Player, Source};
use usgraph_live::trace::Record;
use usgraph_runtime::record::format::{HEAD, block, seal};

/// By a recording's first block. A frame keeps its graph compiled, which is most of the work of a short recording.
static GRAPHS: LazyLock<Mutex<HashMap<Vec<u8>, Frame>>> = LazyLock::new(Mutex::default);

/// Where each whole block is.
fn blocks(bytes: &[u8]) -> Vec<std::ops::Range<usize>> {
    let mut at = bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let next = || {
        let length = u32::from_le_bytes(*bytes.get(at + 1..)?.first_chunk()?) as usize;
        at += HEAD + length;
        (at <= bytes.len()).then_some(at - HEAD - length..at)
    };
    std::iter::from_fn(next).collect()
}

fn mutated(bytes: &[u8], most: usize) -> Vec<u8> {
    let mut room = bytes.to_vec();
    room.resize(most.max(bytes.len()).max(1), 0);
    let most = room.len();
    let size = fuzzer_mutate(&mut room, bytes.len(), most);
    room[..size].to_vec()
}

/// Changes one tick. It takes an agent's number for one byte, and a length for one or two.
fn with_other_tick(payload: &[u8], choice: usize) -> Option<Vec<u8>> {
    let (mut ticks, mut at) = (Vec::new(), 0);
    while let Some(&[_, low, high]) = payload.get(at..at + 3) {
        let (head, length) =
            if low < 128 { (2, low.into()) } else { (3, usize::from(low - 128) + 128 * usize::from(high)) };
        ticks.push((at + 1, at + head..at + head + length));
        at += head + length;
    }
    let (length_at, tick) = ticks.get(choice.checked_rem(ticks.len())?)?.clone();
    let new = mutated(payload.get(tick.clone())?, tick.len() + 32);
    let length =
        if new.len() < 128 { vec![new.len() as u8] } else { vec![new.len() as u8 | 128, (new.len() >> 7) as u8] };
    Some([&payload[..length_at], &length, &new, &payload[tick.end..]].concat())
}

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let (way, choice) = (seed % 256, seed as usize / 256);
    // The target `check` has the text of graphs.
    let mut blocks = blocks(&bytes[..size]);
    blocks.retain(|it| way == 1 || bytes[it.start] != block::GRAPH);
    if way == 0 || blocks.is_empty() {
        return fuzzer_mutate(bytes, size, most);
    }
    let range = blocks[choice % blocks.len()].clone();
    let payload = &bytes[range.start + HEAD..range.end];
    let payload = (way > 32)
        .then(|| with_other_tick(payload, choice / 64))
        .flatten()
        .unwrap_or_else(|| mutated(payload, payload.len() + 256));
    let mut new = [&[0; HEAD], &payload[..]].concat();
    seal(bytes[range.start], &mut new);
    let mut all = [&bytes[..range.start], &new, &bytes[range.end..size]].concat();
    all.truncate(most);
    bytes[..all.len()].copy_from_slice(&all);
    all.len()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let detail = [Detail::Picks, Detail::Scores, Detail::Everything][bytes.len() % 3];
    let Ok(mut source) = Source::new(bytes, detail) else { return Corpus::Keep };
    // As the editor has them: by graph and name.
    let mut players = HashMap::new();
    while let Some(record) = source.next() {
        match (record, source.frame()) {
            (Ok(Record::Tick(tick)), Some(frame)) => {
                let player = players.entry((tick.graph, tick.agent)).or_insert_with(|| Player::of(&frame));
                player.pass(&frame);
                player.tick();
                let mut graphs = GRAPHS.lock().unwrap();
                if graphs.len() == 100 {
                    graphs.clear();
                }
                graphs.entry(bytes[blocks(bytes)[0].clone()].to_vec()).or_insert(frame);
            }
            (Err(cause), _) if cause.contains("its graph does not compile") => return Corpus::Reject,
            _ => {}
        }
    }
    Corpus::Keep
});
