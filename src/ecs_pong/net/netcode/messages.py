"""What is said once, and in order: joining, the mode, the seats, starting and stopping.

A message is a line of JSON, which bytes may follow. A peer's text is cut short and made printable.
"""

from typing import Annotated, Final, Literal

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from ecs_pong.modes.problems import printable
from ecs_pong.net.netcode.packets import ProtocolError
from ecs_pong.sim.units import TICKS_PER_SECOND

MOST_PLAYERS: Final = 4
MOST_PEOPLE: Final = 8  # The host, players and spectators together.
MOST_TICKS: Final = 4 * 60 * 60 * TICKS_PER_SECOND
MOST_JSON_BYTES: Final = 16_000

Name = Annotated[str, AfterValidator(lambda text: printable(text[:24]).strip())]
Text = Annotated[str, AfterValidator(lambda text: printable(" ".join(text[:400].split())))]
Number = Annotated[int, Field(ge=0, le=0xFFFF)]
Tick = Annotated[int, Field(ge=0, le=MOST_TICKS)]


class Hello(BaseModel):
    """A guest's first message. Every version must be able to read it, and Goodbye."""

    kind: Literal["hello"] = "hello"
    version: Name
    name: Name
    secret: str = ""  # From the ticket. With none, the host is asked.
    spectates: bool = False


class Goodbye(BaseModel):
    kind: Literal["goodbye"] = "goodbye"
    reason: Text = ""
    desync: Tick | None = None


class Offer(BaseModel):
    """The host's mode. Its pack follows, unless that is the same as the last."""

    kind: Literal["offer"] = "offer"
    number: int
    settings: list[str]
    plugins: list[Text]


class Ready(BaseModel):
    """A guest's answer to an offer."""

    kind: Literal["ready"] = "ready"
    number: int
    problem: Text = ""


class Lobby(BaseModel):
    """What each person is doing, and who has each seat."""

    kind: Literal["lobby"] = "lobby"
    people: list[tuple[Name, Text]] = Field(default=[], max_length=MOST_PEOPLE)
    seats: list[tuple[Name, Text]] = Field(default=[], max_length=64)


class Start(BaseModel):
    kind: Literal["start"] = "start"
    number: Number
    seed: int = Field(ge=-(2**64), le=2**64)
    last_tick: Tick
    levels: dict[str, str]  # Of the computer's seats.
    names: dict[str, Name] = Field(min_length=1, max_length=MOST_PLAYERS)  # Of the people's.
    seat: str | None = None  # The receiver's own.


class Commands(BaseModel):
    """A packet follows, which must not be lost: the match so far, for a late spectator."""

    kind: Literal["commands"] = "commands"


class Notice(BaseModel):
    kind: Literal["notice"] = "notice"
    text: Text


class Stop(BaseModel):
    """The tick on which the host's match ended, and why, if it was cut short. A packet follows."""

    kind: Literal["stop"] = "stop"
    tick: Tick
    reason: Text = ""


Message = Hello | Goodbye | Offer | Ready | Lobby | Start | Commands | Notice | Stop
_READER: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="kind")])


def encode(message: Message, attachment: bytes = b"") -> bytes:
    return message.model_dump_json().encode() + b"\n" + attachment


def decode(data: bytes) -> tuple[Message, bytes]:
    """Raises ProtocolError."""
    line, _, attachment = data.partition(b"\n")
    if len(line) > MOST_JSON_BYTES:
        raise ProtocolError("a message that is too long")
    try:
        return _READER.validate_json(line, strict=True), attachment
    except ValidationError:
        raise ProtocolError("a damaged message") from None
