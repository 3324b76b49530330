//! What the page draws: the outline of a text, with the compiler's findings. `web/src/model.ts` has the same types.

mod curves;
mod memory;
mod problems;

use std::collections::BTreeMap;

use serde::Serialize;
use usgraph_compiler::check::Checked;

use self::curves::Plots;
use self::memory::Piece;
use crate::edit::Work;
use crate::outline::{Kind, Part};
use crate::utf16::Utf16Offsets;

pub use curves::OneCurve;
pub use memory::Memory;

#[derive(Serialize)]
pub struct Model<'a> {
    revision: u64,
    parts: Vec<Piece>,
    /// Of each part, in UTF-16 units as the page counts. Apart from the parts, since an edit shifts all that follow it.
    spans: Vec<[usize; 2]>,
    problems: Vec<problems::Problem<'a>>,
    /// The files that it depends on, whether or not they could be read.
    libraries: &'a [String],
    compiles: bool,
}

/// What is empty is left out, which halves the size for a large graph.
#[derive(Serialize)]
struct View<'a> {
    id: &'a str,
    kind: Kind,
    name: &'a str,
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
    /// Its curve at even steps from 0 to 1, in thousandths.
    #[serde(skip_serializing_if = "Option::is_none")]
    plot: Option<Vec<u16>>,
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
    /// A step that holds arms.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    block: bool,
}

impl<'a> Model<'a> {
    /// `since` is the revision of the model that the page holds.
    pub fn new(work: &'a Work, checked: &'a Checked, memory: &Memory, since: Option<u64>) -> Self {
        let Work { text, outline, libraries, .. } = work;
        let offsets = Utf16Offsets::new(text);
        let drafts = outline.drafts();
        // The library leads to what this file extends or overrides.
        let varied = outline.own().filter(|(_, part)| part.kind.is_shared() && !part.prefixes.is_empty());
        let reached = outline.find("root").map(|root| outline.reach(varied.map(|(index, _)| index).chain([root])));
        let mut plots = Plots::new(checked);
        let parts = outline.parts.iter().enumerate().map(|(index, part)| {
            let text = work.source_of(part);
            let is_node = part.kind.is_shared() || part.kind.is_step();
            let curve = part.slot("curve").and_then(|slot| slot.value);
            let view = View {
                id: &part.id,
                kind: part.kind,
                name: &part.name,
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
                inactive: is_node && reached.as_ref().is_some_and(|reached| !reached.contains_key(&index)),
                draft: drafts.contains(&index),
                block: part.is_block(),
            };
            serde_json::to_string(&view).expect("a part is plain data")
        });
        let (revision, parts) = memory.advance(since, (text, &work.tree), parts.collect());
        let span = |part: &Part| match part.library {
            Some(_) => [0, 0],
            None => [part.span.start, part.span.end].map(|at| offsets.at(at)),
        };
        Self {
            revision,
            parts,
            spans: outline.parts.iter().map(span).collect(),
            problems: problems::list(checked, outline, &drafts, &offsets),
            libraries: &libraries.named,
            compiles: checked.graph.is_some(),
        }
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
