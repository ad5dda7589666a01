#!/bin/sh
# shellcheck shell=ksh
# Stands in for Android's `pm`, and for what `am` does with apps. The test itself runs the app when
# /state/started appears, since it needs the runtime that is outside this root.

case "${0##*/} $*" in
"pm install -r "*)
    if [ -e /state/other_signature ]; then
        # The first line is what a current adb puts on that stream.
        echo "passbench.apk: 1 file pushed, 0 skipped." >&2
        echo "Failure [INSTALL_FAILED_UPDATE_INCOMPATIBLE: signatures do not match]"
        exit 1
    else
        cat "$3" >/state/installed.apk && echo Success
    fi
    ;;
"pm uninstall org.passbench.vr") rm /state/other_signature && echo Success ;;
"am start -S -n org.passbench.vr/android.app.NativeActivity")
    if [ -e /state/installed.apk ]; then touch /state/started; else echo "Error: Activity class does not exist."; fi
    ;;
"am force-stop org.passbench.vr") touch /state/stopped ;;
*) exec "/bin/plain/${0##*/}" "$@" ;;
esac
