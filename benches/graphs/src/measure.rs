//! Timing, the moving inputs, and the table.

use cpu_time::ThreadTime;

/// The shortest time that a contender has taken, in nanoseconds an agent.
#[derive(Clone, Copy)]
pub struct Best(pub f64);

impl Best {
    pub const NONE: Self = Self(f64::INFINITY);

    /// Counts this thread's processor time, so that other programs add little to it.
    pub fn time(&mut self, agents: usize, frame: impl FnOnce()) {
        let start = ThreadTime::now();
        frame();
        self.0 = self.0.min(start.elapsed().as_nanos() as f64 / agents as f64);
    }
}

/// Enough frames for a steady minimum.
pub fn frames(agents: usize) -> usize {
    (4_000_000 / agents).max(12)
}

/// Moves an input by up to 0.02.
pub fn drift(input: &mut f32, random: &mut fastrand::Rng) {
    *input = (*input + 0.04 * (random.f32() - 0.5)).clamp(0.0, 1.0);
}

/// The hand-written formulas round differently, so a near tie may go the other way.
pub fn assert_same_picks<T: PartialEq>(ours: impl Iterator<Item = T>, theirs: impl ExactSizeIterator<Item = T>) {
    let agents = theirs.len();
    let different = ours.zip(theirs).filter(|(a, b)| a != b).count();
    assert!(different <= 1 + agents / 20_000, "{different} of {agents} agents pick differently");
}

pub fn header(workload: &str) {
    println!("\n{workload}\n{:>9}  {:<22}{:>9}{:>8}{:>8}", "agents", "contender", "ns", "ratio", "bytes");
}

/// Each row has a name, a time and the bytes an agent. Ratios are to the first.
pub fn rows(agents: usize, rows: &[(&str, Best, usize)]) {
    for (name, Best(time), bytes) in rows {
        println!("{agents:>9}  {name:<22}{time:>9.1}{:>8.2}{bytes:>8}", time / rows[0].1.0);
    }
}
