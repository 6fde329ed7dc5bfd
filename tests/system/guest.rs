//! What the console's system tests need inside their virtual machine.
//!
//! `guest single`, `multi`, `slotless`, `scanner` and `remote` make a device that lasts as long as the standard input. Each
//! line is one report, of events of three numbers each, and is echoed once it has been sent. `guest panic` takes the console,
//! and panics at the first key. `guest busy` prints each key, but holds the loop up at the first until a line comes.
//! `guest viewer` watches `/vnc.sock`, and for each line writes the whole screen to `/seen`.

#[cfg(target_os = "linux")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use evdev::uinput::VirtualDevice;
    use evdev::{AbsInfo, AbsoluteAxisCode as Axis, AttributeSet, InputEvent, KeyCode, PropType, UinputAbsSetup};

    let places = [(Axis::ABS_MT_POSITION_X, 4095), (Axis::ABS_MT_POSITION_Y, 4095)];
    let slots = [(Axis::ABS_MT_SLOT, 9), (Axis::ABS_MT_TRACKING_ID, 65_535)];
    let tools = [(Axis::ABS_MT_TOOL_TYPE, 2), (Axis::ABS_MT_DISTANCE, 1)];
    let (axes, keys) = match std::env::args().nth(1).as_deref() {
        Some("single") => (vec![(Axis::ABS_X, 4095), (Axis::ABS_Y, 4095)], vec![KeyCode::BTN_TOUCH.0]),
        Some("multi") => ([places, slots, tools].concat(), vec![KeyCode::BTN_TOUCH.0]),
        Some("slotless") => (places.to_vec(), Vec::new()),
        Some("scanner") => (Vec::new(), Vec::from_iter(KeyCode::KEY_1.0..=KeyCode::KEY_LEFTALT.0)),
        Some("remote") => (Vec::new(), vec![174, 358, 402, 115, 164, 398]),
        Some("panic") => return show(|_| panic!("a key was pressed")),
        Some("viewer") => return Ok(view()?),
        Some("busy") => {
            let first = std::sync::Once::new();
            return show(move |key| {
                first.call_once(|| _ = std::io::stdin().lines().next());
                println!("{key}");
            });
        }
        _ => return Err("expected single, multi, slotless, scanner, remote, panic, busy or viewer".into()),
    };
    let mut builder = VirtualDevice::builder()?.name("Panel");
    builder = builder.with_keys(&AttributeSet::from_iter(keys.into_iter().map(KeyCode)))?;
    builder = builder.with_properties(&AttributeSet::from_iter([PropType::DIRECT]))?;
    for (axis, most) in axes {
        builder = builder.with_absolute_axis(&UinputAbsSetup::new(axis, AbsInfo::new(0, 0, most, 0, 0, 0)))?;
    }
    let mut device = builder.build()?;
    for line in std::io::stdin().lines() {
        let line = line?;
        let numbers = line.split_whitespace().map(str::parse).collect::<Result<Vec<i32>, _>>()?;
        let event = |&[kind, code, value]: &[i32; 3]| InputEvent::new(kind as u16, code as u16, value);
        device.emit(&Vec::from_iter(numbers.as_chunks().0.iter().map(event)))?;
        println!("{line}");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    Ok(())
}

/// Takes the console, and tells `hear` of each key that goes down.
#[cfg(target_os = "linux")]
fn show(hear: impl Fn(&str) + 'static) -> Result<(), Box<dyn std::error::Error>> {
    env_logger::builder().filter_level(log::LevelFilter::Info).init();
    let mut ui = rimlight::Ui::new();
    ui.on_key(move |_, event| {
        if event.is_down() {
            hear(event.key());
        }
        true
    });
    ui.after(std::time::Duration::ZERO, |_| println!("ready"));
    Ok(rimlight::Kiosk::new("").run(ui).map(drop)?)
}

/// Speaks RFB 3.8, and keeps the server's format of pixels, which has four bytes.
#[cfg(target_os = "linux")]
fn view() -> std::io::Result<()> {
    use std::io::{Read, Write};

    let server = std::os::unix::net::UnixStream::connect("/vnc.sock")?;
    let ask = |message: &[u8], length: usize| {
        let mut answer = vec![0; length];
        (&server).write_all(message).and_then(|()| (&server).read_exact(&mut answer)).map(|()| answer)
    };
    let number = |bytes: &[u8], at: usize| usize::from(u16::from_be_bytes([bytes[at], bytes[at + 1]]));
    ask(&ask(&[], 12)?, 2)?;
    ask(&[1], 4)?;
    let screen = ask(&[1], 24)?;
    ask(&[], number(&screen, 22))?;
    let mut pixels = vec![0; number(&screen, 0) * number(&screen, 2) * 4];
    for _ in std::io::stdin().lines() {
        let update = ask(&[&[3, 0, 0, 0, 0, 0], &screen[..4]].concat(), 4)?;
        for _ in 0..number(&update, 2) {
            let patch = ask(&[], 12)?;
            let [left, top, width, height] = [0, 2, 4, 6].map(|at| number(&patch, at));
            for y in top..top + height {
                (&server).read_exact(&mut pixels[(y * number(&screen, 0) + left) * 4..][..width * 4])?;
            }
        }
        // The fourth byte means nothing.
        pixels.iter_mut().skip(3).step_by(4).for_each(|byte| *byte = 0);
        std::fs::write("/seen", &pixels)?;
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn main() {}
