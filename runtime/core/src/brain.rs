//! What every graph's brain can do, for code that serves several graphs. Only generated code implements these traits.

use core::fmt::Debug;

use crate::{Status, Ticket};

/// The `Brain` of any graph or family. A method that the brain has too does the same.
pub trait GraphBrain: Copy + Debug + PartialEq + 'static {
    /// The graph's `Blackboard`.
    type Blackboard: Copy + Debug + Default + PartialEq;
    /// The graph's `Task`.
    type Task: Copy + Debug + Eq;

    /// The name of the graph that this brain runs.
    fn graph_name(&self) -> &'static str;
    /// The name that the graph gives a task.
    fn task_name(task: Self::Task) -> &'static str;
    /// The task that has started and not ended; the first, if several have.
    fn running(&self) -> Option<Self::Task>;
    /// The evaluator whose branch of this choice is running.
    fn picked(&self, choice: &str) -> Option<&'static str>;
    /// Ends the running task that has this ticket, and says whether there was one.
    fn finish(&mut self, ticket: Ticket, success: bool) -> bool;
    /// Makes every active choice due for a rethink at the next tick.
    fn rethink(&mut self);
}

/// A brain whose `Tasks` and `Senses` the game `G` implements.
pub trait TickWith<G: ?Sized>: GraphBrain {
    /// Advances one agent by `dt` seconds.
    fn tick_as(&mut self, agent: usize, blackboard: &mut Self::Blackboard, game: &mut G, dt: f32) -> Status;
    /// Ends the pass.
    fn abort_as(&mut self, agent: usize, blackboard: &mut Self::Blackboard, game: &mut G);
    /// The module's `tick_all_from`.
    fn tick_all_from(first: usize, brains: &mut [Self], blackboards: &mut [Self::Blackboard], game: &mut G, dt: f32);

    /// Ticks the agents at these indexes in lanes. `time` gives each one's tick in seconds and in microseconds.
    #[doc(hidden)]
    fn tick_chosen(
        chosen: &[u32],
        brains: &mut [Self],
        blackboards: &mut [Self::Blackboard],
        game: &mut G,
        time: impl Fn(usize) -> (f32, u64) + Copy,
    );
}

/// The evaluators of one choice: an enum in a graph's module `choices`.
pub trait Choice: Copy + 'static {
    /// The choice's name.
    const NAME: &'static str;

    /// The evaluator of this name.
    fn named(name: &str) -> Option<Self>;
}
