//! Lists every file under `plugin/` for the library to embed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=plugin");
    let mut paths = Vec::new();
    list("plugin", &mut paths)?;
    paths.sort();
    let entry = |path: &String| {
        let inner = &path["plugin/".len()..];
        format!("({inner:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n")
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("files.rs"), format!("&[\n{}]\n", paths.iter().map(entry).collect::<String>()))
}

fn list(folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        // The engine leaves the last two behind when the plugin is built in place.
        if name.starts_with('.') || name == "Binaries" || name == "Intermediate" {
            continue;
        }
        if Path::new(&path).is_dir() { list(&path, paths)? } else { paths.push(path) }
    }
    Ok(())
}
