cargo fmt --manifest-path runtime/bevy/Cargo.toml --check
cargo clippy --manifest-path runtime/bevy/Cargo.toml --all-features --all-targets -- -D warnings
