//! A viewer of the tests' own, on a loop whose screen is in memory.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use super::Vnc;
use crate::outlet::options::Options;
use crate::outlet::scheduler::Scheduler;
use crate::{
    Bitmap, Button, Color, Dither, Handle, Image, Label, PixelFormat, PixelSize, Rotation, Target, TextField, Ui,
};

const SIZE: PixelSize = PixelSize::new(200, 150);
const OWN: [u8; 16] = [32, 24, 0, 1, 0, 255, 0, 255, 0, 255, 16, 8, 0, 0, 0, 0];

struct Loop {
    ui: Ui,
    scheduler: Scheduler,
    now: Instant,
    wakes: Receiver<()>,
    counter: Handle<Label>,
    /// Two that take turns, with the size at which each was last drawn.
    buffers: [(Vec<u8>, PixelSize); 2],
    panel: (PixelFormat, Rotation),
    is_lit: bool,
    path: PathBuf,
    _folder: tempfile::TempDir,
}

impl Loop {
    fn new(takes_input: bool) -> Self {
        let (folder, mut ui, now, (waker, wakes)) =
            (tempfile::tempdir().unwrap(), Ui::new(), Instant::now(), channel());
        ui.set_screen_size(SIZE.width, SIZE.height);
        ui.set_waker(move || _ = waker.send(()));
        // Noise, long runs of many colours, text and plain ground each call for another kind of tile.
        let noise =
            (0..64 * 128_u32).map(|n| if n < 64 * 64 { n } else { n / 8 }.wrapping_mul(2_654_435_761) | 0xff << 24);
        let noise = Bitmap::from_rgba(64, 128, &Vec::from_iter(noise.flat_map(u32::to_le_bytes))).unwrap();
        ui.add(ui.root(), Image::new(noise).with_position(128.0, 0.0));
        let counter = ui.add(ui.root(), Label::new("0").with_color(Color::RED));
        let path = folder.path().join("vnc.sock");
        let options =
            Options { mirror: Some(Arc::new(Vnc::new(&path).with_input(takes_input))), ..Options::new("Till".into()) };
        let (scheduler, panel) =
            (Scheduler::start(&options, &mut ui, now).unwrap(), (PixelFormat::Bgrx8888, Rotation::None));
        Self {
            ui,
            scheduler,
            now,
            wakes,
            counter,
            buffers: Default::default(),
            panel,
            is_lit: true,
            path,
            _folder: folder,
        }
    }

    fn target(bytes: &mut Vec<u8>, size: PixelSize, (format, rotation): (PixelFormat, Rotation)) -> Target<'_> {
        let size = rotation.turn(size);
        bytes.resize(format.row_bytes(size.width) * size.height as usize, 0);
        Target::new(bytes, size.width, size.height, format).with_rotation(rotation)
    }

    fn turn(&mut self) -> Option<Instant> {
        self.now += Duration::from_millis(20);
        self.scheduler.tick(&mut self.ui, self.now);
        self.ui.receive();
        if self.is_lit {
            self.scheduler.check(&mut self.ui, false);
            if self.scheduler.take_frame() {
                self.buffers.swap(0, 1);
                let (size, (bytes, drawn_at)) = (self.ui.screen_size(), &mut self.buffers[0]);
                let age = if std::mem::replace(drawn_at, size) == size { 2 } else { 0 };
                self.scheduler.draw(&mut self.ui, Self::target(bytes, size, self.panel).with_age(age));
            }
        }
        self.scheduler.end_turn(&mut self.ui)
    }

    /// Turns whenever it is woken, until `work` is done on another thread.
    fn during<T: Send>(&mut self, work: impl FnOnce() -> T + Send) -> T {
        std::thread::scope(|scope| {
            let worker = scope.spawn(work);
            while !worker.is_finished() {
                if self.wakes.recv_timeout(Duration::from_millis(1)).is_ok() {
                    self.turn();
                }
            }
            worker.join().unwrap()
        })
    }

    fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        while !is_done(self) {
            self.wakes.recv_timeout(Duration::from_secs(60)).expect("something wakes the loop");
            self.turn();
        }
    }

    fn connect(&mut self, format: [u8; 16], encodings: &[i32]) -> Viewer {
        let stream = UnixStream::connect(&self.path).unwrap();
        self.during(|| Viewer::new(stream, format, encodings))
    }

    fn count(&mut self, number: u32) {
        self.ui[self.counter].set_text(number.to_string());
        self.ui[self.counter].set_position(number as f32 * 7.0, 0.0);
        self.turn();
    }

    fn picture(&mut self) -> Vec<[u8; 3]> {
        self.ui
            .draw_aside(crate::PixelFormat::Rgba8888)
            .unwrap()
            .as_rgba()
            .chunks(4)
            .map(|pixel| [pixel[0], pixel[1], pixel[2]])
            .collect()
    }

    /// What a real screen of that format shows, which is upright or turned by a quarter.
    fn rgb565_picture(&self) -> Vec<[u8; 3]> {
        let (width, height) = (SIZE.width as usize, SIZE.height as usize);
        let pixels = (0..SIZE.area()).map(|at| {
            let at = if self.panel.1 == Rotation::None { at } else { at % width * height + height - 1 - at / width };
            let word = u16::from_le_bytes(self.buffers[0].0.as_chunks().0[at]);
            [(word >> 11, 5), (word >> 5 & 63, 6), (word & 31, 5)]
                .map(|(level, bits)| (level << (8 - bits) | level >> (2 * bits - 8)) as u8)
        });
        pixels.collect()
    }
}

