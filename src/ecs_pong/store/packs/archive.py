"""Reads and writes the zip file. Nothing in a stranger's is trusted: no name, size or kind."""

import re
import stat
import zlib
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

MAX_ENTRIES = 2000
MAX_BYTES = 100_000_000  # Of the zip file, and of all that it unpacks to.
MAX_TEXT_BYTES = 8_000_000  # Of its TOML and JSON files together, which are slow to parse.
MAX_NAME = 180  # characters

UNSAFE_CHARACTERS = r'[\x00-\x1f\x7f<>:"/\\|?*]'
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


def unzipped(content: bytes) -> dict[PurePosixPath, bytes]:
    """Each file by a path that is safe to write, without what file managers add."""
    # Counted before zipfile lists them, which would take seconds for a million.
    _require(content.count(_ENTRY_SIGNATURE), MAX_ENTRIES, "files and folders")
    try:
        with ZipFile(BytesIO(content)) as archive:
            entries = _checked(archive.infolist())
            # zipfile stops at the size that an entry declares, and that has been counted.
            return {path: _read(archive, entry) for path, entry in entries.items()}
    except _DAMAGE:
        raise PackError("it is not a zip file, or it is damaged or cut short") from None


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)  # With no size, it would inflate all at once.


def _checked(entries: list[ZipInfo]) -> dict[PurePosixPath, ZipInfo]:
    files: dict[PurePosixPath, ZipInfo] = {}
    spellings: dict[str, tuple[PurePosixPath, bool]] = {}  # And whether it is a folder.
    for entry in entries:
        name = _name_of(entry)
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts or re.match("[A-Za-z]:", name):
            raise PackError(f"{name!r} leads outside the pack's folder")
        if name.endswith("/") or any(it[0] == "." or it.lower() in _CLUTTER for it in path.parts):
            continue
        if not (path.parts and len(name) <= MAX_NAME and all(map(is_portable_name, path.parts))):
            raise PackError(f"{name[:MAX_NAME]!r} is not a name that every system allows")
        if stat.S_IFMT(entry.external_attr >> 16) == stat.S_IFLNK:
            raise PackError(f"{name!r} is a link; put the file itself in its place")
        if entry.flag_bits & _ENCRYPTED:
            raise PackError("it has a password; zip it again without one")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise PackError("it is compressed in an unusual way; zip it again with Deflate")
        for each in (path, *path.parents):
            first = spellings.setdefault(str(each).casefold(), (each, each != path))
            if first != (each, each != path) or each in files:
                raise PackError(f"{str(each)!r} is there twice, letter case aside")
        files[path] = entry
    _require(sum(entry.file_size for entry in files.values()), MAX_BYTES, "bytes when unpacked")
    texts = (it for path, it in files.items() if path.suffix.lower() in (".toml", ".json"))
    _require(sum(entry.file_size for entry in texts), MAX_TEXT_BYTES, "bytes of TOML and JSON")
    return files


def _name_of(entry: ZipInfo) -> str:
    """Finder writes UTF-8 without saying so, with accents apart. PowerShell writes backslashes."""
    name = entry.orig_filename
    if not entry.flag_bits & _UTF_8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return normalize("NFC", name).replace("\\", "/")


def _require(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise PackError(f"it is over the limit of {limit:,} {unit}")
