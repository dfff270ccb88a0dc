"""Payments that two phones may each have recorded in their own way."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from companion.money import show_euros
from companion.text import listing
from models.backup.format import PaymentRecord, SettlementRecord
from models.books import nights_settled_with, payments_for
from models.entities import Payment, Player
from models.store import Db

Payments = Sequence[Payment | PaymentRecord]


class Double(NamedTuple):
    """What one person paid another, in payments that only one side holds."""

    payer: Player
    payee: Player
    ours: Payments
    theirs: Payments

    @property
    def id(self) -> UUID:
        return self.theirs[0].id

    @property
    def question(self) -> str:
        here, there = (listing(show_euros(paid.cents) for paid in side) for side in self[2:])
        return (
            f"{self.payer.name} paid {self.payee.name} {here} here, and {there} in the file. "
            "Is that the same money? If so, only the larger total counts."
        )

    @property
    def surplus(self) -> Payments:
        """The side to void. Either phone picks the same one, or a later restore would void both."""
        return min(
            (self.ours, self.theirs),
            key=lambda side: (sum(paid.cents for paid in side), min(paid.id for paid in side)),
        )


def find_doubles(db: Db, record: SettlementRecord, same_as: Mapping[UUID, Player]) -> list[Double]:
    held = payments_for(db, nights_settled_with(db, record.nights, even_deleted=True))
    shared = {paid.id for paid in held} & {paid.id for paid in record.payments}
    ours, theirs = defaultdict(list), defaultdict(list)
    for own in held:
        if not own.is_void and own.id not in shared:
            ours[own.payer_id, own.payee_id].append(own)
    for paid in record.payments:
        payer, payee = same_as.get(paid.payer_id), same_as.get(paid.payee_id)
        if payer and payee and not paid.is_void and paid.id not in shared:
            theirs[payer.id, payee.id].append(paid)
    return [
        Double(same_as[side[0].payer_id], same_as[side[0].payee_id], ours[pair], side)
        for pair, side in theirs.items()
        if pair in ours
    ]
