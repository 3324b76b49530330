//! What the page draws: the outline of a text, with the compiler's findings. `web/src/model.ts` has the same types.

mod curves;
mod offsets;
mod problems;

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use usgraph_compiler::check::Checked;

use self::curves::Plots;
use self::offsets::Offsets;
use crate::outline::{Kind, Library, Outline, Part};

#[derive(Serialize)]
pub struct Model<'a> {
    parts: Vec<View<'a>>,
    problems: Vec<problems::Problem<'a>>,
    /// Curves at even steps from 0 to 1, in thousandths.
    plots: Vec<Vec<u16>>,
    compiles: bool,
}

/// What is empty is left out, which halves the size for a large graph.
#[derive(Serialize)]
struct View<'a> {
    id: &'a str,
    kind: Kind,
    name: &'a str,
    /// In UTF-16 units, as the page counts.
    span: [usize; 2],
    #[serde(skip_serializing_if = "str::is_empty")]
    doc: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<&'a str>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    slots: BTreeMap<&'a str, &'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    args: Vec<[&'a str; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    prefixes: Vec<&'a str>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    links: BTreeMap<crate::outline::Port, &'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    family: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    compound: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    plot: Option<usize>,
    /// For each key of a `keys` curve: its time, its value, and the slopes that it arrives and leaves with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    points: Vec<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    library: Option<&'a str>,
    /// The root does not lead to it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    inactive: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    draft: bool,
}

impl<'a> Model<'a> {
    pub fn new(text: &'a str, outline: &'a Outline, libraries: &'a [Library], checked: &'a Checked) -> Self {
        let offsets = Offsets::new(text);
        let drafts = outline.drafts();
        let reached: Option<HashSet<usize>> =
            outline.find("root").map(|root| outline.reach(root).into_keys().collect());
        let mut plots = Plots::new(checked);
        let parts = outline.parts.iter().enumerate().map(|(index, part)| {
            let library = libraries.iter().find(|library| Some(&library.path) == part.library.as_ref());
            let text = library.map_or(text, |library| &library.text);
            let is_node = part.kind.is_shared() || part.kind.is_step();
            let curve = part.slot("curve").and_then(|slot| slot.value);
            View {
                id: &part.id,
                kind: part.kind,
                name: &part.name,
                span: if library.is_some() {
                    [0, 0]
                } else {
                    [part.span.start, part.span.end].map(|at| offsets.utf16(at))
                },
                doc: &part.doc,
                parent: part.parent.map(|parent| &*outline[parent].id),
                slots: part
                    .slots
                    .iter()
                    .map(|slot| (slot.name, slot.value.map_or("", |span| &text[span.range()])))
                    .collect(),
                args: arguments(part, text),
                prefixes: part.prefixes.iter().map(|(word, _)| *word).collect(),
                links: part.outputs.iter().filter_map(|o| Some((o.port, &*outline[o.link?.target].id))).collect(),
                family: part.family,
                compound: part.compound,
                plot: curve.and_then(|curve| plots.of(part.library.as_deref(), curve.start)),
                points: curve
                    .filter(|_| part.family == Some("keys"))
                    .map_or(Vec::new(), |span| curves::points(&text[span.range()])),
                library: part.library.as_deref(),
                inactive: is_node && reached.as_ref().is_some_and(|reached| !reached.contains(&index)),
                draft: drafts.contains(&index),
            }
        });
        let parts = parts.collect();
        let problems = problems::list(checked, outline, &drafts, &offsets);
        Self { parts, problems, plots: plots.samples, compiles: checked.graph.is_some() }
    }
}

fn arguments<'a>(part: &'a Part, text: &'a str) -> Vec<[&'a str; 2]> {
    let Some(arguments) = &part.arguments else { return Vec::new() };
    let items = arguments.written.iter().flat_map(|args| &args.items).enumerate();
    items
        .map(|(number, arg)| {
            let name = arg.name.as_ref().map(|name| &name.text).or(arguments.positions.get(number));
            [name.map_or("", String::as_str), &text[arg.value.span.range()]]
        })
        .collect()
}
