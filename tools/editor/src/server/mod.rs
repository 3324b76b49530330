//! Listens on loopback, and lets in only the page at the printed address.

mod api;
mod http;

use std::fmt::Write;
use std::io::{self, Read};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use self::api::Api;
use self::http::{MAX_BODY, Request, respond};
use crate::folder::{Folder, has_extension};

const MAX_CONNECTIONS: usize = 128;
const PATIENCE: Duration = Duration::from_secs(20);
/// As much as a main thread has, which is what the compiler's limits on nesting are made for.
const STACK: usize = 8 << 20;
const TEXT: &str = "text/plain; charset=utf-8";

macro_rules! assets {
    ($($path:literal $file:literal $content_type:literal)*) => {
        &[$(($path, $content_type, include_bytes!(concat!("../../assets/", $file)))),*]
    };
}

const ASSETS: &[(&str, &str, &[u8])] = assets! {
    "" "index.html" "text/html; charset=utf-8"
    "editor.js" "editor.js" "text/javascript; charset=utf-8"
    "editor.css" "editor.css" "text/css; charset=utf-8"
    "icon.svg" "icon.svg" "image/svg+xml"
    "inter.woff2" "inter.woff2" "font/woff2"
    "mono.woff2" "mono.woff2" "font/woff2"
    "licenses.txt" "licenses.txt" "text/plain; charset=utf-8"
};

/// The editor for one folder.
pub struct Server {
    listener: TcpListener,
    port: u16,
    /// The first part of every path. It is in the address, so the page's own requests carry it unasked.
    token: String,
    api: Api,
}

impl Server {
    /// Opens a folder, or a `.usl` file and the folder that it is in. Port 0 stands for any that is free.
    ///
    /// # Errors
    /// If there is no such file or folder, or the port cannot be had. The message names which.
    pub fn bind(path: &Path, port: u16) -> io::Result<Self> {
        let failed = |cause: &dyn std::fmt::Display| io::Error::other(format!("{}: {cause}", path.display()));
        let real = std::fs::canonicalize(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => failed(&"there is no such file or folder"),
            _ => failed(&error),
        })?;
        let (root, first) = match (real.parent(), real.file_name().and_then(|name| name.to_str())) {
            _ if real.is_dir() => (&*real, None),
            (Some(parent), Some(name)) if has_extension(name, "usl") => (parent, Some(name.to_owned())),
            _ => return Err(failed(&"this is not a .usl file or a folder")),
        };
        let folder = Folder::new(root).map_err(|error| failed(&error))?;
        if let Some(first) = &first {
            folder.text(first).map_err(|refusal| io::Error::other(refusal.message))?;
        }
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| io::Error::other(format!("cannot listen on port {port}: {error}")))?;
        let mut secret = [0_u8; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(format!("cannot make a token: {error}")))?;
        let token = secret.iter().fold(String::new(), |mut token, byte| {
            let _ = write!(token, "{byte:02x}");
            token
        });
        Ok(Self { port: listener.local_addr()?.port(), listener, token, api: Api::new(folder, first) })
    }

    /// What to open in a browser. Whoever has it can read and write the folder's graphs.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Answers requests until the process ends.
    pub fn run(&self) -> ! {
        let open = AtomicUsize::new(0);
        thread::scope(|scope| {
            loop {
                let Ok((mut stream, _)) = self.listener.accept() else {
                    thread::sleep(Duration::from_millis(50));
                    continue;
                };
                let place = Place::take(&open);
                if open.load(Ordering::Relaxed) <= MAX_CONNECTIONS {
                    // A connection that fails, or gets no thread, is closed, and the page says so.
                    let _ = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                        let _place = place;
                        self.answer(&mut stream)
                    });
                }
            }
        })
    }

    fn answer(&self, stream: &mut TcpStream) -> io::Result<()> {
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.set_nodelay(true)?;
        let request = Request::read_head(stream)?;
        let path = match self.admit(&request) {
            Ok(path) => path.to_owned(),
            Err(reason) => return turn_away(stream, "403 Forbidden", reason),
        };
        let asset = ASSETS.iter().find(|(name, ..)| *name == path);
        match (&*request.method, asset, path.strip_prefix("api/")) {
            ("GET", Some((_, content_type, bytes)), _) => respond(stream, "200 OK", content_type, bytes),
            ("POST", _, Some(call)) => {
                let length = request.header("content-length").and_then(|length| length.parse().ok());
                let Some(length) = length.filter(|length| *length <= MAX_BODY) else {
                    return turn_away(
                        stream,
                        "413 Content Too Large",
                        "A request must state its length, of at most 64 MiB.",
                    );
                };
                let body = request.read_body(stream, length)?;
                let answer = self.api.call(call, &body).unwrap_or_else(|refusal| {
                    serde_json::json!({ "refused": refusal.message, "conflict": refusal.conflict }).to_string()
                });
                respond(stream, "200 OK", "application/json", answer.as_bytes())
            }
            _ => turn_away(stream, "404 Not Found", "There is no such page."),
        }
    }

    /// The path after the token. `Host` stops a site that points its own name at loopback, and `Origin` any other page.
    fn admit<'a>(&self, request: &'a Request) -> Result<&'a str, &'static str> {
        let ours = |host: &&str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port)
        };
        let host = request.header("host").filter(ours).ok_or("The editor answers only at its loopback address.")?;
        if request.header("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err("The editor answers only its own page.");
        }
        let (token, path) = request.path.trim_start_matches('/').split_once('/').unwrap_or_default();
        // Every byte is compared, so the time taken tells nothing.
        let difference = token.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        if token.len() == self.token.len() && difference == 0 {
            Ok(path)
        } else {
            Err("Open the whole address that `usl edit` printed.")
        }
    }
}

fn turn_away(stream: &mut TcpStream, status: &str, reason: &str) -> io::Result<()> {
    respond(stream, status, TEXT, reason.as_bytes())?;
    // Closing with input unread would reset the connection, and the reason could be lost.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(1 << 20), &mut io::sink()).map(drop)
}

/// Counts an open connection for as long as it lives.
struct Place<'a>(&'a AtomicUsize);

impl<'a> Place<'a> {
    fn take(open: &'a AtomicUsize) -> Self {
        open.fetch_add(1, Ordering::Relaxed);
        Self(open)
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
