//! What a game may choose about its clustering.

use crate::Error;

/// What a game may choose about its clustering. Start from [`Settings::default`] and chain the setters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The radius of every sphere. The default is 175, which is 1.75 m in Unreal's units.
    pub radius: f64,
    /// The age at which [`expire`](crate::Clustering::expire) removes an entry. By default, never.
    pub max_age: Option<f64>,
    /// The most entries of each kind: an insert beyond it removes the oldest. By default there is no limit.
    pub max_entries: Option<usize>,
    /// What travel costs inside a cluster of 1, 2, 3… victims, where open ground costs 1. Larger clusters take
    /// the last cost. The default is 100, 300, 600, 1000, 1700, 2800, 4600, 7500.
    pub costs: Vec<f64>,
    /// The number of members at which [`danger`](crate::Clustering::danger) reaches 1. The default is 8.
    pub full_danger: u32,
}

impl Default for Settings {
    fn default() -> Self {
        let costs = vec![100.0, 300.0, 600.0, 1000.0, 1700.0, 2800.0, 4600.0, 7500.0];
        Self { radius: 175.0, max_age: None, max_entries: None, costs, full_danger: 8 }
    }
}

impl Settings {
    /// Sets the radius of every sphere.
    #[must_use]
    pub fn radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Sets the age at which entries expire.
    #[must_use]
    pub fn max_age(self, age: f64) -> Self {
        Self { max_age: Some(age), ..self }
    }

    /// Sets the most entries of each kind.
    #[must_use]
    pub fn max_entries(self, count: usize) -> Self {
        Self { max_entries: Some(count), ..self }
    }

    /// Sets the table of costs.
    #[must_use]
    pub fn costs(self, costs: impl Into<Vec<f64>>) -> Self {
        Self { costs: costs.into(), ..self }
    }

    /// Sets the number of members at which danger reaches 1.
    #[must_use]
    pub fn full_danger(self, members: u32) -> Self {
        Self { full_danger: members, ..self }
    }

    /// What travel is multiplied by inside a cluster of this many victims.
    pub fn cost(&self, members: usize) -> f64 {
        members.min(self.costs.len()).checked_sub(1).map_or(1.0, |tier| self.costs[tier])
    }

    /// The place in `costs` of a cluster, which is never empty.
    pub(crate) fn tier(&self, members: usize) -> usize {
        members.min(self.costs.len()) - 1
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let refuse = |name, value, expected| Err(Error::OutOfRange { name, value, expected });
        // Beyond these, squared distances would overflow or vanish.
        if !(1e-100..=1e100).contains(&self.radius) {
            return refuse("the radius", self.radius, "a positive number, from 1e-100 to 1e100");
        }
        if let Some(age) = self.max_age.filter(|age| !(age.is_finite() && *age > 0.0)) {
            return refuse("max_age", age, "finite and positive");
        }
        if self.max_entries == Some(0) {
            return refuse("max_entries", 0.0, "at least 1");
        }
        if self.costs.is_empty() {
            return refuse("the number of costs", 0.0, "at least 1");
        }
        if let Some(&cost) = self.costs.iter().find(|cost| !(cost.is_finite() && **cost >= 1.0)) {
            return refuse("a cost", cost, "finite and at least 1, the cost of open ground");
        }
        if self.full_danger == 0 {
            return refuse("full_danger", 0.0, "at least 1");
        }
        Ok(())
    }
}
