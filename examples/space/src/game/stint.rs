//! A ship's time in one class, and whether it did what that class is for.

use serde::{Deserialize, Serialize};

use crate::pilot::Role;

/// Something that a class is for.
#[derive(Clone, Copy, Debug)]
pub enum Deed {
    Destroy,
    FireOnRobber,
    Mine,
    Smelt,
    FindMine,
    Buy,
    GetCrystal,
    Upgrade,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stint {
    class: usize,
    deeds: u8,
}

impl Stint {
    pub fn new(role: Role) -> Self {
        Self { class: role as usize, deeds: 0 }
    }

    pub fn role(self) -> Role {
        Role::ALL[self.class % Role::ALL.len()]
    }

    pub fn note(&mut self, deed: Deed) {
        self.deeds |= 1 << deed as u8;
    }

    pub fn is_realised(self) -> bool {
        let needed: &[Deed] = match self.role() {
            Role::Robber => &[Deed::Destroy],
            Role::Defender => &[Deed::FireOnRobber],
            Role::Worker => &[Deed::Mine, Deed::Smelt],
            Role::Scout => &[Deed::FindMine, Deed::Mine],
            Role::Trader => &[Deed::Buy],
            Role::Engineer => &[Deed::GetCrystal, Deed::Smelt, Deed::Upgrade],
        };
        needed.iter().all(|&deed| self.deeds & (1 << deed as u8) != 0)
    }
}

/// How many stints each class has had, and how many were realised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub stints: [u32; 6],
    pub realised: [u32; 6],
}

impl Tally {
    pub fn add(&mut self, stint: Stint) {
        self.stints[stint.role() as usize] += 1;
        self.realised[stint.role() as usize] += u32::from(stint.is_realised());
    }

    /// NaN for a class that nobody has had.
    pub fn percent(&self, role: Role) -> f64 {
        100.0 * f64::from(self.realised[role as usize]) / f64::from(self.stints[role as usize])
    }
}
