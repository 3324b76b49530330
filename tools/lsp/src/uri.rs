//! Between the protocol's `file:` URIs and paths.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::path::PathBuf;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// None for a document that is not a file, such as one that was never saved.
pub fn to_path(uri: &str) -> Option<PathBuf> {
    path_text(uri, cfg!(windows)).map(PathBuf::from)
}

pub fn from_path(path: &str) -> String {
    uri_text(path, cfg!(windows))
}

fn path_text(uri: &str, is_windows: bool) -> Option<String> {
    let decoded = percent_decode_str(uri.strip_prefix("file:")?).decode_utf8().ok()?;
    let local =
        ["//localhost", "//"].iter().find_map(|host| decoded.strip_prefix(host).filter(|path| path.starts_with('/')));
    let path = local.unwrap_or(&decoded);
    Some(match path.as_bytes() {
        [b'/', _, b':', ..] if is_windows => path[1..].replace('/', "\\"),
        _ if is_windows => path.replace('/', "\\"),
        _ => path.to_owned(),
    })
}

fn uri_text(path: &str, is_windows: bool) -> String {
    let path = if is_windows { path.replace(r"\\?\UNC", r"\").replace('\\', "/") } else { path.to_owned() };
    let start = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(&path, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::{path_text, uri_text};

    #[test]
    fn paths_of_each_system_go_both_ways() {
        for (uri, path, is_windows) in [
            ("file:///my%20game/%C3%A9%23.usl", "/my game/é#.usl", false),
            ("file:///c:/game/a.usl", r"c:\game\a.usl", true),
            ("file://server/share/a.usl", r"\\server\share\a.usl", true),
        ] {
            assert_eq!(path_text(uri, is_windows).unwrap(), path);
            assert_eq!(uri_text(path, is_windows), uri);
        }
        assert_eq!(path_text("file:///c%3A/a.usl", true).unwrap(), r"c:\a.usl");
        assert_eq!(path_text("untitled:Untitled-1", false), None);
    }
}
