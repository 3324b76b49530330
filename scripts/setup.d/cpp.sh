need g++ g++
need clang++ clang
need cmake cmake make
need aarch64-linux-gnu-g++ g++-aarch64-linux-gnu
need qemu-aarch64 qemu-user
need ninja ninja-build
need lld-link lld
need llvm-dlltool llvm
need wine wine wine64
