//! Takes the virtual terminal, so that it neither draws nor hears keys, and gives it back however the process ends.
//!
//! The kernel keeps a terminal's modes when their setter dies. No handler runs on SIGKILL, and a library should not
//! install one anyway, so a forked guard waits on a pipe, and puts the modes back when that closes.

#![expect(unsafe_code, reason = "the terminal is driven by ioctls, and guarded by a fork")]

use std::ffi::{CString, c_int, c_uint, c_ulong};
use std::io::{self, PipeWriter};
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};

use rustix::fs::{Mode, OFlags};

// From linux/kd.h and linux/vt.h.
const KDSETMODE: u16 = 0x4B3A;
const KDGETMODE: u16 = 0x4B3B;
const KDGKBMODE: u16 = 0x4B44;
const KDSKBMODE: u16 = 0x4B45;
const VT_GETSTATE: u16 = 0x5603;
const VT_ACTIVATE: u16 = 0x5606;
const KD_GRAPHICS: c_int = 1;
const K_OFF: c_int = 4;

pub(super) struct Terminal {
    file: OwnedFd,
    before: Modes,
    guard: libc::pid_t,
    _pipe: PipeWriter,
}

#[derive(Clone, Copy)]
struct Modes {
    display: c_int,
    keyboard: c_int,
    /// The number of the terminal in front.
    active: c_int,
}

impl Modes {
    fn read(file: RawFd) -> io::Result<Self> {
        let (mut display, mut keyboard, mut state): (c_int, c_int, [u16; 3]) = Default::default();
        // SAFETY: the first two write an `int`, and the last a `vt_stat`, which is three `unsigned short`s.
        unsafe {
            check(libc::ioctl(file, KDGETMODE.into(), &raw mut display))?;
            check(libc::ioctl(file, KDGKBMODE.into(), &raw mut keyboard))?;
            check(libc::ioctl(file, VT_GETSTATE.into(), &raw mut state))?;
        }
        Ok(Self { display, keyboard, active: state[0].into() })
    }

    /// This is safe to call between a fork and an exit.
    fn write(self, file: RawFd) -> io::Result<()> {
        // SAFETY: each takes its argument by value.
        let set = |request: u16, value| check(unsafe { libc::ioctl(file, request.into(), value as c_ulong) }).map(drop);
        set(KDSKBMODE, self.keyboard)?;
        set(KDSETMODE, self.display)?;
        set(VT_ACTIVATE, self.active)
    }
}

fn check(result: c_int) -> io::Result<c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Virtual(c_int),
    /// That of sudo, tmux or ssh.
    Pseudo,
    /// Such as a serial line.
    Other,
}

impl Kind {
    /// `None` if the file is no terminal.
    fn of(file: impl AsFd) -> Option<Self> {
        let mut device: c_uint = 0;
        // SAFETY: this writes an `unsigned int`.
        check(unsafe { libc::ioctl(file.as_fd().as_raw_fd(), libc::TIOCGDEV, &raw mut device) }).ok()?;
        Some(match (rustix::fs::major(device.into()), rustix::fs::minor(device.into())) {
            (4, number @ 1..64) => Self::Virtual(number as c_int),
            (136..144, _) => Self::Pseudo,
            _ => Self::Other,
        })
    }
}

/// Which virtual terminal a file is, if it is one.
fn number(file: impl AsFd) -> Option<c_int> {
    match Kind::of(file)? {
        Kind::Virtual(number) => Some(number),
        Kind::Pseudo | Kind::Other => None,
    }
}

fn open(path: &str) -> rustix::io::Result<OwnedFd> {
    rustix::fs::open(path, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())
}

/// Whether a person started this program, and is still logged in.
///
/// A service may be given a terminal too. But that is a real one, its messages go elsewhere, and it stays in the process
/// group that began its session, whereas a shell gives each job a group of its own.
pub(super) fn is_started_by_hand() -> bool {
    let is_job = || rustix::process::getsid(None).is_ok_and(|session| session != rustix::process::getpgrp());
    let controlling = open("/dev/tty").ok().and_then(Kind::of);
    // A wrapper such as sudo can make a service look like a job.
    let is_service = std::env::var_os("WATCHDOG_USEC").is_some();
    number(io::stderr()).is_some() || !is_service && controlling.is_some_and(|kind| kind == Kind::Pseudo || is_job())
}

