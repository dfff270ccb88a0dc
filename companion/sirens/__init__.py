"""Sirens: two players each lay a song of six cards, and the better song wins a Sailor."""

from companion.sirens.cards import SongCard
from companion.sirens.song import SongScore, score_song

__all__ = ["SongCard", "SongScore", "score_song"]
