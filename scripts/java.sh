# shellcheck shell=bash
# Starts Java on $CLASSPATH, given ROOT and JAVA_HOME. Both functions keep the working directory and never return.

# run_java [JVM_OPTION...] -- CLASS [ARGUMENT...]
run_java() {
    local options=("@$ROOT/scripts/common.jvm" "-Dwaypost.root=$ROOT")
    while [ "$1" != -- ]; do options+=("$1") && shift; done
    shift
    # Without these two, the AWS libraries probe the instance metadata address.
    export CLASSPATH AWS_EMF_ENVIRONMENT=Lambda AWS_EC2_METADATA_DISABLED=true
    # In the plain C locale, Java garbles arguments and file names that are not ASCII.
    case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
    # shellcheck disable=SC2086 # The variable holds several options.
    exec "$JAVA_HOME/bin/java" "${options[@]}" ${WAYPOST_JAVA_OPTIONS:-} "$@"
}

# run_waypost CACHE_FOLDER [ARGUMENT...]. A server is tuned for speed, and any other command for a quick start.
run_waypost() {
    local cache=$1 kind=command options=(-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xlog:disable) jars build
    shift
    case ${1:-} in
        serve) kind=serve options=("@$ROOT/scripts/serve.jvm" '-Xlog:cds*=off,aot*=off') ;;
        demo) run_java "@$ROOT/scripts/serve.jvm" -XX:TieredStopAtLevel=1 -- waypost.cli.Main "$@" ;;
    esac
    # Java saves the classes that it has loaded when it first exits, and later starts map them from that file.
    # It exits with 1 if it cannot write there.
    if [ -w "$cache" ]; then
        # The name follows the jars, since a server may stop, and save its classes, after they were replaced.
        IFS=: read -ra jars <<<"$CLASSPATH"
        build=$(TZ=UTC LC_ALL=C ls -lin "${jars[@]}" | cksum)
        options+=(-XX:+AutoCreateSharedArchive "-XX:SharedArchiveFile=$cache/$kind-${build%% *}.jsa")
    fi
    run_java "${options[@]}" -- waypost.cli.Main "$@"
}
