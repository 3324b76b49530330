//! Ticks all agents of a graph, in jobs for the task pool.

use bevy_ecs::change_detection::ContiguousMut;
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_tasks::ComputeTaskPool;

use crate::graph::{Graph, Mind};
use crate::host::{Change, Host, Rows};
use crate::pace::Pace;

/// How many agents one job ticks. Fewer would not pay for waking a thread.
const JOB: usize = 4096;

pub type Changes<B> = Vec<(Entity, Change<B>)>;
pub type Agents<B> = (Entity, &'static mut B, &'static mut <B as Graph>::Blackboard, &'static <B as Graph>::Sensed);

/// Those that tick in vector lanes: in every frame, and at an interval.
pub type Crowd<'w, 's, B> = Query<'w, 's, Agents<B>, (Unrecorded, Without<Pace<B>>)>;
pub type Paced<'w, 's, B> = Query<'w, 's, Agents<B>, (Unrecorded, With<Pace<B>>)>;
#[cfg(feature = "record")]
type Unrecorded = Without<crate::Recorded>;
#[cfg(not(feature = "record"))]
type Unrecorded = ();

/// Agents that tick together, on one thread.
struct Job<'a, B: Graph> {
    agents: &'a [Entity],
    sensed: Rows<'a, B::Sensed>,
    brains: &'a mut [B],
    blackboards: &'a mut [B::Blackboard],
    dt: f32,
}

/// What all jobs of one tick share.
pub struct Tick<'a, S> {
    pub entities: &'a Entities,
    pub senses: &'a S,
    pub dt: f32,
}

impl<S: Sync> Tick<'_, S> {
    /// `changes` gets one list a job.
    pub fn all<B: Graph + Mind<S>>(&self, query: &mut Crowd<'_, '_, B>, changes: &mut Vec<Changes<B>>) {
        if let Ok(tables) = query.contiguous_iter_mut() {
            let mut jobs = Vec::new();
            for (agents, brains, mut blackboards, sensed) in tables {
                blackboards.mark_all_as_changed();
                // Only the game's writes mark a brain as changed, which is how a loaded one is found.
                let brains = ContiguousMut::bypass_change_detection_split(brains).0;
                let blackboards = ContiguousMut::bypass_change_detection_split(blackboards).0;
                jobs.extend(split(agents, sensed.chunks(JOB).map(Rows::Table), brains, blackboards, self.dt));
            }
            return self.run(jobs, changes);
        }
        // A disabling component in a sparse set leaves holes in the tables, so the lanes get copies.
        let (agents, (sensed, mut homes)): (Vec<_>, (Vec<_>, Vec<_>)) =
            query.iter_mut().map(|(agent, brain, blackboard, sensed)| (agent, (sensed, (brain, blackboard)))).unzip();
        let (mut brains, mut blackboards): (Vec<B>, Vec<_>) = homes.iter().map(|it| (*it.0, *it.1)).unzip();
        let jobs = split(&agents, sensed.chunks(JOB).map(Rows::Gathered), &mut brains, &mut blackboards, self.dt);
        self.run(jobs.collect(), changes);
        for (home, (brain, blackboard)) in homes.iter_mut().zip(brains.into_iter().zip(blackboards)) {
            (*home.0.bypass_change_detection(), *home.1) = (brain, blackboard);
        }
    }

    /// Ticks copies of those that are `due`. Neighbours in it whose ticks have one length share lanes.
    pub fn some<B: Graph + Mind<S>>(
        &self,
        due: &[(f32, Entity)],
        query: &mut Paced<'_, '_, B>,
        changes: &mut Vec<Changes<B>>,
    ) {
        let found = due.iter().filter_map(|&(dt, agent)| Some((dt, query.get(agent).ok()?)));
        let (lengths, agents, mut brains, mut blackboards, sensed): (Vec<_>, Vec<_>, Vec<B>, Vec<_>, Vec<_>) =
            found.map(|(dt, (agent, brain, blackboard, sensed))| (dt, agent, *brain, *blackboard, sensed)).collect();
        let (mut jobs, mut start, mut rest) = (Vec::new(), 0, (&mut brains[..], &mut blackboards[..]));
        for alike in lengths.chunk_by(f32::eq) {
            let ((brains, later_brains), (blackboards, later_boards)) =
                (rest.0.split_at_mut(alike.len()), rest.1.split_at_mut(alike.len()));
            let places = start..start + alike.len();
            let sensed = sensed[places.clone()].chunks(JOB).map(Rows::Gathered);
            jobs.extend(split(&agents[places.clone()], sensed, brains, blackboards, alike[0]));
            (start, rest) = (places.end, (later_brains, later_boards));
        }
        self.run(jobs, changes);
        for (agent, (brain, blackboard)) in agents.into_iter().zip(brains.into_iter().zip(blackboards)) {
            let Ok(mut home) = query.get_mut(agent) else { continue };
            (*home.1.bypass_change_detection(), *home.2) = (brain, blackboard);
        }
    }

    fn run<B: Graph + Mind<S>>(&self, jobs: Vec<Job<'_, B>>, changes: &mut Vec<Changes<B>>) {
        let (&Self { entities, senses, .. }, crowd) = (self, jobs.iter().map(|job| job.agents.len()).sum::<usize>());
        changes.resize_with(jobs.len().max(changes.len()), Vec::new);
        let jobs = jobs.into_iter().zip(changes).map(|(Job { agents, sensed, brains, blackboards, dt }, changes)| {
            move || {
                blackboards.iter_mut().for_each(|blackboard| B::forget(blackboard, |it| entities.contains_spawned(it)));
                let mut host = Host { agents, sensed, entities, changes, senses, visiting: Default::default() };
                <B as Mind<S>>::tick_all(brains, blackboards, &mut host, dt);
            }
        });
        match ComputeTaskPool::try_get().filter(|pool| pool.thread_num() > 1 && crowd > JOB) {
            Some(pool) => drop(pool.scope(|scope| jobs.for_each(|job| scope.spawn(async move { job() })))),
            None => jobs.for_each(|job| job()),
        }
    }
}

fn split<'a, B: Graph>(
    agents: &'a [Entity],
    sensed: impl Iterator<Item = Rows<'a, B::Sensed>>,
    brains: &'a mut [B],
    blackboards: &'a mut [B::Blackboard],
    dt: f32,
) -> impl Iterator<Item = Job<'a, B>> {
    let parts = agents.chunks(JOB).zip(sensed).zip(brains.chunks_mut(JOB).zip(blackboards.chunks_mut(JOB)));
    parts.map(move |((agents, sensed), (brains, blackboards))| Job { agents, sensed, brains, blackboards, dt })
}
