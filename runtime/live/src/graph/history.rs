//! The reloaded versions of a graph, within a budget of memory.
//!
//! A brain that sleeps, or a copy that is kept for a rollback, may be in any of them, and none can be asked.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use usgraph_compiler::record::Description;
use usgraph_program::interface::Interface;
use usgraph_program::program::Program;

use super::{Binding, Version};

/// For the programs and texts of all eras, in bytes. Past it, the oldest are forgotten.
const BUDGET: usize = 32 << 20;
/// How many versions are kept ready to run: the latest, the one that its brains come from, and a straggler's.
const READY: usize = 3;

#[derive(Debug)]
pub(super) struct History {
    /// Oldest first.
    eras: VecDeque<Era>,
    bytes: usize,
    /// The one that was used last comes last.
    ready: Vec<Arc<Version>>,
}

/// Versions in a row whose brains are laid out alike, as when a curve is dragged. The last stands for all.
#[derive(Debug)]
struct Era {
    numbers: RangeInclusive<u32>,
    layout: u64,
    program: Box<[u8]>,
    file: String,
    description: Option<Description>,
}

impl Era {
    fn size(&self) -> usize {
        self.program.len() + self.description.as_ref().map_or(0, |it| it.text().len())
    }
}

impl History {
    pub const fn new() -> Self {
        Self { eras: VecDeque::new(), bytes: 0, ready: Vec::new() }
    }

    pub fn push(&mut self, version: Version) {
        let named = &version.named;
        let layout = BuildHasherDefault::<DefaultHasher>::new().hash_one(format!("{:?}", named.layout));
        let mut first = version.number;
        if self.eras.back().is_some_and(|era| era.layout == layout)
            && let Some(era) = self.eras.pop_back()
        {
            (first, self.bytes) = (*era.numbers.start(), self.bytes - era.size());
        }
        let (program, file) = (named.program.to_bytes().into_boxed_slice(), named.graph.file.clone());
        let description = version.taped.description.clone();
        let era = Era { numbers: first..=version.number, layout, program, file, description };
        self.bytes += era.size();
        self.eras.push_back(era);
        self.keep_ready(Arc::new(version));
        self.shrink_to(BUDGET);
    }

    /// `built` is the interface that the game has.
    pub fn get(&mut self, number: u32, built: &Interface) -> Option<Arc<Version>> {
        let version = match self.ready.iter().rposition(|version| version.number == number) {
            Some(index) => self.ready.remove(index),
            None => {
                let era = self.eras.iter().rfind(|era| era.numbers.contains(&number))?;
                if *era.numbers.end() != number {
                    return self.get(*era.numbers.end(), built);
                }
                let program = Program::from_bytes(&era.program);
                let binding = Binding::new(&program.interface, built).expect("it has fitted before");
                Arc::new(Version::new(number, program, binding, &era.file).described(era.description.clone()))
            }
        };
        self.keep_ready(version.clone());
        Some(version)
    }

    fn keep_ready(&mut self, version: Arc<Version>) {
        if self.ready.len() == READY {
            self.ready.remove(0);
        }
        self.ready.push(version);
    }

    /// The last two eras stay, whatever their size.
    fn shrink_to(&mut self, budget: usize) {
        while self.bytes > budget && self.eras.len() > 2 {
            self.bytes -= self.eras.pop_front().map_or(0, |era| era.size());
        }
    }
}

#[cfg(test)]
mod tests {
    use usgraph_compiler::check::{MemoryLoader, check};
    use usgraph_compiler::lower::lower;

    use super::*;

    fn version(number: u32, weight: u32, seconds: u32) -> Version {
        let text = format!("graph g root -> c choice c {{ evaluator e(weight: {weight}) {{}} -> wait({seconds}s) }}");
        let checked = check("g.usl", &text, &mut MemoryLoader::default());
        let program = lower(checked.graph.as_ref().unwrap(), &checked.sources);
        let binding = Binding::new(&program.interface, &program.interface).unwrap();
        Version::new(number, program, binding, "g.usl")
    }

    #[test]
    fn tuning_takes_no_more_memory_and_the_oldest_layouts_go_first() {
        let (mut history, built) = (History::new(), version(1, 1, 1).named.program.interface.clone());
        (2..50).for_each(|number| history.push(version(number, number, 1)));
        assert_eq!((history.eras.len(), history.ready.len()), (1, READY));
        (50..60).for_each(|number| history.push(version(number, 1, number)));
        assert_eq!([7, 52].map(|number| history.get(number, &built).unwrap().number), [49, 52]);
        history.shrink_to(0);
        assert_eq!([7, 55, 58, 59].map(|number| history.get(number, &built).is_some()), [false, false, true, true]);
    }
}
