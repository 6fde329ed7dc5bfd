//! The `screenshot` command.

use std::error::Error;
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use clap::{Args, ValueHint};
use rimlight::Bitmap;
use serde::Deserialize;

/// How long a screen may take to answer.
const PATIENCE: Duration = Duration::from_secs(30);
const STRANGER: &str = "what answers there is no `rimlight show --listen`";

#[derive(Args)]
pub struct Screenshot {
    /// The socket of `rimlight show --listen`.
    #[arg(value_name = "PATH", value_hint = ValueHint::FilePath)]
    socket: PathBuf,
    /// The PNG to write.
    #[arg(short, long, value_name = "OUT.png", value_hint = ValueHint::FilePath)]
    output: PathBuf,
}

#[derive(Deserialize)]
struct Event {
    event: String,
    png: Option<String>,
    message: Option<String>,
    tag: Option<bool>,
    /// Only a refusal to take the connection has none.
    time: Option<String>,
}

pub fn run(Screenshot { socket, output }: Screenshot) -> Result<(), Box<dyn Error>> {
    let picture = ask(&socket).map_err(|cause| format!("{}: cannot get a screenshot: {cause}", socket.display()))?;
    Ok(picture.save_png(output)?)
}

fn ask(socket: &Path) -> Result<Bitmap, Box<dyn Error>> {
    let (mut stream, started) = (UnixStream::connect(socket)?, Instant::now());
    let late = || format!("the screen has not answered in {} seconds", PATIENCE.as_secs());
    stream.set_read_timeout(Some(PATIENCE))?;
    // If the screen has hung up, it has said why.
    _ = stream.write_all(b"{\"screenshot\": true, \"tag\": true}\n");
    for line in BufReader::new(stream).split(b'\n') {
        let line = match line {
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => Err(late())?,
            line => line?,
        };
        match serde_json::from_slice(&line).map_err(|_| STRANGER)? {
            Event { event, png: Some(png), .. } if event == "screenshot" => {
                return Ok(Bitmap::from_png(&BASE64_STANDARD.decode(png)?)?);
            }
            Event { message, tag: Some(_), .. } => Err(message.unwrap_or("the screen cannot be drawn".into()))?,
            Event { message: Some(message), time: None, .. } => Err(message)?,
            _ if started.elapsed() > PATIENCE => Err(late())?,
            _ => {}
        }
    }
    Err("the screen has ended".into())
}
