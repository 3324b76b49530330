//! The system that ticks a graph's agents, and keeps their task components in step with their brains.

use std::sync::atomic::Ordering::Relaxed;

use bevy_ecs::entity::Entities;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{ReadOnlySystemParam, SystemState};
use bevy_ecs::world::DeferredWorld;
use bevy_time::Time;
use usgraph::Ticket;

use crate::backlog::{Backlog, Waiting};
use crate::graph::{Graph, Mind};
use crate::host::Change;
use crate::jobs::{Changes, Crowd, Paced, Tick};
use crate::pace::{Pace, Pacer};
#[cfg(feature = "record")]
use crate::recording::Taped;
use crate::task::{Mailbox, Outcome, Ticketing};

#[cfg(not(feature = "record"))]
type Taped<B> = std::marker::PhantomData<B>;
type Access<B, P> = (Crowd<'static, 'static, B>, Paced<'static, 'static, B>, Taped<B>, &'static Entities, P);

/// What the system keeps from tick to tick. `P` is the parameter that answers for the graph's senses.
pub(crate) struct Thinker<B: Graph, P: ReadOnlySystemParam + 'static> {
    /// Never freed, which spares each task's start and end an atomic count.
    mailbox: &'static Mailbox,
    access: SystemState<Access<B, P>>,
    /// Brains that the game has added or written to.
    touched: SystemState<Query<'static, 'static, (Entity, Ref<'static, B>)>>,
    /// Entities that are not paused.
    awake: QueryState<()>,
    pacer: Pacer<B>,
    outcomes: Vec<Outcome>,
    /// One list a job.
    changes: Vec<Changes<B>>,
}

impl<B: Graph, P: ReadOnlySystemParam + 'static> FromWorld for Thinker<B, P> {
    fn from_world(world: &mut World) -> Self {
        let disabling: Vec<_> = world.resource::<DefaultQueryFilters>().disabling_ids().collect();
        for id in disabling {
            world.spawn(Observer::new(enabled::<B>).with_component(id));
        }
        let (access, touched, awake) = (SystemState::new(world), SystemState::new(world), world.query());
        let (mailbox, pacer) = (Box::leak(Box::default()), Pacer::new(world));
        Self { mailbox, access, touched, awake, pacer, outcomes: Vec::new(), changes: Vec::new() }
    }
}

