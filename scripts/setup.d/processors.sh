# The same-bits test builds generated Rust for aarch64 and wasm32, and runs it under qemu and Node.
need aarch64-linux-gnu-gcc g++-aarch64-linux-gnu
need qemu-aarch64 qemu-user

cross_targets=(aarch64-unknown-linux-gnu wasm32-unknown-unknown)
cross_rust=${XDG_CACHE_HOME:-$HOME/.cache}/usgraph/cross-rust
has_cross_targets() {
    for target in "${cross_targets[@]}"; do [ -d "$1/lib/rustlib/$target/lib" ] || return 1; done
}
if ! has_cross_targets "$(rustc --print sysroot)" && ! has_cross_targets "$cross_rust"; then
    if command -v micromamba >/dev/null; then
        # Without its dependencies, which are a C compiler that the machine already has.
        micromamba create -y -q -p "$cross_rust" -c conda-forge --no-deps rust=1.93.1 \
            $(printf 'rust-std-%s=1.93.1 ' x86_64-unknown-linux-gnu "${cross_targets[@]}")
    else
        rustup target add "${cross_targets[@]}"
    fi
fi