struct Viewer {
    stream: UnixStream,
    format: [u8; 16],
    size: [usize; 2],
    map: Vec<[u8; 3]>,
    pixels: Vec<[u8; 3]>,
    zlib: flate2::write::ZlibDecoder<Vec<u8>>,
    /// The kinds of ZRLE's tiles that it has met, with all those of a palette as 130.
    kinds: Vec<u8>,
}

fn take(from: &mut impl Read, count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    from.read_exact(&mut bytes).map(|()| bytes).unwrap()
}

fn number(from: &mut impl Read, bytes: usize) -> usize {
    take(from, bytes).into_iter().fold(0, |all, byte| all << 8 | usize::from(byte))
}

impl Viewer {
    fn new(mut stream: UnixStream, format: [u8; 16], encodings: &[i32]) -> Self {
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(b"RFB 003.008\n\x01\x00").unwrap();
        assert_eq!(take(&mut stream, 18), b"RFB 003.008\n\x01\x01\0\0\0\0");
        let size = [number(&mut stream, 2), number(&mut stream, 2)];
        assert_eq!(take(&mut stream, 24), [&OWN[..], b"\0\0\0\x04Till"].concat());
        let list = Vec::from_iter(encodings.iter().flat_map(|own| own.to_be_bytes()));
        stream.write_all(&[&[0; 4][..], &format, &[2, 0, 0, encodings.len() as u8], &list].concat()).unwrap();
        let (pixels, zlib) = (vec![[0; 3]; size[0] * size[1]], flate2::write::ZlibDecoder::new(Vec::new()));
        Self { stream, format, size, map: Vec::new(), pixels, zlib, kinds: Vec::new() }
    }

    fn send(&mut self, bytes: &[u8]) {
        self.stream.write_all(bytes).unwrap();
    }

    fn ask(&mut self, is_incremental: bool, area: [usize; 4]) {
        self.send(&[&[3, is_incremental.into()], area.map(|own| (own as u16).to_be_bytes()).as_flattened()].concat());
    }

    fn pixel(&self, from: &mut impl Read, is_compact: bool) -> [u8; 3] {
        let [bits, _, is_big, is_true, rest @ ..] = self.format;
        let mut bytes = take(from, if bits == 32 && is_compact { 3 } else { usize::from(bits / 8) });
        if bytes.len() == 3 {
            let is_high = rest[6..9].contains(&24);
            bytes.insert(if is_high == (is_big == 0) { 0 } else { 3 }, 0);
        }
        if is_big == 0 {
            bytes.reverse();
        }
        let value = number(&mut &bytes[..], bytes.len());
        let channel = |n: usize| {
            ((value >> rest[6 + n] & usize::from(rest[2 * n + 1])) * 255 / usize::from(rest[2 * n + 1])) as u8
        };
        if is_true == 0 { self.map[value] } else { [0, 1, 2].map(channel) }
    }

