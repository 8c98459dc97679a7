"""Who may read a file, carried over to the file that replaces it."""

import ctypes
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_POSIX_ACL = "system.posix_acl_access"
_DACL_SECURITY_INFORMATION = 4


@contextmanager
def permissions_of(old: Path, new: Path) -> Iterator[None]:
    """Where `old` is a file, `new` is made, is private while it is written, and ends with the permissions of `old`."""
    if not old.is_file():
        yield
        return
    status = old.stat()
    new.touch(0o600, exist_ok=False)
    if sys.platform == "win32":
        security, size = ctypes.WinDLL("advapi32"), ctypes.c_ulong()
        descriptor = ctypes.create_string_buffer(1 << 17)  # An access list has at most 64 KB.
        wanted = _DACL_SECURITY_INFORMATION
        if security.GetFileSecurityW(str(old), wanted, descriptor, len(descriptor), ctypes.byref(size)):
            security.SetFileSecurityW(str(new), wanted, descriptor)
        yield
    else:
        yield
        mode = stat.S_IMODE(status.st_mode)
        try:
            os.chown(new, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3  # Another group gets only what everyone had.
        if sys.platform == "linux":
            with suppress(OSError):
                os.removexattr(new, _POSIX_ACL)  # The folder's default list.
            with suppress(OSError):
                os.setxattr(new, _POSIX_ACL, os.getxattr(old, _POSIX_ACL))
        with suppress(OSError):  # A USB stick has no permissions.
            new.chmod(mode)
