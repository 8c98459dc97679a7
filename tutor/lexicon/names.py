"""What the name of a clip or folder says about it."""

import re

_NUMBERED = re.compile(r"(?P<word>.*?[^\d\s_.#(-])[\s_.#-]*(?:take[\s_-]*)?(?:\d+|\(\d+\))", re.IGNORECASE)
_CAMERA_NAME = re.compile(
    r"(img|vid|mvi|mov|pxl|dsc|dji|win|gopr|video|whatsapp video|screen recording)[\s_-]*\d{4}.*|\d{8}[_-]\d{6}.*",
    re.IGNORECASE,
)
_TAKE_LABEL = re.compile(
    r"[\W\d_]*|.*\d{4}.*|(take|clip|video|variant|version|alt|alternative|signer)([\W\d_].*)?"
    r"|(north|south|east|west)(ern)?|left|right|old|new|(in)?formal|front|side|slow|fast",
    re.IGNORECASE,
)
_CONTAINER = re.compile(r"videos|clips|signs|exports?|downloads|dcim|(new|untitled) folder", re.IGNORECASE)
_SERIES = re.compile(r"(numbers|digits|letters|alphabet|abc)\b.*", re.IGNORECASE)


def is_camera_name(name: str) -> bool:
    """Whether a phone or camera chose it, so that it is no word."""
    return bool(_CAMERA_NAME.fullmatch(name))


def is_take_label(name: str) -> bool:
    """Whether it tells one take of a word from another, as "2", "take 2" and "north" do."""
    return bool(_TAKE_LABEL.fullmatch(name))


def is_container(name: str) -> bool:
    """Whether a folder of this name only holds things, and is neither a word nor a lesson."""
    return bool(_CONTAINER.fullmatch(without_number(name)))


def is_series(name: str) -> bool:
    """Whether a folder of this name may hold words such as "1" and "b"."""
    return bool(_SERIES.fullmatch(name))


def without_number(name: str) -> str:
    """The "water" of "water 2"."""
    numbered = _NUMBERED.fullmatch(name)
    return numbered["word"] if numbered else name


def mentions(name: str, word: str) -> bool:
    """Whether the word stands in the name, as in "anna_thank-you2"."""
    letters = r"[\W_]*".join(map(re.escape, re.split(r"[\s_-]+", word)))
    return bool(re.search(rf"(?<![^\W\d_]){letters}(?![^\W\d_])", name, re.IGNORECASE))
