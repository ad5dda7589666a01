# `make apk` packages the VR mode for a Quest, with no Gradle. It needs ANDROID_NDK_HOME, and OPENXR_LOADER_AAR:
# Khronos' openxr_loader_for_android.

APK := $(ANDROID_BUILD)/passbench.apk
APK_BUILD := $(ANDROID_BUILD)/apk
APK_LIBRARIES := $(APK_BUILD)/lib/arm64-v8a
APK_TARGET_API := 32
ANDROID_FRAMEWORK ?= /usr/share/android-framework-res/framework-res.apk

APP_SOURCES := $(PORTABLE_SOURCES) $(call files_under,bench/rig bench/xr,*.c) bench/trace/motion.c bench/trace/resample.c \
               bench/base/angles.c \
               $(filter-out bench/live/terminal.c,$(call files_under,bench/live,*.c)) bench/android/activity.c
ANDROID_CHECKED += $(APP_SOURCES)

.PHONY: apk require-apk-tools
apk: require-ndk require-apk-tools $(PORTABLE_INCLUDES)/stb $(PORTABLE_INCLUDES)/openxr $(APK_BUILD)/debug.p12
	rm -rf $(APK_LIBRARIES)
	mkdir -p $(APK_LIBRARIES)
	unzip -q -j '$(OPENXR_LOADER_AAR)' prefab/modules/openxr_loader/libs/android.arm64-v8a/libopenxr_loader.so \
	    -d $(APK_LIBRARIES)
	$(MAKE) $(APK_LIBRARIES)/libpassbench.so BUILD=$(APK_BUILD) ANDROID_BUILD=$(ANDROID_BUILD) CC='$(NDK_CC)' \
	    HOST_INCLUDES='-isystem $(PORTABLE_INCLUDES)' CFLAGS='$(CFLAGS) -fPIC -fvisibility=hidden'
	aapt2 link --warn-manifest-validation -I $(ANDROID_FRAMEWORK) --manifest bench/android/AndroidManifest.xml \
	    --min-sdk-version $(ANDROID_API) --target-sdk-version $(APK_TARGET_API) --version-code 1 \
	    --version-name $(VERSION) -o $(APK_BUILD)/unaligned.apk 2>$(APK_BUILD)/aapt2.log || \
	    { cat $(APK_BUILD)/aapt2.log >&2; false; }
	cd $(APK_BUILD) && zip -q -0 -D -r unaligned.apk lib
	zipalign -f -p 4 $(APK_BUILD)/unaligned.apk $(APK_BUILD)/unsigned.apk
	apksigner sign --ks $(APK_BUILD)/debug.p12 --ks-pass pass:android --v4-signing-enabled false --out $(APK) \
	    $(APK_BUILD)/unsigned.apk

require-apk-tools:
	@test -f '$(OPENXR_LOADER_AAR)' || { printf '%s\n' >&2 \
	    'This needs the OpenXR loader for Android, and OPENXR_LOADER_AAR ("$(OPENXR_LOADER_AAR)") is not a file.' \
	    'Download openxr_loader_for_android-VERSION.aar from the releases of KhronosGroup/OpenXR-SDK-Source, then:' \
	    '    export OPENXR_LOADER_AAR=/path/to/openxr_loader_for_android-VERSION.aar' && false; }
	@for tool in aapt2 apksigner keytool unzip zip zipalign; do command -v $$tool >/dev/null || { printf '%s\n' >&2 \
	    "This needs $$tool. On Debian: sudo apt install aapt android-framework-res apksigner unzip zip zipalign" && \
	    exit 1; }; done

$(APK_LIBRARIES)/libpassbench.so: $(call objects_of,$(APP_SOURCES))
	$(LINK) -shared -Wl,--no-undefined -L$(@D) -lopenxr_loader -landroid -llog -lvulkan -lm

# Android installs nothing unsigned. This key is the checkout's own, and vouches for nothing.
$(APK_BUILD)/debug.p12: | require-apk-tools
	@mkdir -p $(@D)
	keytool -genkeypair -keystore $@ -storepass android -alias debug -keyalg EC -validity 10000 -dname CN=passbench

$(patsubst %,build/android-check/%.ok,$(APP_SOURCES)): | $(PORTABLE_INCLUDES)/stb
$(PORTABLE_INCLUDES)/stb $(PORTABLE_INCLUDES)/openxr: | $(PORTABLE_INCLUDES)
	@ln -sfn $(call header_folder,openxr)/$(@F) $@
