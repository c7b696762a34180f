"""What a game offers the table besides its rules: its words, bots, house rules and modes."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Literal, Protocol

from voicegame.contract.cue import Cue
from voicegame.engine.events import Event, GameOver
from voicegame.engine.rules import Bot, Data, Plan, Refusal, Rules, Setup, State, View
from voicegame.language.phrasebook import Intent, Phrase

Value = bool | int | float | str
KeyRole = Literal["go", "enter", "seat", "mine", "need", "standing", "time"]
"""Space, Enter and a seat's own key. Then: what I hold, what I can do, the score and the time."""


@dataclass(frozen=True)
class Option:
    """A line of the settings file and an entry of the settings menu."""

    name: str
    label: str
    default: Value
    choices: tuple[tuple[str, Value], ...] = ()
    """Spoken name and value, nine at most. A true-or-false option needs none."""
    limits: tuple[float, float] | None = None
    """The file also takes any number in this range."""
    per_seat: bool = False
    free_text: bool = False


@dataclass(frozen=True)
class Mode:
    """A way to play. The first of a game's modes is the whole game."""

    name: str
    """`full`, `quick`, `tutorial` or `demo`, which every game has, or a word to say in the menu."""
    label: str
    fewest: int
    most: int
    """Seats, counting bots."""
    rules: Data = field(default_factory=dict)
    score: Callable[[GameOver], int] | None = None
    """For a game's one mode that is played for a family record, rather than for a win."""


@dataclass(frozen=True)
class ModeFlag:
    """An option of `voicegame play` that chooses the mode of the same name."""

    name: str
    help: str


QUICK = ModeFlag("quick", "the quick game, of five to eight minutes")


@dataclass(frozen=True)
class RuleFlag:
    """An option of `voicegame play` that sets the house rule of the same name, for every seat."""

    name: str
    help: str
    metavar: str
    read: Callable[[str], Value]
    """Raises `ValueError`, saying what it takes."""
    clash: Callable[[Value, Mode], str] = lambda value, mode: ""
    """Why that value cannot go with that mode, if so."""


@dataclass(frozen=True)
class Move:
    """The words were a move, for the rules to judge."""

    name: str
    args: Data = field(default_factory=dict)
    seat: str | None = None
    contested: bool = False
    agreed: bool = False
    """The player has just said yes to it, so it needs no reading back."""
    draft: Any = field(default=None, compare=False)
    """If the move is read back and not agreed to, this comes back with the next words."""


@dataclass(frozen=True)
class Reply:
    """The words were a question, or a move with a part missing."""

    cues: Sequence[Cue]
    draft: Any = None
    """When set, the cues ask something, and this comes back with the next words."""


@dataclass(frozen=True)
class Choices:
    """A numbered list, for play by keys. Each entry is an intent to act on, or a further list."""

    prompt: str
    entries: Sequence[tuple[str, "Intent | Choices"]]
    to: str | None = None
    """As for a cue."""
    aside: Sequence[tuple[str, Intent]] = ()
    """On a phone: rare moves, kept away from where a finger waits."""
    follows_on: bool = False
    """On a phone: a tap that was meant for the buttons before these is welcome on these."""


@dataclass(frozen=True)
class Manner:
    """How the narrator talks to this table. It never affects the rules."""

    names: Mapping[str, str] = field(default_factory=dict)
    full: bool = False
    """Full narration, rather than brief."""
    hints: int = 2
    """How often each hint is given; fewer as the family finishes games."""
    has_sound: bool = True
    knows_speakers: bool = False
    """Players have a microphone each, or have taught the game their voices."""
    was_read_back: bool = False
    """The move being told has just been read back to its player."""
    own_ears: frozenset[str] = frozenset()
    """Seats whose secrets reach them with no earpiece to pass."""
    counts: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Scene(Generic[View]):
    """All that a script may know. `view.rules` should hold the house rules as they now stand."""

    view: View
    view_of: Callable[[str], View]
    """A seat's own view. What comes from it belongs in a cue to that seat."""
    setup: Setup
    now: float
    manner: Manner

    def name(self, seat: str) -> str:
        """The player's name if they gave one, or else the seat's colour."""
        return self.manner.names.get(seat) or seat.capitalize()

    def hint(self, topic: str) -> bool:
        """Whether to give this hint once more."""
        self.manner.counts[topic] += 1
        return self.manner.counts[topic] <= self.manner.hints

    def is_first(self, topic: str) -> bool:
        """True once in a sitting."""
        self.manner.counts[topic] += 1
        return self.manner.counts[topic] == 1

    def vary(self, topic: str, *wordings: str) -> str:
        """Each wording in turn."""
        self.manner.counts[topic] += 1
        return wordings[(self.manner.counts[topic] - 1) % len(wordings)]


