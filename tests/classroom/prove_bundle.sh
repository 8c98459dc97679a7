#!/bin/sh
# Makes a bundle, installs it and judges a real clip, all in a network namespace with no interfaces.
# Usage, on Linux: sh tests/classroom/prove_bundle.sh LEXICON CLIP WORD
set -eu
if [ -z "${INSIDE:-}" ]; then
  INSIDE=1 exec unshare --map-root-user --net sh "$0" "$@"
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
[ "$(grep -c : /proc/net/dev)" = 1 ] # Only the loopback, which is down.
sign-tutor bundle "$scratch/USB stick" --lexicon "$1"
cp "$2" "$scratch/clip.mp4"
cp "$1" "$scratch/words.signs"
base=$(python -c 'import os, sys; print(os.path.dirname(os.path.realpath(sys.executable)))')
cd "$scratch"
mkdir home
fresh() { env -i HOME="$scratch/home" PATH="$base:/usr/bin:/bin" LANG=C.UTF-8 QT_QPA_PLATFORM=offscreen "$@"; }
fresh sh "USB stick/install-linux.sh"
rm -rf "USB stick"
program=home/sign-tutor-program/bin
fresh $program/sign-tutor check clip.mp4 --expect "$3" --lexicon words.signs --json | tee verdict
grep -q "\"top\": \[{\"gloss\": \"$3\"" verdict
fresh $program/python -c '
from pathlib import Path
from tutor.classroom.wheels import PROJECT, needed_distributions, repack
from ui.app import open_window
with open_window(None, "clip.mp4", "mediapipe", "all", kiosk=True) as window:
    assert window.state.lexicon.path.parent.parent.name == "bundled" and not window.state.notices.text
    print("The kiosk opens with", window.state.lexicon.name)
again = next(each for each in needed_distributions(PROJECT) if each.name == PROJECT)
print("An installed copy packs", repack(again, Path("again")))
'
echo "The bundle installs and judges with no network."