    fn tile(&mut self, from: &mut &[u8], area: usize) -> Vec<[u8; 3]> {
        let kind = number(from, 1);
        self.kinds.push(kind.min(130) as u8);
        let (palette, mut pixels) = (Vec::from_iter((0..kind % 128).map(|_| self.pixel(from, true))), Vec::new());
        while pixels.len() < area {
            let (pixel, has_length) = match kind {
                0 => (self.pixel(from, true), false),
                1 => (palette[0], false),
                128 => (self.pixel(from, true), true),
                _ => Some(number(from, 1)).map(|index| (palette[index % 128], index >= 128)).unwrap(),
            };
            let (mut length, mut last) = (1, if has_length { 255 } else { 0 });
            while last == 255 {
                last = number(from, 1);
                length += last;
            }
            pixels.extend(std::iter::repeat_n(pixel, length));
        }
        assert_eq!(pixels.len(), area);
        pixels
    }

    fn put(&mut self, [x, y, width]: [usize; 3], pixels: &[[u8; 3]]) {
        for (row, own) in pixels.chunks(width).enumerate() {
            self.pixels[(y + row) * self.size[0] + x..][..width].copy_from_slice(own);
        }
    }

    /// Reads one update, and tells how many pixels it had.
    fn read(&mut self) -> usize {
        let mut stream = self.stream.try_clone().unwrap();
        if number(&mut stream, 2) == 0x100 {
            assert_eq!(number(&mut stream, 4), 256);
            self.map = take(&mut stream, 256 * 6).chunks(6).map(|color| [color[0], color[2], color[4]]).collect();
            return self.read();
        }
        let areas = (0..number(&mut stream, 2)).map(|_| {
            let [x, y, width, height] = [(); 4].map(|()| number(&mut stream, 2));
            match number(&mut stream, 4) as u32 as i32 {
                0 => {
                    let bytes = &mut &take(&mut stream, width * height * usize::from(self.format[0] / 8))[..];
                    let pixels = Vec::from_iter((0..width * height).map(|_| self.pixel(bytes, false)));
                    self.put([x, y, width], &pixels);
                }
                16 => {
                    let length = number(&mut stream, 4);
                    self.zlib.write_all(&take(&mut stream, length)).and_then(|()| self.zlib.flush()).unwrap();
                    let bytes = &mut &std::mem::take(self.zlib.get_mut())[..];
                    for (top, left) in
                        (0..height).step_by(64).flat_map(|top| (0..width).step_by(64).map(move |left| (top, left)))
                    {
                        let [across, down] = [width - left, height - top].map(|side| side.min(64));
                        let pixels = self.tile(bytes, across * down);
                        self.put([x + left, y + top, across], &pixels);
                    }
                    assert!(bytes.is_empty());
                }
                -223 => (self.size, self.pixels) = ([width, height], vec![[0; 3]; width * height]),
                other => panic!("the encoding {other} was not asked for"),
            }
            width * height
        });
        areas.sum()
    }

    fn update(&mut self) -> usize {
        self.ask(true, [0, 0, self.size[0], self.size[1]]);
        self.read()
    }

    fn is_hung_up_on(&mut self) -> bool {
        io::copy(&mut self.stream, &mut io::sink())
            .map_or_else(|cause| cause.kind() == io::ErrorKind::ConnectionReset, |_| true)
    }
}

#[test]
fn a_viewer_gets_the_screen_and_then_only_its_damage_in_any_format_and_either_encoding() {
    let formats = [
        (OWN, 0),
        ([32, 24, 1, 1, 0, 255, 0, 255, 0, 255, 0, 8, 16, 0, 0, 0], 0),
        ([32, 24, 0, 1, 0, 255, 0, 255, 0, 255, 24, 16, 8, 0, 0, 0], 0),
        ([32, 24, 1, 1, 0, 255, 0, 255, 0, 255, 24, 16, 8, 0, 0, 0], 0),
        ([16, 16, 1, 1, 0, 31, 0, 63, 0, 31, 11, 5, 0, 0, 0, 0], 5),
        ([8, 6, 0, 1, 0, 3, 0, 3, 0, 3, 4, 2, 0, 0, 0, 0], 43),
        ([8, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], 43),
    ];
    for ((format, tolerance), encoding) in formats.into_iter().flat_map(|own| [(own, 0), (own, 16)]) {
        let mut own = Loop::new(false);
        let mut viewer = own.connect(format, &[7, encoding, 0]);
        assert_eq!(viewer.update(), SIZE.area());
        own.count(1);
        assert!((1..500).contains(&viewer.update()));
        let is_near = |(a, b): (&u8, &u8)| a.abs_diff(*b) <= tolerance;
        assert!(
            viewer.pixels.as_flattened().iter().zip(own.picture().as_flattened()).all(is_near),
            "{format:?} {encoding}"
        );
        if (format, encoding) == (OWN, 16) {
            assert!([0, 1, 128, 130].iter().all(|kind| viewer.kinds.contains(kind)), "{:?}", viewer.kinds);
        }
    }
}

