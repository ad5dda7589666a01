#!/usr/bin/env bash
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_the_example_workflow_passes_actionlint() {
    PATH=$PATH:$ROOT/build/actionlint/bin
    command -v actionlint || skip "actionlint is not installed"
    actionlint "$ROOT/docs/goldens-workflow.yml"
}

run_tests
