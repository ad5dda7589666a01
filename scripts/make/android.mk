# `make android` builds the runner for a headset, where `--adb` looks for it. `make runner` builds it with $(CC).

ANDROID_BUILD ?= $(BUILD)/android
ANDROID_API := 29
NDK_CC := $(firstword $(shell ls -d '$(ANDROID_NDK_HOME)'/toolchains/llvm/prebuilt/*/bin/aarch64-linux-android$(ANDROID_API)-clang 2>/dev/null))

# All that goes to a headset. It needs only libc and Vulkan.
PORTABLE_SOURCES := $(PASSES_SOURCES) $(call files_under,bench/runner bench/wire,*.c) bench/base/arena.c \
                    bench/base/build_id.c bench/base/suggest.c
RUNNER_SOURCES := $(PORTABLE_SOURCES) bench/android/runner_main.c

# The header-only libraries, apart from the rest of this machine's headers, which a cross compiler must not see.
PORTABLE_INCLUDES := build/portable-includes
header_folder = $(shell $(PKG_CONFIG) --variable=includedir $(1))

.PHONY: android runner require-ndk
android: require-ndk $(PORTABLE_INCLUDES)
	$(MAKE) runner BUILD=$(ANDROID_BUILD) CC='$(NDK_CC)' HOST_INCLUDES='-isystem $(PORTABLE_INCLUDES)'

require-ndk:
	@test -n '$(NDK_CC)' || { printf '%s\n' >&2 \
	    'This needs the Android NDK, and ANDROID_NDK_HOME ("$(ANDROID_NDK_HOME)") does not hold one.' \
	    'Download r29 or later from https://developer.android.com/ndk/downloads, unzip it, then:' \
	    '    export ANDROID_NDK_HOME=/path/to/android-ndk' && false; }

runner: $(BUILD)/passbench-runner
$(BUILD)/passbench-runner: $(call objects_of,$(RUNNER_SOURCES))
	$(LINK) -lvulkan -lm -pthread

$(PORTABLE_INCLUDES):
	@mkdir -p $@
	@ln -sf $(call header_folder,cglm)/cglm $(call header_folder,libxxhash)/xxhash.h $@

.PHONY: lint-headset-shell
lint: lint-headset-shell
lint-headset-shell:
	@shellcheck bench/adb/hold.sh
