//! The value of a `rotator` key.

/// Three angles in degrees, which a graph never wraps. It converts to and from `[f32; 3]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Rotator {
    /// Up and down.
    pub pitch: f32,
    /// Left and right.
    pub yaw: f32,
    /// About the direction of view.
    pub roll: f32,
}

impl Rotator {
    /// No rotation.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    /// The rotator with these angles.
    #[inline]
    #[must_use]
    pub const fn new(pitch: f32, yaw: f32, roll: f32) -> Self {
        Self { pitch, yaw, roll }
    }
}

impl From<[f32; 3]> for Rotator {
    #[inline]
    fn from([pitch, yaw, roll]: [f32; 3]) -> Self {
        Self { pitch, yaw, roll }
    }
}

impl From<Rotator> for [f32; 3] {
    #[inline]
    fn from(rotator: Rotator) -> Self {
        [rotator.pitch, rotator.yaw, rotator.roll]
    }
}
