//! The traits and classes that a game has, and the distances between them.

use serde::{Deserialize, Serialize};

use crate::{Error, Settings};

pub(crate) const MAX_TRAITS: usize = 32;
pub(crate) const MAX_CLASSES: usize = 32;

/// A game's traits, classes and settings. Traits and classes are numbered in the order given.
#[derive(Clone, Debug, PartialEq)]
pub struct Model(pub(crate) Definition);

/// A model's contents. It is a type of its own so that nothing outside can deserialise an unchecked model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Definition {
    pub traits: Vec<String>,
    pub weights: Vec<f32>,
    pub classes: Vec<String>,
    pub antigens: Vec<Vec<u8>>,
    pub settings: Settings,
}

impl Model {
    /// Makes a model from each trait's name and weight, and each class's name and typical traits (its antigen).
    ///
    /// ```
    /// use usgraph_immunity::{Model, Settings};
    ///
    /// let mut settings = Settings::default();
    /// settings.points = 100;
    /// settings.scale = 60.0;
    /// let model = Model::new(
    ///     [("courage", 2.0), ("greed", 1.0)],
    ///     [("knight", [100, 0]), ("thief", [0, 100])],
    ///     settings,
    /// )?;
    /// assert_eq!(model.class_index("thief"), Some(1));
    /// # Ok::<(), usgraph_immunity::Error>(())
    /// ```
    ///
    /// # Errors
    /// There must be 1 to 32 traits and 1 to 32 classes, with distinct names and every number in its range.
    pub fn new(
        traits: impl IntoIterator<Item = (impl Into<String>, f32)>,
        classes: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
        settings: Settings,
    ) -> Result<Self, Error> {
        let (traits, weights) = traits.into_iter().map(|(name, weight)| (name.into(), weight)).unzip();
        let (classes, antigens) = classes.into_iter().map(|(name, antigen)| (name.into(), antigen.into())).unzip();
        let definition = Definition { traits, weights, classes, antigens, settings };
        definition.check()?;
        Ok(Self(definition))
    }

    /// The paper's model. Its traits are aggression, greed, lawfulness, victory, communication, mining, research,
    /// exchange and idealism. Its classes are robber, defender, worker, scout, trader and engineer.
    pub fn space() -> Self {
        let traits = [
            ("aggression", 4.0),
            ("greed", 1.0),
            ("lawfulness", 1.5),
            ("victory", 4.0),
            ("communication", 1.5),
            ("mining", 1.5),
            ("research", 1.0),
            ("exchange", 1.5),
            ("idealism", 1.0),
        ];
        let classes = [
            ("robber", ["aggression", "greed", "victory"]),
            ("defender", ["aggression", "lawfulness", "idealism"]),
            ("worker", ["lawfulness", "communication", "mining"]),
            ("scout", ["greed", "lawfulness", "research"]),
            ("trader", ["greed", "communication", "exchange"]),
            ("engineer", ["mining", "research", "idealism"]),
        ];
        let antigen = |dominant: [&str; 3]| traits.map(|(name, _)| if dominant.contains(&name) { 100 } else { 0 });
        Self::new(traits, classes.map(|(name, dominant)| (name, antigen(dominant))), Settings::default())
            .expect("the preset is a valid model")
    }

    /// The same traits and classes with other settings.
    ///
    /// # Errors
    /// A setting is out of its range.
    pub fn with_settings(mut self, settings: Settings) -> Result<Self, Error> {
        self.0.settings = settings;
        self.0.check()?;
        Ok(self)
    }

    /// The numbers that tune the network.
    pub fn settings(&self) -> Settings {
        self.0.settings
    }

    /// The traits' names.
    pub fn traits(&self) -> &[String] {
        &self.0.traits
    }

    /// The classes' names.
    pub fn classes(&self) -> &[String] {
        &self.0.classes
    }

    /// The number of the trait with this name.
    pub fn trait_index(&self, name: &str) -> Option<usize> {
        self.0.traits.iter().position(|other| other == name)
    }

    /// The number of the class with this name.
    pub fn class_index(&self, name: &str) -> Option<usize> {
        self.0.classes.iter().position(|other| other == name)
    }
}

impl Definition {
    pub fn check(&self) -> Result<(), Error> {
        check_names("traits", &self.traits, MAX_TRAITS)?;
        check_names("classes", &self.classes, MAX_CLASSES)?;
        self.settings.check(self.traits.len())?;
        for (name, weight) in self.traits.iter().zip(&self.weights) {
            if !(0.0..=1e6).contains(weight) {
                return Err(Error::BadModel(format!("the weight of `{name}` is {weight}, but must be from 0 to 1e6")));
            }
        }
        for (name, antigen) in self.classes.iter().zip(&self.antigens) {
            self.check_traits(antigen).map_err(|cause| Error::BadModel(format!("in the class `{name}`, {cause}")))?;
        }
        Ok(())
    }

    pub fn check_traits(&self, values: &[u8]) -> Result<(), Error> {
        let (given, wanted, max) = (values.len(), self.traits.len(), self.settings.trait_max);
        if given != wanted {
            return Err(Error::BadTraits(format!("{given} traits were given, but the model has {wanted}")));
        }
        match self.traits.iter().zip(values).find(|(_, value)| **value > max) {
            Some((name, value)) => Err(Error::BadTraits(format!("`{name}` is {value}, but must be from 0 to {max}"))),
            None => Ok(()),
        }
    }

    /// The weighted squared distance between two characters.
    #[inline(always)]
    pub fn pair_squared(&self, a: &[u8], b: &[u8]) -> f32 {
        let terms = a.iter().zip(b).zip(&self.weights);
        terms.fold(0.0, |sum, ((&a, &b), weight)| sum + weight * (i32::from(a) - i32::from(b)).pow(2) as f32)
    }

    /// The squared distance to each class's antigen, in which all traits weigh the same.
    pub fn class_squared(&self, traits: &[u8]) -> impl Iterator<Item = u32> {
        self.antigens
            .iter()
            .map(|antigen| traits.iter().zip(antigen).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum())
    }

    pub fn nearest_class(&self, traits: &[u8]) -> u8 {
        let nearest = (0..=u8::MAX).zip(self.class_squared(traits)).min_by_key(|&(_, squared)| squared);
        nearest.expect("a model has a class").0
    }
}

fn check_names(kind: &str, names: &[String], limit: usize) -> Result<(), Error> {
    if !(1..=limit).contains(&names.len()) {
        return Err(Error::BadModel(format!("a model needs 1 to {limit} {kind}, but this has {}", names.len())));
    }
    for (index, name) in names.iter().enumerate() {
        if name.trim().is_empty() {
            return Err(Error::BadModel(format!("one of the {kind} has no name")));
        }
        if names[..index].contains(name) {
            return Err(Error::BadModel(format!("two {kind} are called `{name}`")));
        }
    }
    Ok(())
}
