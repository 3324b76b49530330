# The fuzz targets are outside the workspace, so nothing else notices if they stop compiling.
cargo fmt --check --manifest-path fuzz/Cargo.toml
cp Cargo.lock fuzz/
cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
