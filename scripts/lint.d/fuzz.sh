# The fuzz targets are outside the workspace, so nothing else notices if they stop compiling.
cargo fmt --check --manifest-path fuzz/Cargo.toml
cp Cargo.lock fuzz/
# Nothing is linked, so libFuzzer need not be compiled.
CUSTOM_LIBFUZZER_PATH=./libunused.a cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
