# Sourced by the scripts that install tools or build for other systems. What they fetch goes into target/cross.
cross=$PWD/target/cross

# conda FOLDER PACKAGE...: installs from conda-forge, once.
conda() {
    [[ -e $cross/$1/conda-meta/done ]] && return
    rm -rf "${cross:?}/$1"
    micromamba create --quiet --yes --prefix "$cross/$1" --channel conda-forge "${@:2}" >&2
    touch "$cross/$1/conda-meta/done"
}

# debian COMMAND:PACKAGE...: installs the packages whose commands are missing.
debian() {
    local missing=() pair sudo=()
    for pair; do command -v "${pair%%:*}" >/dev/null || missing+=("${pair##*:}"); done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

has_library_for() { [[ -d $(rustc --print target-libdir --target "$1") ]]; }

# rust_for TARGET: lets cargo build for it, through conda-forge or else rustup. That has no standard library for MinGW,
# so there it is built from its source.
rust_for() {
    has_library_for "$1" && return
    command -v micromamba >/dev/null || { rustup target add "$1" >&2; return; }
    conda rust rust=1.96.0 rust-src=1.96.0 rust-std-aarch64-apple-darwin=1.96.0 rust-std-x86_64-pc-windows-msvc=1.96.0
    export PATH=$cross/rust/bin:$PATH CARGO_TARGET_DIR=$cross/build
    has_library_for "$1" || export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort
}
