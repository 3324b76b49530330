//! Points, the one radius that all spheres share, and directions in fixed point.

pub(crate) type Point = [f64; 3];

pub(crate) fn point<S: Into<f64>>(value: impl Into<[S; 3]>) -> Point {
    value.into().map(Into::into)
}

#[inline]
pub(crate) fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[inline]
pub(crate) fn sub(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
pub(crate) fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
pub(crate) fn squared_distance(a: Point, b: Point) -> f64 {
    dot(sub(a, b), sub(a, b))
}

/// The radius, with the bounds that follow from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Radius {
    pub length: f64,
    /// The greatest squared distance that is inside a sphere. The tolerance keeps the ends of a pair inside.
    pub inside: f64,
    /// The greatest squared distance at which two lone entries pair.
    pub pairing: f64,
    /// Added to the reach of a search, so that rounding never hides a cluster from it.
    pub margin: f64,
}

impl Radius {
    pub fn new(length: f64) -> Self {
        let squared = length * length;
        Self { length, inside: squared * (1.0 + 1e-9), pairing: 4.0 * squared, margin: length * 1e-6 }
    }

    pub fn covers(&self, centre: Point, position: Point) -> bool {
        squared_distance(centre, position) <= self.inside
    }
}

/// A unit vector in fixed point, or zero. Sums of these are exact, so a member that leaves takes away
/// just what it brought.
pub(crate) type Heading = [i32; 3];

pub(crate) const HEADING_UNIT: f64 = (1 << 30) as f64;

pub(crate) fn heading(direction: Point) -> Heading {
    let largest = direction.iter().fold(0.0, |largest: f64, part| largest.max(part.abs()));
    if largest == 0.0 {
        return [0; 3];
    }
    // Scaled first, so that the squares neither overflow nor vanish.
    normalize(direction.map(|part| part / largest)).map(|part| (part * HEADING_UNIT).round() as i32)
}

/// The direction of a sum of `count` headings: zero if they cancel to within their rounding.
pub(crate) fn mean_direction(sum: [i64; 3], count: usize) -> Point {
    if sum.iter().all(|part| part.unsigned_abs() <= count as u64) {
        return [0.0; 3];
    }
    normalize(sum.map(|part| part as f64))
}

fn normalize(vector: Point) -> Point {
    let length = dot(vector, vector).sqrt();
    vector.map(|part| part / length)
}
