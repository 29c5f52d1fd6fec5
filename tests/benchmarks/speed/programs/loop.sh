#!/bin/bash
# The loop that everybody writes. Usage: loop.sh MICROSECONDS PYTHON SOLUTION-COMMAND...
# Prints how many turns it made.
set -e
here=${0%/*} python=$2
end=$((${EPOCHREALTIME/[.,]/} + $1))
shift 2
for ((turns = 0; ${EPOCHREALTIME/[.,]/} < end; turns++)); do
    "$python" "$here/gen.py" $turns > input
    "$python" "$here/brute.py" < input > expected
    "$@" < input > actual
    diff -w expected actual >&2
done
echo $turns
