"""Bank details, checked before they are stored or put in a payment code."""

from companion import NotationError
from companion.text import clean_text

# EPC069-12's limit for the beneficiary's name.
MAX_ACCOUNT_NAME = 70


def parse_account(typed_iban: str, typed_name: str) -> tuple[str, str]:
    """An IBAN without spaces and a name on one line. Both are empty if no IBAN is given."""
    typed = clean_text(typed_iban, "An IBAN", 60).upper().removeprefix("IBAN").lstrip(": ")
    if not typed:
        return "", ""
    # Imported late, as most starts never check an IBAN.
    from stdnum import exceptions, iban

    try:
        # The national checks include lists of banks, which would turn down a new bank.
        number: str = iban.validate(typed, check_country=False)
    except exceptions.InvalidChecksum:
        raise NotationError("That IBAN's check digits do not match. Look for a typo.") from None
    except exceptions.ValidationError:
        raise NotationError(
            "That is not an IBAN: its country, length or characters are wrong."
        ) from None
    if name := clean_text(typed_name, "An account name", MAX_ACCOUNT_NAME):
        return number, name
    raise NotationError("Type the name on the account too.")
