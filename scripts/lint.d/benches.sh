# The benchmarks are outside the workspace, so nothing else notices if they stop compiling.
# The peers need much of two versions of Bevy, which nothing else builds, so they are only formatted.
cargo fmt --check --all --manifest-path benches/peers/Cargo.toml
cargo fmt --check --all --manifest-path benches/Cargo.toml
for bench in clustering graphs immunity recording reload scale bevy; do
    if [ $bench = bevy ]; then built=runtime/bevy/target; else built=target; fi
    cargo clippy --manifest-path benches/$bench/Cargo.toml --target-dir $built --config profile.dev.debug=false -- -D warnings
done
