# shellcheck shell=bash
# The Debian packages that each step needs, and how to get those that are missing.

# shellcheck disable=SC2034 # The scripts that source this use them.
build_packages=(
    g++ cmake ninja-build pkg-config python3-glad
    libglfw3-dev libglm-dev libimgui-dev libbullet-dev libtinyobjloader-dev libstb-dev libzip-dev zlib1g-dev
    libspng-dev libuchardet-dev libutf8proc-dev libfontconfig-dev libvlfeat-dev
    libtinygltf-dev libdraco-dev libmeshoptimizer-dev libassimp-dev libwebp-dev
    nlohmann-json3-dev libcli11-dev libfmt-dev libgif-dev libgtest-dev libgmock-dev
    libgl-dev libegl-dev libgl1-mesa-dri libegl-mesa0 libglx-mesa0 fonts-inter fonts-droid-fallback
)
# shellcheck disable=SC2034
test_packages=(
    clang-format clang-tidy shellcheck mypy flake8 python3-clang python3-pil
    xvfb xauth xdotool mesa-utils assimp-testmodels assimp-utils blender python3-numpy gltfpack libxml2-utils
)
# shellcheck disable=SC2034
packaging_packages=(dpkg-dev file)
# shellcheck disable=SC2034
bench_packages=(python3 f3d assimp-utils valgrind xvfb xauth)
# shellcheck disable=SC2034
sanitizer_packages=(clang libclang-rt-dev llvm)
# shellcheck disable=SC2034
windows_packages=(
    cmake ninja-build g++-mingw-w64-x86-64-posix python3-jinja2 xz-utils bzip2 libutfcpp-dev
    wine wine64 xvfb xauth libgl1 libgl1-mesa-dri
)

install_missing() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "There is no apt here, so nothing is installed. Diorama needs your system's equivalents of:" >&2
        echo "    $*" | fold -s -w 100 >&2
        echo "CMake downloads the C++ libraries that it does not find." >&2
        return
    fi

    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local as_root=()
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. As root, run:" >&2
            echo "    apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    # One unreachable source of packages need not stop the others.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}" </dev/null >&2
}
