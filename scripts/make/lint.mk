# `make lint` runs every linter. clang-tidy leaves a stamp for each file, so that it reads only what changed.

C_FILES := $(call files_under,passes bench tests scripts docs,*.c)
FORMATTED := $(C_FILES) $(SHADERS) $(foreach kind,h glsl,$(call files_under,passes bench tests scripts docs,*.$(kind)))
SHELL_SCRIPTS := $(shell grep -rlIE '^.!/usr/bin/env bash|^. shellcheck shell=' scripts tests .ci)
# Files that need Android's headers are linted by the suite that unpacks those headers.
TIDIED := $(filter-out $(shell grep -lE '^.include <(android/|jni\.h)' $(C_FILES)),$(C_FILES))

.PHONY: lint lint-format lint-shell lint-layers format
lint: lint-format lint-shell lint-layers $(TIDIED:%=build/tidy/%.ok)

lint-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(FORMATTED)

lint-shell:
	@shellcheck --external-sources $(SHELL_SCRIPTS)

all: lint-layers
lint-layers:
	@! grep -rnE '^ *# *include *["<](bench/|\.\./)' passes || \
	    { echo 'passes/ must include nothing from outside passes/' >&2; false; }

build/tidy/%.ok: % .clang-tidy tests/.clang-tidy | $(GENERATED_FILES)
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(HOST_INCLUDES) -MM -MP -MT $@ $< -MF $@.d
	@$(CLANG_TIDY) --quiet $< -- $(LANGUAGE) $(HOST_INCLUDES) > $@.log 2>&1 || { cat $@.log; false; }
	@touch $@

format:
	$(CLANG_FORMAT) -i $(FORMATTED)

# Any other make may run beside lint, and must not read a file that is half written.
-include $(if $(filter lint,$(MAKECMDGOALS)),$(call files_under,build/tidy,*.d))
