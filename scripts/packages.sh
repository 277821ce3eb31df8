# shellcheck shell=bash
# The Debian packages that each step needs, and how to get those that are missing.
# Like scripts/build and scripts/run, this has to work in macOS's bash 3.2, where set -u refuses an empty array.

# shellcheck disable=SC2034 # The scripts that source this use them.
build_packages=(
    g++ ninja-build pkg-config python3-glad python3-jinja2 git ca-certificates
    libglfw3-dev libglm-dev libimgui-dev libbullet-dev libtinyobjloader-dev libstb-dev libzip-dev zlib1g-dev
    libspng-dev libuchardet-dev libutf8proc-dev libfontconfig-dev libvlfeat-dev
    libtinygltf-dev libdraco-dev libmeshoptimizer-dev libassimp-dev libwebp-dev
    nlohmann-json3-dev libcli11-dev libfmt-dev libfast-float-dev libgif-dev libgtest-dev libgmock-dev
    libgl-dev libegl-dev libgl1-mesa-dri libegl-mesa0 libglx-mesa0 fonts-inter fonts-droid-fallback
)
# An older one from apt could hide the one that the user has installed.
command -v cmake >/dev/null || build_packages+=(cmake)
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
# shellcheck disable=SC2034
arm_packages=(cmake ninja-build pkg-config python3-glad g++-aarch64-linux-gnu qemu-user mmdebstrap)

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

can_be_root() {
    ((EUID == 0)) || command -v sudo >/dev/null
}

# A new container has none until they are updated.
has_package_lists() {
    [[ $(LC_ALL=C apt-cache policy) == *' Packages'* ]]
}

update_package_lists() {
    # One unreachable source of packages need not stop the others.
    as_root apt-get update -qq </dev/null >&2 || true
}

ensure_package_lists() {
    has_package_lists || { can_be_root && update_package_lists && has_package_lists; }
}

# Prints "NAME VERSION" for each of these packages that apt would install.
offered_versions() {
    LC_ALL=C apt-cache policy "$@" | awk '
        /^[^ ]/ { sub(/:.*/, ""); name = $0 }
        $1 == "Candidate:" && $2 != "(none)" { sub(/^[0-9]+:/, "", $2); sub(/[^0-9.].*/, "", $2); print name, $2 }'
}

install_missing() {
    if ! has_apt; then
        echo "There is no apt here, so nothing is installed. Diorama needs your system's equivalents of:" >&2
        echo "    $*" | fold -s -w 100 >&2
        echo "CMake downloads the C++ libraries that it does not find." >&2
        return
    fi

    local package missing=() offered=()
    for package in "$@"; do
        [[ $'\n'$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == *$'\n'installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ! ensure_package_lists; then
        offered=("${missing[@]}") # apt-get then says what is wrong.
    else
        local versions
        versions=$'\n'$(offered_versions "${missing[@]}")
        for package in "${missing[@]}"; do
            if [[ $versions == *$'\n'"$package "* ]]; then
                offered+=("$package")
            else
                echo "apt does not offer $package. If it is a C++ library, CMake downloads it." >&2
            fi
        done
    fi
    ((${#offered[@]})) || return 0

    if ! can_be_root; then
        echo "Packages are missing, and there is no sudo. As root, run:" >&2
        echo "    apt-get update && apt-get install ${offered[*]}" >&2
        return 1
    fi
    echo "Installing ${offered[*]}" >&2
    update_package_lists
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${offered[@]}" </dev/null >&2
}
