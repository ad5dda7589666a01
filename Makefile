# `make` builds build/passbench. Each further goal has a file of its own in scripts/make.

VERSION := 0.5.1
BUILD ?= build
CFLAGS ?= -O2 -g
GLSLC ?= glslc
# For what GCC does not do: Android's target, cross builds, libFuzzer, and the linters.
CLANG_VERSION := 22
CLANG := clang-$(CLANG_VERSION)
CLANG_FORMAT := clang-format-$(CLANG_VERSION)
CLANG_TIDY := clang-tidy-$(CLANG_VERSION)
PKG_CONFIG ?= pkg-config
CHART_JS ?= /usr/share/javascript/chart.js/chart.min.js

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules

# Generated sources are the same for every variant of the build, so the variants share them.
GENERATED := build/generated
files_under = $(sort $(shell find $(1) -type f -name '$(2)' 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

HOST_PACKAGES := vulkan libcjson assimp stb libdeflate libxxhash openxr glfw3
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes \
            -Wvla -Wundef -Wwrite-strings $(if $(WERROR),-Werror)
# No fused multiply-add, so that scatter, replay and the rig give the same numbers on every processor.
LANGUAGE := -std=c23 -D_GNU_SOURCE -ffp-contract=off -I. -I$(GENERATED) --embed-dir=. -DCHART_JS='"$(CHART_JS)"'
HOST_INCLUDES := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --silence-errors --cflags $(HOST_PACKAGES)))
HOST_LIBRARIES := -Wl,--as-needed $(shell $(PKG_CONFIG) --silence-errors --libs $(HOST_PACKAGES)) -lcsv -lm -pthread
COMPILE = $(CC) $(LANGUAGE) $(HOST_INCLUDES) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

PASSES_SOURCES := $(call files_under,passes,*.c)
BENCH_SOURCES := $(filter-out bench/cli/main.c bench/android/%,$(call files_under,bench,*.c))
LIBRARIES := $(BUILD)/libbench.a $(BUILD)/libpasses.a

include scripts/make/generated.mk

.PHONY: all clean FORCE
all: $(BUILD)/passbench

$(BUILD)/passbench: $(call objects_of,bench/cli/main.c) $(LIBRARIES)
	$(LINK) $(HOST_LIBRARIES)

$(BUILD)/libpasses.a: $(call objects_of,$(PASSES_SOURCES))
$(BUILD)/libbench.a: $(call objects_of,$(BENCH_SOURCES))
$(LIBRARIES): $(BUILD)/sources.txt
	@rm -f $@
	$(AR) rcs $@ $(filter %.o,$^)

$(BUILD)/obj/%.o: %.c $(BUILD)/flags.txt | $(GENERATED_FILES)
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/flags.txt: FORCE
	@scripts/require-compiler $(CC)
	$(call write_if_changed,$(shell $(CC) -dumpversion) $(COMPILE) $(LDFLAGS))

$(BUILD)/sources.txt: FORCE
	$(call write_if_changed,$(PASSES_SOURCES) $(BENCH_SOURCES))

clean:
	rm -rf build

include $(filter-out scripts/make/generated.mk,$(sort $(wildcard scripts/make/*.mk)))
-include $(call files_under,$(BUILD)/obj,*.d)
