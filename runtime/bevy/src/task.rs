//! A task as systems see it: a component while it runs, and a message if it is aborted.

use std::ops::Deref;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use bevy_ecs::component::{Mutable, StorageType};
use bevy_ecs::lifecycle::{ComponentHook, HookContext};
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use usgraph::Ticket;

/// An agent has this while it runs the task `T`. It dereferences to the task's arguments, which each tick refreshes.
///
/// Each one ends in exactly one way: a system finishes it, or an [`Aborted`] is sent. To remove it yourself is to
/// abort the task and make it fail.
#[derive(Debug)]
pub struct Running<T> {
    task: T,
    agent: Entity,
    ticket: Ticket,
    /// The mailbox's tick at the start.
    start: u64,
    finished: bool,
    mailbox: &'static Mailbox,
}

/// The task `T` has ended without being finished: the brain chose something else, or the agent was despawned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aborted<T> {
    /// The agent, which may no longer exist.
    pub agent: Entity,
    /// The task's last arguments.
    pub task: T,
}

impl<T: Send + Sync + 'static> Message for Aborted<T> {}

/// Takes results from a graph's tasks to its next tick, which so never searches for them.
#[derive(Debug, Default)]
pub(crate) struct Mailbox {
    pub tick: AtomicU64,
    /// While this is set, a task's component is removed at the brain's own word.
    pub thinking: AtomicBool,
    results: Mutex<Vec<Outcome>>,
}

#[derive(Debug)]
pub(crate) struct Outcome {
    pub agent: Entity,
    pub ticket: Ticket,
    pub success: bool,
    /// Removes the component, if it is still the one with this ticket.
    pub clear: fn(&mut EntityWorldMut<'_>, Ticket),
}

impl Mailbox {
    pub fn collect(&self, into: &mut Vec<Outcome>) {
        into.append(&mut self.results.lock().unwrap_or_else(PoisonError::into_inner));
        // Systems finish tasks on any thread, and the order of what follows must not depend on that.
        into.sort_unstable_by_key(|outcome| (outcome.agent, outcome.ticket.to_bits()));
    }
}

impl<T: Copy + Send + Sync + 'static> Running<T> {
    /// Whether the task started in the latest tick. It is also true as a task resumes from a save or a rollback.
    #[must_use]
    pub fn started(&self) -> bool {
        self.start == self.mailbox.tick.load(Relaxed)
    }

    /// Ends the task well. The next tick takes the result and removes this component.
    pub fn succeed(&mut self) {
        self.finish(true);
    }

    /// Ends the task badly.
    pub fn fail(&mut self) {
        self.finish(false);
    }

    /// Ends the task. Only the first ending counts.
    pub fn finish(&mut self, success: bool) {
        if !std::mem::replace(&mut self.finished, true) {
            self.post(success);
        }
    }

    fn post(&self, success: bool) {
        let clear = |agent: &mut EntityWorldMut<'_>, ticket| {
            if agent.get::<Self>().is_some_and(|running| running.ticket == ticket && running.finished) {
                dismiss::<T>(agent);
            }
        };
        let outcome = Outcome { agent: self.agent, ticket: self.ticket, success, clear };
        self.mailbox.results.lock().unwrap_or_else(PoisonError::into_inner).push(outcome);
    }

    fn removed(mut world: DeferredWorld<'_>, context: HookContext) {
        let Some(running) = world.get::<Self>(context.entity).filter(|running| !running.finished) else { return };
        if !running.mailbox.thinking.load(Relaxed) {
            running.post(false);
        }
        let aborted = Aborted { agent: context.entity, task: running.task };
        world.write_message(aborted);
    }
}

impl<T: Copy + Send + Sync + 'static> Component for Running<T> {
    // So a change of task moves no other component, and the brains stay side by side for the vector lanes.
    const STORAGE_TYPE: StorageType = StorageType::SparseSet;
    type Mutability = Mutable;

    fn on_remove() -> Option<ComponentHook> {
        Some(Self::removed)
    }
}

impl<T> Deref for Running<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.task
    }
}

/// What ties a new [`Running`] to its brain.
#[derive(Clone, Copy)]
pub struct Ticketing(pub(crate) Ticket, pub(crate) &'static Mailbox);

/// Gives an agent the component for a task, or refreshes its arguments.
pub fn show<T: Copy + Send + Sync + PartialEq + 'static>(
    task: T,
    agent: &mut EntityWorldMut<'_>,
    ticketing: Ticketing,
) {
    let Ticketing(ticket, mailbox) = ticketing;
    match agent.get_mut::<Running<T>>() {
        Some(mut running) if running.task != task => running.task = task,
        Some(_) => {}
        None => {
            let start = mailbox.tick.load(Relaxed);
            agent.insert(Running { task, agent: agent.id(), ticket, start, finished: false, mailbox });
        }
    }
}

/// Removes a task's component, if the agent has it. An observer may have despawned the agent since it was found.
pub fn dismiss<T: Copy + Send + Sync + 'static>(agent: &mut EntityWorldMut<'_>) {
    if !agent.is_despawned() {
        agent.remove::<Running<T>>();
    }
}

/// For a task that never got its component.
pub fn report_aborted<T: Send + Sync + 'static>(task: T, agent: Entity, world: &mut World) {
    world.write_message(Aborted { agent, task });
}

/// Whether the agent has the component for this run of a task.
pub fn is_current<T: Copy + Send + Sync + 'static>(agent: &EntityWorldMut<'_>, ticket: Ticket) -> bool {
    agent.get::<Running<T>>().is_some_and(|running| running.ticket == ticket)
}
