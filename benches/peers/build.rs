//! Compiles LVGL, and tells the peers that read fonts from disk where Inter is.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const GLUE: &str = "src/contenders/lvgl";

/// The folders of LVGL's source, besides its widgets, that have any code under our settings.
const FOLDERS: &str = ". core display draw draw/convert draw/sw draw/sw/blend font font/fmt_txt indev layouts \
    layouts/flex layouts/grid libs/bin_decoder libs/freetype misc misc/cache misc/cache/class misc/cache/instance \
    osal stdlib stdlib/clib themes tick";

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed={GLUE}/lv_conf.h");
    println!("cargo::rerun-if-changed={GLUE}/objects.c");
    println!("cargo::rerun-if-env-changed=RIMLIGHT_SIMD");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let metadata = run(Command::new(env::var("CARGO")?).args(["metadata", "--format-version=1"]))?;
    let metadata = serde_json::from_slice(&metadata)?;

    let fonts = package_folder(&metadata, "damascene-fonts-inter")?.join("fonts");
    println!("cargo::rustc-env=INTER_PATH={}", fonts.join("InterVariable.ttf").display());
    let (fonts, cache) = (fonts.display(), out.display());
    fs::write(
        out.join("fonts.conf"),
        format!("<fontconfig><dir>{fonts}</dir><cachedir>{cache}</cachedir></fontconfig>"),
    )?;

    compile_lvgl(&package_folder(&metadata, "lightvgl-sys")?.join("vendor/lvgl"), &out)
}

fn run(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output()?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(format!("{:?} failed: {}", command.get_program(), String::from_utf8_lossy(&output.stderr)).into()),
    }
}

fn package_folder(metadata: &serde_json::Value, name: &str) -> Result<PathBuf> {
    let package = metadata["packages"].as_array().into_iter().flatten().find(|package| package["name"] == name);
    let folder = package.and_then(|package| Path::new(package["manifest_path"].as_str()?).parent());
    Ok(folder.ok_or(format!("`cargo metadata` does not list {name}"))?.to_owned())
}

fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

fn sources(source: &Path) -> Result<Vec<PathBuf>> {
    let widgets = children(&source.join("widgets"))?.into_iter().filter(|path| path.is_dir());
    let mut files = Vec::new();
    for folder in FOLDERS.split_whitespace().map(|folder| source.join(folder)).chain(widgets) {
        files.extend(children(&folder)?.into_iter().filter(|path| path.extension().is_some_and(|end| end == "c")));
    }
    Ok(files)
}

/// What limits LVGL to the instructions that rimlight is limited to, if it is.
fn limit_flag() -> Result<Option<&'static str>> {
    match env::var("RIMLIGHT_SIMD").ok().as_deref() {
        None => Ok(None),
        Some("avx2") => Ok(Some("-march=x86-64-v3")),
        Some("sse4.2") => Ok(Some("-march=x86-64-v2")),
        Some("sse2") => Ok(Some("-march=x86-64")),
        Some(other) => Err(format!("RIMLIGHT_SIMD is `{other}`; unset it, or choose avx2, sse4.2 or sse2").into()),
    }
}

/// LVGL picks no instructions at run time and is spread over many small files, so it gains much from being compiled
/// for this processor and optimised as a whole.
fn compile_lvgl(lvgl: &Path, out: &Path) -> Result<()> {
    let freetype =
        pkg_config::probe_library("freetype2").map_err(|error| format!("install libfreetype-dev: {error}"))?;
    let mut build = cc::Build::new();
    build.opt_level(3).warnings(false).flag("-fvisibility=hidden").flag_if_supported("-mtune=native");
    match limit_flag()? {
        Some(flag) => build.flag(flag),
        None => build.flag_if_supported("-march=native"),
    };
    build.define("LV_CONF_INCLUDE_SIMPLE", None).include(GLUE).include(lvgl).includes(freetype.include_paths);
    build.file(format!("{GLUE}/objects.c")).files(sources(&lvgl.join("src"))?);
    if !build.get_compiler().is_like_gnu() {
        println!("cargo::warning=LVGL is faster when GCC compiles it, with link-time optimisation");
        return Ok(build.try_compile("lvgl")?);
    }
    // Rust's linker cannot read GCC's intermediate code, so GCC first links it all into one ordinary object.
    let (objects, whole) = (build.flag("-flto=auto").try_compile_intermediates()?, out.join("lvgl.o"));
    run(build.get_compiler().to_command().args(["-r", "-flinker-output=nolto-rel", "-o"]).arg(&whole).args(objects))?;
    Ok(cc::Build::new().object(whole).try_compile("lvgl")?)
}
