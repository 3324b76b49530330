//! A stand-in for an editor, which talks to a real `usl lsp` process. It frames messages and counts columns itself.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::folder::Folder;

pub struct Editor {
    pub folder: Folder,
    server: Child,
    output: BufReader<ChildStdout>,
    /// The open files, by name.
    texts: BTreeMap<String, String>,
    pub diagnostics: BTreeMap<String, Value>,
    /// The server's capabilities.
    pub offered: Value,
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

impl Editor {
    pub fn uninitialized(files: &[(&str, &str)]) -> Self {
        let folder = Folder::with(files);
        let mut server = folder
            .command("lsp --stdio --clientProcessId=1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        Self { folder, server, output, texts: BTreeMap::new(), diagnostics: BTreeMap::new(), offered: Value::Null }
    }

    /// An editor that understands everything, with these files on the disk, and the first of them open.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let kinds = json!({ "valueSet": (1..=25).collect::<Vec<_>>() });
        let colours = ["comment", "keyword", "method", "variable"];
        let documents = json!({
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } }, "isPreferredSupport": true },
            "completion": { "completionItem": { "documentationFormat": ["markdown"] }, "completionItemKind": kinds },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": kinds },
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "publishDiagnostics": { "relatedInformation": true, "tagSupport": { "valueSet": [1] }, "versionSupport": true },
            "rename": { "prepareSupport": true },
            "semanticTokens": { "requests": {}, "tokenTypes": colours, "tokenModifiers": [], "formats": ["relative"] },
        });
        let workspace = json!({ "didChangeWatchedFiles": { "dynamicRegistration": true } });
        Self::capable_of(json!({ "textDocument": documents, "workspace": workspace }), files)
    }

    pub fn capable_of(capabilities: Value, files: &[(&str, &str)]) -> Self {
        let mut editor = Self::uninitialized(files);
        let params = json!({ "rootUri": editor.uri(""), "capabilities": capabilities });
        editor.offered = editor.request("initialize", params).unwrap()["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor.open(files[0].0, files[0].1);
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        let folder = self.folder.path("").canonicalize().unwrap();
        if name.starts_with("untitled:") {
            name.to_owned()
        } else {
            format!("file://{}/{}", folder.display(), name.replace(' ', "%20"))
        }
    }

    pub fn name(&self, uri: &str) -> String {
        uri.trim_start_matches(&self.uri("")).replace("%20", " ")
    }

    pub fn text(&self, name: &str) -> String {
        self.texts.get(name).cloned().unwrap_or_else(|| self.folder.read(name))
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.server.stdin.as_mut().unwrap().write_all(framed.as_bytes()).unwrap();
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has stopped");
        }
        let mut body = vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    /// The result, or the error.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.send(json!({ "id": 7, "method": method, "params": params }));
        loop {
            let message = self.receive();
            if message["id"] == 7 {
                return message.get("result").cloned().ok_or_else(|| message["error"].clone());
            }
            let params = &message["params"];
            if message["method"] == "textDocument/publishDiagnostics" {
                self.diagnostics.insert(self.name(params["uri"].as_str().unwrap()), params["diagnostics"].clone());
            }
        }
    }

    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.texts.insert(name.to_owned(), text.to_owned());
        let document = json!({ "uri": self.uri(name), "languageId": "usl", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// Applies the protocol's text edits, opening the file if need be, and tells the server of each.
    pub fn edit(&mut self, name: &str, edits: &Value) {
        if !self.texts.contains_key(name) {
            self.open(name, &self.text(name));
        }
        for edit in edits.as_array().unwrap().iter().rev() {
            let bytes = self.bytes(name, &edit["range"]);
            self.texts.get_mut(name).unwrap().replace_range(bytes, edit["newText"].as_str().unwrap());
            let changes = json!([{ "range": edit["range"], "text": edit["newText"] }]);
            self.notify(
                "textDocument/didChange",
                json!({ "textDocument": { "uri": self.uri(name), "version": 2 }, "contentChanges": changes }),
            );
        }
    }

    /// Writes a file behind the server's back, and then reports it as a watcher would.
    pub fn save_elsewhere(&mut self, name: &str, text: &str) {
        let kind = if self.folder.path(name).exists() { 2 } else { 1 };
        self.folder.write(name, text);
        self.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": self.uri(name), "type": kind }] }));
    }

    pub fn apply(&mut self, workspace_edit: &Value) {
        for (uri, edits) in workspace_edit["changes"].as_object().unwrap() {
            self.edit(&self.name(uri), edits);
        }
    }

    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let range =
            json!({ "start": self.position(name, &format!("‸{old}")), "end": self.position(name, &format!("{old}‸")) });
        self.edit(name, &json!([{ "range": range, "newText": new }]));
    }

    /// The position of the `‸` in a piece of the file.
    pub fn position(&self, name: &str, marked: &str) -> Value {
        let text = self.text(name);
        let before = &text[..text.find(&marked.replace('‸', "")).expect(marked) + marked.find('‸').unwrap()];
        json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count() })
    }

    fn bytes(&self, name: &str, range: &Value) -> std::ops::Range<usize> {
        let text = self.text(name);
        let offset = |position: &Value| {
            let [line, column] = ["line", "character"].map(|part| position[part].as_u64().unwrap() as usize);
            let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
            start + String::from_utf16(&text[start..].encode_utf16().take(column).collect::<Vec<_>>()).unwrap().len()
        };
        offset(&range["start"])..offset(&range["end"])
    }

    /// `FILE:LINE TEXT`.
    pub fn show(&self, name: &str, range: &Value) -> String {
        format!("{name}:{} {}", range["start"]["line"].as_u64().unwrap() + 1, &self.text(name)[self.bytes(name, range)])
    }

    pub fn location(&self, location: &Value) -> String {
        self.show(&self.name(location["uri"].as_str().unwrap()), &location["range"])
    }

    /// A `textDocument/` request at a marked place, with more parameters.
    pub fn ask_with(&mut self, method: &str, name: &str, marked: &str, mut params: Value) -> Result<Value, Value> {
        let position = self.position(name, marked);
        params["textDocument"] = json!({ "uri": self.uri(name) });
        params["range"] = json!({ "start": position, "end": position });
        params["position"] = position;
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn ask(&mut self, method: &str, name: &str, marked: &str) -> Value {
        let params = match method {
            "codeAction" => json!({ "context": { "diagnostics": [] } }),
            "formatting" => json!({ "options": { "tabSize": 4, "insertSpaces": true } }),
            _ => json!({}),
        };
        self.ask_with(method, name, marked, params).unwrap()
    }

    /// The code and place of every diagnostic on show. The server publishes before it answers any request.
    pub fn problems(&mut self) -> Vec<String> {
        self.request("test/wait", json!({})).unwrap_err();
        let all = self
            .diagnostics
            .iter()
            .flat_map(|(name, list)| list.as_array().unwrap().iter().map(move |found| (name, found)));
        all.map(|(name, found)| format!("{} {}", found["code"].as_str().unwrap(), self.show(name, &found["range"])))
            .collect()
    }
}