class Script(Protocol[View]):
    """A game's English, in both directions. Subclass it to have the methods that do nothing."""

    def understand(
        self, intent: Intent, seat: str | None, scene: Scene[View], draft: Any
    ) -> Move | Reply | None:
        """Meet one of the game's own phrases, or `yes`, `no` or `cancel` to its own question.

        Every game also meets `whose_turn`, `score`, `last_move`, `time`, `skip`, and `cards_left`,
        whose slot `whose` may hold a seat or "me".

        `seat` is the speaker, if known. None means that the words were only table talk.
        """

    def asking(self, scene: Scene[View]) -> Sequence[Cue]:
        """Any question that the state itself holds open, such as an offer."""
        return ()

    def turn_order(self, scene: Scene[View]) -> Sequence[str]:
        """The seat whose turn it is, and then each other that has a turn to come."""

    def about(self, seat: str, scene: Scene[View]) -> str:
        """What to add to who has this colour, seated or not, such as that it is out."""
        return ""

    def read_back(self, events: Sequence[Event], scene: Scene[View]) -> Sequence[Cue]:
        """Ask for a yes to a spoken move that would cause these events. Empty: just play it."""
        return ()

    def is_wasted(self, events: Sequence[Event]) -> bool:
        """Whether the move would spend something for nothing. Even a typist is then asked."""
        return False

    def tell(self, events: Sequence[Event], scene: Scene[View]) -> Sequence[Cue]:
        """Narrate one move. The scene is as the move left it."""

    def summary(self, untold: Sequence[Event], scene: Scene[View]) -> Sequence[Cue]:
        """Sum up the moves of bots that were not told. The move after them is told in full."""

    def foresee(self, scene: Scene[View]) -> Iterable[str]:
        """Lines that may soon be told, the likeliest first. They are stored, so never a secret."""
        return ()

    def refuse(self, refusal: Refusal, scene: Scene[View]) -> Sequence[Cue]:
        """Give the reason, and what to say instead."""

    def help(self, scene: Scene[View]) -> Sequence[Cue]:
        """What can be said now."""

    def recap(self, scene: Scene[View], whole: bool) -> Sequence[Cue]:
        """Whose move it is and what they face; if `whole`, how the game stands, and no prompt."""

    def key(self, role: KeyRole, seat: str | None, scene: Scene[View]) -> Intent | Choices:
        """What a key stands for, in words that parse. `seat` is whose key it is, if known."""

    def buttons(self, seat: str, scene: Scene[View]) -> Choices | None:
        """The moves that this person may make now, for their phone. The scene has no other hand."""

    def words_for(self, plan: Plan, seat: str, scene: Scene[View]) -> str:
        """How a person would say a bot's plan; the demo's players talk this way."""

    def backdrop(self, scene: Scene[View]) -> "Backdrop":
        """What the sound system should know about this moment."""
        return Backdrop()


@dataclass(frozen=True)
class Backdrop:
    racing: bool = False
    """Shouts are expected, and the game's own sounds must not deafen it."""
    ticking: bool = False
    racers: tuple[str, ...] = ()
    """In a race, the people who may shout by now."""
    expected: tuple[str, ...] = ()
    """The game is waiting for phrases that begin like these."""
    weighty: bool = False
    """A choice has come up, which a run of key presses must not carry on into."""


@dataclass(frozen=True)
class Feat:
    """One true thing that a seat did well."""

    seat: str
    praise: str
    """Follows the player's name: "baked Brownies in 12 seconds"."""
    record: str = ""
    """A record that is kept for each person, such as "fastest bake"."""
    seconds: float = 0.0
    """Its measure, of which the least is the best."""


@dataclass(frozen=True)
class Baking:
    """A recipe for the books of whoever has that seat."""

    seat: str
    recipe: str


@dataclass(frozen=True)
class Game(Generic[State, View]):
    """The house rule `secret_hands` is set by the table: true when it has an earpiece."""

    name: str
    title: str
    called: Sequence[str]
    """Its name, and words that describe it, as in "the card game". In lower case."""
    rules: Rules[State, View]
    script: Script[View]
    phrases: Sequence[Phrase]
    bot: Bot[View]
    modes: Sequence[Mode]
    options: Sequence[Option]
    """House rules. Their names are unique across games."""
    spoken_rules: Sequence[str]
    """About 150 words for a child, in paragraphs. Its page of the manual opens with the same."""
    traced: Mapping[str, Sequence[str]]
    """The events, and their fields, that the trace promises to outside programs."""
    glossary: Mapping[str, str] = field(default_factory=dict)
    """Its own words and what they mean, as entries of a `Glossary`."""
    glossary_examples: Sequence[str] = ()
    """Questions about them that the first pass must know, or it would hear a move."""
    sounds: Mapping[str, str] = field(default_factory=dict)
    """For the tour: sounds, parted by spaces, and their meaning. `{seat}` and `{name}` are each
    player's."""
    flags: Sequence[ModeFlag | RuleFlag] = ()
    feats: Callable[[Sequence[Event], Setup], Sequence[Feat]] = lambda history, setup: ()
    """From a whole game: something for every seat, each seat's best first."""
    baked: Callable[[Sequence[Event], Setup], Sequence[Baking]] = lambda history, setup: ()
    mode_help: str = ""
    """What "help" adds when the menu asks for a mode."""
    has_secrets: bool = False
    long_turns: bool = False
    """A bot's turn takes so long that someone playing alone hears only its summary."""
    young_child: Data = field(default_factory=dict)
    """Per-seat house rules for a young child."""
    young_child_gets: str = "a gentler game"
    """What those come to, in plain words."""
    setup_questions: Sequence[str] = ()
    """Options that can be changed under "races", before a game."""
    prepare: Callable[[Data], Data] = lambda rules: rules
    """Turns settings into house rules, reading any file that they name."""
    files: Callable[[Data], Sequence[Path]] = lambda rules: ()
    """Those files."""

    def mode(self, name: str) -> Mode | None:
        return next((mode for mode in self.modes if mode.name == name), None)
