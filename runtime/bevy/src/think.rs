//! The system that ticks a graph's agents, and keeps their task components in step with their brains.

use std::sync::atomic::Ordering::Relaxed;

use bevy_ecs::change_detection::ContiguousMut;
use bevy_ecs::entity::Entities;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use bevy_ecs::world::DeferredWorld;
use bevy_tasks::ComputeTaskPool;
use bevy_time::Time;

use crate::graph::Graph;
use crate::host::{Change, Host, Rows};
use crate::task::{Mailbox, Outcome, Ticketing};

/// How many agents one job of the task pool ticks. Fewer would not pay for waking a thread.
const JOB: usize = 4096;

type Changes<B> = Vec<(Entity, Change<B>)>;
type Agents<B> = (Entity, &'static mut B, &'static mut <B as Graph>::Blackboard, &'static <B as Graph>::Sensed);
type Access<B> = (Query<'static, 'static, Agents<B>>, &'static Entities);

/// What the system keeps from tick to tick.
pub(crate) struct Thinker<B: Graph> {
    /// Never freed, which spares each task's start and end an atomic count.
    mailbox: &'static Mailbox,
    access: SystemState<Access<B>>,
    /// Brains that the game has added or written to.
    touched: SystemState<Query<'static, 'static, (Entity, Ref<'static, B>)>>,
    outcomes: Vec<Outcome>,
    /// One list a job.
    changes: Vec<Changes<B>>,
}

impl<B: Graph> FromWorld for Thinker<B> {
    fn from_world(world: &mut World) -> Self {
        let disabling: Vec<_> = world.resource::<DefaultQueryFilters>().disabling_ids().collect();
        for id in disabling {
            world.spawn(Observer::new(enabled::<B>).with_component(id));
        }
        let (access, touched) = (SystemState::new(world), SystemState::new(world));
        Self { mailbox: Box::leak(Box::default()), access, touched, outcomes: Vec::new(), changes: Vec::new() }
    }
}

pub(crate) fn think<B: Graph>(world: &mut World, mut thinker: Local<'_, Thinker<B>>) {
    let time = world.get_resource::<Time>().expect("a graph's plugin needs Bevy's TimePlugin");
    let dt = time.delta_secs();
    thinker.mailbox.tick.fetch_add(1, Relaxed);
    thinker.mailbox.thinking.store(true, Relaxed);
    let resuming = thinker.take_results(world);
    thinker.tick(world, dt);
    thinker.apply(world);
    resuming.into_iter().for_each(|agent| thinker.resume(world, agent));
    thinker.mailbox.thinking.store(false, Relaxed);
}

/// `take_results` does not see a paused agent, so it would miss a brain that was loaded meanwhile.
fn enabled<B: Graph>(agent: On<'_, '_, Remove>, mut world: DeferredWorld<'_>) {
    if let Some(mut brain) = world.get_mut::<B>(agent.entity) {
        brain.set_changed();
    }
}

impl<B: Graph> Thinker<B> {
    /// Hands the tasks' results to their brains, and drops the tasks of brains that have been replaced. Gives the
    /// agents that are in a task with no component.
    fn take_results(&mut self, world: &mut World) -> Vec<Entity> {
        self.mailbox.collect(&mut self.outcomes);
        for Outcome { agent, ticket, success, clear } in self.outcomes.drain(..) {
            let Ok(mut agent) = world.get_entity_mut(agent) else { continue };
            if let Some(mut brain) = agent.get_mut::<B>() {
                brain.bypass_change_detection().finish_task(ticket, success);
            }
            clear(&mut agent, ticket);
        }

        let mut touched = Vec::new();
        let brains = self.touched.get(world).expect("a query is always valid");
        if brains.contiguous_iter().is_err() {
            let changed = brains.iter().filter(|(_, brain)| brain.is_changed());
            touched.extend(changed.map(|(agent, brain)| (agent, brain.running_task())));
        }
        for (agents, brains) in brains.contiguous_iter().into_iter().flatten() {
            let (last, now) = (brains.last_run_tick(), brains.this_run_tick());
            let ticks = brains.changed_ticks_slice();
            if ticks.iter().fold(false, |any, tick| any | tick.is_newer_than(last, now)) {
                let changed = (0..agents.len()).filter(|&index| ticks[index].is_newer_than(last, now));
                touched.extend(changed.map(|index| (agents[index], brains[index].running_task())));
            }
        }
        let mut resuming = Vec::new();
        for (agent, running) in touched {
            let Ok(mut agent) = world.get_entity_mut(agent) else { continue };
            if !running.is_some_and(|(task, ticket)| B::is_current(task, &agent, ticket)) {
                B::TASKS.iter().for_each(|&task| B::dismiss(task, &mut agent));
                resuming.extend(running.map(|_| agent.id()));
            }
        }
        resuming
    }

    fn tick(&mut self, world: &mut World, dt: f32) {
        let (mut query, entities) = self.access.get_mut(world).expect("a query is always valid");
        if let Ok(tables) = query.contiguous_iter_mut() {
            let mut jobs = Vec::new();
            for (agents, brains, mut blackboards, sensed) in tables {
                blackboards.mark_all_as_changed();
                // Only the game's writes mark a brain as changed, which is how `take_results` finds them.
                let brains = ContiguousMut::bypass_change_detection_split(brains).0;
                let blackboards = ContiguousMut::bypass_change_detection_split(blackboards).0;
                jobs.extend(split(agents, sensed.chunks(JOB).map(Rows::Table), brains, blackboards));
            }
            return run(jobs, &mut self.changes, entities, dt);
        }
        // A disabling component in a sparse set leaves holes in the tables, so the lanes get copies.
        let (agents, (sensed, mut homes)): (Vec<_>, (Vec<_>, Vec<_>)) =
            query.iter_mut().map(|(agent, brain, blackboard, sensed)| (agent, (sensed, (brain, blackboard)))).unzip();
        let (mut brains, mut blackboards): (Vec<B>, Vec<_>) = homes.iter().map(|it| (*it.0, *it.1)).unzip();
        let jobs = split(&agents, sensed.chunks(JOB).map(Rows::Gathered), &mut brains, &mut blackboards);
        run(jobs.collect(), &mut self.changes, entities, dt);
        for (home, (brain, blackboard)) in homes.iter_mut().zip(brains.into_iter().zip(blackboards)) {
            (*home.0.bypass_change_detection(), *home.1) = (brain, blackboard);
        }
    }

    /// A task without arguments reports only its start, so it needs its component made here.
    fn resume(&self, world: &mut World, agent: Entity) {
        if let Ok(mut agent) = world.get_entity_mut(agent)
            && let Some((task, ticket)) = agent.get::<B>().and_then(B::running_task)
            && let Some(call) = B::plain_call(task)
        {
            B::show(call, &mut agent, Ticketing(ticket, self.mailbox));
        }
    }

    /// In the order of the agents, however the jobs ran.
    fn apply(&mut self, world: &mut World) {
        for (agent, change) in self.changes.iter_mut().flat_map(|changes| changes.drain(..)) {
            let Ok(mut agent) = world.get_entity_mut(agent) else { continue };
            match change {
                Change::Call(call, ticket) => B::show(call, &mut agent, Ticketing(ticket, self.mailbox)),
                Change::Abort(task) => B::dismiss(task, &mut agent),
            }
        }
    }
}

/// Agents that tick together, on one thread.
struct Job<'a, B: Graph> {
    agents: &'a [Entity],
    sensed: Rows<'a, B::Sensed>,
    brains: &'a mut [B],
    blackboards: &'a mut [B::Blackboard],
}

fn split<'a, B: Graph>(
    agents: &'a [Entity],
    sensed: impl Iterator<Item = Rows<'a, B::Sensed>>,
    brains: &'a mut [B],
    blackboards: &'a mut [B::Blackboard],
) -> impl Iterator<Item = Job<'a, B>> {
    let parts = agents.chunks(JOB).zip(sensed).zip(brains.chunks_mut(JOB).zip(blackboards.chunks_mut(JOB)));
    parts.map(|((agents, sensed), (brains, blackboards))| Job { agents, sensed, brains, blackboards })
}

