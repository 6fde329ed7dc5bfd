//! What the console's system tests need inside their virtual machine.
//!
//! `guest single` and `guest multi` make a touch screen that lasts as long as the standard input. Each line is one report:
//! events of three numbers each. `guest panic` takes the console, and panics at the first key.

#[cfg(target_os = "linux")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use evdev::uinput::VirtualDevice;
    use evdev::{AbsInfo, AbsoluteAxisCode as Axis, AttributeSet, InputEvent, KeyCode, PropType, UinputAbsSetup};

    let axes: &[_] = match std::env::args().nth(1).as_deref() {
        Some("single") => &[(Axis::ABS_X, 4095), (Axis::ABS_Y, 4095)],
        Some("multi") => &[
            (Axis::ABS_MT_POSITION_X, 4095),
            (Axis::ABS_MT_POSITION_Y, 4095),
            (Axis::ABS_MT_SLOT, 9),
            (Axis::ABS_MT_TRACKING_ID, 65_535),
        ],
        Some("panic") => {
            let mut ui = rimlight::Ui::new();
            ui.on_key(|_, _| panic!("a key was pressed"));
            return Ok(rimlight::Kiosk::new("").run(ui).map(drop)?);
        }
        _ => return Err("expected single, multi or panic".into()),
    };
    let mut builder = VirtualDevice::builder()?.name("Panel");
    builder = builder.with_keys(&AttributeSet::from_iter([KeyCode::BTN_TOUCH]))?;
    builder = builder.with_properties(&AttributeSet::from_iter([PropType::DIRECT]))?;
    for &(axis, most) in axes {
        builder = builder.with_absolute_axis(&UinputAbsSetup::new(axis, AbsInfo::new(0, 0, most, 0, 0, 0)))?;
    }
    let mut device = builder.build()?;
    for line in std::io::stdin().lines() {
        let numbers = line?.split_whitespace().map(str::parse).collect::<Result<Vec<i32>, _>>()?;
        let event = |&[kind, code, value]: &[i32; 3]| InputEvent::new(kind as u16, code as u16, value);
        device.emit(&Vec::from_iter(numbers.as_chunks().0.iter().map(event)))?;
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn main() {}
