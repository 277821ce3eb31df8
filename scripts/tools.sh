# shellcheck shell=bash
# Checks that the compiler and CMake are new enough, before anything is installed. Source packages.sh first.

least_cmake=3.25 least_gcc=12 least_clang=14 least_apple_clang=16

# is_at_least 3.22.1 3.25 fails.
is_at_least() {
    local have_major have_minor need_major need_minor
    IFS=. read -r have_major have_minor _ <<<"$1"
    IFS=. read -r need_major need_minor _ <<<"$2"
    ((${have_major:-0} * 1000 + ${have_minor:-0} >= need_major * 1000 + ${need_minor:-0}))
}

# Prints the version of a package that apt would install, or nothing.
version_from_apt() {
    if has_apt && ensure_package_lists; then offered_versions "$1" | cut -d ' ' -f 2; fi
}

# Prints the problem and, indented, what to do on this system. Then it fails.
refuse_tool() {
    local problem=$1 with_apt=$2 on_macos=$3 elsewhere=$4 remedy
    if has_apt; then
        remedy=$with_apt
    elif [[ $(uname) == Darwin ]]; then
        remedy=$on_macos
    else
        remedy=$elsewhere
    fi
    printf '%s\n    %s\n' "$problem" "$remedy" >&2
    return 1
}

check_cmake() {
    local version found
    if command -v cmake >/dev/null; then
        version=$(cmake --version | sed -n 's/^cmake[0-9]* version \([0-9.]*\).*/\1/p')
        found="$(command -v cmake) is ${version:-not working}"
    else
        version=$(version_from_apt cmake)
        found="none is installed${version:+, and apt would install $version}"
    fi
    is_at_least "$version" $least_cmake || refuse_tool "Diorama needs CMake $least_cmake or newer, but $found." \
        "Run: sudo apt update && sudo apt install pipx && pipx install cmake. Then put ~/.local/bin first on PATH." \
        "Run: brew install cmake" \
        "Install your system's package, or take it from https://cmake.org/download, and put it first on PATH."
}

check_compiler() {
    local compiler=${CXX:-} macros name=GCC least=$least_gcc version found
    # A build folder keeps the compiler that it was made with.
    if [[ -z $compiler ]] && is_configured; then
        compiler=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' build/CMakeCache.txt)
    fi
    # shellcheck disable=SC2086 # As for CMake, CXX may hold arguments.
    if macros=$(${compiler:-c++} -dM -E -x c++ /dev/null 2>/dev/null); then
        version=$(awk '$2 == "__clang_major__" { print $3 }' <<<"$macros")
        if [[ $macros == *__apple_build_version__* ]]; then
            name="Apple clang" least=$least_apple_clang
        elif [[ -n $version ]]; then
            name=clang least=$least_clang
        else
            version=$(awk '$2 == "__GNUC__" { print $3 }' <<<"$macros")
        fi
        found="${compiler:-c++} is $name $version"
    elif [[ -n $compiler ]]; then
        version='' found="$compiler does not run. Check CXX, and delete the folder build"
    else
        version=$(version_from_apt g++)
        found="no C++ compiler is installed${version:+, and apt would install GCC $version}"
    fi
    is_at_least "$version" $least || refuse_tool \
        "Diorama needs GCC $least_gcc, clang $least_clang or Apple clang $least_apple_clang, or newer, but $found." \
        "Run: sudo apt update && sudo apt install g++-$least_gcc && export CC=gcc-$least_gcc CXX=g++-$least_gcc" \
        "Run: xcode-select --install. If the tools are installed already, update them in System Settings." \
        "Install one, and name it with the variables CC and CXX."
}

check_ninja() {
    command -v ninja >/dev/null || has_apt || refuse_tool "Diorama needs Ninja, but none is installed." \
        "" "Run: brew install ninja" "Install your system's package, which is called ninja or ninja-build."
}

# A build folder that was copied or moved with its checkout names the old place, and does not count.
is_configured() {
    [[ -f build/build.ninja ]] && grep -qsFx "CMAKE_HOME_DIRECTORY:INTERNAL=$PWD" build/CMakeCache.txt
}

# Names every tool that is too old, not only the first.
check_tools() {
    local check status=0
    for check in check_compiler check_cmake check_ninja; do
        $check || status=1
    done
    ((status == 0)) || echo "Nothing was installed. Run the same command again afterwards." >&2
    return $status
}
