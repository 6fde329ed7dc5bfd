//! Unix sockets that others connect to, and their files.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::net::Shutdown;
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use socket2::{Domain, SockAddr, Socket, Type};

use crate::error::{Error, Result};
use crate::lock::lock;

/// How long to wait when a connection cannot be taken, as when there is no descriptor for it.
const RESPITE: Duration = Duration::from_millis(100);

/// Where a Unix socket is made, and who may connect to it. A path converts to one that is open to its owner alone.
///
/// A socket that an ended program has left there is replaced. One that is in use, and any other file, is an error.
///
/// ```
/// let for_the_group = rimlight::SocketFile::new("/run/kiosk/steps.sock").with_mode(0o660);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct SocketFile {
    path: PathBuf,
    mode: u32,
}

impl SocketFile {
    /// One that is open to its owner alone.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), mode: 0o600 }
    }

    /// The same with these permissions, as `chmod` takes them. Whoever may write to it can connect.
    pub fn with_mode(self, mode: u32) -> Self {
        Self { mode: mode & 0o777, ..self }
    }
}

impl<P: AsRef<Path>> From<P> for SocketFile {
    fn from(path: P) -> Self {
        Self::new(path.as_ref())
    }
}

/// It counts towards its server's limit until it is dropped.
pub(crate) struct Connection(UnixStream);

impl Connection {
    pub fn stream(&self) -> &UnixStream {
        &self.0
    }

    /// Hangs up, which also frees each thread that is reading or writing.
    pub fn close(&self) {
        // It fails only if the other side has hung up first.
        _ = self.0.shutdown(Shutdown::Both);
    }

    /// Waits until nothing more can pass either way, and tells whether it came to that.
    #[cfg(all(target_os = "linux", feature = "listen"))]
    pub fn wait_for_hang_up(&self) -> bool {
        use rustix::event::{PollFd, PollFlags, poll};
        rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(&self.0, PollFlags::empty())], None)).is_ok()
    }
}

/// Takes connections until it is dropped, which closes them all and removes the file.
pub(crate) struct Server {
    path: PathBuf,
    /// Tells the file from one that has been put in its place.
    inode: u64,
    socket: Socket,
    /// `None` once it has been dropped.
    connections: Arc<Mutex<Option<Vec<Weak<Connection>>>>>,
}

type Accept = Box<dyn FnMut(Arc<Connection>) + Send>;

impl Server {
    /// Hands each connection to `accept`, on a thread that does nothing else. Beyond the `most` at once, one gets the `refusal`.
    pub fn start(
        file: &SocketFile,
        most: usize,
        refusal: &'static [u8],
        accept: impl FnMut(Arc<Connection>) + Send + 'static,
    ) -> Result<Self> {
        let started = Self::open(file).and_then(|own| own.serve(most, refusal, Box::new(accept)).map(|()| own));
        started.map_err(|cause| Error::io(&file.path, "listen", cause))
    }

    fn open(SocketFile { path, mode }: &SocketFile) -> io::Result<Self> {
        let address = SockAddr::unix(path)?;
        clear(path, &address)?;
        let socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
        socket.bind(&address)?;
        let (inode, connections) = (fs::symlink_metadata(path)?.ino(), Arc::new(Mutex::new(Some(Vec::new()))));
        let server = Self { path: std::path::absolute(path)?, inode, socket, connections };
        // Nobody can connect before `listen`, so the mode holds from the start, whatever the umask.
        fs::set_permissions(path, Permissions::from_mode(*mode))?;
        server.socket.listen(128)?;
        Ok(server)
    }

    fn serve(&self, most: usize, refusal: &'static [u8], mut accept: Accept) -> io::Result<()> {
        let listener = UnixListener::from(std::os::fd::OwnedFd::from(self.socket.try_clone()?));
        let connections = self.connections.clone();
        let serve = move || {
            for stream in listener.incoming() {
                let mut connections = lock(&connections);
                let Some(open) = &mut *connections else { return };
                open.retain(|connection| connection.strong_count() > 0);
                match stream {
                    Ok(mut stream) if open.len() >= most => _ = stream.write_all(refusal),
                    Ok(stream) => {
                        let connection = Arc::new(Connection(stream));
                        open.push(Arc::downgrade(&connection));
                        drop(connections);
                        accept(connection);
                    }
                    Err(_) => {
                        drop(connections);
                        std::thread::sleep(RESPITE);
                    }
                }
            }
        };
        std::thread::Builder::new().spawn(serve).map(drop)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let open = lock(&self.connections).take().unwrap_or_default();
        // On Linux this wakes the thread. Elsewhere a connection does.
        let is_woken = self.socket.shutdown(Shutdown::Both).is_ok();
        if fs::symlink_metadata(&self.path).is_ok_and(|file| file.ino() == self.inode) {
            if !is_woken {
                _ = UnixStream::connect(&self.path);
            }
            _ = fs::remove_file(&self.path);
        }
        open.iter().filter_map(Weak::upgrade).for_each(|connection| connection.close());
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
