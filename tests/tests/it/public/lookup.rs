//! Follows `mod` and `use` through our source files. Rustdoc's own listing needs a nightly toolchain.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use syn::{Item, UseTree};

pub fn root(name: &str) -> Option<PathBuf> {
    let folder = match name {
        "usgraph" => "runtime/usgraph",
        "usgraph_compiler" => "compiler",
        "usgraph_runtime" => "runtime/core",
        _ => &format!("runtime/{}", name.strip_prefix("usgraph_")?),
    };
    Some(Path::new(env!("CARGO_MANIFEST_DIR")).parent()?.join(folder).join("src/lib.rs"))
}

/// Each file is parsed once, and kept for the rest of the test.
pub fn items(file: &Path) -> &'static [Item] {
    thread_local!(static PARSED: RefCell<HashMap<PathBuf, &'static [Item]>> = RefCell::default());
    let parse = || &*syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap().items.leak();
    PARSED.with_borrow_mut(|parsed| *parsed.entry(file.to_owned()).or_insert_with(parse))
}

/// The folder of a module's children.
fn folder(file: &Path) -> PathBuf {
    if file.ends_with("lib.rs") || file.ends_with("mod.rs") {
        file.parent().unwrap().into()
    } else {
        file.with_extension("")
    }
}

fn module_in(folder: &Path) -> Option<PathBuf> {
    [folder.join("lib.rs"), folder.join("mod.rs"), folder.with_extension("rs")].into_iter().find(|file| file.exists())
}

pub fn crate_root(file: &Path) -> PathBuf {
    file.ancestors().find(|folder| folder.ends_with("src")).unwrap().join("lib.rs")
}

/// A module's file, and those of all the modules inside it.
pub fn files(file: &Path) -> Vec<PathBuf> {
    let children = items(file).iter().filter_map(|item| match item {
        Item::Mod(module) => module_in(&folder(file).join(module.ident.to_string())),
        _ => None,
    });
    [file.to_owned()].into_iter().chain(children.flat_map(|child| files(&child))).collect()
}

/// Each name that a `use` brings in, with its path.
pub fn imports(tree: &UseTree, prefix: &[String]) -> Vec<(String, Vec<String>)> {
    let path = |last: &syn::Ident| [prefix, &[last.to_string()]].concat();
    match tree {
        UseTree::Path(inner) => imports(&inner.tree, &path(&inner.ident)),
        UseTree::Name(name) => vec![(name.ident.to_string(), path(&name.ident))],
        UseTree::Rename(name) => vec![(name.rename.to_string(), path(&name.ident))],
        UseTree::Group(group) => group.items.iter().flat_map(|tree| imports(tree, prefix)).collect(),
        UseTree::Glob(_) => Vec::new(),
    }
}

pub fn name_of(item: &Item) -> Option<String> {
    match item {
        Item::Struct(syn::ItemStruct { ident, .. })
        | Item::Enum(syn::ItemEnum { ident, .. })
        | Item::Trait(syn::ItemTrait { ident, .. })
        | Item::Type(syn::ItemType { ident, .. })
        | Item::Const(syn::ItemConst { ident, .. }) => Some(ident.to_string()),
        Item::Fn(function) => Some(function.sig.ident.to_string()),
        _ => None,
    }
}

/// The file that defines what a path names, and the item unless it is that module itself.
pub fn find(file: &Path, path: &[String]) -> Option<(PathBuf, Option<&'static Item>)> {
    let Some((first, rest)) = path.split_first() else { return Some((file.to_owned(), None)) };
    let module = match first.as_str() {
        "self" => Some(file.to_owned()),
        "crate" => Some(crate_root(file)),
        "super" => module_in(folder(file).parent()?),
        name => root(name).or_else(|| module_in(&folder(file).join(name))),
    };
    if let Some(module) = module {
        return find(&module, rest);
    }
    items(file).iter().find_map(|item| match item {
        Item::Use(import) => {
            let (_, from) =
                imports(&import.tree, &[]).into_iter().find(|(name, from)| name == first && from[0] != *first)?;
            find(file, &[&from, rest].concat())
        }
        _ => (name_of(item)? == *first).then(|| (file.to_owned(), Some(item))),
    })
}
