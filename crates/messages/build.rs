fn main() {
    // Only release builds embed the catalogues, and rust-embed does not notice a new file.
    let is_release = std::env::var("PROFILE").is_ok_and(|profile| profile == "release");
    println!("cargo::rerun-if-changed={}", if is_release { "../../www/locales/en" } else { "build.rs" });
}
