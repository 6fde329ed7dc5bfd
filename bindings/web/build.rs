//! Gives the module the stack that a thread has on a desktop, for which the limits of nesting are made.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-cdylib-link-arg=-zstack-size={}", 8 << 20);
    }
}
