//! The workloads as usgraph runs them.

use usgraph::{Status, Step};

use crate::measure::Best;
use crate::plain::{Inputs, World};

/// Takes a frame's inputs, times its tick, and gives each agent's task.
pub type Crowd = Box<dyn FnMut(&[Inputs], &mut Best) -> Vec<Option<u8>>>;

macro_rules! crowd {
    ($graph:ident) => {
        crowd!($graph, t0 0 t1 1 t2 2 t3 3 t4 4 t5 5 t6 6 t7 7);
    };
    ($graph:ident, $($task:ident $index:literal)*) => {
        include!(concat!(env!("OUT_DIR"), "/rust/", stringify!($graph), ".rs"));

        impl $graph::Tasks for World {
            $(fn $task(&mut self, _: &mut Step<$graph::Blackboard>) -> Status {
                self.task::<$index>();
                Status::Running
            })*
        }

        /// A crowd, and its bytes an agent.
        pub fn $graph(agents: usize) -> (Crowd, usize) {
            use $graph::{Blackboard, Brain, tick_all};
            let (mut brains, mut world) = (vec![Brain::new(0); agents], World::default());
            let crowd = move |inputs: &[Inputs], best: &mut Best| {
                let board = |&[i0, i1, i2, i3, i4, i5, i6, i7]: &Inputs| Blackboard { i0, i1, i2, i3, i4, i5, i6, i7 };
                let mut boards: Vec<_> = inputs.iter().map(board).collect();
                best.time(agents, || tick_all(&mut brains, &mut boards, &mut world, 0.01));
                brains.iter().map(|brain| brain.running().map(|task| task as u8)).collect()
            };
            (Box::new(crowd), size_of::<Brain>() + size_of::<Blackboard>())
        }
    };
}

crowd!(standard);
crowd!(real);

impl real::Senses for World {
    fn heard(&self, _: usize, _: &real::Blackboard) -> f32 {
        std::hint::black_box(1.0)
    }

    fn threats(&self, _: usize, _: &real::Blackboard, visit: impl FnMut(real::targets::Threats)) {
        std::hint::black_box(&[][..]).iter().copied().for_each(visit);
    }
}
