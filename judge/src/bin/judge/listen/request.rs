//! Reading one HTTP request within bounds, and telling the extension's from a web page's.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;

use httparse::{EMPTY_HEADER, Request, Status};

use gavel_judge::report::text::ByteSize;
use gavel_judge::report::text::{clip, lossless, one_line};

pub(super) const LARGEST_BODY: ByteSize = ByteSize::mib(16);
/// Browsers send the cookies of every other server on localhost too.
const LARGEST_HEAD: usize = 64 * 1024;
const MOST_HEADERS: usize = 100;
const EXTENSION_SCHEMES: [&str; 3] = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// An HTTP status.
#[derive(Clone, Copy)]
pub(super) struct Code(pub &'static str);

impl Code {
    pub(super) const OK: Self = Self("200 OK");
    pub(super) const BAD_REQUEST: Self = Self("400 Bad Request");
    const FORBIDDEN: Self = Self("403 Forbidden");
    const WRONG_METHOD: Self = Self("405 Method Not Allowed");
    const NO_LENGTH: Self = Self("411 Length Required");
    const BODY_TOO_LARGE: Self = Self("413 Content Too Large");
    const WRONG_TYPE: Self = Self("415 Unsupported Media Type");
    const HEAD_TOO_LARGE: Self = Self("431 Request Header Fields Too Large");
    pub(super) const SERVER_ERROR: Self = Self("500 Internal Server Error");

    fn because<T>(self, reason: impl Into<String>) -> Result<T, Refusal> {
        Err(Refusal { code: self, reason: one_line(&reason.into()) })
    }
}

#[derive(Clone)]
pub(super) struct Refusal {
    pub code: Code,
    pub reason: String,
}

/// The body of a request that may come in. The outer error is a client that left or fell silent.
pub(super) fn read(mut stream: &TcpStream) -> io::Result<Result<Vec<u8>, Refusal>> {
    let (mut buffer, mut filled) = (vec![0; LARGEST_HEAD], 0);
    let (body_start, length) = loop {
        match stream.read(&mut buffer[filled..])? {
            0 => return Err(ErrorKind::UnexpectedEof.into()),
            more => filled += more,
        }
        let mut headers = [EMPTY_HEADER; MOST_HEADERS];
        let mut request = Request::new(&mut headers);
        match request.parse(&buffer[..filled]) {
            Ok(Status::Complete(end)) => match admit(&request) {
                Ok(length) if header(&request, "expect").is_some() => {
                    stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
                    break (end, length);
                }
                Ok(length) => break (end, length),
                Err(refusal) => return Ok(Err(refusal)),
            },
            Ok(Status::Partial) if filled < LARGEST_HEAD => {}
            Ok(Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                return Ok(Code::HEAD_TOO_LARGE.because("its headers are too long"));
            }
            Err(cause) => return Ok(Code::BAD_REQUEST.because(format!("it is not HTTP ({cause})"))),
        }
    };
    let mut body = Vec::new();
    buffer[body_start..filled].chain(stream).take(length).read_to_end(&mut body)?;
    if (body.len() as u64) < length { Err(ErrorKind::UnexpectedEof.into()) } else { Ok(Ok(body)) }
}

/// The length of the body, if the request may come in.
///
/// A browser names the page behind every POST in `Origin`. Besides, a page can send JSON only
/// after a preflight, which is refused, or under its own host name, which is refused too.
fn admit(request: &Request<'_, '_>) -> Result<u64, Refusal> {
    let is_extension = |origin: &String| EXTENSION_SCHEMES.iter().any(|scheme| origin.starts_with(scheme));
    if let Some(origin) = header(request, "origin").filter(|origin| !is_extension(origin)) {
        return Code::FORBIDDEN.because(format!("it comes from a web page ({}), not an extension", clip(&origin, 80)));
    }
    let host = header(request, "host").unwrap_or_default();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(&*host, |(name, _)| name);
    if !["localhost", "127.0.0.1"].contains(&name) {
        return Code::FORBIDDEN.because(format!("it is addressed to `{}`, not to localhost", clip(&host, 80)));
    }
    if request.method != Some("POST") {
        return Code::WRONG_METHOD.because("it is no POST; press Competitive Companion's button on a problem's page");
    }
    if header(request, "content-type").unwrap_or_default().split(';').next().map(str::trim) != Some("application/json")
    {
        return Code::WRONG_TYPE.because("its Content-Type is not application/json");
    }
    match header(request, "content-length").and_then(|length| length.parse().ok()) {
        None => Code::NO_LENGTH.because("it has no Content-Length"),
        Some(length) if length > LARGEST_BODY.bytes() => {
            Code::BODY_TOO_LARGE.because(format!("it is larger than {LARGEST_BODY}"))
        }
        Some(length) => Ok(length),
    }
}

/// A header's value in lower case, if it is given once. Several give one that passes no check.
fn header(request: &Request<'_, '_>, name: &str) -> Option<String> {
    let mut given = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
    let first = lossless(given.next()?.value).trim().to_lowercase();
    Some(if given.next().is_some() { "several".to_owned() } else { first })
}
