//! A loopback server on which no client can keep another waiting.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use super::request::{self, Code, LARGEST_BODY, Refusal};
use gavel_judge::session::ResultExt;
use gavel_judge::{Result, refuse};

/// One more pushes out the oldest.
const MOST_CONNECTIONS: usize = 16;
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

type Arrival = std::result::Result<Post, Refusal>;

pub(super) struct Server {
    pub address: SocketAddr,
    arrivals: Receiver<Arrival>,
}

/// A request that was let in, and that waits for its answer.
pub(super) struct Post {
    pub body: Vec<u8>,
    stream: Arc<TcpStream>,
}

impl Post {
    pub(super) fn answer(self, code: Code, text: &str) {
        respond(&self.stream, code, text);
    }
}

impl Server {
    /// Serves on the first of `ports` that is free, until the process ends.
    pub(super) fn start(ports: &[u16]) -> Result<Self> {
        let addresses: Vec<SocketAddr> = ports.iter().map(|port| (Ipv4Addr::LOCALHOST, *port).into()).collect();
        let listener = match TcpListener::bind(addresses.as_slice()) {
            Ok(listener) => listener,
            Err(cause) => {
                let ports = ports.iter().map(u16::to_string).collect::<Vec<_>>().join(", ");
                refuse!(
                    "cannot listen on port {ports}: {cause}. Stop what listens there, or choose another with --port."
                )
            }
        };
        let address = listener.local_addr().context("find its port")?;
        let (sender, arrivals) = sync_channel(0);
        thread::Builder::new().spawn(move || accept(&listener, &sender)).context("start a thread")?;
        Ok(Self { address, arrivals })
    }

    pub(super) fn next(&self, timeout: Duration) -> Option<Arrival> {
        self.arrivals.recv_timeout(timeout).ok()
    }
}

fn accept(listener: &TcpListener, arrivals: &SyncSender<Arrival>) {
    let mut open: VecDeque<Weak<TcpStream>> = VecDeque::new();
    for stream in listener.incoming() {
        let Ok(stream) = stream.map(Arc::new) else {
            // Out of descriptors, until some connection ends.
            thread::sleep(Duration::from_millis(100));
            continue;
        };
        open.retain(|stream| stream.strong_count() > 0);
        if open.len() >= MOST_CONNECTIONS
            && let Some(oldest) = open.pop_front().and_then(|oldest| oldest.upgrade())
        {
            let _ = oldest.shutdown(Shutdown::Both);
        }
        open.push_back(Arc::downgrade(&stream));
        let arrivals = arrivals.clone();
        // A connection that fails, or gets no thread, is closed and concerns nobody else.
        let _ = thread::Builder::new().spawn(move || serve(stream, &arrivals));
    }
}

fn serve(stream: Arc<TcpStream>, arrivals: &SyncSender<Arrival>) -> io::Result<()> {
    stream.set_read_timeout(Some(LONGEST_SILENCE))?;
    stream.set_write_timeout(Some(LONGEST_SILENCE))?;
    match request::read(&stream)? {
        Ok(body) => drop(arrivals.send(Ok(Post { body, stream }))),
        Err(refusal) => {
            let _ = arrivals.send(Err(refusal.clone()));
            respond(&stream, refusal.code, &refusal.reason);
            // Closing with bytes unread would reset the connection, and could lose the answer.
            io::copy(&mut stream.as_ref().take(4 * LARGEST_BODY.bytes()), &mut io::sink())?;
        }
    }
    Ok(())
}

/// The extension does not wait long for an answer, so a client that has left is no error.
fn respond(mut stream: &TcpStream, Code(status): Code, text: &str) {
    let headers = "Content-Type: text/plain; charset=utf-8\r\nX-Content-Type-Options: nosniff\r\nConnection: close";
    let response = format!("HTTP/1.1 {status}\r\n{headers}\r\nContent-Length: {}\r\n\r\n{text}\n", text.len() + 1);
    let _ = stream.write_all(response.as_bytes()).and_then(|()| stream.shutdown(Shutdown::Write));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_that_is_taken_is_passed_over() {
        let taken = Server::start(&[0]).unwrap().address;
        let next = Server::start(&[taken.port(), 0]).unwrap().address;
        assert_ne!(next.port(), taken.port());
        assert!(next.ip().is_loopback());
    }
}
