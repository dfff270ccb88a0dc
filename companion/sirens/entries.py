"""What can happen in a game of Sirens. These classes are the stored format.

No entry holds a Sailor's heart, a total or a scored round's winner: correcting an earlier round
changes those, so they are worked out from the state.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from companion.game import ChangeRules, Reseat, Seat
from companion.sirens.cards import Cards, SongCard
from companion.sirens.song import SongScore, read_song

# A Universal Rule may change anything, so these are far beyond what six cards can score.
MAX_PAD = 99
MAX_ADJUSTMENT = 99


@dataclass(frozen=True)
class Rules:
    flow_keeps_counting: bool = False


@dataclass(frozen=True)
class Song:
    seat: Seat
    cards: Cards
    score: SongScore
    # Empty if the root was not entered.
    root: Cards = ()
    adjustment: int = 0


@dataclass(frozen=True)
class PadScore:
    """One player's column of the scorepad: printed hearts, and Parts with their Eclipses."""

    seat: Seat
    hearts: int = 0
    parts: int = 0
    flow: int = 0
    charm: int = 0
    adjustment: int = 0

    @property
    def score(self) -> SongScore:
        return SongScore(self.hearts, self.parts, 0, self.flow, self.charm)


@dataclass(frozen=True)
class RoundByCards:
    songs: tuple[Song, ...]
    universal_rule: str = ""
    kind: Literal["cards"] = "cards"


@dataclass(frozen=True)
class RoundByPad:
    songs: tuple[PadScore, ...]
    universal_rule: str = ""
    kind: Literal["pad"] = "pad"


@dataclass(frozen=True)
class RoundByWinner:
    # None is a tie.
    winner: Seat | None
    universal_rule: str = ""
    kind: Literal["winner"] = "winner"


@dataclass(frozen=True)
class GiveSailor:
    """A table ruling. It is no round of its own."""

    seat: Seat
    note: str = ""
    kind: Literal["sailor"] = "sailor"


Round = RoundByCards | RoundByPad | RoundByWinner
Entry = Round | GiveSailor | Reseat | ChangeRules[Rules]


def scored_song(
    seat: Seat,
    cards: Sequence[SongCard],
    rules: Rules,
    root: Sequence[SongCard] = (),
    adjustment: int = 0,
) -> Song:
    """A song with its score beside it. It may be unfinished, for the live score."""
    score = read_song(cards, flow_keeps_counting=rules.flow_keeps_counting).score
    return Song(seat, tuple(cards), score, tuple(root), adjustment)


def rescore(entry: Entry, rules: Rules) -> Entry:
    if not isinstance(entry, RoundByCards):
        return entry
    songs = (scored_song(s.seat, s.cards, rules, s.root, s.adjustment) for s in entry.songs)
    return replace(entry, songs=tuple(songs))
