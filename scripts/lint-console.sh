#!/usr/bin/env bash
# Checks the format of the scripts and styles that browsers get, lints them, and checks their types against the API's.
# With --write it also fixes what it can.
set -euo pipefail
ROOT=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd -P)
# shellcheck source=scripts/launch.sh
. "$ROOT/scripts/launch.sh"
cd "$ROOT"

folder=functions/manage/target/types
types=$folder/openapi.d.ts
if [ ! -f $types ] || [ -n "$(find "$ROOT"/{layers,functions}/*/src/main/java -newer $types -print -quit)" ]; then
    mkdir -p $folder
    (prepare tools/templates && run_java -- waypost.templates.ConsoleSchema $folder/openapi.json)
    npx --yes --prefer-offline openapi-typescript@7.13.0 $folder/openapi.json --output $types \
        --root-types --root-types-no-schema-prefix --root-types-keep-casing >/dev/null
fi

status=0
npx --yes --prefer-offline @biomejs/biome@2.6.11 check --error-on-warnings "$@" || status=$?
npx --yes --prefer-offline --package typescript@7.1.2 tsc || status=$?
exit "$status"
