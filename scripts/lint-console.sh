#!/usr/bin/env bash
# Checks the format of the console's scripts and styles, and lints them. With --write it also fixes what it can.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../functions/manage"
exec npx --yes --prefer-offline @biomejs/biome@2.6.11 check --error-on-warnings "$@"