pub(crate) fn think<B, P>(world: &mut World, mut thinker: Local<'_, Thinker<B, P>>)
where
    B: Graph + for<'w, 's> Mind<P::Item<'w, 's>>,
    P: ReadOnlySystemParam + 'static,
    for<'w, 's> P::Item<'w, 's>: Sync,
{
    let time = world.get_resource::<Time>().expect("a graph's plugin needs Bevy's TimePlugin");
    let dt = time.delta_secs();
    thinker.mailbox.tick.fetch_add(1, Relaxed);
    thinker.mailbox.thinking.store(true, Relaxed);
    let resuming = thinker.take_results(world);
    let behind = thinker.backlog(world);
    behind.iter().for_each(|&agent| Backlog::<B>::end_frame(world, agent));
    let is_full = |agent: &Entity| world.resource::<Backlog<B>>().is_full(*agent);
    let state = |agent| Some((agent, *world.get::<B>(agent)?, *world.get::<B::Blackboard>(agent)?));
    let held: Vec<_> = behind.into_iter().filter(is_full).filter_map(state).collect();
    let is_held = |agent: Entity| held.iter().any(|it| it.0 == agent);

    let Thinker { access, pacer, changes, .. } = &mut *thinker;
    pacer.start_frame(world, dt, is_held);
    match access.get_mut(world) {
        Ok((mut query, mut paced, _taped, entities, senses)) => {
            let tick = Tick { entities, senses: &senses, dt };
            tick.all(&mut query, changes);
            tick.some(&pacer.due, &mut paced, changes);
            #[cfg(feature = "record")]
            tick.taped(_taped, is_held, changes);
            for (agent, brain, blackboard) in held {
                let Ok(mut home) = query.get_mut(agent) else { continue };
                (*home.1.bypass_change_detection(), *home.2) = (brain, blackboard);
                changes.iter_mut().for_each(|changes| changes.retain(|it| it.0 != agent));
            }
        }
        // As a system is skipped whose `Single` finds nothing.
        Err(error) if error.skipped => {}
        Err(error) => panic!("the senses of `{}` cannot be read: {error}", std::any::type_name::<B>()),
    }

    thinker.apply(world);
    resuming.into_iter().for_each(|agent| thinker.resume(world, agent));
    thinker.backlog(world).into_iter().for_each(|agent| Backlog::<B>::advance(world, agent, thinker.mailbox));
    thinker.mailbox.thinking.store(false, Relaxed);
}

/// `take_results` does not see a paused agent, so it would miss a brain that was loaded meanwhile.
fn enabled<B: Graph>(agent: On<'_, '_, Remove>, mut world: DeferredWorld<'_>) {
    if let Some(mut brain) = world.get_mut::<B>(agent.entity) {
        brain.set_changed();
    }
}

impl<B: Graph, P: ReadOnlySystemParam + 'static> Thinker<B, P> {
    /// Hands the tasks' results to their brains, and drops the tasks of brains that have been replaced. Gives the
    /// agents that are in a task with no component.
    fn take_results(&mut self, world: &mut World) -> Vec<Entity> {
        self.mailbox.collect(&mut self.outcomes);
        for Outcome { agent, ticket, success, clear } in self.outcomes.drain(..) {
            let Ok(mut agent) = world.get_entity_mut(agent) else { continue };
            if let Some(mut brain) = agent.get_mut::<B>() {
                brain.bypass_change_detection().finish_task(ticket, success);
            }
            Pace::<B>::wake(agent.get_mut());
            clear(&mut agent, ticket);
        }

        let mut touched = Vec::new();
        let brains = self.touched.get(world).expect("a query is always valid");
        if brains.contiguous_iter().is_err() {
            touched.extend(brains.iter().filter(|(_, brain)| brain.is_changed()).map(|(agent, _)| agent));
        }
        for (agents, brains) in brains.contiguous_iter().into_iter().flatten() {
            let (last, now) = (brains.last_run_tick(), brains.this_run_tick());
            let ticks = brains.changed_ticks_slice();
            if ticks.iter().fold(false, |any, tick| any | tick.is_newer_than(last, now)) {
                touched.extend(agents.iter().zip(ticks).filter(|it| it.1.is_newer_than(last, now)).map(|it| *it.0));
            }
        }
        let mut current = Vec::new();
        touched.retain(|&agent| {
            let Ok(mut agent) = world.get_entity_mut(agent) else { return false };
            let Some(&brain) = agent.get::<B>() else { return false };
            Pace::<B>::wake(agent.get_mut());
            current.clear();
            current.extend(brain.running_tasks().filter(|&(task, ticket)| B::is_current(task, &agent, ticket)));
            Backlog::<B>::dismiss_all(&mut agent, |task| current.iter().any(|it| it.0 == task));
            current.len() < brain.running_tasks().count()
        });
        touched
    }

    /// The agents that have a backlog and are not paused, as systems would then miss their clean-ups.
    fn backlog(&mut self, world: &World) -> Vec<Entity> {
        let mut agents = world.resource::<Backlog<B>>().agents();
        agents.retain(|&agent| world.get_entity(agent).is_err() || self.awake.get(world, agent).is_ok());
        agents
    }

    /// A task without arguments reports only its start, so it needs its component made here.
    fn resume(&self, world: &mut World, agent: Entity) {
        let Some(&brain) = world.get::<B>(agent) else { return };
        for (call, ticket) in brain.running_tasks().filter_map(|(task, ticket)| Some((B::plain_call(task)?, ticket))) {
            call_in_turn::<B>(world, agent, call, Ticketing(ticket, self.mailbox), true);
        }
    }

    /// In the order of the agents, however the jobs ran.
    fn apply(&mut self, world: &mut World) {
        let mut any_wait = !world.resource::<Backlog<B>>().agents().is_empty();
        for (agent, change) in self.changes.iter_mut().flat_map(|changes| changes.drain(..)) {
            match change {
                Change::Call { call, ticket, .. } => {
                    call_in_turn::<B>(world, agent, call, Ticketing(ticket, self.mailbox), any_wait);
                }
                Change::Once(call, ticket) => {
                    world.resource_mut::<Backlog<B>>().push(agent, Waiting { call, ticket, is_once: true });
                    any_wait = true;
                }
                Change::Abort(task) => drop(world.get_entity_mut(agent).map(|mut agent| B::dismiss(task, &mut agent))),
            }
        }
    }
}

/// Shows a task or refreshes its arguments, unless it must wait.
#[inline]
fn call_in_turn<B: Graph>(world: &mut World, id: Entity, call: B::Call, ticketing: Ticketing, any_wait: bool) {
    let Ok(mut agent) = world.get_entity_mut(id) else { return };
    let ticket: Ticket = ticketing.0;
    if any_wait && agent.resource::<Backlog<B>>().holds(id) && !B::is_current(B::task_of(call), &agent, ticket) {
        agent.resource_mut::<Backlog<B>>().push(id, Waiting { call, ticket, is_once: false });
    } else {
        B::show(call, &mut agent, ticketing);
    }
}