/// The program's own virtual terminal, or else the one in front.
fn find() -> io::Result<OwnedFd> {
    let streams = [io::stdin().as_fd(), io::stdout().as_fd(), io::stderr().as_fd()].map(|own| own.try_clone_to_owned());
    let mut own = open("/dev/tty").into_iter().chain(streams.into_iter().flatten());
    own.find(|file| number(file).is_some()).map_or_else(|| Ok(open("/dev/tty0")?), Ok)
}

impl Terminal {
    pub fn take() -> Option<Self> {
        let taken = Self::try_take().inspect_err(|cause| {
            if cause.kind() == io::ErrorKind::ResourceBusy {
                warn!("another program has the console, so it is left as it is");
            } else if cause.kind() != io::ErrorKind::NotFound {
                let cure = "start from a virtual terminal, or as root";
                warn!("cannot take the console ({cause}), so its text may show on a frame buffer; {cure}");
            }
        });
        taken.ok()
    }

    fn try_take() -> io::Result<Self> {
        let file = find()?;
        let (before, own) = (Modes::read(file.as_raw_fd())?, number(&file).ok_or(io::ErrorKind::Unsupported)?);
        // Putting these modes back after their setter has ended would leave the console dead.
        if before.keyboard == K_OFF {
            return Err(io::ErrorKind::ResourceBusy.into());
        }
        let (path, (reader, pipe)) = (CString::new(format!("/dev/tty{own}"))?, io::pipe()?);
        // SAFETY: the child makes only system calls, which take no lock of another thread's, and never returns.
        let guard = match check(unsafe { libc::fork() })? {
            0 => unsafe { guard(reader.as_raw_fd(), file.as_raw_fd(), &path, before) },
            guard => guard,
        };
        let terminal = Self { file, before, guard, _pipe: pipe };
        Modes { display: KD_GRAPHICS, keyboard: K_OFF, active: own }.write(terminal.file.as_raw_fd())?;
        log::info!("took the console tty{own}");
        Ok(terminal)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // Where the terminal has been hung up, the guard opens it anew, once the pipe has closed.
        if self.before.write(self.file.as_raw_fd()).is_ok() {
            // SAFETY: the guard is our child and has not been waited for, so the number is still its own.
            unsafe {
                libc::kill(self.guard, libc::SIGKILL);
                libc::waitpid(self.guard, std::ptr::null_mut(), 0);
            }
        }
    }
}

/// Waits for the other end of `pipe` to close, and puts the modes back.
///
/// # Safety
/// Only for a newly forked child, since it closes files that others own.
unsafe fn guard(pipe: RawFd, terminal: RawFd, path: &CString, before: Modes) -> ! {
    // SAFETY: these are system calls, with pointers to what lives on this stack or in `path`.
    unsafe {
        // What ends the program's group or service must not end the guard first.
        let mut signals = std::mem::zeroed();
        libc::sigfillset(&raw mut signals);
        libc::sigprocmask(libc::SIG_BLOCK, &raw const signals, std::ptr::null_mut());
        libc::setpgid(0, 0);
        libc::prctl(libc::PR_SET_NAME, c"console-guard".as_ptr());
        for other in (0..1024.max(pipe + 2)).filter(|&file| file != pipe && file != terminal) {
            libc::close(other);
        }
        libc::read(pipe, [0_u8].as_mut_ptr().cast(), 1);
        // A terminal is hung up when its session's leader ends. A new session can then have it, and a group's leader
        // cannot start one.
        if before.write(terminal).is_err() && libc::fork() == 0 {
            libc::setsid();
            _ = before.write(libc::open(path.as_ptr(), libc::O_RDWR));
        }
        libc::_exit(0)
    }
}
