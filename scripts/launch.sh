# shellcheck shell=bash
# Sourced by ./waypost and tools/bench/run, with ROOT set to the checkout.

# shellcheck source=scripts/toolchain.sh
. "$ROOT/scripts/toolchain.sh"

# is_stale MODULE STAMP. Folders count too, since deleting a file changes its folder.
is_stale() {
    [ ! -f "$2" ] || [ -n "$(cd "$ROOT" && find pom.xml infra/edge infra/athena "$1/pom.xml" "$1/src/main" \
        {layers,functions}/*/{pom.xml,src/main} tools/{embedded,local,cli}/{pom.xml,src/main} \
        -newer "$2" -print -quit 2>/dev/null)" ]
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
    rm -rf "$out/lib" && mkdir "$out/lib"
    { printf '%s\n' "$ROOT/$module"/target/waypost-*.jar; tr ':' '\n' <"$ROOT/$module/target/classpath"; echo; } |
        while read -r jar; do
            case $jar in
                "$ROOT"/*/target/*.jar) cp "$jar" "$out/lib/" && printf '%s:' "$out/lib/${jar##*/}" ;;
                ?*) printf '%s:' "$jar" ;;
            esac
        done | sed 's/:$//' >"$out/classpath"
    mv "$out/started" "$out/built"
}

# launch MODULE CLASS [ARGUMENT...], with options for the JVM in the array JVM. It keeps the working directory.
launch() {
    local module=$1 class=$2 out="$ROOT/target/launch/${1##*/}"
    shift 2
    need_jdk
    if is_stale "$module" "$out/built" || ! grep -qsF "$out/lib/" "$out/classpath"; then
        mkdir -p "$out"
        (
            # Two commands started together share one build.
            if command -v flock >/dev/null; then flock 9; fi
            if is_stale "$module" "$out/built" || ! grep -qsF "$out/lib/" "$out/classpath"; then build "$module" "$out"; fi
        ) 9>"$ROOT/target/launch/lock"
    fi
    # Without these two, the AWS libraries probe the instance metadata address.
    export AWS_EMF_ENVIRONMENT=Lambda AWS_EC2_METADATA_DISABLED=true
    # In the plain C locale, Java garbles arguments and file names that are not ASCII.
    case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
    CLASSPATH=$(<"$out/classpath")
    export CLASSPATH
    # shellcheck disable=SC2086 # The variable holds several options.
    exec "$JAVA_HOME/bin/java" "@$ROOT/scripts/common.jvm" -Dwaypost.root="$ROOT" \
        "${JVM[@]}" ${WAYPOST_JAVA_OPTIONS:-} "$class" "$@"
}
