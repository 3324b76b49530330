//! The network that a game owns: characters come, move and go, and generations run.

use crate::generation::Pass;
use crate::model::MAX_TRAITS;
use crate::population::{Antibody, Population};
use crate::random::Stream;
use crate::survey::Survey;
use crate::{Character, Error, Model};

/// A population of characters under one [`Model`].
///
/// Ids are the game's own. A position is anything that converts to `[f32; 2]`, such as a glam or mint vector.
#[derive(Clone, Debug)]
pub struct Network {
    pub(crate) model: Model,
    pub(crate) seed: u64,
    pub(crate) generations: u64,
    pub(crate) population: Population,
    pub(crate) survey: Survey,
    pub(crate) under_way: bool,
    pub(crate) generation: Pass,
    refresh: Pass,
}

pub(crate) fn checked(position: [f32; 2]) -> Result<[f32; 2], Error> {
    if position.iter().all(|value| value.abs() <= 1e18) { Ok(position) } else { Err(Error::BadPosition(position)) }
}

impl Network {
    /// The most characters that a network holds.
    pub const MAX_CHARACTERS: usize = 1 << 24;

    /// Makes an empty network. A character's random stream follows from `seed` and its id alone.
    pub fn new(model: Model, seed: u64) -> Self {
        Self {
            population: Population::new(model.traits().len()),
            model,
            seed,
            generations: 0,
            survey: Survey::default(),
            under_way: false,
            generation: Pass::default(),
            refresh: Pass::default(),
        }
    }

    /// The traits, classes and settings.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The number of characters.
    pub fn len(&self) -> usize {
        self.population.antibodies.len()
    }

    /// Whether there are no characters.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of generations finished.
    pub fn generations(&self) -> u64 {
        self.generations
    }

