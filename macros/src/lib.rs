//! The procedural macro behind `usgraph!`: a thin front on the compiler.

mod family;
mod features;
mod inline;
mod report;

use std::path::{Path, PathBuf};

use proc_macro::{Span, TokenStream, TokenTree};
use usgraph_compiler::build::{self, DiskLoader};
use usgraph_compiler::check::{self, Checked};
use usgraph_compiler::lower;
use usgraph_compiler::program::Program;
use usgraph_compiler::rust::{self, Features};

use crate::inline::Inline;

/// Takes `(RUNTIME_PATH)`, and then a path in quotes, a family, or the text of a graph.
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

/// On a module from `usl gen`, with the path from its file to its graph's. Under `reload` it gives what `usgraph!` would.
/// Otherwise, or if the graph's file is not there, the module stays as it is.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn reloadable(path: TokenStream, module: TokenStream) -> TokenStream {
    let path = inline::as_path(&path.into_iter().collect::<Vec<_>>()).filter(|_| cfg!(feature = "reload"));
    let file = path.and_then(|(path, span)| Some(span.local_file()?.with_file_name(path)));
    let Some(Ok(checked)) = file.map(|file| build::check_file(&build::absolute(&file))) else { return module };
    let mut output = rebuild_triggers(&checked, false);
    if let Some(graph) = &checked.graph {
        let program = lower::lower(graph, &checked.sources);
        let features = features::features(&checked, &program, Path::new(""), false, false);
        output.extend(TokenStream::from(rust::tokens(&program, &features, &parse("::usgraph::__generated").into())));
    } else {
        output.extend([report::diagnostics(&checked, None, Span::call_site()), module]);
    }
    output
}

fn expand(input: TokenStream, bevy: bool) -> TokenStream {
    let mut tokens = input.into_iter();
    let Some(TokenTree::Group(runtime)) = tokens.next() else {
        return report::error("call this through `usgraph::usgraph!`", Span::call_site());
    };
    let tokens: Vec<TokenTree> = tokens.collect();
    let base = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();

    let (runtime, mut output) = (runtime.stream().into(), TokenStream::new());
    if let Some(family) = family::parse(&tokens) {
        let family = match family {
            Ok(family) => family,
            Err(error) => return error.into_compile_error().into(),
        };
        let compile = |path: &syn::LitStr| compile(&path.value(), None, path.span().unwrap(), &base, bevy, &mut output);
        let graphs: Option<Vec<_>> = family.paths.iter().map(compile).collect::<Vec<_>>().into_iter().collect();
        let Some(graphs) = graphs else { return output };
        let parts: Vec<_> = graphs.iter().map(|(checked, program, _)| (program, &checked.sources)).collect();
        let members: Vec<_> = graphs.iter().map(|(_, program, features)| (program, features.clone())).collect();
        output.extend(match usgraph_compiler::family::interface(&family.name(), &parts) {
            Ok(shared) => rust::family_tokens(&shared, &members, &runtime).into(),
            Err(cause) => report::error(&cause, family.name.span().unwrap()),
        });
        return output;
    }

    let (name, inline, whole) = match inline::as_path(&tokens) {
        Some((path, span)) => (path, None, span),
        None => (inline::NAME.to_owned(), Some(Inline::new(tokens)), Span::call_site()),
    };
    if let Some((_, program, features)) = compile(&name, inline.as_ref(), whole, &base, bevy, &mut output) {
        output.extend(TokenStream::from(rust::tokens(&program, &features, &runtime)));
    }
    output
}

/// Checks one graph, and adds to `output` all but its code. `whole` is where to report on a file.
fn compile(
    name: &str,
    inline: Option<&Inline>,
    whole: Span,
    base: &Path,
    bevy: bool,
    output: &mut TokenStream,
) -> Option<(Checked, Program, Features)> {
    let text = match inline.map_or_else(|| build::read_source(&base.join(name)), |inline| Ok(inline.text.clone())) {
        Ok(text) => text,
        Err(cause) => {
            let folder = base.display();
            output.extend(report::error(
                &format!("{name}: {cause}\nthe path is relative to the crate's folder, {folder}"),
                whole,
            ));
            return None;
        }
    };
    let checked = check::check(name, &text, &mut DiskLoader { base: base.to_owned() });
    output.extend([rebuild_triggers(&checked, inline.is_some()), report::diagnostics(&checked, inline, whole)]);
    if checked.graph.is_none() && !checked.has_errors() {
        output.extend(report::error(&format!("{name} is a library: it does not start with `graph NAME`"), whole));
    }
    let program = lower::lower(checked.graph.as_ref()?, &checked.sources);
    let features = features::features(&checked, &program, base, inline.is_some(), bevy);
    Some((checked, program, features))
}

/// Names every file that was read, so that Cargo builds again when one changes. None reaches the binary.
fn rebuild_triggers(checked: &Checked, inline: bool) -> TokenStream {
    let files = checked.identities.iter().skip(usize::from(inline));
    files.map(|path| parse(&format!("const _: &[u8] = ::core::include_bytes!({path:?});"))).collect()
}

fn parse(code: &str) -> TokenStream {
    code.parse().expect("generated code is made of Rust's tokens")
}
