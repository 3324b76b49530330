//! One node as a card. The font has a fixed pitch, so text can be measured without knowing which font it is.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::curves::{self, Curves};
use super::nodes::{Branch, Node, NodeKind, Nodes, Step, StepKind};
use crate::markup::escape;

/// The widths of a character of a name and of other text, at the sizes in `style.css`.
const NAME_PITCH: f32 = 7.9;
const PITCH: f32 = 6.65;
/// The most that a card's contents may be wide.
const ROOM: f32 = 400.0;
const MOST_LINES: usize = 4;
const PADDING: f32 = 12.0;
const LINE: f32 = 16.0;
const PILL: f32 = 20.0;
const INDENT: f32 = 24.0;
const MOST_INDENTS: usize = 8;
pub const HEADER: f32 = 32.0;

pub struct Card {
    pub width: f32,
    pub height: f32,
    /// Where each link leaves: the right end of its pill, and the node that it leads to.
    pub ports: Vec<([f32; 2], usize)>,
    /// Relative to the card's corner.
    pub svg: String,
}

struct Pen<'a> {
    nodes: &'a Nodes,
    curves: &'a mut Curves,
    card: Card,
    /// Where the lines between branches go, which can be drawn only once the width is known.
    rules: Vec<f32>,
}

pub fn card(nodes: &Nodes, index: usize, curves: &mut Curves) -> Card {
    let node = &nodes.all[index];
    let card = Card { width: 90.0, height: 0.0, ports: Vec::new(), svg: String::new() };
    let mut pen = Pen { nodes, curves, card, rules: Vec::new() };
    pen.header(node, nodes.reachable[index]);
    let header = pen.card.height;
    for (position, branch) in node.branches.iter().enumerate() {
        pen.rules.extend((position > 0).then_some(pen.card.height));
        pen.branch(branch, node.kind);
    }
    let Pen { mut card, rules, .. } = pen;
    (card.width, card.height) = (card.width.ceil(), card.height.max(header + 8.0));
    let (width, height) = (card.width, card.height);
    let rules: String = rules.iter().map(|y| format!("M0 {y}H{width}")).collect();
    let top = format!("M0 {header}V8a8 8 0 0 1 8-8H{}a8 8 0 0 1 8 8V{header}z", width - 8.0);
    card.svg = format!(
        r#"<rect class="card" width="{width}" height="{height}" rx="8"/><path class="head" d="{top}"/><path class="rule" d="{rules}"/>{}"#,
        card.svg
    );
    card
}

pub fn class(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Root => "root",
        NodeKind::Sequence => "sequence",
        NodeKind::Choice => "choice",
    }
}

