//! `usl replay --verify`: holds what a compiled game did against the interpreter.

use std::path::Path;

use usgraph_live::recording::Detail;
use usgraph_live::trace::{Outcome, Record};

use crate::error::{Error, Result};
use crate::traces;

/// `agent` keeps to one.
pub fn run(path: &Path, agent: Option<&str>) -> Result {
    let mut source = traces::open(path, Detail::Picks)?;
    if !source.is_recording() {
        return Err(Error::in_file(path, "the interpreter wrote this trace itself; only a recording can be verified"));
    }
    source.keep_to(agent);
    let (mut ticks, mut lost) = (0_u64, 0_u64);
    while let Some(record) = traces::next(path, &mut source)? {
        match record {
            Record::Tick(tick) => {
                if let Some(mismatch) = source.mismatch() {
                    let cause = format!("tick {} of {}, at {:.3}s: {mismatch}", tick.tick, tick.agent, tick.time);
                    return Err(Error::in_file(path, traces::printable(&cause)));
                }
                ticks += u64::from(tick.status != Outcome::Aborted);
            }
            Record::Lost(count) => lost = lost.saturating_add(count),
            _ => {}
        }
    }
    if ticks == 0 {
        let whose = agent.map(|agent| format!(" of `{agent}`")).unwrap_or_default();
        return Err(Error::in_file(path, format!("the recording has no ticks{whose}")));
    }
    let lost = if lost > 0 { format!("; {lost} more were lost while recording") } else { String::new() };
    outln!("The game did as the interpreter does in all {ticks} ticks{lost}")
}
