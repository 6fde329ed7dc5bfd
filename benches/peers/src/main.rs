//! Times rimlight beside LVGL, Slint, vello_cpu, tiny-skia, cosmic-text and fast_image_resize, all doing the same work on one thread.

mod contenders;
mod first_frame;
mod immediate;
mod layout;
mod memory;
mod options;
mod outlines;
mod panel;
mod paragraphs;
mod photo;
mod report;
#[path = "../../frames/scenes.rs"]
mod scenes;
mod timing;
mod typesetter;
#[expect(dead_code, reason = "some have no peer")]
#[path = "../../frames/workloads.rs"]
mod workloads;

use std::process::ExitCode;

use options::{Options, USAGE};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The instruction set that all are limited to. LVGL is compiled for it, and rimlight reads the variable as it runs.
const SIMD: Option<&str> = option_env!("RIMLIGHT_SIMD");

fn run(arguments: &[String]) -> Result<()> {
    if let [flag, contender, picture @ ..] = arguments
        && flag == first_frame::FLAG
    {
        return first_frame::run(contender, picture.first());
    }
    if arguments.iter().any(|argument| argument == "--help" || argument == "-h") {
        println!("{USAGE}");
        return Ok(());
    }
    if std::env::var("RIMLIGHT_SIMD").ok().as_deref() != SIMD {
        return Err(
            "RIMLIGHT_SIMD is not what it was when this was built; use `cargo run`, which builds it again".into()
        );
    }
    let options = Options::parse(arguments)?;
    if options.memory {
        memory::print(options.json);
        return Ok(());
    }
    let folder = std::env::current_exe()?.with_file_name("frames");
    std::fs::create_dir_all(&folder)?;
    let medians = timing::measure(&options.entries, options.rounds, &folder)?;
    let saved = format!("The frames are in {}", folder.display());
    if options.json {
        report::print_json(&medians);
        eprintln!("{saved}");
    } else {
        report::print_tables(&medians);
        println!("{saved}");
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(&Vec::from_iter(std::env::args().skip(1))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
