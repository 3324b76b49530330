//! What the plugin needs of a generated graph, and the macro through which generated code supplies it.
#![allow(missing_docs, reason = "hidden")]

use bevy_app::App;
use bevy_ecs::component::Mutable;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_ecs::world::DeferredWorld;
use usgraph::Ticket;
#[cfg(feature = "record")]
use usgraph::record::glue::Taping;

use crate::backlog::Backlog;
use crate::host::Host;
use crate::task::Ticketing;

/// A generated `Brain`.
pub trait Graph: Component<Mutability = Mutable> + Copy + Mind<()> {
    type Blackboard: Component<Mutability = Mutable> + Copy;
    type Sensed: Component + Clone;
    type Task: Copy + Send + Sync + PartialEq + 'static;
    /// A task with its arguments.
    type Call: Copy + Send + Sync + 'static;
    /// The record of each list that is being visited, which is the only one whose factors are asked for.
    type Visiting: Default;

    const TASKS: &'static [Self::Task];

    /// Adds the graph's messages, events and reflected types.
    fn register(app: &mut App, schedule: InternedScheduleLabel);
    fn finish_task(&mut self, ticket: Ticket, success: bool);
    fn running_tasks(&self) -> impl Iterator<Item = (Self::Task, Ticket)>;
    /// Sets to none each entity key that `exists` denies.
    fn forget(blackboard: &mut Self::Blackboard, exists: impl Fn(Entity) -> bool);

    /// None for a task that takes arguments.
    fn plain_call(task: Self::Task) -> Option<Self::Call>;
    fn task_of(call: Self::Call) -> Self::Task;

