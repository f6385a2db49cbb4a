"""Mailboxes and the archives of mailing lists."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.errors import MessageError
from email.header import Header, decode_header
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime

from analytics.readers import limits
from analytics.readers.files import File
from analytics.readers.formats.conversation import Conversation, LeftOutError, account
from analytics.readers.formats.format import Format, Request
from analytics.readers.html_text import plain_text
from analytics.readers.table import Table

# A body's line may start with "From " too, but does not go on with a time and a year.
_SEPARATOR = re.compile(rb"From (?=.*\b\d{4}\b)\S.{0,300}\d:\d\d.{0,40}\s*$|From -?\s*$")
# Pipermail hides addresses: "ada at example.org (Ada)", or "@d@ @end|ng |rom ex@mp|e@org (Ada)".
_HIDDEN = re.compile(r"(\S+) (?:\w{1,4} (\S+\.\S+)|@\S+ \S+ (\S+))(?: \((.*)\))?")
_LIST_HEADERS = ("List-Post", "X-BeenThere", "X-Mailing-List", "Mailing-List")
_ADDRESS = re.compile(r"[\w.+=-]{1,100}@[\w.-]+")
_ATTRIBUTION = re.compile(
    r"(?m)^(?:On .{0,200}\n)?.{0,200}(?:wrote|writes|écrit|schrieb.*) ?:\s*\n>"
)
_OWN_WORDS_END = re.compile(
    r"(?m)^(?:-- ?|_{20,}|-+ ?(?:Original Message|next part|Forwarded message) ?-+)$"
)


def read(file: File, request: Request) -> list[Table]:
    talk = Conversation(file, request, "e-mail")
    lists: set[str] = set()

    def add(raw: bytes) -> None:
        mail = message_from_bytes(raw)
        lists.update(_list_addresses(mail))
        senders = _people(mail, "From")
        if senders and senders[0][1] in lists:  # some lists put themselves in the sender's place
            senders = _people(mail, "X-Original-From") or _people(mail, "Reply-To") or senders
        if not senders:
            raise LeftOutError("no sender")
        name, address = senders[0]
        author, time = account(None, address), _time(mail)
        talk.profile(author, time or "", name=_decoded(name))
        to, copied = (
            [account(None, each) for _, each in _people(mail, header) if each not in lists]
            for header in ("To", "Cc")
        )
        parent = next(iter(_ids(mail, "In-Reply-To") or _ids(mail, "References")[::-1]), None)
        talk.post(
            next(iter(_ids(mail, "Message-ID")), None) or hashlib.sha256(raw).hexdigest()[:16],
            author,
            time,
            _own_words(_body(mail)),
            to + copied,
            reply_to=parent,
            answered=to[0] if parent and to else None,
            subject=_decoded(_header(mail, "Subject")),
        )

    return talk.read(enumerate(_messages(file), start=1), add)


def _messages(file: File) -> Iterator[bytes]:
    """`mailbox.mbox` would need a file on the disk, and this one may be inside an archive."""
    lines: list[bytes] = []
    with file.open() as content:
        for line in iter(lambda: content.readline(1 << 20), b""):
            line = line.removeprefix(b"\xef\xbb\xbf")
            if line.startswith(b"From ") and _SEPARATOR.match(line):
                yield from [b"".join(lines)] if lines else []
                lines = []
            elif lines or line.strip():
                lines.append(line[1:] if line.startswith(b">From ") else line)
    yield from [b"".join(lines)] if lines else []


def _header(mail: Message, name: str) -> str:
    values = [
        _decoded(each) if isinstance(each, Header) else each for each in mail.get_all(name, [])
    ]
    return " ".join(", ".join(values).split())


def _decoded(value: str | Header) -> str:
    with suppress(MessageError, ValueError):
        return "".join(
            part if isinstance(part, str) else _text(part, charset)
            for part, charset in decode_header(value)
        )
    return str(value)


def _text(raw: bytes, charset: str | None) -> str:
    with suppress(LookupError, ValueError):  # a charset that is unknown, or is not the true one
        return raw.decode(charset or "utf-8")
    return raw.decode(errors="replace")


def _people(mail: Message, header: str) -> list[tuple[str, str]]:
    value = _header(mail, header)
    if "<" not in value and (hidden := _HIDDEN.fullmatch(value)):
        return [(hidden[4] or "", f"{hidden[1]}@{hidden[2] or hidden[3]}".lower())]
    return [(name, address.lower()) for name, address in getaddresses([value]) if "@" in address]


def _ids(mail: Message, header: str) -> list[str]:
    value = _header(mail, header)
    return re.findall(r"<([^<>]+)>", value) or value.split()[:1]


def _list_addresses(mail: Message) -> set[str]:
    """A list is no account: it would look like the best-connected one."""
    found = [each for name in _LIST_HEADERS for each in _ADDRESS.findall(_header(mail, name))]
    found += [list_id.replace(".", "@", 1) for list_id in _ids(mail, "List-Id")]
    return {address.lower() for address in found}


def _time(mail: Message) -> str | None:
    """One that cannot be read is passed on as it is, and the receipt shows it."""
    written = _header(mail, "Date")
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(written).isoformat()
    return written or None


def _body(mail: Message) -> str:
    parts = [part for part in mail.walk() if part.get_content_disposition() != "attachment"]
    for subtype in ("plain", "html"):
        for part in parts:
            raw = part.get_content_type() == f"text/{subtype}" and part.get_payload(decode=True)
            if isinstance(raw, bytes):
                text = _text(raw, part.get_content_charset()).replace("\r\n", "\n")
                return text if subtype == "plain" else plain_text(text.partition("<blockquote")[0])
    return ""


def _own_words(body: str) -> str:
    """Without quoted lines, the line that introduces them, and the signature."""
    body = _ATTRIBUTION.sub(">", _OWN_WORDS_END.split(body, maxsplit=1)[0])
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)^>.*\n?", "", body))


FORMAT = Format(
    "mbox",
    (".mbox", ".mbx"),
    "Recipients are mentions, but a list is not. Quoted lines and signatures are left out.",
    read,
    lambda file: bool(re.match(r"From .*\n[\w-]+:", file.opening)),
    limits.FILE_MEGABYTES,
    is_text=False,
)
