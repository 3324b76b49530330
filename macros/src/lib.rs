//! The procedural macro behind `usgraph!`: a thin front on the compiler.

mod features;
mod inline;
mod report;

use std::path::PathBuf;

use proc_macro::{Span, TokenStream, TokenTree};
use usgraph_compiler::build::{self, DiskLoader};
use usgraph_compiler::check::{self, Checked};
use usgraph_compiler::{lower, rust};

use crate::inline::Inline;

/// Takes `(RUNTIME_PATH)`, and then a path in quotes or the text of a graph.
#[doc(hidden)]
#[proc_macro]
pub fn generate(input: TokenStream) -> TokenStream {
    expand(input, false)
}

/// The same, with the graph's plugin and components.
#[doc(hidden)]
#[proc_macro]
pub fn generate_bevy(input: TokenStream) -> TokenStream {
    expand(input, true)
}

fn expand(input: TokenStream, bevy: bool) -> TokenStream {
    let mut tokens = input.into_iter();
    let Some(TokenTree::Group(runtime)) = tokens.next() else {
        return report::error("call this through `usgraph::usgraph!`", Span::call_site());
    };
    let tokens: Vec<TokenTree> = tokens.collect();
    let base = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();

    let (name, inline, whole) = match inline::as_path(&tokens) {
        Some((path, span)) => (path, None, span),
        None => (inline::NAME.to_owned(), Some(Inline::new(tokens)), Span::call_site()),
    };
    let text = match &inline {
        Some(inline) => inline.text.clone(),
        None => match build::read_source(&base.join(&name)) {
            Ok(text) => text,
            Err(cause) => {
                let folder = base.display();
                return report::error(
                    &format!("{name}: {cause}\nthe path is relative to the crate's folder, {folder}"),
                    whole,
                );
            }
        },
    };
    let checked = check::check(&name, &text, &mut DiskLoader { base: base.clone() });

    let mut output = rebuild_triggers(&checked, inline.is_some());
    output.extend(report::diagnostics(&checked, inline.as_ref(), whole));
    match &checked.graph {
        Some(graph) => {
            let program = lower::lower(graph, &checked.sources);
            let features = features::features(&checked, &program, &base, inline.is_some(), bevy);
            output.extend(TokenStream::from(rust::tokens(&program, &features, &runtime.stream().into())));
        }
        None if checked.has_errors() => {}
        None => {
            output.extend(report::error(&format!("{name} is a library: it does not start with `graph NAME`"), whole))
        }
    }
    output
}

/// Names every file that was read, so that Cargo builds again when one changes. None reaches the binary.
fn rebuild_triggers(checked: &Checked, inline: bool) -> TokenStream {
    let files = checked.identities.iter().skip(usize::from(inline));
    files.map(|path| parse(&format!("const _: &[u8] = ::core::include_bytes!({path:?});"))).collect()
}

fn parse(code: &str) -> TokenStream {
    code.parse().expect("generated code is made of Rust's tokens")
}
