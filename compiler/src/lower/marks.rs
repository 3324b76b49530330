//! Gives each step the mark by which a save tells it from the other steps in which its owner runs the same thing.

use std::collections::HashMap;
use std::hash::Hash;

use usgraph_dsl::token::{TokenKind, tokens};
use usgraph_runtime::save::{Mark, kin};

use crate::program::Step;

/// FNV-1a. Saves hold these, so they never change.
fn hash(seed: u32, text: &str) -> u32 {
    text.bytes().chain([0]).fold(seed ^ 0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// A hash of what a step's text says before any `else` or block of its own, whatever its layout and prefixes.
pub(super) fn arguments(text: &str) -> u32 {
    let (mut sum, mut depth) = (0, 0_usize);
    for token in tokens(text).filter(|token| token.kind != TokenKind::Comment) {
        match &text[token.span.range()] {
            "else" | "{" if depth == 0 => break,
            "," | "try" | "atomic" | "do" => {}
            word => {
                depth = (depth + usize::from(word == "(")).saturating_sub(usize::from(word == ")"));
                sum = hash(sum, word);
            }
        }
    }
    sum
}

fn tally<T: Hash + Eq>(items: impl Iterator<Item = T>) -> HashMap<T, u32> {
    let mut counts = HashMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// Marks all the steps of one owner, which are in source order. Each comes with the hash of its arguments.
pub(super) fn assign(steps: &mut [Step], arguments: &[u32]) {
    let kins: Vec<String> = steps.iter().map(|step| kin(&step.path)).collect();
    let twins = tally(kins.iter());
    let shape = kins.iter().fold(0, |sum, kin| hash(sum, kin));
    // A neighbour counts with the number of its twins: once that has changed, it may be another one.
    let neighbour = |at: usize| kins.get(at).map_or(0, |kin| hash(twins[kin], kin));
    let traits = |at: usize| (&kins[at], arguments[at], [neighbour(at.wrapping_sub(1)), neighbour(at + 1)]);
    let (alike, same) = (tally(kins.iter().zip(arguments)), tally((0..kins.len()).map(traits)));
    for (at, step) in steps.iter_mut().enumerate() {
        let (kin, own, neighbours) = traits(at);
        let (twins, alike, same) = (twins[kin], alike[&(kin, &arguments[at])], same[&traits(at)]);
        step.mark = Mark { twins, shape, arguments: own, neighbours, alike, same }.into();
    }
}
