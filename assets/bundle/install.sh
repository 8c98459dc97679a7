#!/bin/sh
# Installs Sign Tutor with no network. The one optional argument is the folder to install into.
if ! command -v python$python >/dev/null; then
  echo "Install Python $python first. This bundle is for $needs." >&2
  exit 1
fi
exec python$python "$(dirname "$0")/install.py" "$@"
