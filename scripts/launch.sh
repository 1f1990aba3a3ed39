# shellcheck shell=bash
# Sourced by ./waypost and tools/bench/run, with ROOT set to the checkout.

# shellcheck source=scripts/toolchain.sh
. "$ROOT/scripts/toolchain.sh"
# shellcheck source=scripts/java.sh
. "$ROOT/scripts/java.sh"

# is_stale MODULE FOLDER. A checkout that has moved is stale. Folders count too, since deleting a file changes its folder.
is_stale() {
    [ -f "$2/built" ] && grep -qsF "$2/lib/" "$2/classpath" || return 0
    [ -n "$(cd "$ROOT" && find pom.xml template.yaml infra/edge infra/athena "$1/pom.xml" "$1/src/main" \
        {layers,functions}/*/{pom.xml,src/main} tools/{embedded,local,cli}/{pom.xml,src/main} tests/{kit,rig}/src/main \
        -newer "$2/built" -print -quit 2>/dev/null)" ]
}

# build MODULE FOLDER. The project's jars are copied out of Maven's way, so a later build cannot disturb a running server.
build() {
    local module=$1 out=$2 jar
    need_maven
    echo "Building Waypost. The first time, this downloads its libraries..." >&2
    touch "$out/started"
    (cd "$ROOT" && mvn --batch-mode --no-transfer-progress --projects "$module" --also-make compile jar:jar \
        dependency:build-classpath -Djar.skipIfEmpty -Dmaven.jar.forceCreation \
        -DincludeScope=runtime -Dmdep.outputFile=target/classpath) >"$out/build.log" 2>&1 </dev/null || {
        grep -m 30 '^\[ERROR\]' "$out/build.log" >&2 || tail -n 30 "$out/build.log" >&2
        echo "The build failed. Its whole log is in $out/build.log" >&2
        exit 1
    }
    rm -rf "$out/lib" "$out"/*.jsa && mkdir "$out/lib"
    { printf '%s\n' "$ROOT/$module"/target/waypost-*.jar; tr ':' '\n' <"$ROOT/$module/target/classpath"; echo; } |
        while read -r jar; do
            case $jar in
                "$ROOT"/*/target/*.jar) cp "$jar" "$out/lib/" && printf '%s:' "$out/lib/${jar##*/}" ;;
                ?*) printf '%s:' "$jar" ;;
            esac
        done | sed 's/:$//' >"$out/classpath"
    mv "$out/started" "$out/built"
}

# prepare MODULE builds it if need be, and sets CLASSPATH and the folder BUILT.
prepare() {
    BUILT="$ROOT/target/launch/${1##*/}"
    need_jdk
    if is_stale "$1" "$BUILT"; then
        mkdir -p "$BUILT"
        (
            # Two commands started together share one build.
            if command -v flock >/dev/null; then flock 9; fi
            if is_stale "$1" "$BUILT"; then build "$1" "$BUILT"; fi
        ) 9>"$ROOT/target/launch/lock"
    fi
    CLASSPATH=$(<"$BUILT/classpath")
}