fn run<B: Graph>(jobs: Vec<Job<'_, B>>, changes: &mut Vec<Changes<B>>, entities: &Entities, dt: f32) {
    let crowd: usize = jobs.iter().map(|job| job.agents.len()).sum();
    changes.resize_with(jobs.len().max(changes.len()), Vec::new);
    let jobs = jobs.into_iter().zip(changes).map(|(Job { agents, sensed, brains, blackboards }, changes)| {
        move || {
            blackboards.iter_mut().for_each(|blackboard| B::forget(blackboard, |it| entities.contains_spawned(it)));
            B::tick_all(brains, blackboards, &mut Host { agents, sensed, entities, changes, visiting: 0.into() }, dt);
        }
    });
    match ComputeTaskPool::try_get().filter(|pool| pool.thread_num() > 1 && crowd > JOB) {
        Some(pool) => drop(pool.scope(|scope| jobs.for_each(|job| scope.spawn(async move { job() })))),
        None => jobs.for_each(|job| job()),
    }
}

/// A command that ends an agent's pass: its task is aborted, cooldowns start, and every `finally` runs.
///
/// Queue it as `commands.entity(agent).queue(abort::<guard::Brain>)`.
pub fn abort<B: Graph>(mut agent: EntityWorldMut<'_>) {
    let parts = (agent.get::<B>(), agent.get::<B::Blackboard>(), agent.get::<B::Sensed>());
    let (Some(&(mut brain)), Some(&(mut blackboard)), Some(sensed)) = parts else { return };
    let (agents, sensed, entities) =
        (&[agent.id()], Rows::Table(std::slice::from_ref(sensed)), agent.world().entities());
    brain.abort_pass(
        &mut blackboard,
        &mut Host { agents, sensed, entities, changes: &mut Vec::new(), visiting: 0.into() },
    );
    agent.insert((brain, blackboard));
    B::TASKS.iter().for_each(|&task| B::dismiss(task, &mut agent));
}
