//! Moves the numbers in a graph's weights and curves until it picks as its tests and examples say. It does no I/O.
//!
//! The graph is compiled once with a key in the place of each number. Each scoring that matters is then cut down to a
//! short formula in those numbers, a [`Moment`]. An optimiser descends a smooth loss over the moments, and the picks
//! themselves decide what is kept. The interpreter has the last word, on the edited text.

mod descent;
mod examples;
mod moment;
mod numbers;
mod problem;
mod range;
mod search;
mod smooth;
mod suggest;
mod template;
mod tests;
mod texts;
mod tidy;

use std::collections::BTreeMap;

pub use examples::{Example, Outcome, Progress, Unmet};
pub use moment::{Moment, Wanted};
pub use numbers::{Fixed, Number};
pub use suggest::Suggestion;
use usgraph_compiler::check::Checked;
use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::{ChoiceId, FileId};
use usgraph_compiler::interpret::Game;
use usgraph_compiler::play::script::value;
use usgraph_compiler::source::Span;

use self::range::Range;
use self::template::Template;

/// Which numbers may move. A name also stands for every number whose name goes on from it after a dot.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// If there are any, only these move. A library's numbers move only if they are named here.
    pub only: Vec<String>,
    /// These never do.
    pub pinned: Vec<String>,
}

/// A new value for one literal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The number's name.
    pub name: String,
    /// Its place, in the files that were checked.
    pub span: Span,
    /// The text that is there.
    pub old: String,
    /// The text to put there.
    pub new: String,
}

/// Every number of a graph's weights and curves, in the order of their places.
///
/// # Errors
/// If a name in the selection matches none.
pub fn numbers(checked: &Checked, selection: &Selection) -> Result<Vec<Number>, String> {
    Ok(select(checked, selection)?.numbers)
}

fn select(checked: &Checked, Selection { only, pinned }: &Selection) -> Result<numbers::Found, String> {
    let mut found = usgraph_dsl::with_stack(|| numbers::find(checked));
    if let Some(name) = only.iter().chain(pinned).find(|name| !found.numbers.iter().any(|it| it.is_under(name))) {
        let depth = name.matches('.').count();
        let mut names: Vec<&str> = found
            .numbers
            .iter()
            .map(|it| it.name.match_indices('.').nth(depth).map_or(&*it.name, |(at, _)| &it.name[..at]))
            .collect();
        names.dedup();
        return Err(format!("no number is called `{name}`{}", value::suggestion(names.into_iter(), name)));
    }
    for number in &mut found.numbers {
        let is_among = |names: &[String]| names.iter().any(|name| number.is_under(name));
        number.fixed = match number.fixed {
            fixed if fixed.is_some() || is_among(pinned) => Some(Fixed::Pinned),
            _ if is_among(only) => None,
            _ if !only.is_empty() => Some(Fixed::NotNamed),
            _ => (number.span.file != FileId(0)).then_some(Fixed::InLibrary),
        };
    }
    Ok(found)
}

/// The new text of each file that the edits change.
pub fn apply(checked: &Checked, edits: &[Edit]) -> BTreeMap<FileId, String> {
    texts::replaced(checked, edits.iter().map(|edit| (edit.span, edit.new.clone())).collect())
}

/// Tunes one graph.
pub struct Tuner<'a> {
    checked: &'a Checked,
    /// Those that may move, and the range of each. A list of values is in the same order.
    numbers: Vec<Number>,
    ranges: Vec<Range>,
    template: Template,
}

impl<'a> Tuner<'a> {
    /// # Errors
    /// If `checked` has no graph, or a name in the selection matches no number. The reason starts in lower case.
    pub fn new(checked: &'a Checked, selection: &Selection) -> Result<Self, String> {
        checked.graph.as_ref().ok_or("only a graph without errors can be tuned")?;
        let mut found = select(checked, selection)?;
        found.keep_movable();
        let numbers::Found { numbers, keyed_curves, .. } = found;
        let template = Template::new(checked, &numbers, &keyed_curves)?;
        Ok(Self { checked, ranges: numbers.iter().map(|number| number.range).collect(), numbers, template })
    }

    /// A scoring, from the brain and the game as it reads them. Ids and slots are those of the graph's program. Of a
    /// weighted choice, the likeliest counts as the pick.
    pub fn moment<G: Game>(&mut self, brain: &[Word], game: &G, choice: ChoiceId) -> Moment {
        self.template.moment(brain, game, choice, false)
    }

    /// What the numbers in the file pick.
    pub fn pick(&self, moment: &Moment) -> Wanted {
        moment.pick(&self.start(), &mut Vec::new())
    }

    fn start(&self) -> Vec<f32> {
        self.numbers.iter().map(Number::value).collect()
    }

    fn edits(&self, values: &[f32]) -> Vec<Edit> {
        let edit = |(Number { name, span, .. }, value): (&Number, &f32)| {
            let old = self.checked.sources[span.file].text[span.start..span.end].to_owned();
            // A whole number is written as the old one was, and a large one as a float, since an int is 32 bits.
            let is_plain = value.abs() < 1e9 && !old.ends_with(".0");
            Edit {
                name: name.clone(),
                span: *span,
                old,
                new: if is_plain { format!("{value}") } else { format!("{value:?}") },
            }
        };
        self.numbers.iter().zip(values).filter(|(number, value)| number.value() != **value).map(edit).collect()
    }

    fn replacements(&self, values: &[f32]) -> Vec<(Span, String)> {
        self.edits(values).into_iter().map(|edit| (edit.span, edit.new)).collect()
    }
}
