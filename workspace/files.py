"""Stored inputs other than datasets, such as models and series. A browser names them by id."""

import re
import shutil
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from analytics.analysis import FileInput
from analytics.errors import InputError
from analytics.fingerprint import fingerprint
from workspace.datasets import checked_name
from workspace.durable import read_record, remove_folder, replacing, write_record

DEMO_PREFIX = "demo:"

KindT = TypeVar("KindT", bound=FileInput)

_RECORD = "record.json"


class FileStore:
    """Keeps each file as the user gave it, so that any later release can read it again.

    A kind's folder is named after its class, so renaming the class needs a migration.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read = lru_cache(maxsize=6)(self._load)

    def keep(self, kind: type[FileInput], name: str, path: Path) -> str:
        """Store a file or folder that `kind` can read, and give its id."""
        content: Any = kind.read(path)
        file_id = fingerprint(content.identity)
        folder = self._folder / kind.__name__ / file_id
        if not folder.exists():
            with replacing(folder) as draft:
                write_record(draft / _RECORD, {"name": checked_name(name), "file": path.name})
                (draft / "content").mkdir()
                copy = shutil.copytree if path.is_dir() else shutil.copyfile
                copy(path, draft / "content" / path.name)
        return file_id

    def names(self, kind: type[FileInput]) -> dict[str, str]:
        """What each stored file of a kind is called, by id."""
        records = sorted((self._folder / kind.__name__).glob(f"*/{_RECORD}"))
        return {path.parent.name: read_record(path)["name"] for path in records}

    def load(self, kind: type[KindT], file_id: str) -> KindT:
        """`file_id` may also be demo:NAME."""
        if not file_id.startswith(DEMO_PREFIX):
            self._folder_of(kind, file_id)  # it may have been deleted since it was read
        return cast(KindT, self._read(cast(Any, kind), file_id))

    def path(self, kind: type[FileInput], file_id: str) -> Path:
        folder = self._folder_of(kind, file_id)
        return folder / "content" / str(read_record(folder / _RECORD)["file"])

    def delete(self, kind: type[FileInput], file_id: str) -> None:
        remove_folder(self.path(kind, file_id).parents[1])  # `path` refuses a newer format

    def _load(self, kind: type[FileInput], file_id: str) -> FileInput:
        if not file_id.startswith(DEMO_PREFIX):
            return kind.reopen(self.path(kind, file_id))
        if (name := file_id.removeprefix(DEMO_PREFIX)) not in kind.demos:
            known = ", ".join(kind.demos) or "none"
            raise InputError(f"There is no demo called '{name}' of this kind; there are: {known}.")
        return kind.demo(name)

    def _folder_of(self, kind: type[FileInput], file_id: str) -> Path:
        folder = self._folder / kind.__name__ / file_id
        if not re.fullmatch(r"[0-9a-f]{20}", file_id) or not folder.exists():
            raise InputError("This file is not stored here; add it again.")
        return folder
