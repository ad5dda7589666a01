# What the adb suite builds, to get near to Android with no NDK. All of it uses glibc, and none may go to a headset.

.PHONY: stand-in-ndk arm64-test-runner check-android

# `make android` itself, with Debian's clang for arm64 Linux where the NDK's would be.
STAND_IN_NDK := build/tests/stand-in-ndk
STAND_IN_CC := $(STAND_IN_NDK)/toolchains/llvm/prebuilt/linux/bin/aarch64-linux-android$(ANDROID_API)-clang
stand-in-ndk: $(STAND_IN_CC)
arm64-test-runner: stand-in-ndk
	$(MAKE) android ANDROID_NDK_HOME=$(STAND_IN_NDK) ANDROID_BUILD=build/tests/arm64 CFLAGS=-O2 \
	    CPPFLAGS='-isystem build/debian/arm64/usr/include' LDFLAGS=-Lbuild/debian/arm64/usr/lib/aarch64-linux-gnu

$(STAND_IN_CC):
	@mkdir -p $(@D)
	@printf '%s\n' '#!/bin/sh' 'exec $(CLANG) --target=aarch64-linux-gnu "$$@"' >$@
	@chmod +x $@

build/tests/emulate_arm64.so: tests/adb/headset/emulate_arm64.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -O2 -shared -fPIC $< -o $@

# Syntax and types under clang's Android target, with Android's own headers and glibc's in place of bionic's.
ANDROID_ONLY := $(filter-out bench/android/runner_main.c,$(call files_under,bench/android,*.c))
ANDROID_HEADERS := $(addprefix build/debian/android-headers/,frameworks/native/include libnativehelper/include_jni \
    frameworks/native/libs/nativewindow/include frameworks/native/libs/arect/include system/logging/liblog/include)
ANDROID_CHECK_FLAGS := --target=aarch64-linux-android$(ANDROID_API) -nostdlibinc $(LANGUAGE) \
    $(addprefix -isystem ,/usr/aarch64-linux-gnu/include $(PORTABLE_INCLUDES) build/android-check/include $(ANDROID_HEADERS)) \
    '-D__INTRODUCED_IN(x)=' '-D__RENAME_IF_FILE_OFFSET64(x)='

# Another goal that builds for Android adds its portable sources to ANDROID_CHECKED.
ANDROID_CHECKED += $(RUNNER_SOURCES) $(ANDROID_ONLY)
.SECONDEXPANSION:
check-android: $$(patsubst %,build/android-check/%.ok,$$(sort $$(ANDROID_CHECKED)))

build/android-check/%.ok: % | $(GENERATED_FILES) $(PORTABLE_INCLUDES) build/android-check/include
	@mkdir -p $(@D)
	$(CLANG) $(ANDROID_CHECK_FLAGS) $(WARNINGS) -fsyntax-only -MMD -MP -MT $@ -MF $@.d $<
	$(if $(filter $<,$(ANDROID_ONLY)),$(CLANG_TIDY) --quiet $< -- $(ANDROID_CHECK_FLAGS) >$@.log 2>&1 || { cat $@.log; false; })
	@touch $@

build/android-check/include:
	@mkdir -p $@
	@ln -sf $(addprefix $(call header_folder,vulkan)/,vulkan vk_video) $(call header_folder,openxr)/openxr $@

-include $(call files_under,build/android-check,*.d)
