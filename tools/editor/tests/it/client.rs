//! A server on a scratch folder, and the page's side of the conversation.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::PathBuf;

use serde_json::{Value, json};
use usgraph_editor::Server;

pub struct Client {
    /// Holds the opened folder, `ai`, and so also what is just outside it.
    pub outer: tempfile::TempDir,
    pub host: String,
    pub token: String,
}

impl Client {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let outer = tempfile::tempdir().unwrap();
        let folder = outer.path().join("ai");
        std::fs::create_dir(&folder).unwrap();
        files.iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
        let server = Server::bind(&folder, 0).unwrap();
        let address = server.address();
        let (host, token) = address.trim_start_matches("http://").trim_end_matches('/').split_once('/').unwrap();
        std::thread::spawn(move || server.run());
        Self { outer, host: host.into(), token: token.into() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.outer.path().join("ai").join(name)
    }

    /// The status and the body of the answer to a request.
    pub fn send(&self, request: &str) -> (u16, String) {
        let answer = self.exchange(request);
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn exchange(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    /// The answer, or why it was refused.
    pub fn call(&self, name: &str, request: Value) -> Result<Value, String> {
        let (Self { host, token, .. }, body) = (self, request.to_string());
        let head = format!("POST /{token}/api/{name} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}", body.len());
        let answer: Value = serde_json::from_str(&self.send(&format!("{head}\r\n\r\n{body}")).1).unwrap();
        answer["refused"].as_str().map(str::to_owned).map_or(Ok(answer), Err)
    }

    /// Sends `text` as the file `a.usl`, with the rest of a `change` request.
    pub fn change(&self, text: &str, mut request: Value) -> Result<Value, String> {
        request["document"] = json!({ "path": "a.usl", "text": text });
        self.call("change", request)
    }

    /// Some nodes of `text`, as the clipboard gets them.
    pub fn copy(&self, text: &str, nodes: &[&str]) -> Value {
        self.call("copy", json!([{ "path": "a.usl", "text": text }, nodes])).unwrap()["text"].take()
    }
}

/// The text after one edit or a list of them, or why they were refused.
pub fn try_edit(text: &str, edits: Value) -> Result<String, String> {
    let edits = if edits.is_array() { edits } else { json!([edits]) };
    Ok(Client::with(&[]).change(text, json!({ "edits": edits }))?["text"].as_str().unwrap().to_owned())
}

pub fn edit(text: &str, edits: Value) -> String {
    try_edit(text, edits).unwrap()
}
