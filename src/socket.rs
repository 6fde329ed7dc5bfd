//! Unix sockets that others connect to, and their files.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use socket2::{Domain, SockAddr, Socket, Type};

use crate::error::{Error, Result};

/// The mode of a socket that is open to its owner alone.
pub(crate) const OWNER_ONLY: u32 = 0o600;
/// How long to wait when a connection cannot be taken, as when there is no descriptor for it.
const RESPITE: Duration = Duration::from_millis(100);

/// A socket that takes connections until this is dropped, which also removes its file.
#[derive(Debug)]
pub(crate) struct Server {
    path: PathBuf,
    /// Tells the file from one that has been put in its place.
    inode: u64,
    socket: Socket,
    is_closed: Arc<AtomicBool>,
}

impl Server {
    /// Hands each connection to `accept`, on a thread that does nothing else. A socket at `path` that nobody listens on is replaced.
    pub fn start(path: &Path, mode: u32, accept: impl FnMut(UnixStream) + Send + 'static) -> Result<Self> {
        Self::open(path, mode, accept).map_err(|cause| Error::io(path, "listen", cause))
    }

    fn open(path: &Path, mode: u32, mut accept: impl FnMut(UnixStream) + Send + 'static) -> io::Result<Self> {
        let address = SockAddr::unix(path)?;
        clear(path, &address)?;
        let socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
        socket.bind(&address)?;
        let (inode, is_closed) = (fs::symlink_metadata(path)?.ino(), Arc::new(AtomicBool::new(false)));
        let server = Self { path: std::path::absolute(path)?, inode, socket, is_closed: is_closed.clone() };
        // Nobody can connect before `listen`, so the mode holds from the start, whatever the umask.
        fs::set_permissions(path, Permissions::from_mode(mode))?;
        server.socket.listen(128)?;
        let listener = UnixListener::from(std::os::fd::OwnedFd::from(server.socket.try_clone()?));
        std::thread::Builder::new().spawn(move || {
            for connection in listener.incoming().take_while(|_| !is_closed.load(Ordering::Acquire)) {
                match connection {
                    Ok(stream) => accept(stream),
                    Err(_) => std::thread::sleep(RESPITE),
                }
            }
        })?;
        Ok(server)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Release);
        // On Linux this wakes the thread. Elsewhere a connection does.
        let is_woken = self.socket.shutdown(std::net::Shutdown::Both).is_ok();
        if fs::symlink_metadata(&self.path).is_ok_and(|file| file.ino() == self.inode) {
            if !is_woken {
                _ = UnixStream::connect(&self.path);
            }
            _ = fs::remove_file(&self.path);
        }
    }
}

/// Removes a socket that its program has left behind, and refuses to touch anything else.
fn clear(path: &Path, address: &SockAddr) -> io::Result<()> {
    let Ok(file) = fs::symlink_metadata(path) else { return Ok(()) };
    if !file.file_type().is_socket() {
        return Err(io::Error::other("something that is not a socket is there; remove it, or choose another path"));
    }
    // A program that has hung with a full queue must not hold this one up.
    let probe = Socket::new(Domain::UNIX, Type::STREAM, None)?;
    probe.set_nonblocking(true)?;
    match probe.connect(address) {
        Err(cause) if cause.kind() == io::ErrorKind::ConnectionRefused => fs::remove_file(path),
        Err(cause) if cause.kind() != io::ErrorKind::WouldBlock => Err(cause),
        _ => Err(io::Error::other("another program is listening there")),
    }
}
