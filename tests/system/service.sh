# shellcheck shell=bash
# Tries the departures board's units, as root inside the virtual machine that `.ci/systemd` boots.
set -euo pipefail
# The pause lets the last line leave the serial port.
trap '[ $? = 0 ] || journalctl --no-pager --lines=60 --unit="departures*" | cat - /run/messages || true; sleep 1' EXIT
card=/sys/class/drm/card0

wait_for() {
    local limit=$((SECONDS + 180))
    until "$@"; do
        [ "$SECONDS" -lt "$limit" ] || { echo "gave up waiting for: $*" && exit 1; }
        sleep 0.5
    done
}

board() {
    systemctl show --value --property="$1" departures
}

logged() {
    journalctl --unit=departures --grep="$1" --quiet >/dev/null
}

# Whether the board says that it is out of order.
notice_is() {
    [[ $(socat -t 60 - UNIX-CONNECT:/run/departures/steps.sock <<<'{"get": "notice", "keys": ["visible"]}') == *"\"visible\":$1"* ]]
}

is_up_after() {
    [ "$(board NRestarts)" = "$1" ] && [ "$(board SubState)" = running ]
}

is_dark() {
    grep -qx disabled "$card-Virtual-1/enabled"
}

# Control, Alt and Backspace go down on the keyboard, and come up.
strike_chord() {
    printf '1 %s 1\n' 29 56 14 >&3
    printf '1 %s 0\n' 14 56 29 >&3
}

outlasts_its_watchdog() {
    local process
    process=$(board MainPID)
    sleep 25
    [ "$(board MainPID)" = "$process" ]
}

echo "it gets ready at boot, takes the console, and is fed"
wait_for is_up_after 0
wait_for logged 'showing on /dev/dri/card0'
logged 'took the console tty1'
[ "$(systemctl is-active getty@tty1)" = inactive ]
wait_for notice_is false
first=$(board MainPID)

echo "it is out of order while its feeder is dead, and the feeder comes back"
mkdir -p /run/systemd/system/departures{,-feed}.service.d
printf '[Service]\nRestartSec=15\n' >/run/systemd/system/departures-feed.service.d/slower.conf
systemctl daemon-reload
systemctl kill --signal=KILL departures-feed
wait_for notice_is true
wait_for notice_is false
[ "$(board MainPID)" = "$first" ]

echo "the chord is a key like any other"
modprobe uinput
exec 3> >(guest scanner >/dev/null)
wait_for logged 'keyboard `Panel`'
exec 4> >(socat - UNIX-CONNECT:/run/departures/steps.sock >/run/heard)
echo '{"add": "root", "node": {"kind": "button", "id": "chord", "shortcut": "Control+Alt+Backspace"}, "tag": 1}' >&4
wait_for grep -qs done /run/heard
strike_chord
wait_for grep -q '"clicked","id":"chord"' /run/heard
exec 4>&-
[ "$(board MainPID)" = "$first" ]

echo "the watchdog restarts it once it has stopped, and it is fed again, also when its group has since been added to the system"
echo departures:x:900: >>/etc/group
kill -STOP "$first"
wait_for is_up_after 1
logged 'Watchdog timeout'
[ "$(stat --format=%g /run/departures/steps.sock)" = 900 ]
wait_for notice_is false

# With no feeder and no clock, nothing else turns the loop.
echo "the watchdog is fed after a try at switching away, in the dark, and with no screen"
printf '[Unit]\nConditionPathExists=/nowhere\n' >/run/systemd/system/departures-feed.service.d/never.conf
echo 'background = "teal"' >/run/still.toml
cat >/run/systemd/system/departures.service.d/still.conf <<'END'
[Service]
WatchdogSec=10
ExecStart=
ExecStart=/usr/local/bin/rimlight show /run/still.toml --display console --blank-after 35
END
systemctl daemon-reload
systemctl restart departures
# The kernel does not switch from a console that shows graphics, so this waits in vain.
timeout 3 /busybox chvt 2 || true
grep -qx tty1 /sys/class/tty/tty0/active
outlasts_its_watchdog
wait_for is_dark
outlasts_its_watchdog
echo off >"$card-Virtual-1/status"
echo change >"$card/uevent"
wait_for logged 'nothing is connected'
outlasts_its_watchdog
systemctl stop departures

echo "the chord ends what is started with sudo"
setsid --wait --ctty sh -c 'sudo rimlight show /run/still.toml 2>/run/messages' 0<>/dev/tty8 1>&0 2>&0 &
by_hand=$!
wait_for grep -qs 'keyboard `Panel`' /run/messages
strike_chord
wait_for test ! -e "/proc/$by_hand"
wait "$by_hand"

echo "every check passed"
