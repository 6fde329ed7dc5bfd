//! Debian's kernel under QEMU, with no network, and with the real `rimlight` inside. `.ci/machine` unpacks its parts.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Command, Stdio};

use rimlight::{Bitmap, Color};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::desktop::{RIMLIGHT, Running, example, output, wait_for};

/// It runs each line that comes over the serial port, and then tells its status.
const INIT: &str = r#"#!/bin/busybox sh
/bin/busybox --install /bin
mkdir -p /proc /sys /dev
mount -t proc none /proc; mount -t sysfs none /sys; mount -t devtmpfs none /dev
load() { driver=$1; shift; for module in $(cat /modules/$driver); do insmod /modules/$module "$@" 2>/dev/null; done; true; }
for driver in virtio_pci virtio_input evdev uinput; do load $driver; done
stty raw -echo
echo; echo "@@ 0"
while read -r line; do eval "$line" 2>&1; status=$?; echo; echo "@@ $status"; done
"#;

/// Packs the folder `$1` as the machine's only files, with the programs `$3...` and what they need.
const PACK: &str = r#"set -euo pipefail
cd "$1"; parts=$2; shift 2
mkdir bin modules
cp "$parts/busybox" bin
for program in "$@"; do
    strip "$program" -o "bin/$(basename "$program")"
    ldd "$program" | grep -o '/[^ ]*' | xargs cp --parents --target-directory=.
done
for driver in virtio_pci virtio_input evdev uinput bochs virtio_gpu cirrus vfb; do
    /sbin/modprobe -d "$parts/base" -S "$(ls "$parts/base/lib/modules")" --show-depends $driver |
        awk '/^insmod/ { print $2 }' | while read -r module; do cp "$module" modules; basename "$module"; done >modules/$driver
done
chmod -R a+rX . && chmod +x init
find . | cpio --quiet --create --format=newc --owner=0:0 >../initramfs"#;

pub struct Machine {
    process: Running,
    next_line: Box<dyn Fn() -> String>,
    monitor: BufReader<UnixStream>,
    /// The line of shell that has yet to end.
    running: Option<String>,
    pub folder: TempDir,
}

