//! Listens on loopback, and gives each connection to hyper within limits on their number, size and time.

mod api;
mod assets;
mod gate;
mod routes;

use std::convert::Infallible;
use std::io::{self, BufRead};
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use self::api::Api;
use self::gate::Gate;
use self::routes::Site;
use crate::folder::{Folder, has_extension};

/// Any more wait for their turn.
const MAX_CONNECTIONS: usize = 128;
const MAX_HEAD: usize = 32 << 10;
/// How long a caller who has not shown the token can hold a connection, before the answer and again after it.
const PATIENCE: Duration = Duration::from_secs(20);
/// The same for one who has.
const LONGEST_CALL: Duration = Duration::from_secs(120);
/// For the outline and the formatter, which walk expressions as deep as the parser allows.
const STACK: usize = 8 << 20;

/// The editor for one folder.
pub struct Server {
    listener: TcpListener,
    runtime: Runtime,
    site: Arc<Site>,
}

impl Server {
    /// Opens a folder, or a `.usl` file and the folder that it is in. Port 0 stands for any that is free.
    ///
    /// # Errors
    /// If there is no such file or folder, or the port cannot be had. The message names which.
    pub fn bind(path: &Path, port: u16) -> io::Result<Self> {
        let api = open(path)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK).build()?;
        let listener = runtime
            .block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))
            .map_err(|error| io::Error::other(format!("cannot listen on port {port}: {error}")))?;
        let gate = Gate::new(listener.local_addr()?.port())?;
        Ok(Self { listener, runtime, site: Arc::new(Site { gate, api }) })
    }

    /// What to open in a browser. Whoever has it can read and write the folder's graphs.
    pub fn address(&self) -> String {
        self.site.gate.address()
    }

    /// Joins the debugger to the game engine's editor that has started this process, by its standard input and output.
    /// `closed` is called when that input ends.
    ///
    /// # Errors
    /// If no thread can be started.
    #[doc(hidden)]
    pub fn follow_host(&self, closed: fn()) -> io::Result<()> {
        let (hearing, watching) = (self.site.clone(), self.site.clone());
        self.site.api.debugger.hear("stopped");
        std::thread::Builder::new().spawn(move || {
            for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
                hearing.api.debugger.hear(&String::from_utf8_lossy(&line));
            }
            closed();
        })?;
        std::thread::Builder::new().spawn(move || watching.api.debugger.watch()).map(drop)
    }

    /// Answers requests until the process ends.
    pub fn run(&self) -> ! {
        let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        loop {
            self.runtime.block_on(async {
                let place = places.clone().acquire_owned().await;
                let Ok((stream, _)) = self.listener.accept().await else {
                    // The process may be out of file handles for the moment.
                    return sleep(Duration::from_millis(50)).await;
                };
                let site = self.site.clone();
                tokio::spawn(async move {
                    // A connection that fails is closed, and the page says so.
                    let _ = converse(stream, site).await;
                    drop(place);
                });
            });
        }
    }
}

fn open(path: &Path) -> io::Result<Api> {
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
    Ok(Api::new(folder, first))
}

/// One request a connection, so that the limits on time hold for each.
async fn converse(mut stream: TcpStream, site: Arc<Site>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let service = service_fn(|request| async { Ok::<_, Infallible>(site.clone().answer(request).await) });
    let connection = http1::Builder::new()
        .keep_alive(false)
        .half_close(true)
        .max_buf_size(MAX_HEAD)
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .serve_connection(TokioIo::new(&mut stream), service);
    // A head that is not HTTP is an error here, and has had its answer too.
    let _ = timeout(LONGEST_CALL, connection).await?;
    // Closing with input unread would reset the connection, and the reason for a refusal could be lost.
    stream.shutdown().await?;
    timeout(PATIENCE, tokio::io::copy(&mut stream.take(1 << 20), &mut tokio::io::sink())).await?.map(drop)
}
