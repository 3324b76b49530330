//! Which option one agent was in over time, in bounded memory.

/// Past this many stays, those of one option that lie close together are joined.
const STAYS: usize = 2000;

pub struct Timeline {
    pub agent: String,
    /// For each option, when its stays begin and end.
    pub stays: Vec<Vec<[f64; 2]>>,
    /// Gaps of up to this many seconds are closed. Above 0, options may overlap.
    pub grain: f64,
    count: usize,
}

impl Timeline {
    pub fn new(agent: &str) -> Self {
        Self { agent: agent.to_owned(), stays: Vec::new(), grain: 0.0, count: 0 }
    }

    pub fn note(&mut self, option: usize, [from, until]: [f64; 2]) {
        self.stays.resize_with(self.stays.len().max(option + 1), Vec::new);
        match self.stays[option].last_mut() {
            Some(last) if from - last[1] <= self.grain.max((until - from) / 2.0) => last[1] = last[1].max(until),
            _ => {
                self.stays[option].push([from, until]);
                self.count += 1;
            }
        }
        while self.count > STAYS + self.stays.len() && self.grain.is_finite() {
            self.coarsen();
        }
    }

    fn coarsen(&mut self) {
        self.grain = (2.0 * self.grain).max(1.0 / 64.0);
        for stays in &mut self.stays {
            stays.dedup_by(|next, last| {
                let close = next[0] - last[1] <= self.grain;
                last[1] = if close { last[1].max(next[1]) } else { last[1] };
                close
            });
        }
        self.count = self.stays.iter().map(Vec::len).sum();
    }
}