#[test]
fn damage_outside_the_area_that_is_asked_for_waits_and_a_full_request_is_always_answered() {
    let mut own = Loop::new(false);
    let mut viewer = own.connect(OWN, &[]);
    viewer.ask(true, [10, 10, 20, 20]);
    assert_eq!(viewer.read(), 400);
    viewer.ask(true, [10, 10, 20, 20]);
    viewer.ask(false, [12, 12, 2, 2]);
    assert!(viewer.read() == 4 && viewer.update() >= SIZE.area() - 400);
    for (area, pixels) in [([190, 140, 65535, 65535], 100), ([65535; 4], 0), ([0; 4], 0)] {
        viewer.ask(false, area);
        assert_eq!(viewer.read(), pixels);
    }
    assert_eq!(viewer.pixels, own.picture());
}

#[test]
fn the_real_screen_has_the_same_bytes_as_viewers_come_and_go_and_while_it_was_dark() {
    let panels =
        [PixelFormat::Bgrx8888, PixelFormat::Rgbx8888, PixelFormat::Rgb565, PixelFormat::Gray8, PixelFormat::Mono1];
    for panel in panels.into_iter().flat_map(|format| [(format, Rotation::None), (format, Rotation::Quarter)]) {
        let (mut watched, mut alone, mut viewer) = (Loop::new(false), Loop::new(false), None);
        for own in [&mut watched, &mut alone] {
            own.panel = panel;
            let ramp = Vec::from_iter((0..=255).flat_map(|level| [level, 100, 255 - level, 255]));
            for (dither, x) in [(Dither::Diffusion, 0.0), (Dither::None, 20.0)] {
                let image = Image::new(Bitmap::from_rgba(16, 16, &ramp).unwrap()).with_dither(dither);
                own.ui.add(own.ui.root(), image.with_position(x, 40.0));
            }
        }
        for number in 1..20 {
            match number {
                3 | 14 => viewer = Some(watched.connect(OWN, &[16])),
                11 | 16 => {
                    viewer = None;
                    watched.wakes.recv_timeout(Duration::from_secs(60)).unwrap();
                }
                _ => {}
            }
            watched.is_lit = ![7, 8, 15, 16].contains(&number);
            [&mut watched, &mut alone].into_iter().for_each(|own| own.count(number));
            assert!(!watched.is_lit || watched.buffers[0] == alone.buffers[0], "{panel:?} {number}");
            if let (Some(viewer), PixelFormat::Bgrx8888 | PixelFormat::Rgb565) = (&mut viewer, panel.0) {
                viewer.update();
                let is_dithered = watched.is_lit && panel.0 == PixelFormat::Rgb565;
                let shown = if is_dithered { watched.rgb565_picture() } else { watched.picture() };
                assert!(viewer.pixels == shown, "{panel:?} {number}");
            }
        }
        assert_eq!(watched.turn(), None);
    }
}

#[test]
fn a_screen_that_lights_up_again_gets_what_was_drawn_in_the_dark() {
    let (mut own, mut alone) = (Loop::new(false), Loop::new(false));
    own.is_lit = false;
    let mut viewer = own.connect(OWN, &[0]);
    [&mut own, &mut alone].into_iter().for_each(|own| own.count(5));
    viewer.update();
    own.is_lit = true;
    assert_eq!(own.turn(), None);
    assert!(viewer.pixels == own.picture() && own.buffers[0] == alone.buffers[0]);
}

#[test]
fn a_viewer_follows_a_new_size_or_is_hung_up_on() {
    let mut own = Loop::new(false);
    let [mut able, mut unable] = [&[16, -223][..], &[16]].map(|encodings| own.connect(OWN, encodings));
    [&mut able, &mut unable].into_iter().for_each(|viewer| _ = viewer.update());
    own.ui.set_screen_size(70, 300);
    own.turn();
    able.update();
    assert_eq!((able.update(), able.size), (70 * 300, [70, 300]));
    unable.ask(true, [0, 0, 200, 150]);
    assert!(able.pixels == own.picture() && unable.is_hung_up_on());
}

