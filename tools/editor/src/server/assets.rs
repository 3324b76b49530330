//! The page's files, built into the program.

macro_rules! asset {
    ($file:literal) => {
        include_bytes!(concat!("../../assets/", $file))
    };
}

/// The content type and the bytes at a path.
pub fn find(path: &str) -> Option<(&'static str, &'static [u8])> {
    Some(match path {
        "" => ("text/html; charset=utf-8", asset!("index.html")),
        "editor.js" => ("text/javascript; charset=utf-8", asset!("editor.js")),
        "editor.css" => ("text/css; charset=utf-8", asset!("editor.css")),
        "icon.svg" => ("image/svg+xml", asset!("icon.svg")),
        "inter.woff2" => ("font/woff2", asset!("inter.woff2")),
        "mono.woff2" => ("font/woff2", asset!("mono.woff2")),
        "licenses.txt" => ("text/plain; charset=utf-8", asset!("licenses.txt")),
        _ => return None,
    })
}
