//! What a brain's `explain` reports.

/// How one evaluator of an active choice scores now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score<'a, Entity = crate::Entity> {
    /// The choice's name.
    pub choice: &'a str,
    /// The evaluator's name.
    pub evaluator: &'a str,
    /// The evaluator's rank.
    pub rank: i32,
    /// The name of the target list that `target` is from.
    pub list: Option<&'a str>,
    /// The record, for an evaluator with `each`, which is reported once a record.
    pub target: Option<Entity>,
    /// The score, or `None` if the evaluator is not eligible.
    pub score: Option<f32>,
    /// Whether this is the branch that is running.
    pub picked: bool,
    /// The evaluator's pairs, in source order.
    pub pairs: &'a [Pair<'a>],
}

/// One `INPUT: CURVE` of an evaluator.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair<'a> {
    /// The input as the graph writes it.
    pub name: &'a str,
    /// The input, clamped to [0, 1].
    pub input: f32,
    /// The curve's response.
    pub value: f32,
}

impl<'a, Entity> Score<'a, Entity> {
    /// `score` counts as eligible if it is above 0. `record` is a list's name and an id.
    #[doc(hidden)]
    pub fn new(
        [choice, evaluator]: [&'a str; 2],
        rank: i32,
        record: Option<(&'a str, Entity)>,
        score: f32,
        picked: bool,
        pairs: &'a [Pair<'a>],
    ) -> Self {
        let (list, target) = record.unzip();
        Self { choice, evaluator, rank, list, target, score: (score > 0.0).then_some(score), picked, pairs }
    }
}

impl<'a> Pair<'a> {
    #[doc(hidden)]
    pub fn new(name: &'a str, input: f32, value: f32) -> Self {
        Self { name, input, value }
    }
}
