#!/bin/sh
# The entry point, in a checkout and in the image.
set -eu

usage() {
    cat <<'END'
Usage:
  ./run.sh INPUT OUTPUT [OPTIONS]         answer the problems in INPUT
  ./run.sh -i INPUT -o OUTPUT [OPTIONS]   the same; TIRA's $inputDataset and $outputDir are the defaults
  ./run.sh COMMAND [ARGUMENTS]            any command of whowrote, such as evaluate; see ./run.sh --help
  ./run.sh test [PYTEST ARGUMENTS]        run the tests
  ./run.sh setup [dev]                    only set up .venv, which otherwise happens on first use
Write ./test or ./train for an input folder that is named like a command.
END
}

fail() {
    echo "error: $1" >&2
    exit 2
}

root=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "$0")")" && pwd)
venv=$root/.venv

# Installs a set of pins and the project. A stamp makes it a no-op until they change or the checkout moves.
set_up() {
    pins=$root/submission/requirements.txt
    [ "$1" != dev ] || pins=$root/.ci/requirements.txt
    stamp="$root $(cat "$pins" "$root/pyproject.toml" | cksum)"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$venv/$1.stamp" 2>/dev/null)" = "$stamp" ]; then
        return
    fi
    python=${PYTHON:-python3}
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "whowrote needs Python 3.11 or later. Install it, or name it in the variable PYTHON."
    echo "Setting up $venv; later runs skip this." >&2
    {
        "$python" -m venv "$venv" &&
            "$venv/bin/python" -m pip install --quiet --require-hashes --requirement "$pins" &&
            "$venv/bin/python" -m pip install --quiet --no-deps --no-build-isolation --editable "$root"
    } >&2 || fail "could not set up $venv. Mend the cause above and run this again."
    printf '%s\n' "$stamp" >"$venv/$1.stamp"
}

case ${1-} in
setup)
    set_up "${2:-runtime}"
    exit
    ;;
test)
    shift
    set_up dev
    cd "$root"
    exec "$venv/bin/python" -m pytest --numprocesses auto --dist loadfile "$@"
    ;;
-h | --help)
    usage
    echo
    set -- --help
    ;;
run | evaluate | train | verify | attribute | cluster | validate | --version) ;;
'' | -*)
    # Of an option given twice the last counts, so the caller's own -i and -o win.
    input=${inputDataset:-${TIRA_INPUT_DATASET:-}}
    output=${outputDir:-${TIRA_OUTPUT_DIR:-}}
    set -- run ${input:+-i "$input"} ${output:+-o "$output"} "$@"
    [ $# -gt 1 ] || fail "no input given. $(usage)"
    ;;
*)
    case ${2:--} in -*) fail "expected INPUT and OUTPUT, or a command. $(usage)" ;; esac
    input=$1 output=$2
    shift 2
    set -- run -i "$input" -o "$output" "$@"
    ;;
esac

set_up runtime
# -P keeps the caller's folder off the import path.
exec "$venv/bin/python" -P -m whowrote "$@"
