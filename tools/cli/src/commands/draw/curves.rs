//! The small plots of curves. Each is drawn once, however many pairs use it.

use std::collections::BTreeSet;

use usgraph_compiler::expr::{Leaf, Op, Word};
use usgraph_compiler::graph::Graph;
use usgraph_compiler::ids::ExprId;

pub const WIDTH: f32 = 46.0;
pub const HEIGHT: f32 = 28.0;
const INSET: f32 = 3.0;
const SEGMENTS: u8 = 60;

#[derive(Default)]
pub struct Curves(BTreeSet<ExprId>);

impl Curves {
    pub fn place(&mut self, curve: ExprId, x: f32, y: f32) -> String {
        self.0.insert(curve);
        format!(r##"<use xlink:href="#curve-{}" x="{x}" y="{y}"/>"##, curve.0)
    }

    pub fn definitions(&self, graph: &Graph) -> String {
        self.0.iter().map(|&curve| definition(graph, curve)).collect()
    }
}

/// Whether it reads more than `x`. Its plot then shows it with the keys at their defaults, and is dashed.
fn varies(graph: &Graph, curve: ExprId) -> bool {
    let parts = graph.exprs.needed([curve], |_| false);
    parts.iter().any(|&id| matches!(graph.exprs.op(id), Op::Leaf(_, leaf) if leaf != Leaf::X))
}

fn definition(graph: &Graph, curve: ExprId) -> String {
    let (right, bottom) = (WIDTH - INSET, HEIGHT - INSET);
    let point = |step: u8| {
        let x = f32::from(step) / f32::from(SEGMENTS);
        let value = graph.exprs.evaluate(curve, |leaf| match leaf {
            Leaf::X => x.into(),
            Leaf::Key(cell) => graph.interface.keys[cell.key].default[usize::from(cell.part)],
            _ => Word::default(),
        });
        // NaN makes an evaluator ineligible, as 0 mostly does.
        format!("{:.1},{:.1}", INSET + x * (right - INSET), bottom - value.float().max(0.0) * (bottom - INSET))
    };
    let points = (0..=SEGMENTS).map(point).collect::<Vec<_>>().join(" ");
    let dashes = if varies(graph, curve) { r#" stroke-dasharray="3 2""# } else { "" };
    // Colours are `currentColor`, so that the plot greys with its card.
    format!(
        r##"<g id="curve-{}"><rect width="{WIDTH}" height="{HEIGHT}" rx="4" fill="#f6f8fb" stroke="#dde3ec"/><polygon points="{INSET},{bottom} {points} {right},{bottom}" fill="currentColor" opacity=".13"/><polyline points="{points}" fill="none" stroke="currentColor" stroke-width="1.5" stroke-linejoin="round"{dashes}/></g>
"##,
        curve.0
    )
}
