//! The game that a brain sees inside Bevy. It only notes what tasks are to do, so any thread may tick.
#![allow(missing_docs, reason = "hidden")]

use bevy_ecs::entity::{Entities, Entity};
use usgraph::{Status, Step, Ticket};

use crate::graph::Graph;
use crate::senses::Agent;

/// `S` answers for the game's factors and lists.
pub struct Host<'a, B: Graph, S> {
    pub(crate) agents: &'a [Entity],
    pub(crate) sensed: Rows<'a, B::Sensed>,
    pub(crate) entities: &'a Entities,
    pub(crate) changes: &'a mut Vec<(Entity, Change<B>)>,
    pub senses: &'a S,
    pub visiting: B::Visiting,
}

/// A component of each agent.
pub(crate) enum Rows<'a, T> {
    Table(&'a [T]),
    Gathered(&'a [&'a T]),
}

pub(crate) enum Change<B: Graph> {
    Call {
        call: B::Call,
        ticket: Ticket,
        starts: bool,
    },
    /// A task that the brain called once and left in the same tick, as it does those of a `finally`.
    Once(B::Call, Ticket),
    Abort(B::Task),
}

impl<B: Graph, S> Host<'_, B, S> {
    /// A task that goes on, and has no arguments to refresh, costs nothing.
    #[inline(always)]
    pub fn called(&mut self, step: &Step<'_, B::Blackboard>, has_arguments: bool, call: B::Call) -> Status {
        if step.first | has_arguments {
            let change = Change::Call { call, ticket: step.ticket, starts: step.first };
            self.changes.push((self.agents[step.agent], change));
        }
        Status::Running
    }

    pub fn aborted(&mut self, step: &Step<'_, B::Blackboard>, task: B::Task) {
        let agent = self.agents[step.agent];
        for (_, change) in self.changes.iter_mut().rev().take_while(|it| it.0 == agent) {
            if let Change::Call { call, ticket, starts: true } = *change
                && ticket == step.ticket
            {
                *change = Change::Once(call, ticket);
                return;
            }
        }
        self.changes.push((agent, Change::Abort(task)));
    }

    #[inline]
    pub fn agent<'a>(&'a self, agent: usize, blackboard: &'a B::Blackboard) -> Agent<'a, B> {
        let sensed = match self.sensed {
            Rows::Table(all) => &all[agent],
            Rows::Gathered(all) => all[agent],
        };
        Agent { entity: self.agents[agent], blackboard, sensed }
    }

    #[inline]
    pub fn exists(&self, entity: Entity) -> bool {
        self.entities.contains_spawned(entity)
    }
}