#[test]
fn a_malformed_message_ends_its_own_connection_and_a_stalled_viewer_holds_up_nobody() {
    let mut own = Loop::new(true);
    let [mut sound, mut stalled] = [(); 2].map(|()| own.connect(OWN, &[0]));
    let _silent = UnixStream::connect(&own.path).unwrap();
    let formats = [
        [24, 24, 0, 1, 0, 255, 0, 255, 0, 255, 16, 8, 0],
        [16, 16, 0, 1, 0, 255, 0, 255, 0, 255, 16, 8, 0],
        [32, 24, 0, 1, 0, 6, 0, 1, 0, 1, 255, 8, 0],
    ];
    for message in formats.map(|format| [&[0; 4][..], &format, &[0; 3]].concat()).into_iter().chain([vec![200]]) {
        let mut viewer = own.connect(OWN, &[0]);
        viewer.send(&message);
        assert!(viewer.is_hung_up_on());
    }
    let mut stranger = UnixStream::connect(&own.path).unwrap();
    stranger.write_all(b"GET / HTTP/1").unwrap();
    assert_eq!(io::read_to_string(stranger).unwrap(), "RFB 003.008\n");

    sound.send(&[&[6, 0, 0, 0, 0, 0, 1, 0][..], &[b'x'; 256]].concat());
    for number in 1..20 {
        stalled.ask(false, [0, 0, 200, 150]);
        own.count(number);
        sound.update();
    }
    assert!(sound.pixels == own.picture());
    drop(own);
    assert!(sound.is_hung_up_on() && stalled.is_hung_up_on());
}

#[test]
fn one_viewer_too_many_is_told_why() {
    let own = Loop::new(false);
    let [_waiting @ .., mut last] = [(); 9].map(|()| UnixStream::connect(&own.path).unwrap());
    assert_eq!(take(&mut last, 16), b"RFB 003.003\n\0\0\0\0");
    assert_eq!(number(&mut last, 4), io::read_to_string(last).unwrap().len());
}

#[test]
fn the_older_handshakes_work_too() {
    let mut own = Loop::new(false);
    for (sent, answer) in [(&b"RFB 003.003\n\x01"[..], &[0, 0, 0, 1][..]), (b"RFB 003.007\n\x01\x01", &[1, 1])] {
        let mut stream = UnixStream::connect(&own.path).unwrap();
        stream.write_all(sent).unwrap();
        assert_eq!(own.during(|| take(&mut stream, 16 + answer.len()))[12..], [answer, &[0, 200, 0, 150]].concat());
    }
}

#[test]
fn a_viewer_points_and_types_only_if_it_may_and_clicks_nothing_by_leaving() {
    for takes_input in [false, true] {
        let mut own = Loop::new(takes_input);
        let root = own.ui.root();
        let (field, button) = (
            own.ui.add(root, TextField::new().with_size(100.0, 30.0)),
            own.ui.add(root, Button::new("Pay").with_position(0.0, 60.0)),
        );
        let clicks = own.ui.store(0);
        own.ui.on(button, Button::CLICKED, move |ui, ()| ui[clicks] += 1);
        let mut viewer = own.connect(OWN, &[0]);
        for (buttons, y) in [(1, 70), (0, 70), (1, 10), (0, 10)] {
            viewer.send(&[5, buttons, 0, 10, 0, y]);
        }
        let (shift, backspace, cyrillic, euro) = (0xffe1, 0xff08, 0x6d6, 0x100_20ac);
        for symbol in [shift, 0x41, -shift, -0x61, 0x62, 0x62, -0x62, backspace, -backspace, cyrillic, -euro, euro] {
            viewer.send(&[[4, u8::from(symbol > 0), 0, 0], i32::abs(symbol).to_be_bytes()].concat());
        }
        viewer.send(&[5, 1, 0, 10, 0, 70]);
        // The answer shows that all before has been read.
        viewer.update();
        own.turn();
        assert_eq!(own.ui.view(button).is_pressed(), takes_input);
        drop(viewer);
        own.until(|own| !own.ui.view(button).is_pressed());
        assert_eq!((own.ui[field].text(), own.ui[clicks]), if takes_input { ("Abж€", 1) } else { ("", 0) });
    }
}
