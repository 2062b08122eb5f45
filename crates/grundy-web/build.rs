//! Sizes the module's memory.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // The interpreter counts on a thread's usual stack, which is more than a module gets.
        println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 8 << 20);
        println!("cargo::rustc-link-arg-cdylib=--max-memory={}", 1 << 30);
    }
}
