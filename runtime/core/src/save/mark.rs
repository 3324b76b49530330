//! Tells apart the steps in which one owner runs the same thing, after steps have been added, removed or retuned.

use alloc::string::String;

/// What a step is known by besides its path. Its *twins* are the steps whose paths differ from its own only in numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "[u32; 7]", into = "[u32; 7]")
)]
pub struct Mark {
    /// How many twins there are, itself included.
    pub twins: u32,
    /// A hash of what all of its owner's steps run.
    pub shape: u32,
    /// A hash of its arguments as they are written.
    pub arguments: u32,
    /// Hashes of what runs before it and after it.
    pub neighbours: [u32; 2],
    /// How many twins have these arguments.
    pub alike: u32,
    /// How many have these arguments and these neighbours.
    pub same: u32,
}

impl From<Mark> for [u32; 7] {
    fn from(Mark { twins, shape, arguments, neighbours: [before, after], alike, same }: Mark) -> Self {
        [twins, shape, arguments, before, after, alike, same]
    }
}

impl From<[u32; 7]> for Mark {
    fn from([twins, shape, arguments, before, after, alike, same]: [u32; 7]) -> Self {
        Self { twins, shape, arguments, neighbours: [before, after], alike, same }
    }
}

/// A path without its numbers, which twins share.
pub fn kin(path: &str) -> String {
    path.split('/').flat_map(|part| [part.split('#').next().unwrap_or_default(), "/"]).collect()
}

/// The path that a saved step has now, among its `twins` as they are now. None if that is in doubt.
pub(super) fn follow<'a>(path: &str, saved: Mark, twins: &[(&'a str, Mark)]) -> Option<&'a str> {
    let only = |fits: &dyn Fn(&Mark) -> bool| {
        let mut found = twins.iter().filter(|(_, mark)| fits(mark));
        found.next().filter(|_| found.next().is_none()).map(|&(path, _)| path)
    };
    let as_many = twins.len() == saved.twins as usize;
    if as_many && saved.twins == 1 {
        return Some(twins[0].0);
    }
    let is_alike = |mark: &Mark| mark.arguments == saved.arguments;
    let by_arguments = only(&is_alike).filter(|_| saved.alike == 1);
    let in_place = twins.iter().find(|(now, _)| as_many && *now == path);
    if let Some(&(path, _)) = in_place.filter(|(_, mark)| mark.shape == saved.shape) {
        // Only arguments have changed. If its own have gone to a twin, the two may have changed places.
        return by_arguments.is_none_or(|moved| moved == path).then_some(path);
    }
    let retuned = as_many && !twins.iter().any(|(_, mark)| is_alike(mark));
    let shared = |mark: &Mark| {
        let sides = mark.neighbours.iter().zip(saved.neighbours).filter(|(now, then)| **now == *then);
        if retuned || is_alike(mark) { sides.count() } else { 0 }
    };
    let by_neighbours = || only(&|mark| shared(mark) == 2).filter(|_| saved.same == 1);
    let by_one_side = || only(&|mark| shared(mark) > 0).filter(|now| as_many && *now == path);
    by_arguments.or_else(by_neighbours).or_else(by_one_side)
}
