//! Rebuilds when a song or sound is added, which `include_dir!` does not notice.

fn main() {
    println!("cargo::rerun-if-changed=../../assets/songs");
    println!("cargo::rerun-if-changed=../../assets/sounds");
}
