# Bevy has a workspace of its own. Its lock file follows the other crates' dependencies, so it is not held fixed.
cargo test --manifest-path runtime/bevy/Cargo.toml --all-features
