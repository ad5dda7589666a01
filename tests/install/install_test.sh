#!/usr/bin/env bash
# Installs from the tarball, removes the sources, and uses what is left.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
set -e

STAGE=$(mktemp -d)
trap 'rm -rf "$STAGE"' EXIT
PREFIX="$STAGE/root/opt/pass bench"
make --silent -C "$ROOT" dist
version=$(sed -n 's/^VERSION := //p' "$ROOT/Makefile")
tar -xzf "$ROOT/build/passbench-$version.tar.gz" -C "$STAGE"
make --silent -j"$(nproc)" -C "$STAGE"/passbench-* CFLAGS=-O0 install DESTDIR="$STAGE/root" PREFIX='/opt/pass bench'
rm -rf "$STAGE"/passbench-*

test_the_tarball_builds_the_same_version() {
    [[ $("$PREFIX/bin/passbench" --version) == "$("$PASSBENCH" --version)" ]]
}

test_a_shipped_scene_runs_from_any_folder_with_its_goldens() {
    ln -s "$PREFIX/bin/passbench" linked
    expect_exit 0 ./linked run chart --scale 0.1 --seconds 0.3 --device lavapipe --out out
    jq -e '(.cases | length) > 1 and (.goldens | length) > 0' out/results.json
    expect_exit 0 ./linked render harbour --scale 0.05 --out harbour.png
}

test_the_man_page_has_every_command_and_no_markup_error() {
    groff -man -Tascii -ww -rLL=200n -P-cbou "$PREFIX/share/man/man1/passbench.1" >page 2>warnings
    [[ ! -s warnings ]] || fail "$(cat warnings)"
    for text in 'golden check' 'trace import' '--fail-over PERCENT' 'EXIT STATUS'; do
        expect_text page "$text"
    done
}

completions() {
    COMP_WORDS=(passbench "$@") COMP_CWORD=$#
    _passbench
    echo "${COMPREPLY[*]}"
}

test_bash_completes_commands_options_scenes_and_techniques() {
    # shellcheck disable=SC1091
    source "$PREFIX/share/bash-completion/completions/passbench"
    [[ $(completions gol) == golden ]] || fail commands
    [[ $(completions golden '') == 'check update' ]] || fail subcommands
    [[ $(completions golden check --sha) == --shard ]] || fail options
    [[ $(completions run ha) == harbour ]] || fail scenes
    [[ $(completions run harbour --telescope texture,po) == texture,portal ]] || fail techniques
}

test_the_example_draws_portal_with_the_installed_library() {
    ln -s "$PREFIX" prefix
    read -ra flags < <(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs libpasses)
    read -ra compiler <<<"${CC:-cc}"
    "${compiler[@]}" -std=c23 -Wall -Wextra -Werror "$PREFIX/share/doc/passbench/docs/examples/portal.c" "${flags[@]}" -o portal
    ./portal >portal.ppm
    # The triangle's 18 square metres, 99.65 m from the objective, at 8x and 128 pixels to a tangent.
    local red
    red=$(tail -c $((256 * 256 * 3)) portal.ppm | od -An -v -tu1 -w3 | awk '$1 > 200 && $3 < 180' | wc -l)
    ((red > 1900 * 95 / 100 && red < 1900 * 105 / 100)) || fail "$red red pixels"
}

run_tests
