#!/usr/bin/env bash
# Windows's Python, with Windows's wheels, under Wine. It needs wine and micromamba. In a checkout:
#   tools/wine.sh main.py run trebuchet --json
#   DPI=144 tools/wine.sh main.py                                  a laptop's screen at 150%
#   PROGRAM=dist/windows/LeastAction/sandbox.exe tools/wine.sh     another program, which sees no Python
# The first call sets up $WINE_HOME, which takes 2 GB.
set -euo pipefail
home=${WINE_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/least-action-wine}
version=3.13
packages=$home/python/Lib/site-packages

for needed in wine micromamba; do
  command -v $needed >/dev/null || { echo "$0 needs $needed: install it first" >&2; exit 1; }
done

unset OPENBLAS_CORETYPE  # as on a player's machine. OpenBLAS 0.3.34 crashes on AMD's Zen 4 and 5 if it is set to Haswell.
export WINEPREFIX=$home/prefix WINEDEBUG=-all LANG=C.UTF-8 SDL_AUDIODRIVER=dummy
# No offers to download Mono or Gecko, and no crash dialog. Wine 8's ucrtbase lacks crealf, which NumPy calls.
export WINEDLLOVERRIDES="mscoree=;mshtml=;winedbg.exe=d;ucrtbase=n,b"

if [ ! -e "$home/prefix" ]; then
  micromamba create -y -q -p "$home/python" --platform win-64 -c conda-forge "python=$version"
  rm -f "$home/python/DLLs/_wmi.pyd"  # Wine 8 aborts in it, and `platform` does without
  python3 -m venv "$home/host"
  "$home/host/bin/pip" install -q "pip>=25.1"
  DISPLAY='' wineboot -i
  DISPLAY='' wine winecfg -v win10
  wineserver -w
  cp "$home/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"  # where Windows has it, for a bundle
fi >&2

if [ requirements.txt -nt "$home/ready" ]; then
  # This pip runs on Linux, so it must be told of what is needed only on Windows.
  "$home/host/bin/pip" install -q --upgrade --no-compile --target "$packages" --only-binary :all: \
    --platform win_amd64 --python-version $version -r requirements.txt --group bundle colorama pefile pywin32-ctypes
  mv "$packages/Lib/site-packages/icudtl.dat" "$packages"  # Skia's, which --target misplaces
  touch "$home/ready"
fi >&2

if [ -n "${DPI:-}" ]; then
  wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d "$DPI" /f >&2
  wineserver -w
fi

[ -n "${PROGRAM:-}" ] || export WINEPATH="Z:$home/python/Library/bin"
# Through pipes, as Wine cannot give Python a console's or a file's handles.
wine "${PROGRAM:-$home/python/python.exe}" "$@" </dev/null 2> >(cat >&2) | cat