impl Machine {
    /// `cards` are QEMU's devices, whose drivers `load` brings in. `scene` becomes `/scene.toml`, and `/plain.toml` is quick to draw.
    pub fn boot(cards: &[&str], scene: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let parts = Path::new(RIMLIGHT).parent().unwrap().with_file_name("machine");
        assert!(parts.join("ready").exists(), "run .ci/machine first");
        let (files, socket) = (folder.path().join("files"), folder.path().join("monitor"));
        std::fs::create_dir(&files).unwrap();
        std::fs::write(files.join("init"), INIT).unwrap();
        std::fs::write(files.join("scene.toml"), scene).unwrap();
        std::fs::write(files.join("plain.toml"), r#"children = [{ kind = "button", id = "red" }]"#).unwrap();
        let mut pack = Command::new("bash");
        pack.args(["-c", PACK, "pack"])
            .args([&files, &parts])
            .arg(RIMLIGHT)
            .arg(example("guest"))
            .arg("/usr/bin/script");
        output(pack.stderr(Stdio::inherit())).expect("the files are packed");

        let root = parts.join("root");
        let libraries = ["usr/lib/x86_64-linux-gnu", "lib/x86_64-linux-gnu"].map(|path| root.join(path));
        let mut qemu = Command::new(root.join("usr/bin/qemu-system-x86_64"));
        qemu.env("QEMU_MODULE_DIR", libraries[0].join("qemu"));
        qemu.env("LD_LIBRARY_PATH", std::env::join_paths(libraries).unwrap());
        for firmware in ["qemu", "seabios"] {
            qemu.arg("-L").arg(root.join("usr/share").join(firmware));
        }
        qemu.args("-nodefaults -no-reboot -accel tcg -m 512 -nic none -display none -serial stdio".split(' '));
        for device in cards.iter().chain(&["virtio-tablet-pci", "virtio-keyboard-pci"]) {
            qemu.args(["-device", device]);
        }
        qemu.arg("-kernel").arg(parts.join("kernel")).arg("-initrd").arg(folder.path().join("initramfs"));
        qemu.args(["-append", "console=ttyS0 loglevel=1 panic=-1 mitigations=off vt.global_cursor_default=0"]);
        qemu.arg("-qmp").arg(format!("unix:{},server=on,wait=off", socket.display()));

        let mut process = Running::start(qemu.stdout(Stdio::piped()));
        let monitor = BufReader::new(wait_for("QEMU", || UnixStream::connect(&socket).ok()));
        let mut machine = Self {
            next_line: Box::new(process.lines()),
            process,
            monitor,
            running: Some("the boot".to_owned()),
            folder,
        };
        machine.ask("qmp_capabilities", json!({}));
        machine.answer();
        machine
    }

    fn answer(&self) -> (String, i32) {
        let mut text = String::new();
        loop {
            let line = (self.next_line)();
            match line.strip_prefix("@@ ") {
                Some(status) => return (text.trim().to_owned(), status.trim().parse().unwrap()),
                None => text += &(line + "\n"),
            }
        }
    }

    /// Runs a line of shell, and gives its output and status.
    pub fn attempt(&mut self, line: &str) -> (String, i32) {
        self.running = Some(line.to_owned());
        self.process.send(line);
        let answer = self.answer();
        self.running = None;
        answer
    }

    #[track_caller]
    pub fn run(&mut self, line: &str) -> String {
        let (text, status) = self.attempt(line);
        assert_eq!(status, 0, "{line}\n{text}");
        text
    }

    #[track_caller]
    pub fn run_until_it_succeeds(&mut self, line: &str) {
        wait_for(line, || (self.attempt(line).1 == 0).then_some(()));
    }

    fn ask(&mut self, command: &str, arguments: Value) {
        writeln!(self.monitor.get_ref(), "{}", json!({"execute": command, "arguments": arguments})).unwrap();
        let mut answers = (&mut self.monitor).lines().map(|line| line.unwrap().parse::<Value>().unwrap());
        let answer = answers.find(|answer| answer.get("return").or(answer.get("error")).is_some()).unwrap();
        assert_eq!(answer.get("error"), None, "{command}");
    }

    /// Strikes keys on the keyboard, by QEMU's names. Those that are joined by `+` are held together.
    pub fn strike(&mut self, keys: &str) {
        let moves = keys.split(' ').flat_map(|chord| [(chord, true), (chord, false)]);
        for (key, down) in moves.flat_map(|(chord, down)| chord.split('+').map(move |key| (key, down))) {
            let event = json!({"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": key}}});
            self.ask("input-send-event", json!({"events": [event]}));
        }
    }

    /// Moves the mouse to these fractions of the screen.
    pub fn point(&mut self, [x, y]: [f32; 2]) {
        let event = |(axis, at)| json!({"type": "abs", "data": {"axis": axis, "value": (at * 32_768.0_f32) as i32}});
        self.ask("input-send-event", json!({"events": ([("x", x), ("y", y)].map(event))}));
    }

    pub fn click(&mut self) {
        for down in [true, false] {
            let event = json!({"type": "btn", "data": {"down": down, "button": "left"}});
            self.ask("input-send-event", json!({"events": [event]}));
        }
    }

    /// What the card with this id is showing. `ID:1` is its second screen.
    pub fn dump(&mut self, card: &str) -> Picture {
        let file = self.folder.path().join("dump.png");
        let (card, head) = card.split_once(':').map_or((card, 0_u32), |(card, head)| (card, head.parse().unwrap()));
        self.ask("screendump", json!({"filename": file, "device": card, "head": head, "format": "png"}));
        Picture::from(Bitmap::load_png(file).unwrap())
    }

    #[track_caller]
    pub fn assert_shows(&mut self, card: &str, expected: &Picture) {
        wait_for("the screen to equal the render", || (self.dump(card) == *expected).then_some(()));
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.folder.disable_cleanup(true);
            eprintln!("the last dump is in {}", self.folder.path().display());
            match &self.running {
                Some(line) => eprintln!("this never ended: {line}"),
                None => eprintln!("{}", self.attempt("tail -n 30 /log /events; dmesg | tail -n 30").0),
            }
        }
    }
}

/// Rows of pixels, which these tests turn by themselves.
#[derive(Clone, PartialEq)]
pub struct Picture(pub Vec<Vec<Color>>);

impl From<Bitmap> for Picture {
    fn from(image: Bitmap) -> Self {
        let row = |y| (0..image.size().width).map(|x| image.pixel(x, y)).collect();
        Self((0..image.size().height).map(row).collect())
    }
}

impl Picture {
    pub fn turned_clockwise(self) -> Self {
        Self((0..self.0[0].len()).map(|x| self.0.iter().rev().map(|row| row[x]).collect()).collect())
    }

    /// The middle of all that has this colour, in fractions of the picture.
    pub fn find(&self, color: &str) -> [f32; 2] {
        let (color, mut sums) = (color.parse::<Color>().unwrap(), [0.0; 3]);
        for (y, row) in self.0.iter().enumerate() {
            for x in (0..row.len()).filter(|&x| row[x] == color) {
                sums = [sums[0] + x as f32 / row.len() as f32, sums[1] + y as f32 / self.0.len() as f32, sums[2] + 1.0];
            }
        }
        assert!(sums[2] > 0.0, "nothing is {color:?}");
        [sums[0] / sums[2], sums[1] / sums[2]]
    }
}
