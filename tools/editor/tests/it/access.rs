//! Who is let in, and to which files.

use serde_json::json;

use crate::client::Client;

#[test]
fn every_path_needs_the_token() {
    let client = Client::with(&[]);
    let get = |path: &str| client.send(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\n\r\n", client.host)).0;
    assert!(client.host.starts_with("127.0.0.1:"));
    assert_eq!(get(&format!("/{}/", client.token)), 200);
    assert_eq!(get(&format!("/{}/editor.js", client.token)), 200);
    assert_eq!(get(&format!("/{}/api/folder", client.token)), 404);
    let other = Client::with(&[]).token;
    for path in [
        "/".into(),
        "/editor.js".into(),
        "//api/folder".into(),
        format!("/{other}/"),
        format!("/{}/", &client.token[..31]),
    ] {
        assert_eq!(get(&path), 403, "{path}");
    }
}

#[test]
fn another_host_or_origin_is_turned_away_even_with_the_token() {
    let client = Client::with(&[]);
    let post = |headers: &str| {
        client.send(&format!("POST /{}/api/folder HTTP/1.1\r\n{headers}Content-Length: 4\r\n\r\nnull", client.token)).0
    };
    let (host, port) = (&client.host, client.host.split_once(':').unwrap().1);
    assert_eq!(post(&format!("Host: {host}\r\nOrigin: http://{host}\r\n")), 200);
    assert_eq!(post(&format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n")), 200);
    assert_eq!(post(""), 403);
    assert_eq!(post(&format!("Host: site.invalid:{port}\r\n")), 403);
    for origin in ["http://site.invalid", "null", "http://127.0.0.1:1"] {
        assert_eq!(post(&format!("Host: {host}\r\nOrigin: {origin}\r\n")), 403, "{origin}");
    }
}

#[test]
fn a_huge_or_malformed_request_is_refused_and_the_server_goes_on() {
    let client = Client::with(&[]);
    let head = format!("POST /{}/api/save HTTP/1.1\r\nHost: {}\r\n", client.token, client.host);
    assert_eq!(client.send(&format!("{head}Content-Length: 99999999999999\r\n\r\n")).0, 413);
    assert_eq!(client.send(&format!("{head}Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n")).0, 413);
    assert_eq!(client.send(&format!("{head}Content-Length: 9\r\n\r\nnull")).0, 400);
    assert_eq!(client.send(&format!("{head}Long: {}\r\n\r\n", "a".repeat(100_000))).0, 431);
    assert_eq!(client.send("Dear server,\r\n\r\n").0, 400);
    assert!(client.call("save", json!([1])).unwrap_err().contains("malformed"));
    assert!(client.call("folder", json!(null)).is_ok());
}

#[test]
fn a_caller_without_the_token_is_refused_before_its_body_and_holds_up_nobody() {
    let client = Client::with(&[]);
    let _silent = std::net::TcpStream::connect(&client.host).unwrap();
    let head = format!("POST /api/save HTTP/1.1\r\nHost: {}\r\nContent-Length: 1000000\r\n\r\n", client.host);
    assert_eq!(client.send(&(head + &" ".repeat(200_000))).0, 403);
}

#[test]
fn no_other_page_may_frame_or_read_an_answer() {
    let client = Client::with(&[]);
    let answer = client.exchange(&format!("GET /{}/ HTTP/1.1\r\nHost: {}\r\n\r\n", client.token, client.host));
    for rule in ["default-src 'self';", "frame-ancestors 'none'", "resource-policy: same-origin", "nosniff", "no-store"]
    {
        assert!(answer.contains(rule), "{rule}");
    }
}

#[test]
fn nothing_outside_the_folder_is_read_or_written() {
    let client = Client::with(&[("notes.txt", b"mine")]);
    let outside = client.outer.path().join("outside.usl");
    std::fs::write(&outside, "task hidden").unwrap();
    let mut paths = vec!["../outside.usl", outside.to_str().unwrap(), "sub/../../outside.usl", "../new.usl"];
    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;
        symlink(&outside, client.path("link.usl")).unwrap();
        symlink(client.outer.path(), client.path("up")).unwrap();
        symlink(client.outer.path().join("new.usl"), client.path("dangling.usl")).unwrap();
        symlink(&outside, client.path("placed.usl.layout")).unwrap();
        paths.extend(["link.usl", "up/outside.usl", "up/new.usl", "dangling.usl", "placed.usl"]);
    }
    for path in paths {
        assert!(client.call("open", json!(path)).unwrap_err().contains("outside the opened folder"), "{path}");
        let save = json!([{ "path": path, "text": "x", "version": "" }]);
        assert!(client.call("save", save).unwrap_err().contains("outside the opened folder"), "{path}");
    }
    assert!(
        client.call("debug/start", json!({ "trace": "../outside.usl" })).unwrap_err().contains("outside the opened")
    );
    assert!(client.call("open", json!("notes.txt")).unwrap_err().contains("not a .usl file"));
    let answer = client.change("graph a use \"../outside.usl\"", json!({})).unwrap().to_string();
    assert!(answer.contains("outside the opened folder") && !answer.contains("hidden"));
    assert_eq!(client.call("folder", json!(null)).unwrap()["graphs"], json!([]));
    assert_eq!(std::fs::read_to_string(outside).unwrap(), "task hidden");
    assert!(!client.outer.path().join("new.usl").exists());
}
