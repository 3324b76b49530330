//! What a game can see of a crowd, as lines of numbers. A line starts with its kind and its agent.
//!
//! A turn logs what its orders cause, agent by agent; then each agent's calls and aborts, agent by agent; and then for
//! each agent in turn its status, its keys, its running tasks and its scores. Values are words, with every NaN as
//! `f32::NAN`.

use usgraph_compiler::ids::TaskId;
use usgraph_compiler::program::Program;

pub type Line = Vec<u64>;

/// The task, whether it is the first call, the ticket, and the parts of the arguments.
pub const CALL: u64 = 0;
/// The task and the ticket.
pub const ABORT: u64 = 1;
/// Whether the brain took a finish from outside.
pub const FINISH: u64 = 2;
/// 0 for running, 1 for success and 2 for failure.
pub const STATUS: u64 = 3;
/// The parts of every key.
pub const KEYS: u64 = 4;
/// One line of `explain`: the `hash` of the choice's and the evaluator's names, the record, the score (0 if it is not
/// eligible), whether it is picked, the `hash` of the record's list or of "", and each pair's input and value.
/// An agent's scores may come in any order.
pub const SCORE: u64 = 5;
/// A task that is running after the tick, and its ticket.
pub const RUNNING: u64 = 6;
/// Every slot of the brain after the tick.
pub const SLOTS: u64 = 7;

/// FNV-1a.
pub fn hash(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

pub fn bits(value: f32) -> u64 {
    // An optimiser that sees where a NaN comes from may take any NaN for `f32::NAN`, and drop the test.
    let value = core::hint::black_box(value);
    if value.is_nan() { f32::NAN } else { value }.to_bits().into()
}

/// Lines from words in which each line follows its length.
pub fn split(mut words: &[u64]) -> Vec<Line> {
    let mut lines = Vec::new();
    while let Some(&length) = words.split_off_first() {
        lines.push(words.split_off(..length as usize).expect("a log holds whole lines").to_vec());
    }
    lines
}

/// The log without one kind of line, for a back end that does not report it.
pub fn without(kind: u64, log: &[Line]) -> Vec<Line> {
    log.iter().filter(|line| line[0] != kind).cloned().collect()
}

/// The first line that differs, after the last few of the same agent.
pub fn difference(program: &Program, expected: &[Line], actual: &[Line]) -> Option<String> {
    let [expected, actual] = [expected, actual].map(|log| {
        let mut log: Vec<&Line> = log.iter().collect();
        log.chunk_by_mut(|a, b| a[0] == SCORE && b[0] == SCORE).for_each(<[_]>::sort);
        log
    });
    let at = (0..expected.len().max(actual.len())).find(|&at| expected.get(at) != actual.get(at))?;
    let agent = expected.get(at).or(actual.get(at))?[1];
    let before: Vec<&Line> = expected[..at].iter().copied().filter(|line| line[1] == agent).collect();
    let mut text = format!("after {} turns of agent {agent}\n", before.iter().filter(|line| line[0] == KEYS).count());
    for line in &before[before.len().saturating_sub(16)..] {
        text += &format!("          {}\n", describe(program, line));
    }
    let [expected, actual] =
        [expected, actual].map(|log| log.get(at).map_or("the end".into(), |line| describe(program, line)));
    Some(format!("{text}expected  {expected}\nfound     {actual}"))
}

fn describe(program: &Program, line: &[u64]) -> String {
    let task = |word: u64| &program.interface.tasks[TaskId(word as u32)].name;
    let name = |word: u64| {
        let names = program.choices.iter().map(|it| &it.name).chain(program.evaluators.iter().map(|it| &it.name));
        names.into_iter().find(|name| hash(name) == word).map_or("?", String::as_str)
    };
    match line {
        [CALL, agent, id, first, ticket, args @ ..] => {
            format!("{agent}: call {}{args:x?} first {first} ticket {ticket}", task(*id))
        }
        [ABORT, agent, id, ticket] => format!("{agent}: abort {} ticket {ticket}", task(*id)),
        [RUNNING, agent, id, ticket] => format!("{agent}: running {} ticket {ticket}", task(*id)),
        [SLOTS, agent, words @ ..] => {
            let slots = program.slots.iter().zip(words).map(|(slot, word)| format!(" {}={word:x}", slot.place()));
            format!("{agent}: slots{}", slots.collect::<String>())
        }
        [FINISH, agent, taken] => format!("{agent}: finish taken {taken}"),
        [STATUS, agent, status] => format!("{agent}: status {status}"),
        [KEYS, agent, parts @ ..] => format!("{agent}: keys {parts:x?}"),
        [SCORE, agent, choice, evaluator, record, score, picked, list, pairs @ ..] => {
            let (choice, evaluator) = (name(*choice), name(*evaluator));
            format!("{agent}: {choice}.{evaluator} {list:x}[{record}] score {score:x} picked {picked} pairs {pairs:x?}")
        }
        _ => format!("{line:x?}"),
    }
}
