//! Serves the cockpit to this computer's browser. The page asks for each tick, so closing it pauses the game.

use std::hash::{BuildHasher, RandomState};
use std::io::Read;

use example_replay::Replay;
use serde::Deserialize;
use tiny_http::{Header, Method, Request, Response};

use super::Sitting;
use crate::Result;
use crate::game::player::Order;

const MAX_BODY: u64 = 1 << 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Turn {
    /// Without it, the page only looks.
    advance: bool,
    orders: Vec<Order>,
    selected: Option<u32>,
}

/// A server on the loopback address.
pub struct Server {
    http: tiny_http::Server,
    /// A path that other web pages cannot guess, so that they cannot give orders.
    secret: String,
}

impl Server {
    /// Listens on `port`, or on any free port for 0.
    pub fn bind(port: u16) -> Result<Self> {
        let http = tiny_http::Server::http(("127.0.0.1", port))
            .map_err(|error| format!("cannot listen on port {port}: {error}"))?;
        let random = RandomState::new();
        Ok(Self { http, secret: format!("/{:016x}{:016x}/", random.hash_one(0), random.hash_one(1)) })
    }

    /// The cockpit's address.
    pub fn address(&self) -> String {
        format!("http://{}{}", self.http.server_addr(), self.secret)
    }

    /// Answers the page until the player quits.
    pub fn serve(&self, sitting: &mut Sitting) {
        for mut request in self.http.incoming_requests() {
            let path = request.url().strip_prefix(&self.secret).map(str::to_owned);
            let answer = match (request.method(), path.as_deref()) {
                (Method::Get, Some("")) => Ok(("text/html", page())),
                (Method::Post, Some("turn")) => turn(&mut request, sitting),
                (Method::Post, Some("save" | "quit")) => {
                    sitting.save().map(|()| ("application/json", "{}".into())).map_err(|error| (500, error.to_string()))
                }
                _ => Err((404, "Open the address that the game printed.".into())),
            };
            let quits = answer.is_ok() && path.as_deref() == Some("quit");
            let (status, (kind, body)) =
                answer.map_or_else(|(status, cause)| (status, ("text/plain", cause)), |ok| (200, ok));
            let header =
                Header::from_bytes("Content-Type", format!("{kind}; charset=utf-8")).expect("the header is ASCII");
            // A page that has gone needs no answer.
            _ = request.respond(Response::from_string(body).with_status_code(status).with_header(header));
            if quits {
                return;
            }
        }
    }
}

fn page() -> String {
    let style = format!("<style>{}</style></head>", include_str!("../../page/cockpit.css"));
    Replay::live_page(include_str!("../../page/cockpit.js")).replacen("</head>", &style, 1)
}

fn turn(request: &mut Request, sitting: &mut Sitting) -> std::result::Result<(&'static str, String), (u16, String)> {
    let turn: Turn =
        serde_json::from_reader(request.as_reader().take(MAX_BODY)).map_err(|error| (400, error.to_string()))?;
    if turn.orders.iter().any(|order| matches!(order, Order::GoTo(point) if !point.iter().all(|at| at.is_finite()))) {
        return Err((400, "a point must be finite".into()));
    }
    if turn.advance {
        sitting.step(&turn.orders).map_err(|error| (500, error.to_string()))?;
    }
    Ok(("application/json", sitting.view(turn.selected).to_string()))
}
