# shellcheck shell=bash
# Sourced by the project's scripts. need_jdk exports JAVA_HOME for JDK 25, and need_maven puts mvn on the PATH.
# Each uses what is installed, or else installs it for this user from conda-forge, or else says what to install.

TOOLCHAIN="${XDG_CACHE_HOME:-$HOME/.cache}/waypost/toolchain"

is_jdk_25() {
    [ -x "$1/bin/javac" ] && grep -qs '^JAVA_VERSION="25[."]' "$1/release"
}

find_jdk() {
    local on_path candidate
    on_path=$(readlink -f "$(command -v javac)" 2>/dev/null || true)
    for candidate in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /opt/java/* \
        /Library/Java/JavaVirtualMachines/*/Contents/Home "$HOME"/Library/Java/JavaVirtualMachines/*/Contents/Home \
        /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        /usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/* "$TOOLCHAIN/jdk/lib/jvm"; do
        if is_jdk_25 "$candidate"; then
            export JAVA_HOME="$candidate" PATH="$candidate/bin:$PATH"
            return 0
        fi
    done
    return 1
}

find_maven() {
    command -v mvn >/dev/null && return 0
    [ -x "$TOOLCHAIN/maven/bin/mvn" ] && export PATH="$PATH:$TOOLCHAIN/maven/bin"
}

# install_tool FOLDER PACKAGE
install_tool() {
    local installer
    for installer in micromamba mamba conda; do
        if command -v "$installer" >/dev/null; then
            echo "Installing $2 into $TOOLCHAIN/$1 with $installer..." >&2
            "$installer" create --yes --quiet --prefix "$TOOLCHAIN/$1" --override-channels --channel conda-forge "$2" >&2
            return
        fi
    done
    return 1
}

need_jdk() {
    find_jdk || { install_tool jdk openjdk=25 && find_jdk; } || {
        cat >&2 <<'END'
Waypost needs JDK 25, and found none. Install it and run this again, or set JAVA_HOME to it.
  Debian 13, Ubuntu   sudo apt install openjdk-25-jdk-headless
  Fedora              sudo dnf install java-25-openjdk-devel
  macOS               brew install openjdk@25
  Anywhere else       put micromamba or conda on the PATH, and this script installs it
END
        exit 1
    }
}

need_maven() {
    find_maven || { install_tool maven maven && find_maven; } || {
        cat >&2 <<'END'
Waypost is built with Maven 3.8 or later, and found no mvn on the PATH. Install it and run this again.
  Debian, Ubuntu   sudo apt install maven
  Fedora           sudo dnf install maven
  macOS            brew install maven
END
        exit 1
    }
}
