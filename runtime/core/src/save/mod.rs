//! The name-keyed form of a brain, which outlives edits of its graph. Saves, reloads and traces all use it.

#[cfg(feature = "serde")]
mod blackboard;
mod checksum;
mod error;
#[cfg(feature = "serde")]
mod float;
mod layout;
mod load;
mod mark;
mod more;
mod place;
mod store;
#[cfg(feature = "serde")]
mod variant;
#[cfg(feature = "serde")]
mod versions;

pub use alloc::borrow::Cow;
use alloc::{string::String, vec::Vec};

#[cfg(feature = "serde")]
pub use blackboard::{Key, KeyType, deserialize_blackboard, serialize_blackboard};
pub use error::{LoadError, Restart};
#[cfg(feature = "serde")]
pub use float::Float;
pub use layout::{
    Action, Bar, Choice, Evaluator, Frame, Inbox, Layout, Level, Next, Scalar, Slot, Step, Strand, Timer, ValueType,
};
pub use mark::{Mark, kin};
#[cfg(feature = "serde")]
pub use variant::deserialize_variant;

use self::more::{More, Value};
use crate::Entity;

/// The version of a saved brain that this release writes.
const VERSION: u32 = 2;

/// A brain as it is stored: by the names in its graph, so that it can be loaded after the graph has changed.
///
/// A brain serializes as its `Save`, so what was written from one can be read as the other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Save {
    version: u32,
    graph: String,
    /// The path of the running step.
    step: Option<String>,
    finished: Option<bool>,
    ticket: u32,
    wait: u64,
    random: Option<u64>,
    /// Empty levels are kept too, though nothing reads them, so that a loaded brain equals the saved one.
    levels: Vec<SavedLevel>,
    choices: Vec<SavedChoice>,
    evaluators: Vec<SavedEvaluator>,
    checksum: u32,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    more: Option<More>,
}

/// One strand of a save.
#[derive(Clone, Copy)]
struct Thread<'a> {
    name: &'a str,
    step: Option<&'a str>,
    finished: Option<bool>,
    ticket: u32,
    wait: u64,
    levels: &'a [SavedLevel],
}

impl<'a> Thread<'a> {
    /// The levels that have a frame, outermost first, each with the frame's name.
    fn live(self) -> impl Iterator<Item = (&'a str, &'a SavedLevel)> {
        self.levels.iter().filter_map(|level| Some((level.branch.as_deref()?, level)))
    }
}

/// What a strand's `finished` holds for a result.
fn finished(success: bool) -> u64 {
    if success { 1 } else { 2 }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
struct SavedLevel {
    branch: Option<String>,
    due: bool,
    rethink: u64,
    elapsed: u64,
    /// The bits of a float.
    held: u32,
    target: Option<Entity>,
}

/// A choice with momentum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
struct SavedChoice {
    name: String,
    last: Option<String>,
    target: Option<Entity>,
}

/// An evaluator with some history.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
struct SavedEvaluator {
    name: String,
    cooldown: u64,
    retry: u64,
    barred: Option<Entity>,
    since: u64,
}

impl Save {
    /// The name of the brain's graph.
    #[must_use]
    pub fn graph(&self) -> &str {
        &self.graph
    }

    /// Replaces each entity that the brain remembers, for a world whose handles change as it is loaded.
    pub fn map_entities(&mut self, mut new: impl FnMut(Entity) -> Entity) {
        let damage = self.checksum ^ checksum::of(self);
        let mut none = More::default();
        let More { steps, arms, bars, inboxes, listeners } = self.more.as_mut().unwrap_or(&mut none);
        let levels = self.levels.iter_mut().chain(arms.iter_mut().flat_map(|arm| &mut arm.levels));
        let targets = levels.map(|level| (level.branch.as_ref(), &mut level.target));
        let lasts = self.choices.iter_mut().map(|choice| (choice.last.as_ref(), &mut choice.target));
        let barred = self.evaluators.iter_mut().map(|evaluator| (Some(&evaluator.name), &mut evaluator.barred));
        let barred = barred.chain(bars.iter_mut().map(|bar| (Some(&bar.name), &mut bar.barred)));
        let records =
            targets.chain(lasts).chain(barred).filter(|(owner, _)| owner.is_none_or(|it| !listeners.contains(it)));
        let fields = inboxes.iter_mut().flat_map(|inbox| &mut inbox.events).flat_map(|event| &mut event.fields);
        let values = steps.iter_mut().flat_map(|step| &mut step.locals).chain(fields);
        let values =
            values.filter_map(|(_, value)| if let Value::Entity(entity) = value { Some(entity) } else { None });
        for entity in records.map(|(_, entity)| entity).chain(values).flatten() {
            *entity = new(*entity);
        }
        self.checksum = checksum::of(self) ^ damage;
    }

    /// Stands in where no brain is wanted. It allocates nothing, and does not load.
    #[doc(hidden)]
    #[must_use]
    pub fn blank() -> Self {
        let (graph, step, finished, ticket, wait, random, levels, choices, evaluators, checksum, more) =
            Default::default();
        Self {
            version: VERSION,
            graph,
            step,
            finished,
            ticket,
            wait,
            random,
            levels,
            choices,
            evaluators,
            checksum,
            more,
        }
    }

    /// With a checksum that fits, whatever it holds.
    #[doc(hidden)]
    #[must_use]
    pub fn sealed(self) -> Self {
        Self { checksum: checksum::of(&self), ..self }
    }

    /// Whether both run the same steps within the same branches.
    #[doc(hidden)]
    pub fn same_place(&self, other: &Self) -> bool {
        fn place(save: &Save) -> impl Iterator<Item = (&str, Option<Entity>)> {
            save.threads().flat_map(|it| {
                it.live().map(|(name, level)| (name, level.target)).chain(it.step.map(|step| (step, None)))
            })
        }
        place(self).eq(place(other))
    }

    /// The result that the game has given by the ticket of the task outside any arm.
    #[doc(hidden)]
    pub fn finished(&self) -> Option<bool> {
        self.finished
    }

    /// In source order.
    fn threads(&self) -> impl Iterator<Item = Thread<'_>> {
        let Self { finished, ticket, wait, .. } = *self;
        let first = Thread { name: "", step: self.step.as_deref(), finished, ticket, wait, levels: &self.levels };
        let arms = self.more.iter().flat_map(|more| &more.arms).map(|arm| Thread {
            name: &arm.name,
            step: arm.step.as_deref(),
            finished: arm.finished,
            ticket: arm.ticket,
            wait: arm.wait,
            levels: &arm.levels,
        });
        [first].into_iter().chain(arms)
    }

    fn thread(&self, name: &str) -> Option<Thread<'_>> {
        self.threads().find(|thread| thread.name == name)
    }
}

/// Reads a brain with its `load`. Serde has no way to tell of a restart, so that goes to the log.
///
/// # Errors
/// Those of the deserializer and of `load`.
#[cfg(feature = "serde")]
pub fn deserialize_brain<'de, Brain, D: serde::Deserializer<'de>>(
    load: impl FnOnce(&Save) -> Result<(Brain, Option<Restart>), LoadError>,
    deserializer: D,
) -> Result<Brain, D::Error> {
    let save: Save = serde::Deserialize::deserialize(deserializer)?;
    let (brain, restart) = load(&save).map_err(serde::de::Error::custom)?;
    if let Some(restart) = restart {
        log::warn!("a brain of `{}`: {restart}", save.graph);
    }
    Ok(brain)
}