    // These four are the functions of `task`, for the type of this task.
    fn show(call: Self::Call, agent: &mut EntityWorldMut<'_>, ticketing: Ticketing);
    fn dismiss(task: Self::Task, agent: &mut EntityWorldMut<'_>);
    fn is_current(task: Self::Task, agent: &EntityWorldMut<'_>, ticket: Ticket) -> bool;
    fn report_aborted(call: Self::Call, agent: Entity, world: &mut World);
}

/// A generated `Brain`, where `S` implements its `lazy::Senses`.
#[diagnostic::on_unimplemented(message = "`{S}` does not implement the `lazy::Senses` of `{Self}`")]
pub trait Mind<S>: Sized {
    fn tick_all(
        brains: &mut [Self],
        blackboards: &mut [<Self as Graph>::Blackboard],
        host: &mut Host<'_, Self, S>,
        dt: f32,
    ) where
        Self: Graph;
    fn abort_pass(&mut self, blackboard: &mut <Self as Graph>::Blackboard, host: &mut Host<'_, Self, S>)
    where
        Self: Graph;
    #[cfg(feature = "record")]
    fn tick_taped(
        &mut self,
        taping: Taping<'_>,
        blackboard: &mut <Self as Graph>::Blackboard,
        host: &mut Host<'_, Self, S>,
        dt: f32,
    ) where
        Self: Graph;
    #[cfg(feature = "record")]
    fn abort_taped(
        &mut self,
        taping: Taping<'_>,
        blackboard: &mut <Self as Graph>::Blackboard,
        host: &mut Host<'_, Self, S>,
    ) where
        Self: Graph;
}

/// An agent that loses its brain loses its tasks.
pub fn brain_removed<B: Graph>(mut world: DeferredWorld<'_>, context: HookContext) {
    world.commands().queue(move |world: &mut World| {
        if let Ok(mut agent) = world.get_entity_mut(context.entity) {
            Backlog::<B>::dismiss_all(&mut agent, |_| false);
        }
    });
}

/// Expands inside a graph's private `machine` module. Each task is its variant of `Task` and its type in `tasks`.
#[doc(hidden)]
#[macro_export]
macro_rules! __implement {
    (tasks: [$($variant:ident $task:ident),*], plain: [$($plain:ident $empty:ident),*], entities: [$($key:ident),*], events: [$($event:ident),*],) => {
        use rt::bevy::ecs::component::{Component, ComponentCloneBehavior, ComponentId, Mutable, RequiredComponentsRegistrator, StorageType};
        use rt::bevy::ecs::entity::EntityMapper;
        use rt::bevy::ecs::world::EntityWorldMut;

        #[doc(hidden)]
        #[derive(Clone, Copy)]
        pub enum Call {
            $($variant(super::tasks::$task),)*
        }

        impl Component for Brain {
            const STORAGE_TYPE: StorageType = StorageType::Table;
            type Mutability = Mutable;

            fn clone_behavior() -> ComponentCloneBehavior {
                ComponentCloneBehavior::clone::<Self>()
            }

            fn register_required_components(_: ComponentId, required: &mut RequiredComponentsRegistrator) {
                required.register_required(Blackboard::default);
                required.register_required(super::Sensed::default);
            }

            fn on_remove() -> Option<rt::bevy::ecs::lifecycle::ComponentHook> {
                Some(rt::bevy::brain_removed::<Self>)
            }

            fn map_entities<E: EntityMapper>(this: &mut Self, mapper: &mut E) {
                map_brain(this, |entity| mapper.get_mapped(entity));
            }
        }

        impl Component for Blackboard {
            const STORAGE_TYPE: StorageType = StorageType::Table;
            type Mutability = Mutable;

            fn clone_behavior() -> ComponentCloneBehavior {
                ComponentCloneBehavior::clone::<Self>()
            }

            fn map_entities<E: EntityMapper>(this: &mut Self, mapper: &mut E) {
                $(this.$key = this.$key.map(|entity| mapper.get_mapped(entity));)*
            }
        }

        impl Component for super::Sensed {
            const STORAGE_TYPE: StorageType = StorageType::Table;
            type Mutability = Mutable;

            fn clone_behavior() -> ComponentCloneBehavior {
                ComponentCloneBehavior::clone::<Self>()
            }

            fn map_entities<E: EntityMapper>(this: &mut Self, mapper: &mut E) {
                map_sensed(this, |entity| mapper.get_mapped(entity));
            }
        }

        impl<S: super::lazy::Senses> rt::bevy::Mind<S> for Brain {
            fn tick_all(brains: &mut [Self], blackboards: &mut [Blackboard], host: &mut rt::bevy::Host<'_, Self, S>, dt: f32) {
                tick_all(brains, blackboards, host, dt);
            }

            fn abort_pass(&mut self, blackboard: &mut Blackboard, host: &mut rt::bevy::Host<'_, Self, S>) {
                self.abort(blackboard, host);
            }

            rt::bevy::taped_mind!(rt::bevy::Host<'_, Self, S>);
        }

        impl rt::bevy::Graph for Brain {
            type Blackboard = Blackboard;
            type Sensed = super::Sensed;
            type Task = super::Task;
            type Call = Call;
            type Visiting = Visiting;

            const TASKS: &'static [super::Task] = super::Task::ALL;

            fn register(app: &mut rt::bevy::App, _schedule: rt::bevy::ecs::schedule::InternedScheduleLabel) {
                $(rt::bevy::add_event::<super::events::$event>(app, _schedule);)*
                rt::bevy::reflect! { register Blackboard, super::Sensed => app }
                $(app.add_message::<rt::bevy::Aborted<super::tasks::$task>>();)*
            }

            fn finish_task(&mut self, ticket: rt::Ticket, success: bool) {
                self.finish(ticket, success);
            }

            fn running_tasks(&self) -> impl ::core::iter::Iterator<Item = (super::Task, rt::Ticket)> {
                self.all_running()
            }

            #[inline]
            fn forget(blackboard: &mut Blackboard, exists: impl Fn(rt::Entity) -> bool) {
                $(blackboard.$key = blackboard.$key.filter(|&entity| exists(entity));)*
            }

            fn plain_call(task: super::Task) -> Option<Call> {
                match task {
                    $(super::Task::$plain => Some(Call::$plain(super::tasks::$empty {})),)*
                    _ => None,
                }
            }

            fn task_of(call: Call) -> super::Task {
                match call {
                    $(Call::$variant(_) => super::Task::$variant,)*
                }
            }

            fn report_aborted(call: Call, agent: rt::Entity, world: &mut rt::bevy::ecs::world::World) {
                match call {
                    $(Call::$variant(task) => rt::bevy::report_aborted(task, agent, world),)*
                }
            }

            fn show(call: Call, agent: &mut EntityWorldMut<'_>, ticketing: rt::bevy::Ticketing) {
                match call {
                    $(Call::$variant(task) => rt::bevy::show(task, agent, ticketing),)*
                }
            }

            fn dismiss(task: super::Task, agent: &mut EntityWorldMut<'_>) {
                match task {
                    $(super::Task::$variant => rt::bevy::dismiss::<super::tasks::$task>(agent),)*
                }
            }

            fn is_current(task: super::Task, agent: &EntityWorldMut<'_>, ticket: rt::Ticket) -> bool {
                match task {
                    $(super::Task::$variant => rt::bevy::is_current::<super::tasks::$task>(agent, ticket),)*
                }
            }
        }
    };
}
