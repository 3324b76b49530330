# Builds the CMake example in a copy, and checks that an edited graph rebuilds the game and an unchanged one does not.
cargo build --quiet --workspace --bin usl
usl=$(realpath "${CARGO_TARGET_DIR:-target}/debug/usl")
copy=$(mktemp -d "${TMPDIR:-/tmp}/usgraph cmake.XXXXXX")
trap 'rm -rf "$copy"' EXIT
cp -r --parents examples/cmake runtime/cpp/Usgraph.cmake "$copy"
cd "$copy/examples/cmake"

cmake -S . -B build -DUSL_EXECUTABLE="$usl" >/dev/null
cmake --build build >/dev/null
# An intruder outscores the patrol's 0.3 within 21 m, and the sentry rethinks twice a second.
diff <(build/sentry | grep -e shoots -e ammo) - <<'END'
 3.0 s  shoots the thief at 20 m
 6.2 s  shoots the spy at 20 m
ammo left: 1
END
[[ $(cmake --build build) != *Building* ]]
sed -i 's/= 3$/= 9/' ai/sentry.usl
cmake --build build >/dev/null
[[ $(build/sentry) == *"ammo left: 7" ]]
