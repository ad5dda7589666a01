# shellcheck shell=ksh
# Runs on the headset, in passbench's folder, until its input closes. See hold.h.
# What to undo is written down first, so that the next run can undo it if this shell is killed.

trap '' HUP PIPE
power=com.oculus.vrpowermanager

put_back() {
    if [ -s runner.pid ] && grep -qs runner- "/proc/$(cat runner.pid)/cmdline"; then
        kill -9 "$(cat runner.pid)"
    fi
    [ ! -f undo ] || sh undo </dev/null >/dev/null 2>&1
    undone=$?
    rm -f runner.pid undo
    return $undone
}

write_undo() {
    printf '%s\n' "$1" || return
    echo 'failed=0'
    dumpsys vrpowermanager 2>/dev/null | grep -q 'Virtual proximity state: CLOSE' ||
        echo "am broadcast -a $power.automation_disable || failed=1"
    for name in debug.oculus.gpuLevel debug.oculus.cpuLevel; do
        value=$(getprop $name)
        printf '%s\n' "setprop $name ${value@Q} || failed=1"
    done
    echo "exit \$failed"
}

# The shell of a run that has just ended may still be putting things back.
exec 9<>lock
tries=0
until flock -n 0 <&9; do
    [ $? = 1 ] || exit 1
    [ $((tries += 1)) -lt 20 ] || { echo busy && exit 1; }
    sleep 0.1
done

put_back
if [ "$2" = measure ]; then
    write_undo "$1" | cat >undo || { rm -f undo && exit 1; }
    {
        setprop debug.oculus.gpuLevel 4
        setprop debug.oculus.cpuLevel 4
        am broadcast -a $power.prox_close
    } </dev/null >/dev/null 2>&1
fi
echo held

read -r _
put_back && echo released
