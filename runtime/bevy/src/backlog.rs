//! Tasks that wait for their turn behind a clean-up.
//!
//! A brain calls a task of a `finally` and goes on in the same tick, but systems run only afterwards. So each such task
//! is shown for one frame, alone among those that the agent starts, and what the brain started later waits.

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::prelude::*;
use usgraph::Ticket;

use crate::graph::Graph;
use crate::task::{Mailbox, Ticketing};

/// With so many tasks waiting, an agent's ticks are undone until the game has caught up.
const FULL: usize = 32;

#[derive(Resource)]
pub struct Backlog<B: Graph> {
    lines: BTreeMap<Entity, Line<B>>,
}

struct Line<B: Graph> {
    /// The clean-up whose frame it is.
    shown: Option<B::Task>,
    waiting: VecDeque<Waiting<B>>,
}

pub struct Waiting<B: Graph> {
    pub call: B::Call,
    pub ticket: Ticket,
    /// The brain has left it already.
    pub is_once: bool,
}

impl<B: Graph> Default for Backlog<B> {
    fn default() -> Self {
        Self { lines: BTreeMap::new() }
    }
}

impl<B: Graph> Backlog<B> {
    /// In the order of their ids.
    pub fn agents(&self) -> Vec<Entity> {
        self.lines.keys().copied().collect()
    }

    pub fn holds(&self, agent: Entity) -> bool {
        self.lines.contains_key(&agent)
    }

    pub fn is_full(&self, agent: Entity) -> bool {
        self.lines.get(&agent).is_some_and(|line| line.waiting.len() >= FULL)
    }

    /// A later call of a task that waits only refreshes its arguments.
    pub fn push(&mut self, agent: Entity, new: Waiting<B>) {
        let line = self.lines.entry(agent).or_insert_with(|| Line { shown: None, waiting: VecDeque::new() });
        let is_same = |old: &&mut Waiting<B>| {
            !old.is_once && !new.is_once && (B::task_of(old.call), old.ticket) == (B::task_of(new.call), new.ticket)
        };
        match line.waiting.iter_mut().find(is_same) {
            Some(old) => *old = new,
            None => line.waiting.push_back(new),
        }
    }

    fn line(world: &mut World, agent: Entity) -> Option<&mut Line<B>> {
        world.get_resource_mut::<Self>()?.into_inner().lines.get_mut(&agent)
    }

    /// Removes the component of every task that `keeps` denies, but for a clean-up in its frame.
    pub fn dismiss_all(agent: &mut EntityWorldMut<'_>, keeps: impl Fn(B::Task) -> bool) {
        let line = agent.world().get_resource::<Self>().and_then(|backlog| backlog.lines.get(&agent.id()));
        let shown = line.and_then(|line| line.shown);
        B::TASKS.iter().filter(|&&task| Some(task) != shown && !keeps(task)).for_each(|&task| B::dismiss(task, agent));
    }

    /// Ends the clean-up that has had its frame.
    pub fn end_frame(world: &mut World, agent: Entity) {
        if let Some(task) = Self::line(world, agent).and_then(|line| line.shown.take())
            && let Ok(mut agent) = world.get_entity_mut(agent)
        {
            B::dismiss(task, &mut agent);
        }
    }

    /// Shows what waits, as far as the first clean-up. Those of an agent that is gone are all reported as aborted.
    pub fn advance(world: &mut World, id: Entity, mailbox: &'static Mailbox) {
        while let Some(Waiting { call, ticket, is_once }) =
            Self::line(world, id).and_then(|line| line.waiting.pop_front())
        {
            let Ok(mut agent) = world.get_entity_mut(id) else {
                if is_once {
                    B::report_aborted(call, id, world);
                }
                continue;
            };
            if is_once {
                agent.world_scope(|world| Self::line(world, id).map(|line| line.shown = Some(B::task_of(call))));
                return B::show(call, &mut agent, Ticketing(ticket, mailbox));
            }
            // The brain may have left it since, and then the game never hears of it.
            if agent.get::<B>().is_some_and(|brain| brain.running_tasks().any(|it| it == (B::task_of(call), ticket))) {
                B::show(call, &mut agent, Ticketing(ticket, mailbox));
            }
        }
        world.resource_mut::<Self>().lines.remove(&id);
    }
}
