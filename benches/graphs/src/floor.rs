//! Each workload written by hand for speed, in the widest vector lanes that this processor has.

use crate::plain::{Inputs, OPTIONS, World, clamp, pick, score};
use crate::targets::{RECORDS, Range};

/// Starts a cache line. Otherwise the place of the stack decides whether each vector spans two.
#[repr(align(64))]
struct Aligned<T>(T);

/// Defines a function that is compiled for each instruction set, and picks one when it is called.
macro_rules! widest {
    ($(#[$doc:meta])* pub fn $name:ident($($arg:ident: $ty:ty),*) $body:block) => {
        $(#[$doc])*
        pub fn $name($($arg: $ty),*) {
            #[inline(always)]
            fn any($($arg: $ty),*) $body
            #[cfg(target_arch = "x86_64")]
            {
                #[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq")]
                fn avx512($($arg: $ty),*) { any($($arg),*) }
                #[target_feature(enable = "avx2")]
                fn avx2($($arg: $ty),*) { any($($arg),*) }
                use std::arch::is_x86_feature_detected as has;
                // SAFETY: each call follows the check of the features that it needs.
                if has!("avx512f") && has!("avx512vl") && has!("avx512bw") && has!("avx512dq") {
                    return unsafe { avx512($($arg),*) };
                } else if has!("avx2") {
                    return unsafe { avx2($($arg),*) };
                }
            }
            any($($arg),*)
        }
    };
}

widest! {
    /// Turns a block into columns, scores it, then calls its tasks.
    pub fn standard(inputs: &[Inputs], running: &mut [Option<u8>], world: &mut World) {
        const BLOCK: usize = 64;
        let (Aligned(columns), Aligned(picks)) = &mut (Aligned([[0.0; BLOCK]; 8]), Aligned([0; BLOCK]));
        for (inputs, running) in inputs.chunks(BLOCK).zip(running.chunks_mut(BLOCK)) {
            for (lane, agent) in inputs.iter().enumerate() {
                for (column, &value) in columns.iter_mut().zip(agent) {
                    column[lane] = value;
                }
            }
            for (lane, slot) in picks.iter_mut().enumerate() {
                *slot = pick::<true>(|i| clamp(columns[i][lane], 0.0, 1.0));
            }
            for (running, &pick) in running.iter_mut().zip(&*picks) {
                world.act(running, pick as u8);
            }
        }
    }
}

/// An agent of `staggered`.
#[derive(Clone, Copy, Default)]
pub struct Timed {
    pub running: Option<u8>,
    pub micros: u32,
}

widest! {
    /// Packs the agents that are due into columns, without a branch.
    pub fn staggered(inputs: &[Inputs], agents: &mut [Timed], world: &mut World, micros: u32) {
        const BLOCK: usize = 256;
        let (Aligned(columns), Aligned(scored)) = &mut (Aligned([[0.0; BLOCK]; 8]), Aligned([0; BLOCK]));
        let (mut due, mut picks) = ([0_u8; BLOCK], [0_u8; BLOCK]);
        for (inputs, agents) in inputs.chunks(BLOCK).zip(agents.chunks_mut(BLOCK)) {
            let mut count = 0;
            for (index, (agent, pick)) in agents.iter_mut().zip(&mut picks).enumerate() {
                let is_due = agent.micros <= micros;
                agent.micros = std::hint::select_unpredictable(is_due, 100_000, agent.micros.wrapping_sub(micros));
                (due[count % BLOCK], *pick) = (index as u8, agent.running.unwrap_or(0));
                count += usize::from(is_due);
            }
            for (lane, &index) in due[..count].iter().enumerate() {
                for (column, &value) in columns.iter_mut().zip(&inputs[usize::from(index)]) {
                    column[lane] = value;
                }
            }
            for (lane, slot) in scored[..count.next_multiple_of(16)].iter_mut().enumerate() {
                *slot = pick::<true>(|i| clamp(columns[i][lane], 0.0, 1.0));
            }
            for (&index, &pick) in due[..count].iter().zip(&*scored) {
                picks[usize::from(index)] = pick as u8;
            }
            for (agent, &pick) in agents.iter_mut().zip(&picks) {
                world.act(&mut agent.running, pick);
            }
        }
    }
}

widest! {
    /// One record a lane. It knows that every list is one array of 32, which a graph cannot.
    pub fn targets(range: &mut Range<'_>, victims: &mut [Option<usgraph::Entity>]) {
        let (Aligned(columns), Aligned(bits)) = &mut (Aligned([[0.0; RECORDS]; 4]), Aligned([0; RECORDS]));
        for (records, victim) in range.records.iter().zip(victims) {
            for (lane, record) in records.iter().enumerate() {
                for (column, value) in columns.iter_mut().zip([record.a, record.b, record.c, record.d]) {
                    column[lane] = value;
                }
            }
            for (lane, bits) in bits.iter_mut().enumerate() {
                let input = |i: usize| clamp(columns[i][lane], 0.0, 1.0);
                *bits = score::<true>(&OPTIONS[0], [input(0), input(1), input(2), input(3)]).to_bits() as i32;
            }
            let best = bits.iter().fold(0, |best, &bits| best.max(bits));
            let winners = bits.iter().enumerate().fold(0_u32, |all, (lane, &bits)| all | u32::from(bits == best) << lane);
            let picked = Some(records[winners.trailing_zeros() as usize % RECORDS].id);
            range.aborts += u64::from(victim.is_some() && *victim != picked);
            *victim = picked;
            range.attack(picked);
        }
    }
}
