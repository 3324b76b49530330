//! The conversation with the editor: the start, each message in turn, and the end.

use crate::client::Client;
use crate::features::{colours, completion, diagnostics, formatting, hover, navigation, rename, symbols};
use crate::workspace::Workspace;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, DidChangeWatchedFilesRegistrationOptions, FileSystemWatcher,
    InitializeParams, InitializeResult, OneOf, Registration, RegistrationParams, RenameOptions,
    SemanticTokensFullOptions, SemanticTokensOptions, ServerCapabilities, ServerInfo, TextDocumentSyncKind,
    TextDocumentSyncOptions, WorkspaceFoldersServerCapabilities, WorkspaceServerCapabilities,
};
use serde::de::DeserializeOwned;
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
            Some(Message::Notification(notice)) if notice.method != notice::Exit::METHOD => {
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
}

type Outcome = Result<Value, (ErrorCode, String)>;

fn read<Params: DeserializeOwned>(params: Value) -> Result<Params, (ErrorCode, String)> {
    serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn run(workspace: &Workspace, method: &str, params: Value) -> Outcome {
    macro_rules! handlers {
        ($($request:ident => $handler:path,)*) => {
            match method {
                $(request::$request::METHOD => handle::<request::$request>(workspace, params, $handler),)*
                _ => Err((ErrorCode::MethodNotFound, format!("no such method: {method}"))),
            }
        };
    }
    handlers! {
        CodeActionRequest => diagnostics::quick_fixes,
        Completion => completion::complete,
        DocumentHighlightRequest => navigation::highlights,
        DocumentSymbolRequest => symbols::in_document,
        Formatting => formatting::format,
        GotoDefinition => navigation::definition,
        HoverRequest => hover::hover,
        PrepareRenameRequest => rename::prepare,
        References => navigation::references,
        Rename => rename::rename,
        SemanticTokensFullRequest => colours::tokens,
        WorkspaceSymbolRequest => symbols::in_workspace,
    }
}

fn handle<R: request::Request>(
    workspace: &Workspace,
    params: Value,
    handler: fn(&Workspace, R::Params) -> Result<R::Result, String>,
) -> Outcome {
    let params = read(params)?;
    // A fault of ours should cost the user one answer, and not the server.
    let answer = catch_unwind(AssertUnwindSafe(|| handler(workspace, params)));
    let answer = answer.map_err(|_| (ErrorCode::InternalError, format!("{} met a bug in usl", R::METHOD)))?;
    answer.map(|result| json!(result)).map_err(|reason| (ErrorCode::RequestFailed, reason))
}

fn capabilities(client: &Client) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let fixes = CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QUICKFIX]), ..Default::default() };
    let completion = CompletionOptions { trigger_characters: Some(vec![".".into()]), ..Default::default() };
    let prepared = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    let full = Some(SemanticTokensFullOptions::Bool(true));
    let tokens = SemanticTokensOptions { legend: colours::legend(), full, ..Default::default() };
    let folders =
        WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(OneOf::Left(true)) };
    ServerCapabilities {
        position_encoding: Some(client.columns.name()),
        text_document_sync: Some(sync.into()),
        code_action_provider: client.takes_code_actions.then(|| fixes.into()),
        completion_provider: Some(completion),
        definition_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        hover_provider: Some(true.into()),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(if client.prepares_renames { OneOf::Right(prepared) } else { OneOf::Left(true) }),
        semantic_tokens_provider: (!client.token_types.is_empty()).then(|| tokens.into()),
        workspace: Some(WorkspaceServerCapabilities { workspace_folders: Some(folders), file_operations: None }),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}

fn request_to_watch() -> Message {
    let method = notice::DidChangeWatchedFiles::METHOD;
    let watchers = vec![FileSystemWatcher { glob_pattern: "**/*.usl".to_owned().into(), kind: None }];
    let register_options = Some(json!(DidChangeWatchedFilesRegistrationOptions { watchers }));
    let registrations = vec![Registration { id: method.into(), method: method.into(), register_options }];
    Request::new(0.into(), request::RegisterCapability::METHOD.into(), RegistrationParams { registrations }).into()
}

/// Brings the workspace up to date. None for a notice that is unknown or malformed, which the protocol cannot refuse.
fn follow(workspace: &mut Workspace, Notification { method, params }: Notification) -> Option<()> {
    fn of<N: notice::Notification>(params: Value) -> Option<N::Params> {
        read(params).ok()
    }
    use notice::{
        DidChangeTextDocument as Change, DidChangeWatchedFiles as Watched, DidChangeWorkspaceFolders as Folders,
        DidCloseTextDocument as Close, DidOpenTextDocument as Open, DidSaveTextDocument as Save,
    };
    match method.as_str() {
        Open::METHOD => workspace.open(of::<Open>(params)?.text_document),
        Change::METHOD => workspace.change(of::<Change>(params)?),
        Save::METHOD => workspace.touch(&of::<Save>(params)?.text_document.uri),
        Close::METHOD => workspace.close(&of::<Close>(params)?.text_document.uri),
        Watched::METHOD => of::<Watched>(params)?.changes.iter().for_each(|change| workspace.forget_file(&change.uri)),
        Folders::METHOD => {
            let event = of::<Folders>(params)?.event;
            event.removed.iter().for_each(|folder| workspace.remove_folder(&folder.uri));
            event.added.iter().for_each(|folder| workspace.add_folder(&folder.uri));
        }
        _ => return None,
    }
    Some(())
}

impl Server {
    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let result = match (&self.phase, method.as_str()) {
            (Phase::New, request::Initialize::METHOD) => read(params).map(|params| json!(self.initialize(params))),
            (Phase::New, _) => Err((ErrorCode::ServerNotInitialized, "`initialize` must come first".to_owned())),
            (Phase::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server has shut down".to_owned())),
            (Phase::Running, request::Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Running, _) => run(&self.workspace, &method, params),
        };
        match result {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    fn initialize(&mut self, params: InitializeParams) -> InitializeResult {
        self.workspace = Workspace::new(Client::new(&params.capabilities));
        #[expect(deprecated, reason = "an editor that has one folder may name it only so")]
        let root = params.root_uri;
        let folders = params.workspace_folders.into_iter().flatten().map(|folder| folder.uri);
        folders.chain(root).for_each(|uri| self.workspace.add_folder(&uri));
        self.phase = Phase::Running;
        let server_info = Some(ServerInfo { name: "usl".into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
        InitializeResult { capabilities: capabilities(&self.workspace.client), server_info }
    }

    fn take_notice(&mut self, notice: Notification, output: &mut impl Write) -> io::Result<()> {
        if self.phase != Phase::Running {
            return Ok(());
        }
        if notice.method == notice::Initialized::METHOD && self.workspace.client.watches_files {
            return request_to_watch().write(output);
        }
        self.is_stale |= follow(&mut self.workspace, notice).is_some();
        Ok(())
    }

    fn publish(&mut self, output: &mut impl Write) -> io::Result<()> {
        if !std::mem::take(&mut self.is_stale) {
            return Ok(());
        }
        let changes = catch_unwind(AssertUnwindSafe(|| self.published.update(&self.workspace))).unwrap_or_default();
        let notice = |params| Message::from(Notification::new(notice::PublishDiagnostics::METHOD.into(), params));
        changes.into_iter().try_for_each(|params| notice(params).write(output))
    }
}
