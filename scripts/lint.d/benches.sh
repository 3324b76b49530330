# The benchmarks are outside the workspace, so nothing else notices if they stop compiling.
for manifest in benches/*/Cargo.toml; do
    cargo fmt --check --manifest-path "$manifest"
    case $manifest in
        # Its peers need an older Bevy, which nothing else builds.
        benches/peers/*) continue ;;
        benches/bevy/*) built=runtime/bevy/target ;;
        *) built=target ;;
    esac
    cargo clippy --manifest-path "$manifest" --target-dir $built --config profile.dev.debug=false -- -D warnings
done
