//! From a request to its answer: a file of the page, or a call.
//!
//! The routes are private. The page and the server are built into one program, so both may change in any release.

use std::sync::Arc;

use http_body_util::{BodyExt, Full};
use hyper::body::{Body, Bytes, Incoming};
use hyper::{Method, Request, StatusCode};

use super::api::Api;
use super::assets;
use super::gate::Gate;

const MAX_BODY: u64 = 64 << 20;

/// The page may load and call nothing but this server, and no other page may frame or read it.
const POLICY: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; \
         base-uri 'none'; form-action 'none'",
    ),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

type Response = hyper::Response<Full<Bytes>>;

pub struct Site {
    pub gate: Gate,
    pub api: Api,
}

impl Site {
    /// The head is judged before any of the body is read, so a caller without the token cannot make us hold data.
    pub async fn answer(self: Arc<Self>, request: Request<Incoming>) -> Response {
        let path = match self.gate.admit(&request) {
            Ok(path) => path,
            Err(reason) => return turn_away(StatusCode::FORBIDDEN, reason),
        };
        match (request.method(), assets::find(path), path.strip_prefix("api/")) {
            (&Method::GET, Some((content_type, bytes)), _) => respond(StatusCode::OK, content_type, bytes),
            (&Method::POST, _, Some(name)) => self.call(name.to_owned(), request.into_body()).await,
            _ => turn_away(StatusCode::NOT_FOUND, "There is no such page."),
        }
    }

    async fn call(self: Arc<Self>, name: String, body: Incoming) -> Response {
        if body.size_hint().exact().is_none_or(|length| length > MAX_BODY) {
            return turn_away(StatusCode::PAYLOAD_TOO_LARGE, "A request must state its length, of at most 64 MiB.");
        }
        let Ok(body) = body.collect().await else {
            return turn_away(StatusCode::BAD_REQUEST, "The request ends before its stated length.");
        };
        let answer = tokio::task::spawn_blocking(move || {
            self.api.call(&name, &body.to_bytes()).unwrap_or_else(|refusal| {
                serde_json::json!({ "refused": refusal.message, "conflict": refusal.conflict }).to_string()
            })
        });
        match answer.await {
            Ok(answer) => respond(StatusCode::OK, "application/json", answer),
            Err(_) => turn_away(StatusCode::INTERNAL_SERVER_ERROR, "That met a bug in usl. Its terminal has more."),
        }
    }
}

fn respond(status: StatusCode, content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let head = hyper::Response::builder().status(status).header("content-type", content_type);
    let head = POLICY.into_iter().fold(head, |head, (name, value)| head.header(name, value));
    head.body(Full::new(body.into())).expect("our own headers are valid")
}

fn turn_away(status: StatusCode, reason: &'static str) -> Response {
    respond(status, "text/plain; charset=utf-8", reason)
}
