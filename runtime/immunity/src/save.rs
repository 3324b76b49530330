//! The saved form of a network: a tag, a version, the state in postcard's encoding, and a CRC-32 of all that.
//!
//! The types that the state is made of are part of the format. Changing a field of one needs a new version.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::model::Definition;
use crate::network::checked;
use crate::population::Population;
use crate::survey::{Snapshot, Survey, list_length};
use crate::{Error, Model, Network};

const TAG: &[u8; 8] = b"USLIMMUN";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct State<'a> {
    model: Cow<'a, Definition>,
    seed: u64,
    generations: u64,
    population: Cow<'a, Population>,
    survey: Cow<'a, Survey>,
    /// The generation under way: what it started from, and the work that it has been allowed.
    under_way: Option<(Cow<'a, Snapshot>, u64)>,
}

impl Network {
    /// Saves everything, the model and a generation under way included.
    pub fn save(&self) -> Vec<u8> {
        let state = State {
            model: Cow::Borrowed(&self.model.0),
            seed: self.seed,
            generations: self.generations,
            population: Cow::Borrowed(&self.population),
            survey: Cow::Borrowed(&self.survey),
            under_way: self.under_way.then_some((Cow::Borrowed(&self.generation.snapshot), self.generation.allowed)),
        };
        let header = [&TAG[..], &VERSION.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(&state, header).expect("the state is plain data");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Loads what [`save`](Self::save) wrote. The network goes on exactly as the saved one would have.
    ///
    /// # Errors
    /// The bytes are damaged, or come from a later release.
    pub fn load(bytes: &[u8]) -> Result<Self, Error> {
        let cut_short = || Error::DamagedSave("it is cut short");
        let rest =
            bytes.strip_prefix(TAG).ok_or(Error::DamagedSave("it does not start like a saved immune network"))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        if u32::from_le_bytes(*version) != VERSION {
            return Err(Error::SaveVersion(u32::from_le_bytes(*version)));
        }
        let (body, checksum) = rest.split_last_chunk().ok_or_else(cut_short)?;
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
            return Err(Error::DamagedSave("its checksum does not match"));
        }
        let network = match postcard::take_from_bytes::<State>(body) {
            Ok((state, [])) if state.is_consistent() => state.into_network(),
            _ => None,
        };
        network.ok_or(Error::DamagedSave("its parts do not fit together"))
    }
}

impl State<'_> {
    /// Everything that the rest of the crate relies on. A checksum alone would not stop an edited save.
    fn is_consistent(&self) -> bool {
        let Self { model, population, survey, .. } = self;
        let width = model.traits.len();
        let valid_traits = |traits: &[u8], count: usize| {
            count <= Network::MAX_CHARACTERS
                && traits.len() == count * width
                && traits.iter().all(|&value| value <= model.settings.trait_max)
        };
        let valid_class = |class: u8| usize::from(class) < model.classes.len();
        let within = |row: u32, rows: usize| (row as usize) < rows;
        let (listed, enrolled) = (survey.ids.len(), self.under_way.as_ref().map_or(0, |(rows, _)| rows.ids.len()));

        model.check().is_ok()
            && model.weights.len() == width
            && model.antigens.len() == model.classes.len()
            && population.width == width
            && valid_traits(&population.traits, population.antibodies.len())
            && population.memories.len() == population.traits.len()
            && population.memories.iter().all(|value| value.is_finite())
            && population.antibodies.iter().all(|antibody| {
                checked(antibody.position).is_ok()
                    && valid_class(antibody.class)
                    && antibody.memory_affinity.is_none_or(|affinity| (0.0..=1.0).contains(&affinity))
                    && antibody.listed.is_none_or(|row| within(row, listed))
                    && antibody.enrolled.is_none_or(|row| within(row, enrolled))
            })
            && survey.places.len() == listed
            && survey.places.iter().all(|&place| within(place, listed))
            && survey.links.len() == listed * list_length(model, listed)
            && survey.links.iter().all(|link| within(link.row, listed) && link.distance >= 0.0 && link.squared >= 0.0)
            && self.under_way.as_ref().is_none_or(|(rows, _)| {
                [rows.positions.len(), rows.classes.len(), rows.streams.len()] == [enrolled; 3]
                    && valid_traits(&rows.traits, enrolled)
                    && rows.positions.iter().all(|&position| checked(position).is_ok())
                    && rows.classes.iter().all(|&class| valid_class(class))
            })
    }

    fn into_network(self) -> Option<Network> {
        let mut network = Network::new(Model(self.model.into_owned()), self.seed);
        network.generations = self.generations;
        network.population = self.population.into_owned();
        network.survey = self.survey.into_owned();
        if let Some((snapshot, allowed)) = self.under_way {
            network.under_way = true;
            network.generation.snapshot = snapshot.into_owned();
            network.generation.start(&network.model.0, true);
            network.generation.allowed = allowed;
            network.generation.work(&network.model.0);
        }
        network.population.index().then_some(network)
    }
}
