"""Reads and writes the zip file. Nothing in a stranger's is trusted: no name, size or kind."""

import re
import stat
import zlib
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ecs_pong.modes.folders import one_name

MAX_ENTRIES = 2000
MAX_BYTES = 100_000_000  # Of the zip file, and of all that it unpacks to.
MAX_TEXT_BYTES = 8_000_000  # Of its TOML and JSON files together, which are slow to parse.
MAX_NAME = 180  # characters

UNSAFE_CHARACTERS = r'[\x00-\x1f\x7f<>:"/\\|?*]'
UNKNOWN_LETTER = "\N{REPLACEMENT CHARACTER}"
_UNICODE_CURE = "its author should make it with `pack`, or name its files in plain Latin letters"
_RESERVED = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)
_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini", "icon\r")
_ENTRY_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED, _UTF_8 = 0x1, 0x800  # Bits of an entry's flags.
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class PackError(Exception):
    """Why a pack cannot be made or installed."""


def is_portable_name(name: str) -> bool:
    """Whether a file can have this name on every system."""
    is_odd = re.search(UNSAFE_CHARACTERS, name) or _RESERVED.fullmatch(name)
    return bool(name) and not is_odd and name[-1] not in ". "


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16  # Unix
            archive.writestr(entry, content, ZIP_DEFLATED)
        archive.comment = _mark(archive)
    return buffer.getvalue()


def is_own_pack(path: Path) -> bool:
    """Whether the game made it, and nobody has changed it since."""
    with suppress(OSError, *_DAMAGE), ZipFile(path) as archive:
        return archive.comment == _mark(archive)
    return False


def _mark(archive: ZipFile) -> bytes:
    contents = [(entry.filename, entry.CRC) for entry in archive.infolist()]
    return b"ecs-pong pack %08x" % zlib.crc32(ascii(contents).encode())


def read_pack(path: Path) -> bytes:
    """Raises PackError, OSError."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise PackError("it is not a file; a pack is a zip file, as `pack` makes")
    _require(path.stat().st_size, MAX_BYTES, "bytes")
    return path.read_bytes()


class Contents(NamedTuple):
    files: dict[PurePosixPath, bytes]  # By paths that are safe to write.
    left_out: list[str]  # Why, for each file with a name that cannot be used.


def unzipped(content: bytes) -> Contents:
    """Without what file managers add. Raises PackError."""
    # Counted before zipfile lists them, which would take seconds for a million.
    _require(content.count(_ENTRY_SIGNATURE), MAX_ENTRIES, "files and folders")
    try:
        with ZipFile(BytesIO(content)) as archive:
            left_out: list[str] = []
            entries = _by_path(archive.infolist(), left_out)
            _require_readable(entries)
            # zipfile stops at the size that an entry declares, and that has been counted.
            return Contents({it: _read(archive, entry) for it, entry in entries.items()}, left_out)
    except _DAMAGE:
        raise PackError("it is not a zip file, or it is damaged or cut short") from None


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)  # With no size, it would inflate all at once.


def _by_path(entries: list[ZipInfo], left_out: list[str]) -> dict[PurePosixPath, ZipInfo]:
    """Names that Windows or macOS takes for one are spelled as the first of them is."""
    same: dict[PurePosixPath, list[ZipInfo]] = {}
    spellings: dict[tuple[PurePosixPath, str], str] = {}
    for entry in entries:
        name = _name_of(entry)
        parts, path = PurePosixPath(name).parts, PurePosixPath()
        if name.startswith("/") or ".." in parts or re.match("[A-Za-z]:", name):
            raise PackError(f"{name!r} leads outside the pack's folder")
        if name.endswith("/") or any(it[0] == "." or it.lower() in _CLUTTER for it in parts):
            continue
        if stat.S_IFMT(entry.external_attr >> 16) == stat.S_IFLNK:
            raise PackError(f"{name!r} is a link; put the file itself in its place")
        if not (parts and len(name) <= MAX_NAME and all(map(is_portable_name, parts))):
            left_out.append(f"{name[:MAX_NAME]!r} is not a name that every system allows")
        elif UNKNOWN_LETTER in parts[-1]:
            left_out.append(f"the zip does not say what letters are in {name!r}; {_UNICODE_CURE}")
        else:
            for part in parts:
                path /= spellings.setdefault((path, one_name(part)), part)
            same.setdefault(path, []).append(entry)
    folders = {folder for path in same for folder in path.parents}
    twice = [it for it in same if it in folders or len({each.CRC for each in same[it]}) > 1]
    left_out += [f"{str(path)!r} is there twice, letter case aside" for path in twice]
    return {path: copies[0] for path, copies in same.items() if path not in twice}


def _require_readable(files: dict[PurePosixPath, ZipInfo]) -> None:
    for entry in files.values():
        if entry.flag_bits & _ENCRYPTED:
            raise PackError("it has a password; zip it again without one")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise PackError("it is compressed in an unusual way; zip it again with Deflate")
    _require(sum(entry.file_size for entry in files.values()), MAX_BYTES, "bytes when unpacked")
    texts = (it for path, it in files.items() if path.suffix.lower() in (".toml", ".json"))
    _require(sum(entry.file_size for entry in texts), MAX_TEXT_BYTES, "bytes of TOML and JSON")


def _name_of(entry: ZipInfo) -> str:
    """Finder writes UTF-8 without saying so, with accents apart. PowerShell writes backslashes."""
    name = entry.orig_filename
    if not entry.flag_bits & _UTF_8:
        raw = name.encode("cp437")
        # A Unicode Path field follows the checksum of the name that it stands for.
        checksum = re.escape(zlib.crc32(raw).to_bytes(4, "little"))
        field = re.search(b"up(..)\x01" + checksum, entry.extra, re.DOTALL)
        if field:
            raw = entry.extra[field.end() : field.end(1) + int.from_bytes(field[1], "little")]
        name = raw.decode("utf-8", "replace")
        if UNKNOWN_LETTER in name:  # It is in some code page, so no letter beyond ASCII is known.
            name = raw.decode("ascii", "replace")
    return normalize("NFC", name).replace("\\", "/")


def _require(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise PackError(f"it is over the limit of {limit:,} {unit}")
