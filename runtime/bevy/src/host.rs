//! The game that a brain sees inside Bevy. It only notes what tasks are to do, so any thread may tick.
#![allow(missing_docs, reason = "hidden")]

use std::cell::Cell;

use bevy_ecs::entity::{Entities, Entity};
use usgraph::{Status, Step, Ticket};

use crate::graph::Graph;

pub struct Host<'a, B: Graph> {
    pub(crate) agents: &'a [Entity],
    pub(crate) sensed: Rows<'a, B::Sensed>,
    pub(crate) entities: &'a Entities,
    pub(crate) changes: &'a mut Vec<(Entity, Change<B>)>,
    /// The place in its list of the record that is being visited, which is the only one whose factors are asked for.
    pub visiting: Cell<usize>,
}

/// A component of each agent.
pub(crate) enum Rows<'a, T> {
    Table(&'a [T]),
    Gathered(&'a [&'a T]),
}

pub(crate) enum Change<B: Graph> {
    Call(B::Call, Ticket),
    Abort(B::Task),
}

impl<B: Graph> Host<'_, B> {
    /// A task that goes on, and has no arguments to refresh, costs nothing.
    #[inline(always)]
    pub fn called(&mut self, step: &Step<'_, B::Blackboard>, has_arguments: bool, call: B::Call) -> Status {
        if step.first | has_arguments {
            self.changes.push((self.agents[step.agent], Change::Call(call, step.ticket)));
        }
        Status::Running
    }

    pub fn aborted(&mut self, step: &Step<'_, B::Blackboard>, task: B::Task) {
        self.changes.push((self.agents[step.agent], Change::Abort(task)));
    }

    #[inline]
    pub fn sensed(&self, agent: usize) -> &B::Sensed {
        match self.sensed {
            Rows::Table(all) => &all[agent],
            Rows::Gathered(all) => all[agent],
        }
    }

    #[inline]
    pub fn exists(&self, entity: Entity) -> bool {
        self.entities.contains_spawned(entity)
    }
}
