//! The messages between the judge and a spawner, and the descriptors that travel with them.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Limits, Policy, Response, RunKind};

/// The first message. It comes with a descriptor that turns readable when the operation is cancelled.
#[derive(Serialize, Deserialize)]
pub(super) struct Setup {
    pub argv: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub folder: OsString,
    /// A folder for the spawner to remove when the judge has gone.
    pub scratch: OsString,
    /// Folders to remove as well, if the judge goes in the middle of a run.
    pub unfinished: Vec<OsString>,
    pub policy: Option<Policy>,
    pub deep_stack: bool,
    pub limits: Limits,
    /// The runs give way to all other work.
    pub is_background: bool,
    pub core: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    /// Comes with the program's stdin and stdout, and perhaps a place for a copy of its stderr.
    Run { args: Vec<OsString>, time: Duration, kind: RunKind },
    /// Comes with the program's stdin and stdout. The run outlasts the judge, and the folder `draft` then
    /// becomes `entry`. If the run fails, `entry` is an empty folder.
    Detach { draft: OsString, entry: OsString },
    /// Ends the current run; it means nothing if that has just ended by itself.
    Stop,
}

/// A message after its length.
fn framed(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let body = postcard::to_stdvec(message).map_err(io::Error::other)?;
    Ok([&body.len().to_ne_bytes()[..], &body].concat())
}

fn read_body<T: DeserializeOwned>(mut stream: impl Read, length: usize) -> io::Result<T> {
    let mut body = vec![0; length];
    stream.read_exact(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}

/// Responses have a pipe of their own: on the socket, each side would be woken for nothing
/// whenever the other took a message.
pub(super) fn respond(mut pipe: impl Write, response: &Response) -> io::Result<()> {
    pipe.write_all(&framed(response)?)
}

pub(super) fn response(mut pipe: impl Read) -> io::Result<Response> {
    let mut length = 0usize.to_ne_bytes();
    pipe.read_exact(&mut length)?;
    read_body(pipe, usize::from_ne_bytes(length))
}

pub(super) fn send(mut socket: &UnixStream, message: &impl Serialize, fds: &[BorrowedFd<'_>]) -> io::Result<()> {
    let frame = framed(message)?;
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !fds.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(fds));
    }
    let sent =
        retry_on_intr(|| rustix::net::sendmsg(socket, &[IoSlice::new(&frame)], &mut control, SendFlags::empty()))?;
    socket.write_all(&frame[sent..])
}

pub(super) fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = 0usize.to_ne_bytes();
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        rustix::net::recvmsg(socket, &mut [IoSliceMut::new(&mut length)], &mut control, RecvFlags::empty())
    })?;
    socket.read_exact(&mut length[received.bytes..])?;
    let mut fds = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            fds.extend(rights);
        }
    }
    for fd in &fds {
        rustix::io::fcntl_setfd(fd, rustix::io::FdFlags::CLOEXEC)?;
    }
    Ok((read_body(socket, usize::from_ne_bytes(length))?, fds))
}
