//! A graph's plugin, and the order of the systems around it.

use std::marker::PhantomData;

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use crate::graph::Graph;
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
}

impl<B> Default for GraphPlugin<B> {
    fn default() -> Self {
        Self::new(Update)
    }
}

impl<B: Graph> Plugin for GraphPlugin<B> {
    fn build(&self, app: &mut App) {
        B::register(app);
        app.configure_sets(self.schedule, (AiSystems::Sense, AiSystems::Think, AiSystems::Act).chain());
        app.add_systems(self.schedule, think::<B>.in_set(AiSystems::Think).ambiguous_with(AiSystems::Think));
    }
}
