# shellcheck shell=bash
# Stand-in headsets for a confined script. Each is a real adbd in a chroot, with Android's shell (mksh) and tools
# (toybox), reached through a relay that can be cut like a cable. It runs arm64 programs under qemu on arm64 lavapipe,
# and this machine's own programs on its own lavapipe.

readonly HEADSETS=$ROOT/build/tests/headsets

serial_of() { echo "127.0.0.1:$((7000 + $1))"; }
state_of() { echo "$HEADSETS/$1/state"; }
store_of() { echo "$HEADSETS/$1/data/local/tmp/passbench"; }

# wait_for COMMAND...
wait_for() {
    local deadline=$((SECONDS + 30))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.03
    done
}

is_listening() { [[ $(ss --no-header --listening --tcp "sport = $1") ]]; }
has_state() { adb devices | grep -qF "$(serial_of "$1")"$'\t'"$2"; }

# Once, before any other function here.
headsets_prepare() {
    require_confinement
    make --silent -C "$ROOT" build/tests/emulate_arm64.so
    mkdir -p "$HEADSETS"
    mount -t tmpfs headsets "$HEADSETS"
    # adb keeps its key in the home folder, and its log in the temporary one.
    export HOME=$HEADSETS/home
    mkdir "$HOME"
    unset "${!ANDROID_@}" ADB_SERVER_SOCKET ADB_VENDOR_KEYS
    TMPDIR=$HOME adb start-server 2>/dev/null
}

make_root() {
    local top=$1 name
    mkdir -p "$top"/{bin,usr,dev,proc,state,tmp,adbd,arm64,data/local/tmp,sys/class/kgsl/kgsl-3d0}
    mount --bind -o ro /usr "$top/usr"
    mount --bind -o ro "$ROOT/build/debian/adbd" "$top/adbd"
    mount --bind -o ro "$ROOT/build/debian/arm64" "$top/arm64"
    mount -t proc -o ro proc "$top/proc"
    mount -t tmpfs -o size=256m data "$top/data/local/tmp"
    for name in null zero urandom; do
        touch "$top/dev/$name"
        mount --bind "/dev/$name" "$top/dev/$name"
    done
    ln -s usr/lib usr/lib64 "$top"
    cp "$(command -v mksh)" "$top/bin/sh"
    cp "$(command -v toybox)" "$ROOT/tests/adb/headset/android_command.sh" "$top/bin"
    cp "$ROOT/build/tests/emulate_arm64.so" "$top"
    for name in cat chmod flock grep ls mkdir printf rm sleep stat tail touch; do
        ln -s toybox "$top/bin/$name"
    done
    for name in am dumpsys getprop logcat setprop; do
        ln -s android_command.sh "$top/bin/$name"
    done
}

# headset_start NUMBER
headset_start() {
    require_confinement
    local top=$HEADSETS/$1 machine
    machine=$(uname -m)
    make_root "$top"
    env --ignore-environment PATH=/bin "ADBD_PORT=$((6000 + $1))" \
        "VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.$machine.json" MESA_SHADER_CACHE_DIR=/tmp \
        QEMU_LD_PREFIX=/arm64 QEMU_CPU=cortex-a72 QEMU_UNSET_ENV=LD_PRELOAD \
        QEMU_SET_ENV=GALLIVM_PERF=nopt,VK_ICD_FILENAMES=/arm64/usr/share/vulkan/icd.d/lvp_icd.aarch64.json \
        "$(command -v chroot)" "$top" /usr/bin/env LD_PRELOAD=/emulate_arm64.so \
        "LD_LIBRARY_PATH=/adbd/usr/lib/$machine-linux-gnu/android" /adbd/usr/lib/android-sdk/platform-tools/adbd \
        >"$top.log" 2>&1 &
    wait_for is_listening $((6000 + $1))
}

# resize_disk NUMBER SIZE. In a user namespace, the kernel refuses the options that mount would otherwise repeat.
resize_disk() { mount --options-mode ignore -o "remount,size=$2" "$HEADSETS/$1/data/local/tmp"; }

# headset_reset NUMBER MODEL BOARD: cool, asleep, empty and unplugged.
headset_reset() {
    local state
    state=$(state_of "$1")
    rm -rf "${state:?}"/* "$HEADSETS/$1"/data/local/tmp/* "$HEADSETS/$1"/sys/class/kgsl/kgsl-3d0/*
    resize_disk "$1" 256m
    mkdir "$state/properties"
    echo "$2" >"$state/properties/ro.product.model"
    echo "$3" >"$state/properties/ro.product.device"
    echo "STANDIN$1" >"$state/properties/ro.serialno"
    echo "standin/$3:14/build$1" >"$state/properties/ro.build.fingerprint"
    echo 14 >"$state/properties/ro.build.version.release"
    echo 2 >"$state/properties/debug.oculus.gpuLevel"
    echo DISABLED >"$state/proximity"
    echo 0 >"$state/thermal_status"
}

# relay CABLE SOCAT_ADDRESS
relay() {
    require_confinement
    socat -b 262144 "TCP-LISTEN:$((7000 + $1)),bind=127.0.0.1,reuseaddr,nodelay" "$2" >/dev/null 2>&1 &
    echo $! >"$HEADSETS/cable-$1.pid"
    wait_for is_listening $((7000 + $1))
}

# plug CABLE [NUMBER]
plug() {
    relay "$1" "TCP:127.0.0.1:$((6000 + ${2:-$1})),nodelay"
    adb connect "$(serial_of "$1")" >/dev/null
    wait_for has_state "$1" device
}

# Debian's adbd asks for no key, so this plays one that does: it sends the two challenges, and nobody ever allows it.
plug_unauthorised() {
    local challenge='AUTH\1\0\0\0\0\0\0\0\24\0\0\0\0\0\0\0\276\252\253\267twenty bytes of salt'
    # shellcheck disable=SC2059
    printf "$challenge$challenge" >"$HEADSETS/challenges"
    relay "$1" "SYSTEM:cat $(printf %q "$HEADSETS")/challenges; cat >/dev/null"
    adb connect "$(serial_of "$1")" >/dev/null &
    wait_for has_state "$1" unauthorized
}

pull_cable() {
    kill -KILL "$(<"$HEADSETS/cable-$1.pid")" 2>/dev/null || true
    rm "$HEADSETS/cable-$1.pid"
}

unplug_all() {
    local cable
    adb disconnect >/dev/null
    for cable in 1 2 3; do
        [[ ! -f $HEADSETS/cable-$cable.pid ]] || pull_cable "$cable"
    done
}
