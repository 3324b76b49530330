//! The input `family NAME: "PATH", "PATH"`.

use proc_macro::TokenTree;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Ident, LitStr, Token};

pub struct Family {
    pub name: Ident,
    pub paths: Punctuated<LitStr, Token![,]>,
}

impl Family {
    pub fn name(&self) -> String {
        self.name.unraw().to_string()
    }
}

impl Parse for Family {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (_, name, _): (Ident, _, Token![:]) = (input.parse()?, Ident::parse_any(input)?, input.parse()?);
        Ok(Self { name, paths: Punctuated::parse_terminated(input)? })
    }
}

/// None unless the tokens start with `family`, as no graph does.
pub fn parse(tokens: &[TokenTree]) -> Option<syn::Result<Family>> {
    let is_family = matches!(tokens.first(), Some(TokenTree::Ident(word)) if word.to_string() == "family");
    is_family.then(|| syn::parse(tokens.iter().cloned().collect()))
}
