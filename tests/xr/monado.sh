# shellcheck shell=bash
# A real OpenXR runtime for a confined script: Monado, with a head and controllers that `remote` moves, and its
# compositor's picture on the X display.

readonly REMOTE_PORT=4242
if [[ -d $ROOT/build/monado ]]; then
    PATH=$ROOT/build/monado/src/xrt/targets/service:$ROOT/build/monado/src/xrt/targets/ctl:$PATH
    export XR_RUNTIME_JSON=$ROOT/build/monado/openxr_monado-dev.json
else
    export XR_RUNTIME_JSON=/usr/share/openxr/1/openxr_monado.json
fi

# Once, before any other function here.
monado_prepare() {
    require_confinement
    make --silent -C "$ROOT" build/tests/remote build/tests/weather.so
    export XDG_RUNTIME_DIR=$ROOT/build/tests/monado XDG_CONFIG_HOME=$ROOT/build/tests/monado
    mkdir -p "$XDG_RUNTIME_DIR"
    mount -t tmpfs monado "$XDG_RUNTIME_DIR"
    mkdir "$XDG_CONFIG_HOME/monado"
    echo "{\"active\": \"remote\", \"remote\": {\"version\": 0, \"port\": $REMOTE_PORT, \"view_count\": 2}}" \
        >"$XDG_CONFIG_HOME/monado/config_v0.json"
    VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json
    export VK_ICD_FILENAMES
    display_start 960 540 "$XDG_RUNTIME_DIR"
}

remote() { "$ROOT/build/tests/remote" "$REMOTE_PORT" "$@"; }

monado_answers() { [[ -S $XDG_RUNTIME_DIR/monado_comp_ipc ]] && remote 2>/dev/null; }

monado_pid() { cat "$XDG_RUNTIME_DIR/service.pid"; }

monado_kill() {
    kill -KILL "$(monado_pid)"
    eventually monado_is_gone
    rm "$XDG_RUNTIME_DIR"/{service.pid,monado_comp_ipc}
}

monado_is_gone() { [[ -z $(ss --no-header --listening --tcp "sport = $REMOTE_PORT") ]]; }

# Starts it unless it runs, and stands the user at the origin with their hands hanging behind them.
monado_start() {
    require_confinement
    if [[ ! -f $XDG_RUNTIME_DIR/service.pid ]]; then
        # Without that capability it cannot take real-time priority.
        XRT_NO_STDIN=1 XRT_COMPOSITOR_FORCE_XCB=1 XRT_COMPOSITOR_SCALE_PERCENTAGE=50 XRT_COMPOSITOR_COMPUTE=0 \
            XRT_COMPOSITOR_DEFAULT_FRAMERATE=20 \
            setpriv --bounding-set -sys_nice monado-service >"$XDG_RUNTIME_DIR/service.log" 2>&1 &
        echo $! >"$XDG_RUNTIME_DIR/service.pid"
        disown
        eventually monado_answers
    fi
    remote head.pose=0,1.6,0,0,0,0,1 left.pose=-0.3,0.8,0.3,0,0,0,1 right.pose=0.3,0.8,0.3,0,0,0,1 \
        {left,right}.{active=1,squeeze=0,trigger=0,a=0,b=0,stick_click=0,stick=0\,0}
}