    /// Looks a character up.
    ///
    /// # Errors
    /// The id is unknown.
    pub fn character(&self, id: u64) -> Result<Character<'_>, Error> {
        Ok(Character { network: self, slot: self.population.slot(id)? })
    }

    /// All characters, in the order of spawning until one is removed, and always in a repeatable order.
    pub fn characters(&self) -> impl ExactSizeIterator<Item = Character<'_>> {
        (0..self.len()).map(|slot| Character { network: self, slot })
    }

    /// Adds a character with random traits, in the class nearest to them.
    ///
    /// # Errors
    /// The id is taken, the position is not finite, or the network is full.
    pub fn spawn(&mut self, id: u64, position: impl Into<[f32; 2]>) -> Result<Character<'_>, Error> {
        let mut stream = Stream::new(self.seed, id);
        let traits = &mut [0; MAX_TRAITS][..self.population.width];
        stream.share_points(&self.model.0.settings, traits);
        self.add(id, position.into(), stream, traits)
    }

    /// Adds a character with the given traits, in the class nearest to them.
    ///
    /// # Errors
    /// As for [`spawn`](Self::spawn), or the traits do not fit the model.
    pub fn spawn_with(
        &mut self,
        id: u64,
        position: impl Into<[f32; 2]>,
        traits: &[u8],
    ) -> Result<Character<'_>, Error> {
        self.model.0.check_traits(traits)?;
        self.add(id, position.into(), Stream::new(self.seed, id), traits)
    }

    fn add(&mut self, id: u64, position: [f32; 2], stream: Stream, traits: &[u8]) -> Result<Character<'_>, Error> {
        let position = checked(position)?;
        if self.population.slot(id).is_ok() {
            return Err(Error::DuplicateId(id));
        }
        if self.len() == Self::MAX_CHARACTERS {
            return Err(Error::Full);
        }
        let class = self.model.0.nearest_class(traits);
        let antibody = Antibody { id, position, stream, class, memory_affinity: None, listed: None, enrolled: None };
        self.population.push(antibody, traits);
        self.character(id)
    }

    /// Replaces a character with a new one under the same id: new random traits, no memory and no neighbours.
    ///
    /// # Errors
    /// The id is unknown or the position is not finite.
    pub fn respawn(&mut self, id: u64, position: impl Into<[f32; 2]>) -> Result<Character<'_>, Error> {
        self.set_position(id, position)?;
        let slot = self.population.slot(id)?;
        let traits = &mut [0; MAX_TRAITS][..self.population.width];
        let antibody = &mut self.population.antibodies[slot];
        antibody.stream.share_points(&self.model.0.settings, traits);
        antibody.listed = None;
        self.set_traits(id, traits)?;
        self.character(id)
    }

    /// Removes a character.
    ///
    /// # Errors
    /// The id is unknown.
    pub fn remove(&mut self, id: u64) -> Result<(), Error> {
        self.population.remove(self.population.slot(id)?);
        Ok(())
    }

    /// Moves a character. Lists of neighbours follow at the next generation or refresh.
    ///
    /// # Errors
    /// The id is unknown or the position is not finite.
    pub fn set_position(&mut self, id: u64, position: impl Into<[f32; 2]>) -> Result<(), Error> {
        let slot = self.population.slot(id)?;
        self.population.antibodies[slot].position = checked(position.into())?;
        Ok(())
    }

    /// Gives a character other traits and the class nearest to them, and clears its memory.
    ///
    /// # Errors
    /// The id is unknown or the traits do not fit the model.
    pub fn set_traits(&mut self, id: u64, traits: &[u8]) -> Result<(), Error> {
        let slot = self.population.slot(id)?;
        self.model.0.check_traits(traits)?;
        let span = self.population.span(slot);
        self.population.traits[span].copy_from_slice(traits);
        let antibody = &mut self.population.antibodies[slot];
        antibody.class = self.model.0.nearest_class(traits);
        (antibody.memory_affinity, antibody.enrolled) = (None, None);
        Ok(())
    }

    /// How alike any two characters are now, in (0, 1]. Above one half they interact.
    ///
    /// # Errors
    /// An id is unknown.
    pub fn affinity(&self, a: u64, b: u64) -> Result<f32, Error> {
        let squared = self.model.0.pair_squared(self.character(a)?.traits(), self.character(b)?.traits());
        Ok(self.model.0.settings.affinity(squared))
    }

    /// Finds and labels everyone's nearest neighbours again. It changes no trait or class.
    pub fn refresh_neighbours(&mut self) {
        self.population.snapshot(&mut self.refresh.snapshot, |antibody, row| antibody.listed = Some(row));
        self.refresh.start(&self.model.0, false);
        self.refresh.allow(usize::MAX);
        self.refresh.work(&self.model.0);
        self.refresh.publish(&mut self.survey);
    }

    /// Runs a whole generation, or the rest of the one under way: traits drift, classes are chosen again, and
    /// neighbours are found and labelled.
    pub fn generation(&mut self) {
        self.advance_generation(usize::MAX);
    }

    /// Does about as much of a generation as `characters` characters take, starting one if none is under way.
    /// Returns `true` from the call that finishes it.
    ///
    /// The result is that of a [`generation`](Self::generation) at the first call, and none of it shows before the
    /// last. Meanwhile characters may move, come and go; one that is spawned, respawned or given traits sits this
    /// generation out: it neither has a list of neighbours nor is in one until the next refresh or generation.
    pub fn advance_generation(&mut self, characters: usize) -> bool {
        if !self.under_way {
            self.start_generation();
        }
        self.generation.allow(characters);
        self.under_way = !self.generation.work(&self.model.0);
        if !self.under_way {
            self.finish_generation();
        }
        !self.under_way
    }

    /// Whether [`advance_generation`](Self::advance_generation) has started a generation and not finished it.
    pub fn generation_under_way(&self) -> bool {
        self.under_way
    }

    fn start_generation(&mut self) {
        let snapshot = &mut self.generation.snapshot;
        self.population.snapshot(snapshot, |antibody, row| {
            antibody.enrolled = Some(row);
            // The snapshot's copy of the stream makes this same draw.
            antibody.stream.draws();
        });
        for (traits, mut stream) in
            snapshot.traits.chunks_mut(self.population.width).zip(snapshot.streams.iter().copied())
        {
            stream.draws().drift(&self.model.0.settings, traits);
        }
        self.generation.start(&self.model.0, true);
    }

    fn finish_generation(&mut self) {
        let pass = &mut self.generation;
        pass.publish(&mut self.survey);
        let Population { width, antibodies, traits, memories, .. } = &mut self.population;
        // Results lie in the tree's order, so reading them misses the cache. Short loops let the misses overlap.
        for antibody in antibodies.iter_mut() {
            antibody.listed = antibody.enrolled.take();
            let Some(row) = antibody.listed else { continue };
            let place = self.survey.places[row as usize] as usize;
            antibody.class = pass.winners[place].class;
            antibody.memory_affinity = Some(pass.winners[place].affinity);
        }
        for (antibody, memory) in antibodies.iter().zip(memories.chunks_mut(*width)) {
            let Some(row) = antibody.listed else { continue };
            memory.copy_from_slice(&pass.memories[self.survey.places[row as usize] as usize * *width..][..*width]);
        }
        for (antibody, traits) in antibodies.iter().zip(traits.chunks_mut(*width)) {
            let Some(row) = antibody.listed else { continue };
            traits.copy_from_slice(pass.snapshot.traits(row, *width));
        }
        self.generations = self.generations.wrapping_add(1);
    }
}
