//! As much HTTP as one page on the same machine needs: one request a connection, of bounded size.
//!
//! The head is read and judged before any of the body, so a caller without the token cannot make us hold data.

use std::io::{self, Read, Write};
use std::net::TcpStream;

const MAX_HEAD: usize = 32 << 10;
pub const MAX_BODY: usize = 64 << 20;

pub struct Request {
    pub method: String,
    /// Without its query.
    pub path: String,
    headers: Vec<(String, String)>,
    /// What came in with the head.
    body: Vec<u8>,
}

impl Request {
    pub fn read_head(stream: &mut TcpStream) -> io::Result<Self> {
        let (mut bytes, mut chunk) = (Vec::new(), [0; 4096]);
        loop {
            let count = stream.read(&mut chunk)?;
            if count == 0 || bytes.len() > MAX_HEAD {
                return Err(io::ErrorKind::InvalidData.into());
            }
            bytes.extend(&chunk[..count]);
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut head = httparse::Request::new(&mut headers);
            if let httparse::Status::Complete(length) = head.parse(&bytes).map_err(io::Error::other)? {
                let header =
                    |h: &httparse::Header| (h.name.to_ascii_lowercase(), String::from_utf8_lossy(h.value).into());
                return Ok(Self {
                    method: head.method.unwrap_or_default().to_owned(),
                    path: head.path.and_then(|path| path.split('?').next()).unwrap_or_default().to_owned(),
                    headers: head.headers.iter().map(header).collect(),
                    body: bytes[length..].to_vec(),
                });
            }
        }
    }

    /// `name` is in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(other, _)| other == name).map(|(_, value)| &**value)
    }

    pub fn read_body(mut self, stream: &mut TcpStream, length: usize) -> io::Result<Vec<u8>> {
        stream.take(length.saturating_sub(self.body.len()) as u64).read_to_end(&mut self.body)?;
        if self.body.len() == length { Ok(self.body) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }
}

/// The page may load and call nothing but this server, and no other page may frame or read it.
const POLICY: &str = "Content-Security-Policy: default-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'\r\n\
    Referrer-Policy: same-origin\r\nX-Content-Type-Options: nosniff\r\nCross-Origin-Resource-Policy: same-origin\r\n\
    Cache-Control: no-store\r\nConnection: close\r\n";

pub fn respond(stream: &mut TcpStream, status: &str, content_type: &str, body: &[u8]) -> io::Result<()> {
    let head =
        format!("HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\nContent-Length: {}\r\n{POLICY}\r\n", body.len());
    stream.write_all(head.as_bytes())?;
    stream.write_all(body)
}
