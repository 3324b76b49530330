//! Puts the cards and their arrows together as one SVG document.

use usgraph_compiler::graph::Graph;

use super::card::{self, Card, HEADER};
use super::curves::Curves;
use super::layout::{Block, Layout, layout};
use super::nodes::Nodes;
use crate::markup::escape;

const MARGIN: f32 = 24.0;
const TITLE: f32 = 40.0;

pub fn draw(graph: &Graph, nodes: &Nodes) -> String {
    let mut shown: Vec<usize> = (0..nodes.all.len()).filter(|&node| nodes.shown[node]).collect();
    shown.sort_by_key(|&node| !nodes.reachable[node]);
    let mut block_of = vec![None; nodes.all.len()];
    shown.iter().enumerate().for_each(|(block, &node)| block_of[node] = Some(block));

    let mut curves = Curves::default();
    let mut cards: Vec<Card> = shown.iter().map(|&node| card::card(nodes, node, &mut curves)).collect();
    cards.iter_mut().for_each(|card| card.ports.retain(|&(_, node)| nodes.shown[node]));
    let block = |card: &Card| Block {
        size: [card.width, card.height],
        arrows: card.ports.iter().filter_map(|&([_, y], node)| Some((y, block_of[node]?))).collect(),
    };
    let blocks: Vec<Block> = cards.iter().map(block).collect();
    let Layout { size, corners, routes } = layout(&blocks);

    let (mut drawn, mut arrows) = (String::new(), String::new());
    for (at, (card, &node)) in cards.iter().zip(&shown).enumerate() {
        let (class, [x, y]) = (card::class(nodes.all[node].kind), corners[at]);
        let state = if nodes.reachable[node] { "" } else { " unreachable" };
        let place = format!("translate({x} {y})");
        drawn += &format!("<g id=\"node-{node}\" class=\"{class}{state}\" transform=\"{place}\">{}</g>\n", card.svg);
        for ((&(port, _), &(_, to)), route) in card.ports.iter().zip(&blocks[at].arrows).zip(&routes[at]) {
            let path = arrow([x + port[0], y + port[1]], route, corners[to]);
            arrows += &format!("<path class=\"arrow{state}\" d=\"{path}\"/>\n");
        }
    }

    let (name, doc) = (escape(&graph.interface.name), escape(&graph.interface.doc));
    let width = size[0].max(graph.interface.name.chars().count().min(100) as f32 * 12.0) + 2.0 * MARGIN;
    let (height, top) = (size[1] + TITLE + 2.0 * MARGIN, MARGIN + TITLE);
    let (style, definitions) = (include_str!("style.css"), curves.definitions(graph));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{name}</title><desc>{doc}</desc>
<style>
{style}</style>
<defs>
<marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z" fill="#7886a0"/></marker>
{definitions}</defs>
<rect width="100%" height="100%" fill="#f3f5f9"/>
<text class="graph" x="{MARGIN}" y="{TITLE}">{name}</text>
<g transform="translate({MARGIN} {top})">
{drawn}{arrows}</g>
</svg>
"##
    )
}

/// Without a route it is a stub that only points the way.
fn arrow([x, y]: [f32; 2], route: &[[f32; 3]], target: [f32; 2]) -> String {
    let mut path = format!("M{x:.1} {y}");
    let Some((&[_, mut from_x, mut from_y], lanes)) = route.split_first() else { return path + "h24" };
    path += &format!("H{from_x}");
    for &[left, right, y] in lanes.iter().chain([&[target[0] - 10.0, target[0] - 1.0, target[1] + HEADER / 2.0]]) {
        let middle = (from_x + left) / 2.0;
        path += &format!("C{middle} {from_y} {middle} {y} {left} {y}H{right}");
        (from_x, from_y) = (right, y);
    }
    path
}
