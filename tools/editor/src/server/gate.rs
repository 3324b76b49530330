//! Lets in only the page at the printed address.

use std::io;

use hyper::Request;
use hyper::header::{HOST, ORIGIN};

pub struct Gate {
    port: u16,
    /// The first part of every path. It is in the address, so the page's own requests carry it unasked.
    token: String,
}

impl Gate {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut secret = [0_u8; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(format!("cannot make a token: {error}")))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// The path after the token. `Host` stops a site that points its own name at loopback, and `Origin` any other page.
    pub fn admit<'a, Body>(&self, request: &'a Request<Body>) -> Result<&'a str, &'static str> {
        let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let ours = |host: &&str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port)
        };
        let host = header(HOST).filter(ours).ok_or("The editor answers only at its loopback address.")?;
        if header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err("The editor answers only its own page.");
        }
        let (token, path) = request.uri().path().trim_start_matches('/').split_once('/').unwrap_or_default();
        // Every byte is compared, so the time taken tells nothing.
        let difference = token.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        if token.len() == self.token.len() && difference == 0 {
            Ok(path)
        } else {
            Err("Open the whole address that `usl edit` printed.")
        }
    }
}
