//! A graph's plugin, and the order of the systems around it.

use std::marker::PhantomData;

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::system::ReadOnlySystemParam;

use crate::abort::{Aborter, end};
use crate::backlog::Backlog;
use crate::graph::{Graph, Mind};
use crate::think::think;

/// The three parts of a frame of AI. They run in this order, in the schedule of each graph's plugin.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AiSystems {
    /// For your systems that write blackboards and `Sensed`.
    Sense,
    /// Where brains tick.
    Think,
    /// For your systems that run tasks.
    Act,
}

/// The systems that tick, within [`AiSystems::Think`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ticking;

/// Ticks every entity that has the brain `B`. A graph's module names it `Plugin`. The default runs in `Update`.
#[derive(Debug)]
pub struct GraphPlugin<B> {
    schedule: InternedScheduleLabel,
    brain: PhantomData<B>,
}

impl<B> GraphPlugin<B> {
    /// Ticks in another schedule, such as `FixedUpdate`, by that schedule's `Time`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), brain: PhantomData }
    }

    /// Lets `P` answer for the game's factors and lists, at the moment at which a brain needs one.
    ///
    /// `P` is a read-only `SystemParam` that implements the graph's `lazy::Senses`. It cannot read the graph's own `Brain`
    /// or `Blackboard` components, which are being ticked.
    pub fn with_senses<P>(self) -> impl Plugin
    where
        B: Graph + for<'w, 's> Mind<P::Item<'w, 's>>,
        P: ReadOnlySystemParam + 'static,
        for<'w, 's> P::Item<'w, 's>: Sync,
    {
        Sensing { plain: self, build: build::<B, P> }
    }
}

impl<B> Default for GraphPlugin<B> {
    fn default() -> Self {
        Self::new(Update)
    }
}

impl<B: Graph> Plugin for GraphPlugin<B> {
    fn build(&self, app: &mut App) {
        build::<B, ()>(app, self.schedule);
    }
}

struct Sensing<B> {
    plain: GraphPlugin<B>,
    build: fn(&mut App, InternedScheduleLabel),
}

impl<B: Graph> Plugin for Sensing<B> {
    fn build(&self, app: &mut App) {
        (self.build)(app, self.plain.schedule);
    }

    /// So Bevy refuses a second plugin for one graph.
    fn name(&self) -> &str {
        std::any::type_name::<GraphPlugin<B>>()
    }
}

fn build<B, P>(app: &mut App, schedule: InternedScheduleLabel)
where
    B: Graph + for<'w, 's> Mind<P::Item<'w, 's>>,
    P: ReadOnlySystemParam + 'static,
    for<'w, 's> P::Item<'w, 's>: Sync,
{
    B::register(app, schedule);
    #[cfg(feature = "record")]
    crate::recording::build(app);
    app.init_resource::<Backlog<B>>().insert_resource(Aborter(end::<B, P>));
    app.configure_sets(schedule, (AiSystems::Sense, AiSystems::Think, AiSystems::Act).chain());
    app.add_systems(schedule, think::<B, P>.in_set(AiSystems::Think).in_set(Ticking).ambiguous_with(AiSystems::Think));
}
