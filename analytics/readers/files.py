"""A file to read, whether it lies on a disk or inside an archive."""

import io
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse, islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any

import chardet

from analytics.errors import InputError
from analytics.readers import limits

BLOCK = 1 << 20

_HEAD = 1 << 16
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# Platforms cut posts short in the middle of an emoji, which says nothing of a file's encoding.
_CUT_EMOJI = re.compile(
    rb"(?:\xf0\x9f[\x80-\xbf]?|\xe2[\x80-\xbf]|\xed[\xa0-\xbf].)(?![\x80-\xbf])"
)


@dataclass(eq=False)
class File:
    name: str  # as the user knows it
    path: PurePosixPath  # where it stands among the others, without a suffix such as .gz
    open: Callable[[], IO[bytes]]
    size: int  # as far as is known before it is read
    is_packed: bool = False
    megabytes: int = limits.FILE_MEGABYTES  # the most that it may unpack to
    is_cut_off: bool = False  # set when unpacking ends too soon
    beside: Callable[[str], "File | None"] = field(default=lambda _name: None)
    parts: "list[File]" = field(default_factory=list)  # if it stands for many; it opens the first

    @classmethod
    def at(cls, path: Path, name: str = "", on_read: Callable[[int], None] | None = None) -> "File":
        def beside(other: str) -> "File | None":
            return cls.at(path.parent / other) if (path.parent / other).is_file() else None

        return cls(
            name or path.name,
            PurePosixPath(path.absolute().as_posix()),
            lambda: io.BufferedReader(_Metered(path, on_read), 1 << 18),
            path.stat().st_size,
            beside=beside,
        )

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @cached_property
    def head(self) -> bytes:
        """Enough to recognise a format by."""
        with self.open() as content:
            return content.read(_HEAD)

    @cached_property
    def encoding(self) -> str:
        """As chardet judges the first part that is not plain ASCII."""
        with self._content() as content:
            parts = islice(iter(lambda: content.read(_HEAD), b""), 512)
            sample = next(filterfalse(bytes.isascii, parts), self.head)
        found = chardet.detect(_CUT_EMOJI.sub(b"", sample), include_encodings=_ENCODINGS)
        name = found["encoding"] or "utf-16-le"  # what fits none has NULs
        return name.replace("ascii", "utf-8")

    @cached_property
    def opening(self) -> str:
        """The head as text, without leading space."""
        with self.text() as content:
            return content.read(_HEAD).lstrip("\ufeff \t\n")

    @property
    def is_text(self) -> bool:
        return self.encoding == "UTF-16" or b"\0\0" not in self.head

    def text(self) -> IO[str]:
        """With every kind of line end read as a newline, and U+FFFD for what is no character."""
        return io.TextIOWrapper(self._content(), self.encoding, errors="replace")

    def _content(self) -> IO[bytes]:
        """A small file is opened only once."""
        return io.BytesIO(self.head) if len(self.head) < _HEAD else self.open()

    def whole_text(self) -> str:
        with self.text() as content:
            return content.read().rstrip("\x1a")  # the end mark of programs from DOS days

    def top_lines(self) -> list[str]:
        """The whole lines in about the first megabyte."""
        with self.text() as content:
            top = content.read(1_000_000) + content.readline(limits.RECORD_MEGABYTES * 1_000_000)
        return io.StringIO(top).readlines()

    def seekable(self) -> IO[bytes]:
        """For a format that is read out of order. A packed file is copied to a nameless one."""
        if not self.is_packed:
            return self.open()
        copy = TemporaryFile()  # noqa: SIM115 (the caller closes it)
        with self.open() as content:
            shutil.copyfileobj(content, copy, BLOCK)
        copy.seek(0)
        return copy


@contextmanager
def opening(path: Path) -> Iterator[None]:
    """Turns the system's errors into a sentence."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"{error.filename or path} cannot be opened ({error.strerror}); "
            "check the path and its permissions."
        ) from None


class _Metered(io.FileIO):
    def __init__(self, path: Path, on_read: Callable[[int], None] | None) -> None:
        super().__init__(path)
        self._on_read = on_read

    def readinto(self, buffer: Any) -> int:
        count = super().readinto(buffer) or 0
        if self._on_read:
            self._on_read(count)
        return count
