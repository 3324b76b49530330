//! `usl draw`: a graph as an SVG picture, a card a node, from the root at the left.

mod card;
mod curves;
mod layout;
mod nodes;
mod picture;

use std::path::PathBuf;

use usgraph_compiler::play::script::value;

use crate::error::{Error, Result};
use crate::{files, graphs};

/// Draw a graph as an SVG picture
#[derive(clap::Args)]
pub struct Args {
    /// The .usl file
    graph: PathBuf,
    /// Where to write the picture [default: standard output]
    #[arg(long, value_parser = files::svg_path, value_name = "FILE.svg")]
    out: Option<PathBuf>,
    /// Draw only this choice or sequence, and what it leads to
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// Draw only the nodes within this many arrows of the root, or of --from
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
}

pub fn run(args: Args) -> Result {
    let (graph, checked) = graphs::load(&args.graph)?;
    let mut nodes = nodes::Nodes::of(&graph, &checked.sources);
    if args.from.is_some() || args.depth.is_some() {
        let name = args.from.as_deref().unwrap_or("root");
        let names = || nodes.all.iter().map(|node| node.name.as_str());
        let Some(start) = value::position(names(), name) else {
            let hint = value::suggestion(names(), name);
            return Err(Error::usage(format!("--from: the graph has no choice or sequence `{name}`{hint}")));
        };
        nodes.keep_around(start, args.depth.unwrap_or(usize::MAX));
    }
    let svg = picture::draw(&graph, &nodes);
    match &args.out {
        Some(path) => files::write(path, svg),
        None => out!("{svg}"),
    }
}