impl Pen<'_> {
    fn header(&mut self, node: &Node, reachable: bool) {
        let end = self.text("title", &node.name, &node.doc, [PADDING, 21.0], NAME_PITCH);
        let note = (!reachable).then(|| "unreachable".to_owned());
        let notes: Vec<String> = note.into_iter().chain(node.options.iter().cloned()).collect();
        self.card.height = self.options("setting", &notes, end, 21.0) + HEADER - 21.0;
    }

    fn branch(&mut self, branch: &Branch, kind: NodeKind) {
        let mut y = self.card.height + 3.0;
        if kind == NodeKind::Choice {
            let (class, name) = branch.name.as_ref().map_or(("fallback", "otherwise"), |name| ("name", name));
            let end = self.text(class, name, &branch.doc, [PADDING, y + LINE], NAME_PITCH);
            y = self.options("option", &branch.options, end, y + LINE) + 1.0;
        }
        for condition in &branch.conditions {
            [_, y] = self.paragraph("condition", condition, [PADDING, y + LINE]);
        }
        y += 6.0;
        for pair in &branch.pairs {
            self.card.svg += &self.curves.place(pair.curve, PADDING, y);
            let x = PADDING + curves::WIDTH + 8.0;
            self.text("input", &pair.input, "", [x, y + 11.0], PITCH);
            y = self.paragraph("curve", &pair.curve_text, [x, y + curves::HEIGHT - 3.0])[1] + 7.0;
        }
        self.card.height = self.chain(&branch.steps, y + 1.0) + 9.0;
    }

    /// Writes options from `x` on, over as many lines as they need, and gives the last line's baseline.
    fn options(&mut self, class: &str, options: &[String], mut x: f32, mut y: f32) -> f32 {
        for option in options {
            x += 10.0;
            if x + option.width() as f32 * PITCH > PADDING + ROOM {
                (x, y) = (PADDING, y + LINE);
            }
            [x, y] = self.paragraph(class, option, [x, y]);
        }
        y
    }

    /// Lays pills out in lines from `top`, and gives their bottom. A link ends its line, to leave its arrow a way out.
    /// What a block holds is indented under it, with a bar beside each arm.
    fn chain(&mut self, steps: &[Step], mut top: f32) -> f32 {
        let (mut x, mut ended, mut depth) = (PADDING, false, 0);
        let margin = |depth: usize| PADDING + depth.min(MOST_INDENTS) as f32 * INDENT;
        for step in steps {
            let joint = step.joint.width() as f32 * PITCH + 5.0;
            let overflows = x + joint + step.text.width() as f32 * PITCH + 16.0 > PADDING + ROOM;
            if x > PADDING && (ended || overflows || step.opens || step.depth != depth) {
                (x, top, depth) = (margin(step.depth), top + PILL + 4.0, step.depth);
                for level in 1..=depth.min(MOST_INDENTS) {
                    let from = if step.opens && level == depth { top + 1.0 } else { top - 4.0 };
                    self.card.svg +=
                        &format!(r#"<path class="arm" d="M{} {from}V{}"/>"#, margin(level) - 5.0, top + PILL);
                }
            }
            self.text("joint", step.joint, "", [x, top + 14.0], PITCH);
            x = self.pill(step, x + joint, top) + 5.0;
            ended = matches!(step.kind, StepKind::Link(_));
        }
        if steps.is_empty() { top - 4.0 } else { top + PILL }
    }

    fn pill(&mut self, step: &Step, x: f32, top: f32) -> f32 {
        let (text, width) = label("", &step.text, "", [x + 8.0, top + 14.0], PITCH, PADDING + ROOM - x - 16.0);
        let width = (width + 16.0).round();
        let (class, radius) = match step.kind {
            StepKind::Task => ("task".into(), 4),
            StepKind::BuiltIn => ("built-in".into(), 4),
            StepKind::Link(node) => (format!("to-{}", class(self.nodes.all[node].kind)), 10),
        };
        let shape = format!(r#"<rect x="{x:.1}" y="{top}" width="{width}" height="{PILL}" rx="{radius}"/>"#);
        let mut pill = format!(r#"<g class="{class}">{shape}{text}</g>"#);
        if let StepKind::Link(node) = step.kind {
            self.card.ports.push(([x + width, top + PILL / 2.0], node));
            if self.nodes.shown[node] {
                pill = format!(r##"<a xlink:href="#node-{node}">{pill}</a>"##);
            }
        }
        self.card.svg += &pill;
        self.reach(x + width)
    }

    /// Writes text over a few lines if it needs them, and gives where it ends.
    fn paragraph(&mut self, class: &str, mut text: &str, [left, mut y]: [f32; 2]) -> [f32; 2] {
        let mut x = left;
        for _ in 1..MOST_LINES {
            let columns = ((PADDING + ROOM - x) / PITCH + 0.01) as usize;
            let spaces = text.match_indices(' ').map(|(at, _)| at).take_while(|&at| text[..at].width() <= columns);
            let Some(at) = spaces.last().filter(|_| text.width() > columns) else { break };
            self.text(class, &text[..at], "", [x, y], PITCH);
            (text, x, y) = (&text[at + 1..], left + 2.0 * PITCH, y + LINE - 2.0);
        }
        [self.text(class, text, "", [x, y], PITCH), y]
    }

    /// Writes a line of text, and gives its right end.
    fn text(&mut self, class: &str, text: &str, tip: &str, at: [f32; 2], pitch: f32) -> f32 {
        let (svg, width) = label(class, text, tip, at, pitch, PADDING + ROOM - at[0]);
        self.card.svg += &svg;
        self.reach(at[0] + width)
    }

    fn reach(&mut self, x: f32) -> f32 {
        self.card.width = self.card.width.max(x + PADDING);
        x
    }
}

/// A `<text>` and its width. What does not fit is cut off, and shown whole in the tooltip.
fn label(class: &str, text: &str, tip: &str, [x, y]: [f32; 2], pitch: f32, room: f32) -> (String, f32) {
    let columns = (room / pitch + 0.01) as usize;
    let (shown, tip) = if text.width() <= columns {
        (text.to_owned(), tip.to_owned())
    } else {
        let mut used = 0;
        let fits = |c: &char| {
            used += c.width().unwrap_or(1);
            used < columns
        };
        (text.chars().take_while(fits).chain(['…']).collect(), format!("{text}\n{tip}"))
    };
    let mut svg = format!(r#"<text class="{class}" x="{x:.1}" y="{y}">{}</text>"#, escape(&shown));
    if !tip.is_empty() {
        svg = format!("<g><title>{}</title>{svg}</g>", escape(tip.trim()));
    }
    (svg, shown.width() as f32 * pitch)
}
