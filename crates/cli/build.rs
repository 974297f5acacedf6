fn main() {
    // The shipped lessons are compiled in.
    println!("cargo::rerun-if-changed=../../www");
}
