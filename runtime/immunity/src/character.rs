//! What a game reads about one character.

use std::fmt;

use crate::Network;
use crate::population::Antibody;

/// A view of one character in a [`Network`].
#[derive(Clone, Copy)]
pub struct Character<'a> {
    pub(crate) network: &'a Network,
    pub(crate) slot: usize,
}

/// The clone that won a character its class.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Memory<'a> {
    /// The clone's traits.
    pub traits: &'a [f32],
    /// The clone's affinity to the class, without the neighbours' pull.
    pub affinity: f32,
}

/// One of a character's nearest neighbours, ready to be a record of a graph's target list.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// The neighbour's id.
    pub id: u64,
    /// Its class now.
    pub class: usize,
    /// The Manhattan distance to it when the list was made.
    pub distance: f32,
    /// How alike the two were then, in (0, 1].
    pub affinity: f32,
    /// Whether that affinity is above one half. If not, they avoid each other.
    pub interact: bool,
}

impl<'a> Character<'a> {
    fn antibody(self) -> &'a Antibody {
        &self.network.population.antibodies[self.slot]
    }

    /// The id that the game gave it.
    pub fn id(self) -> u64 {
        self.antibody().id
    }

    /// Where the game last put it.
    pub fn position(self) -> [f32; 2] {
        self.antibody().position
    }

    /// Its traits, in the model's order.
    pub fn traits(self) -> &'a [u8] {
        let population = &self.network.population;
        &population.traits[population.span(self.slot)]
    }

    /// One trait scaled to [0, 1], ready to be a factor; `None` if the model has no trait of that name.
    pub fn factor(self, name: &str) -> Option<f32> {
        let model = self.network.model();
        Some(f32::from(self.traits()[model.trait_index(name)?]) / f32::from(model.settings().trait_max))
    }

    /// Its class's number in the model.
    pub fn class(self) -> usize {
        self.antibody().class.into()
    }

    /// Its class's name.
    pub fn class_name(self) -> &'a str {
        &self.network.model().classes()[self.class()]
    }

    /// How well its traits fit each class, in (0, 1] and in the model's order.
    pub fn class_affinities(self) -> impl Iterator<Item = f32> + 'a {
        let model = &self.network.model.0;
        model.class_squared(self.traits()).map(|squared| model.settings.affinity(squared as f32))
    }

    /// The clone that won the last generation; `None` until its present traits have been through one.
    pub fn memory(self) -> Option<Memory<'a>> {
        let population = &self.network.population;
        let affinity = self.antibody().memory_affinity?;
        Some(Memory { traits: &population.memories[population.span(self.slot)], affinity })
    }

    /// Its nearest neighbours, nearest first, as of the last generation or [`Network::refresh_neighbours`].
    /// Characters that were removed or respawned since are left out, and one born since has no list yet.
    pub fn neighbours(self) -> impl Iterator<Item = Neighbour> + 'a {
        let Network { model, population, survey, .. } = self.network;
        let settings = &model.0.settings;
        let list = self.antibody().listed.map_or(&[][..], |row| survey.list(&model.0, row));
        list.iter().filter_map(|link| {
            let other = &population.antibodies[population.slot(survey.ids[link.row as usize]).ok()?];
            other.listed.is_some().then(|| Neighbour {
                id: other.id,
                class: other.class.into(),
                distance: link.distance,
                affinity: settings.affinity(link.squared),
                interact: settings.interacts(link.squared),
            })
        })
    }
}

impl fmt::Debug for Character<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Character")
            .field("id", &self.id())
            .field("position", &self.position())
            .field("class", &self.class_name())
            .field("traits", &self.traits())
            .finish()
    }
}
