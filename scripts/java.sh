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

# run_waypost CDS_PREFIX [ARGUMENT...]. A server is tuned for speed, and any other command for a quick start.
# Java saves the classes that it has loaded when it first exits, and later starts map them from that file.
run_waypost() {
    local classes=$1
    shift
    case ${1:-} in
        serve) run_java "@$ROOT/scripts/serve.jvm" '-Xlog:cds*=off,aot*=off' \
            -XX:+AutoCreateSharedArchive "-XX:SharedArchiveFile=$classes-serve.jsa" -- waypost.cli.Main "$@" ;;
        demo) run_java "@$ROOT/scripts/serve.jvm" -XX:TieredStopAtLevel=1 -- waypost.cli.Main "$@" ;;
        *) run_java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xlog:disable \
            -XX:+AutoCreateSharedArchive "-XX:SharedArchiveFile=$classes.jsa" -- waypost.cli.Main "$@" ;;
    esac
}
