//! The conversation with the editor: the start, each message in turn, and the end.

use crate::features::{colours, completion, diagnostics, formatting, hover, navigation, rename, symbols};
use crate::protocol::{Answer, Params};
use crate::uri;
use crate::workspace::Workspace;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};
use std::io::{self, BufReader, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

/// Serves one editor until it says `exit` or closes its end. Returns whether it said `shutdown` first.
///
/// # Errors
/// If the input is not the protocol, or the output cannot be written.
pub fn serve(input: impl Read + Send + 'static, mut output: impl Write) -> io::Result<bool> {
    // Messages are read ahead, so that a burst of keystrokes is checked once.
    let (sender, messages) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        std::iter::from_fn(|| Message::read(&mut input).transpose()).try_for_each(|message| sender.send(message).ok())
    });
    let mut server = Server::default();
    loop {
        let message = match messages.try_recv() {
            Ok(message) => Some(message),
            Err(_) => {
                server.publish(&mut output)?;
                messages.recv().ok()
            }
        };
        match message.transpose()? {
            Some(Message::Request(request)) => {
                server.publish(&mut output)?;
                Message::from(server.answer(request)).write(&mut output)?;
            }
            Some(Message::Notification(notice)) if notice.method != "exit" => {
                server.take_notice(notice, &mut output)?
            }
            Some(Message::Response(_)) => {}
            _ => return Ok(server.phase == Phase::ShutDown),
        }
    }
}

#[derive(Default, PartialEq)]
enum Phase {
    #[default]
    New,
    Running,
    ShutDown,
}

#[derive(Default)]
struct Server {
    phase: Phase,
    workspace: Workspace,
    published: diagnostics::Published,
    is_stale: bool,
    can_watch: bool,
}

fn handler(method: &str) -> Option<fn(&Workspace, &Params) -> Answer> {
    Some(match method {
        "textDocument/codeAction" => diagnostics::quick_fixes,
        "textDocument/completion" => completion::complete,
        "textDocument/definition" => navigation::definition,
        "textDocument/documentHighlight" => navigation::highlights,
        "textDocument/documentSymbol" => symbols::in_document,
        "textDocument/formatting" => formatting::format,
        "textDocument/hover" => hover::hover,
        "textDocument/prepareRename" => rename::prepare,
        "textDocument/references" => navigation::references,
        "textDocument/rename" => rename::rename,
        "textDocument/semanticTokens/full" => colours::tokens,
        "workspace/symbol" => symbols::in_workspace,
        _ => return None,
    })
}

fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "completionProvider": { "triggerCharacters": ["."] },
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "semanticTokensProvider": { "legend": colours::legend(), "full": true },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        "workspaceSymbolProvider": true,
    })
}

impl Server {
    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let result = match (&self.phase, method.as_str()) {
            (Phase::New, "initialize") => Ok(self.initialize(&params)),
            (Phase::New, _) => Err((ErrorCode::ServerNotInitialized, "`initialize` must come first".to_owned())),
            (Phase::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server has shut down".to_owned())),
            (Phase::Running, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Running, _) => self.run(&method, params),
        };
        match result {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    fn run(&self, method: &str, params: Value) -> Result<Value, (ErrorCode, String)> {
        let handler =
            handler(method).ok_or_else(|| (ErrorCode::MethodNotFound, format!("no such method: {method}")))?;
        let params = serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
        // A fault of ours should cost the user one answer, and not the server.
        let answer = catch_unwind(AssertUnwindSafe(|| handler(&self.workspace, &params)));
        let answer = answer.map_err(|_| (ErrorCode::InternalError, format!("{method} met a bug in usl")))?;
        answer.map_err(|reason| (ErrorCode::RequestFailed, reason))
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        self.workspace.folders =
            folders.chain([&params["rootUri"]]).filter_map(|uri| uri::to_path(uri.as_str()?)).collect();
        self.can_watch = params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
        self.phase = Phase::Running;
        json!({ "capabilities": capabilities(), "serverInfo": { "name": "usl", "version": env!("CARGO_PKG_VERSION") } })
    }

    fn take_notice(
        &mut self,
        Notification { method, params }: Notification,
        output: &mut impl Write,
    ) -> io::Result<()> {
        if self.phase != Phase::Running {
            return Ok(());
        }
        match (method.as_str(), serde_json::from_value::<Params>(params)) {
            ("initialized", _) if self.can_watch => {
                let watch = "workspace/didChangeWatchedFiles";
                let options = json!({ "watchers": [{ "globPattern": "**/*.usl" }] });
                let params = json!({ "registrations": [{ "id": watch, "method": watch, "registerOptions": options }] });
                return Message::from(Request::new(0.into(), "client/registerCapability".into(), params)).write(output);
            }
            ("textDocument/didOpen", Ok(params)) => self.workspace.open(params),
            ("textDocument/didChange", Ok(params)) => self.workspace.change(params),
            ("textDocument/didClose", Ok(params)) => self.workspace.close(&params.text_document.uri),
            ("textDocument/didSave" | "workspace/didChangeWatchedFiles", _) => self.workspace.forget(),
            ("workspace/didChangeWorkspaceFolders", Ok(Params { event, .. })) => {
                let folders = &mut self.workspace.folders;
                folders.retain(|folder| {
                    !event.removed.iter().any(|gone| uri::to_path(&gone.uri).as_ref() == Some(folder))
                });
                folders.extend(event.added.iter().filter_map(|folder| uri::to_path(&folder.uri)));
            }
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    fn publish(&mut self, output: &mut impl Write) -> io::Result<()> {
        if !std::mem::take(&mut self.is_stale) {
            return Ok(());
        }
        let changes = catch_unwind(AssertUnwindSafe(|| self.published.update(&self.workspace))).unwrap_or_default();
        let notice = |params| Message::from(Notification::new("textDocument/publishDiagnostics".into(), params));
        changes.into_iter().try_for_each(|params| notice(params).write(output))
    }
}
