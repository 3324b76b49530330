//! Lays out the Rust that is written to a file.
//!
//! Tokens hold no comments, and prettyplease does not look inside a macro. So both are marked among the tokens, and the
//! marks are replaced in its output.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Out;
use super::text::one_line;

/// Opens a doc comment that stands for a plain one. Every true one opens with a space.
const COMMENT: &str = "~";
/// A statement that only holds a comment.
const CARRIER: &str = "__comment!();";
/// Before a macro's name, a module that stands for a call of it.
const GATE: &str = "mod __";

impl Out<'_> {
    /// A comment before a match arm.
    pub(super) fn arm_comment(&self, text: &str) -> Option<TokenStream> {
        self.to_be_read.then(|| format!("{COMMENT} {}", one_line(text))).map(|text| quote!(#[doc = #text]))
    }

    /// A comment among statements.
    pub(super) fn comment(&self, text: &str) -> Option<TokenStream> {
        self.arm_comment(text).map(|comment| quote!(#comment __comment!();))
    }

    /// Items that the runtime's macro of this name keeps or drops.
    pub(super) fn gated(&self, gate: &str, items: &TokenStream) -> TokenStream {
        let (name, module) = (format_ident!("{gate}"), format_ident!("__{gate}"));
        if self.to_be_read { quote!(mod #module { #items }) } else { quote!(rt::#name! { #items }) }
    }
}

pub(super) fn file(tokens: TokenStream) -> String {
    let text = prettyplease::unparse(&syn::parse2(tokens).expect("generated code is Rust"));
    let (mut out, mut last) = (String::with_capacity(text.len()), "{");
    for line in text.lines().filter(|line| line.trim_start() != CARRIER) {
        let code = line.trim_start();
        let indent = &line[..line.len() - code.len()];
        let opens_item = ["///", "#[", "impl", "static ", "fn ", GATE].iter().any(|start| code.starts_with(start));
        if opens_item && last.ends_with(['}', ';']) && !last.starts_with("//") {
            out.push('\n');
        }
        if let Some(comment) = code.strip_prefix("///").and_then(|rest| rest.strip_prefix(COMMENT)) {
            out.extend([indent, "//", comment, "\n"]);
        } else if let Some((gate, rest)) = code.strip_prefix(GATE).and_then(|rest| rest.split_once(' ')) {
            out.extend([indent, "rt::", gate, "! ", rest, "\n"]);
        } else {
            out.extend([line, "\n"]);
        }
        last = code;
    }
    out
}
