//! What is public, a line each, without bodies or docs.

use std::path::Path;

use quote::ToTokens;
use syn::{Attribute, ImplItem, Item, ItemImpl, TraitItem, Visibility};

use super::lookup;

fn text(tokens: impl ToTokens) -> String {
    let tight = [" ,", " :", ": :", ":: ", " (", " <", "< ", " >", "& ", "# ", "? ", " ;"];
    let spaced = tokens.to_token_stream().to_string();
    tight.iter().fold(spaced, |text, mark| text.replace(mark, &mark.replace(' ', ""))).replace(",)", ")")
}

fn shown(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_)) && !attributes.iter().any(|it| text(it) == "#[doc(hidden)]")
}

/// The attributes that users can depend on.
fn promises(attributes: &[Attribute]) -> String {
    let matters =
        |text: &String| ["derive", "non_exhaustive", "repr", "cfg(feature"].iter().any(|it| text.contains(it));
    attributes.iter().map(text).filter(matters).map(|text| text + " ").collect()
}

pub fn of_module(file: &Path, path: &str, lines: &mut Vec<String>) {
    let mut names = Vec::new();
    for item in lookup::items(file) {
        match item {
            Item::Use(import) if shown(&import.vis, &import.attrs) => {
                names.extend(lookup::imports(&import.tree, &[]).into_iter().map(|it| (it, promises(&import.attrs))));
            }
            Item::Mod(module) if shown(&module.vis, &module.attrs) => {
                names.push(((module.ident.to_string(), vec![module.ident.to_string()]), promises(&module.attrs)));
            }
            _ if !definition(item).is_empty() => {
                names.extend(lookup::name_of(item).map(|name| ((name.clone(), vec![name]), String::new())));
            }
            _ => {}
        }
    }
    names.sort();
    for ((name, from), condition) in names {
        lines.push(format!("\n{condition}{path}::{name}"));
        match lookup::find(file, &from).unwrap_or_else(|| panic!("{path}::{name} is not found")) {
            // These have snapshots of their own.
            _ if from[0] == "usgraph" => {}
            (home, None) if home.ends_with("lib.rs") => {}
            (home, None) => of_module(&home, &format!("{path}::{name}"), lines),
            (home, Some(item)) => {
                lines.extend(definition(item));
                lines.extend(impls_of(&home, &lookup::name_of(item).unwrap()));
            }
        }
    }
}

pub fn of_generated(items: &[Item], lines: &mut Vec<String>) {
    for item in items {
        match item {
            Item::Mod(syn::ItemMod { content: Some((_, inside)), ident, .. }) => {
                lines.push(format!("\nmod {ident}"));
                of_generated(inside, lines);
            }
            Item::Macro(feature) if text(&feature.mac.path).starts_with("rt::with_") => {
                of_generated(&feature.mac.parse_body::<syn::File>().unwrap().items, lines);
            }
            // Glue to the runtime, which no game names.
            Item::Impl(block)
                if ["rt::live::", "rt::bevy::"].iter().any(|glue| members(block).concat().contains(glue))
                    && block.trait_.is_some() => {}
            Item::Impl(block) => lines.extend(members(block)),
            _ => lines.extend(definition(item)),
        }
    }
}

fn impls_of(home: &Path, name: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for file in lookup::files(&lookup::crate_root(home)) {
        let is_ours = || lookup::find(&file, &[name.to_owned()]).is_some_and(|(found, _)| found == home);
        for item in lookup::items(&file) {
            if let Item::Impl(block) = item
                && text(&block.self_ty).split('<').next() == Some(name)
                && is_ours()
            {
                lines.extend(members(block));
            }
        }
    }
    lines.sort();
    lines
}

fn members(block: &ItemImpl) -> Vec<String> {
    if let Some((_, name, _)) = &block.trait_ {
        return vec![format!("    impl {} for {}", text(name), text(&block.self_ty))];
    }
    let member = |item: &ImplItem| match item {
        ImplItem::Fn(it) if shown(&it.vis, &it.attrs) => Some(format!("    {}{}", promises(&it.attrs), text(&it.sig))),
        ImplItem::Const(it) if shown(&it.vis, &it.attrs) => Some(format!("    const {}: {}", it.ident, text(&it.ty))),
        _ => None,
    };
    block.items.iter().filter_map(member).collect()
}

/// Empty for what is not public.
fn definition(item: &Item) -> Vec<String> {
    let field = |field: &syn::Field| format!("{}: {}", text(&field.ident), text(&field.ty));
    let (head, parts): (String, Vec<String>) = match item {
        Item::Struct(it) if shown(&it.vis, &it.attrs) => (
            format!("{}struct {}{}", promises(&it.attrs), it.ident, text(&it.generics)),
            it.fields.iter().filter(|it| shown(&it.vis, &it.attrs)).map(field).collect(),
        ),
        Item::Enum(it) if shown(&it.vis, &it.attrs) => {
            let variant = |it: &syn::Variant| match it.fields.iter().map(field).collect::<Vec<_>>().join(", ") {
                fields if fields.is_empty() => it.ident.to_string(),
                fields => format!("{} {{ {fields} }}", it.ident),
            };
            (format!("{}enum {}", promises(&it.attrs), it.ident), it.variants.iter().map(variant).collect())
        }
        Item::Trait(it) if shown(&it.vis, &it.attrs) => {
            let member = |item: &TraitItem| match item {
                TraitItem::Fn(it) => text(&it.sig) + if it.default.is_some() { " { … }" } else { "" },
                other => text(other),
            };
            (format!("trait {}", it.ident), it.items.iter().map(member).collect())
        }
        Item::Fn(it) if shown(&it.vis, &it.attrs) => (text(&it.sig), Vec::new()),
        Item::Const(it) if shown(&it.vis, &it.attrs) => (format!("const {}: {}", it.ident, text(&it.ty)), Vec::new()),
        Item::Type(it) if shown(&it.vis, &it.attrs) => (format!("type {} = {}", it.ident, text(&it.ty)), Vec::new()),
        _ => return Vec::new(),
    };
    [format!("  {head}")].into_iter().chain(parts.into_iter().map(|part| format!("    {part}"))).collect()
}
