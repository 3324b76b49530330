//! Makes a recording of frames that were read, from one game or from several in turn.

use std::io::{self, Write};
use std::sync::Arc;

use usgraph_runtime::record::format::{Bytes, HEAD, MAGIC, VERSION, block, item, seal};

use super::reel::Graph;
use super::{Frame, bytes};

const BLOCK: usize = 64 << 10;

/// Each frame comes with its agent's number, and an agent's first is a keyframe.
pub fn write<'a>(mut out: impl Write, frames: impl IntoIterator<Item = (usize, &'a Frame)>) -> io::Result<()> {
    writeln!(out, "{MAGIC}{VERSION}")?;
    let mut send = |kind, payload: &[u8]| {
        let mut block = [&[0; HEAD], payload].concat();
        seal(kind, &mut block);
        out.write_all(&block)
    };
    let (mut graphs, mut ticks, mut tick) = (Vec::<&Arc<Graph>>::new(), Bytes::default(), Bytes::default());
    for (agent, frame) in frames {
        let mut rest = bytes::Bytes(&frame.bytes);
        tick.used = 0;
        if rest.has(item::KEYFRAME) && rest.number().is_ok() {
            let number = graphs.iter().position(|it| Arc::ptr_eq(it, &frame.graph)).unwrap_or(graphs.len());
            if number == graphs.len() {
                graphs.push(&frame.graph);
                send(block::GRAPH, &frame.graph.description)?;
            }
            tick.add(&[item::KEYFRAME]);
            tick.number(number as u64);
        }
        tick.add(rest.0);
        ticks.number(agent as u64);
        ticks.counted(&tick);
        if ticks.used >= BLOCK {
            send(block::TICKS, ticks.all())?;
            ticks.used = 0;
        }
    }
    send(block::TICKS, ticks.all())
}
