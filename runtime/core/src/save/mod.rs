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
mod place;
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
pub use layout::{Action, Choice, Evaluator, Frame, Layout, Level, Next, Slot, Step, Timer};
pub use mark::{Mark, kin};
#[cfg(feature = "serde")]
pub use variant::deserialize_variant;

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

/// What version 1 lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
struct More {
    /// `PATH~MARK` for each step that is under way.
    marks: Vec<String>,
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
        let targets = self.levels.iter_mut().map(|level| &mut level.target);
        let lasts = self.choices.iter_mut().map(|choice| &mut choice.target);
        let barred = self.evaluators.iter_mut().map(|evaluator| &mut evaluator.barred);
        for entity in targets.chain(lasts).chain(barred).flatten() {
            *entity = new(*entity);
        }
        self.checksum = checksum::of(self) ^ damage;
    }

    /// With a checksum that fits, whatever it holds.
    #[doc(hidden)]
    #[must_use]
    pub fn sealed(self) -> Self {
        Self { checksum: checksum::of(&self), ..self }
    }

    /// Whether both run the same step within the same branches.
    #[doc(hidden)]
    pub fn same_place(&self, other: &Self) -> bool {
        self.step == other.step
            && self
                .live()
                .map(|(name, level)| (name, level.target))
                .eq(other.live().map(|(name, it)| (name, it.target)))
    }

    /// The result that the game has given by the running task's ticket.
    #[doc(hidden)]
    pub fn finished(&self) -> Option<bool> {
        self.finished
    }

    /// The levels that have a frame, outermost first, each with the frame's name.
    fn live(&self) -> impl Iterator<Item = (&str, &SavedLevel)> {
        self.levels.iter().filter_map(|level| Some((level.branch.as_deref()?, level)))
    }
}

impl Layout {
    /// Whether every step and frame that these words name is there, without which they cannot be saved.
    pub fn names(&self, words: &[u64]) -> bool {
        let within = |slot: Slot, count: usize| words[slot as usize] <= count as u64;
        let mut frames =
            self.levels.iter().map(|level| level.frame).chain(self.choices.iter().filter_map(|it| it.last));
        within(self.step, self.steps.len()) && frames.all(|slot| within(slot, self.frames.len()))
    }

    /// Names the state of a brain, given as a word a slot.
    pub fn save(&self, words: &[u64]) -> Save {
        let get = |slot: Option<Slot>| slot.map_or(0, |slot| words[slot as usize]);
        let index = |slot: Slot| (words[slot as usize] as usize).checked_sub(1);
        let frame = |slot| index(slot).map(|index| String::from(&*self.frames[index].name));
        let levels = self.levels.iter().map(|level| SavedLevel {
            branch: frame(level.frame),
            due: get(level.due) != 0,
            rethink: get(level.timer.map(|timer| timer.slot)),
            elapsed: get(level.elapsed),
            held: get(level.held) as u32,
            target: Entity::from_word(get(level.record)),
        });
        let choices = self.choices.iter().filter_map(|choice| {
            let (last, target) = (frame(choice.last?), Entity::from_word(get(choice.last_record)));
            Some(SavedChoice { name: String::from(&*choice.name), last, target })
        });
        let evaluators = self.evaluators.iter().filter_map(|evaluator| {
            let [cooldown, retry] = [evaluator.cooldown, evaluator.retry].map(|it| get(it.map(|timer| timer.slot)));
            let (barred, since) = (get(evaluator.barred), get(evaluator.since));
            (cooldown | retry | barred | since != 0).then(|| {
                let name = String::from(&*self.frames[evaluator.frame as usize].name);
                SavedEvaluator { name, cooldown, retry, barred: Entity::from_word(barred), since }
            })
        });
        let finished = words[self.finished as usize];
        let live = self.levels.iter().filter_map(|level| index(level.frame));
        let around = live.filter_map(|frame| self.steps.iter().find(|step| step.action == Action::Do(frame as u32)));
        let under_way = around.chain(index(self.step).map(|index| &self.steps[index]));
        let save = Save {
            version: VERSION,
            graph: String::from(&*self.graph),
            step: index(self.step).map(|index| mark::split(&self.steps[index].path).0.into()),
            finished: (finished != 0).then_some(finished == 1),
            ticket: words[self.ticket as usize] as u32,
            wait: get(self.wait.map(|timer| timer.slot)),
            random: self.random.map(|slot| words[slot as usize]),
            levels: levels.collect(),
            choices: choices.collect(),
            evaluators: evaluators.collect(),
            checksum: 0,
            more: Some(More { marks: under_way.map(|step| String::from(&*step.path)).collect() }),
        };
        save.sealed()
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
