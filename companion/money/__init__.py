"""Money, in whole cents."""

from companion.money.euros import MAX_CENTS, parse_euros, show_euros
from companion.money.transfers import Transfer, net, settle

__all__ = ["MAX_CENTS", "Transfer", "net", "parse_euros", "settle", "show_euros"]
