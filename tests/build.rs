//! Lists the cases and their libraries for the library to embed, so that `usl` can play them away from a checkout.

use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=cases");
    let mut rows = Vec::new();
    for folder in ["", "libraries/"] {
        for entry in fs::read_dir(format!("cases/{folder}"))? {
            let name = format!("{folder}{}", entry?.file_name().display());
            if name.ends_with(".usl") || name.ends_with(".ticks") {
                rows.push(format!(
                    "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/cases/\", {name:?}))),"
                ));
            }
        }
    }
    rows.sort();
    let out = std::path::PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("cases.rs"), format!("&[{}]", rows.concat()))
}
