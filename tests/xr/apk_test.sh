#!/usr/bin/env bash
# `make apk` itself, with Debian's clang for arm64 Linux where the NDK's would be and empty libraries for Android's and the
# loader. What comes out uses glibc, and must never go to a headset.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

readonly OUT=build/tests/arm64-apk NDK=build/tests/stand-in-ndk

make_apk() {
    local name includes=() compiler=$ROOT/$NDK/toolchains/llvm/prebuilt/linux/bin/aarch64-linux-android29-clang
    make --silent -C "$ROOT" stand-in-ndk
    mkdir -p "$ROOT/$OUT/stubs" prefab/modules/openxr_loader/libs/android.arm64-v8a
    for name in android log openxr_loader; do
        "$compiler" -shared -x c /dev/null -o "$ROOT/$OUT/stubs/lib$name.so"
    done
    mv "$ROOT/$OUT/stubs/libopenxr_loader.so" prefab/modules/openxr_loader/libs/android.arm64-v8a
    zip -qr loader.aar prefab
    for name in frameworks/native/{include,libs/nativewindow/include,libs/arect/include} \
        libnativehelper/include_jni system/logging/liblog/include ../arm64/usr/include; do
        includes+=(-isystem "build/debian/android-headers/$name")
    done
    expect_exit 0 make --silent -j"$(nproc)" -C "$ROOT" apk ANDROID_NDK_HOME="$NDK" ANDROID_BUILD="$OUT" CFLAGS=-O0 \
        OPENXR_LOADER_AAR="$PWD/loader.aar" CPPFLAGS="${includes[*]} '-D__INTRODUCED_IN(x)=' '-D__RENAME_IF_FILE_OFFSET64(x)='" \
        LDFLAGS="-L$OUT/stubs -Lbuild/debian/arm64/usr/lib/aarch64-linux-gnu -Wl,--warn-unresolved-symbols"
}

test_the_apk_is_whole_signed_and_declares_what_a_quest_needs() {
    local apk=$ROOT/$OUT/passbench.apk text
    make_apk
    apksigner verify "$apk"
    zipalign -c -p 4 "$apk"
    aapt2 dump xmltree --file AndroidManifest.xml "$apk" >manifest
    for text in "package=$(sed -n 's/^#define APP_PACKAGE //p' "$ROOT/bench/xr/app.h")" 'hasCode(0x0101000c)=false' \
        'exported(0x01010010)=true' android.app.NativeActivity android.app.lib_name android.hardware.vr.headtracking \
        oculus.software.handtracking com.oculus.permission.HAND_TRACKING \
        com.oculus.supportedDevices org.khronos.openxr.{intent.category.IMMERSIVE_HMD,permission.OPENXR_SYSTEM} \
        org.khronos.openxr.{runtime_broker,system_runtime_broker,OpenXRRuntimeService,OpenXRApiLayerService}; do
        expect_text manifest "$text"
    done
    ! grep -E 'INTERNET|debuggable' manifest || fail "the app needs neither"

    [[ $(unzip -v "$apk" 'lib/arm64-v8a/*.so' | grep -c Stored) == 2 ]] || fail "the libraries cannot be mapped in place"
    unzip -q "$apk"
    aarch64-linux-gnu-nm --dynamic lib/arm64-v8a/libpassbench.so >symbols
    expect_text symbols "T ANativeActivity_onCreate"
    ! grep ' U ' symbols | grep -vE '@GLIBC| (vk|xr|A)[A-Z]| __android_log_write' || fail "the library lacks some of its sources"
}

test_without_the_loader_it_says_where_to_get_one() {
    expect_exit 2 make --silent -C "$ROOT" require-apk-tools OPENXR_LOADER_AAR=
    expect_text stderr "KhronosGroup/OpenXR-SDK-Source"
}

run_tests
