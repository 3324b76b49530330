//! Makes a recording of frames that were read, from one game or from several in turn.

use std::io::{self, Write};
use std::sync::Arc;

use usgraph_runtime::record::bytes::{Bytes, NUMBER};
use usgraph_runtime::record::format::{HEAD, MAGIC, VERSION, block, item, seal};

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
    let (mut graphs, mut ticks) = (Vec::<&Arc<Graph>>::new(), Bytes::default());
    for (agent, frame) in frames {
        let mut rest = bytes::Bytes(&frame.bytes);
        let mut pen = ticks.pen(3 * NUMBER + frame.size());
        pen.number(agent as u64);
        pen.byte(0);
        let start = pen.at;
        if rest.has(item::KEYFRAME) && rest.number().is_ok() {
            let number = graphs.iter().position(|it| Arc::ptr_eq(it, &frame.graph)).unwrap_or(graphs.len());
            if number == graphs.len() {
                graphs.push(&frame.graph);
                send(block::GRAPH, &frame.graph.description)?;
            }
            pen.byte(item::KEYFRAME);
            pen.number(number as u64);
        }
        pen.add(rest.0);
        drop(pen);
        ticks.close_count(start);
        if ticks.used >= BLOCK {
            send(block::TICKS, ticks.all())?;
            ticks.used = 0;
        }
    }
    send(block::TICKS, ticks.all())
}
