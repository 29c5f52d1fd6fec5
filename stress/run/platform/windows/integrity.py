"""Low integrity: such a process can write only to files that are labelled low too."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import pywintypes
import win32security

_LOW, _LOW_AND_INHERITED = "S-1-16-4096", "S:(ML;OICI;NW;;;LW)"


def lower_process(handle: object) -> None:
    """For a process that is still suspended."""
    with _as_os_error():
        token = win32security.OpenProcessToken(handle, win32security.TOKEN_ADJUST_DEFAULT)
        label = win32security.ConvertStringSidToSid(_LOW), win32security.SE_GROUP_INTEGRITY
        win32security.SetTokenInformation(token, win32security.TokenIntegrityLevel, label)


def lower_path(path: str) -> None:
    if not os.path.exists(path):
        return
    with _as_os_error():
        label = win32security.ConvertStringSecurityDescriptorToSecurityDescriptor(
            _LOW_AND_INHERITED, win32security.SDDL_REVISION_1
        ).GetSecurityDescriptorSacl()
        kind, part = win32security.SE_FILE_OBJECT, win32security.LABEL_SECURITY_INFORMATION
        win32security.SetNamedSecurityInfo(path, kind, part, None, None, None, label)


@contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except pywintypes.error as error:
        raise OSError(0, error.strerror) from None
