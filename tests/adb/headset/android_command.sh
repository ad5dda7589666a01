#!/bin/sh
# shellcheck shell=ksh
# Stands in for the Android command that it is linked as. The headset's state is the files in /state.

echo "${0##*/} $*" >>/state/log
case "${0##*/} $*" in
"getprop "*) cat "/state/properties/$1" 2>/dev/null || echo ;;
"setprop "*) [ $# = 2 ] && echo "$2" >"/state/properties/$1" ;;
"am broadcast -a com.oculus.vrpowermanager.prox_close") echo CLOSE >/state/proximity ;;
"am broadcast -a com.oculus.vrpowermanager.automation_disable") echo DISABLED >/state/proximity ;;
"dumpsys vrpowermanager") echo "Virtual proximity state: $(cat /state/proximity)" ;;
"dumpsys battery") printf 'Current Battery Service state:\n  AC powered: true\n  level: 87\n  temperature: 315\n' ;;
"dumpsys thermalservice") printf 'IsStatusOverride: false\nThermal Status: %s\n' "$(cat /state/thermal_status)" ;;
*) echo "no stand-in for: ${0##*/} $*" >&2 && exit 1 ;;
esac
