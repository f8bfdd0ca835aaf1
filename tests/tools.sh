# Installs what the tests need and is missing, and sets the variables that find it.
# System packages come from apt. All else goes into .tools. Source it from the top folder.

tools=$PWD/.tools

has() { command -v "$1" >/dev/null; }

apt_install() {
    if ! has apt-get; then
        echo "There is no apt here, so the tests count on your system's own: $*" >&2
        return
    fi
    dpkg -s "$@" >/dev/null 2>&1 && return
    local sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

conda_install() {
    local prefix=$tools/$1
    shift
    [ -e "$prefix/complete" ] && return
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$@"
    touch "$prefix/complete"
}

# The folder of a shaderc that links. Debian 12's libshaderc-dev does not.
installed_shaderc() {
    local dir
    for dir in "${SHADERC_LIB_DIR:-}" "${VULKAN_SDK:+$VULKAN_SDK/lib}" "$(pkg-config --variable=libdir shaderc 2>/dev/null)"; do
        [ -n "$dir" ] || continue
        for library in shaderc_shared shaderc shaderc_combined; do
            echo 'extern "C" void *shaderc_compiler_initialize(); int main() { return !shaderc_compiler_initialize(); }' |
                c++ -x c++ - -o "$tools/probe" -L"$dir" -l$library -pthread 2>/dev/null && echo "$dir" && return
        done
    done
    return 1
}

# Builds it once, where every crate of the tests can link it.
build_shaderc() {
    apt_install cmake git python3
    cargo build --no-default-features --features shaderc/build-from-source,shaderc --target-dir "$tools/source"
    mkdir -p "$tools/shaderc-built"
    cp "$(find "$tools/source" -path '*/out/lib*/libshaderc_combined.a' | head -n 1)" "$tools/shaderc-built/"
    rm -rf "$tools/source"
}

mkdir -p "$tools"
apt_install g++ libvulkan1 mesa-vulkan-drivers vulkan-validationlayers python3-pip unzip
cargo clippy --version >/dev/null && cargo fmt --version >/dev/null || rustup component add clippy rustfmt

if ! shaderc=$(installed_shaderc); then
    if has micromamba; then
        conda_install shaderc shaderc
        shaderc=$tools/shaderc/lib
    else
        shaderc=$tools/shaderc-built
        [ -e "$shaderc/libshaderc_combined.a" ] || build_shaderc
    fi
fi
export SHADERC_LIB_DIR=$shaderc
export LD_LIBRARY_PATH=$shaderc${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

# Slang's makers ship slangc in the Python package slangtorch.
if [ -z "${SHADERBIND_SLANGC:-}" ] && ! has slangc; then
    slangc=$tools/slang/slangtorch/bin/slangc
    if [ ! -x "$slangc" ]; then
        python3 -m pip download -q --no-deps -d "$tools/slang" slangtorch==1.3.22
        unzip -qo "$tools"/slang/slangtorch-*.whl -d "$tools/slang"
        chmod +x "$slangc"
    fi
    PATH=$PATH:$(dirname "$slangc")
fi

# Runs a command on a lavapipe that is new enough for bindless arrays and ray tracing.
on_newer_driver() {
    if ! has micromamba; then
        echo "NOT RUN, for want of micromamba to install a newer driver: $*" >&2
        return
    fi
    conda_install mesa mesa-lavapipe vulkan-validation-layers
    VK_ICD_FILENAMES=$(echo "$tools"/mesa/share/vulkan/icd.d/lvp_icd*.json) \
        VK_LAYER_PATH=$tools/mesa/share/vulkan/explicit_layer.d \
        LD_LIBRARY_PATH=$LD_LIBRARY_PATH:$tools/mesa/lib "$@"
}
