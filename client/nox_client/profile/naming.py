"""Which name to play under when none was given."""

import getpass
from itertools import count

from nox_client.errors import NameNeededError
from nox_client.language import _, commas
from nox_client.profile.guest import GuestProfile
from nox_client.profile.profile import Key, Profile
from nox_protocol.wire.limits import NAME_CHARACTERS
from nox_protocol.wire.text import harmless, is_visible, name_key

SEVERAL_PEOPLE = _("Several people play from this account.")


def usual_name(profile: Profile, server: str) -> str:
    """The remembered name or the login name.

    Raises NameNeededError if that could put one person into another's seat, which happens
    when several people share a Unix account.
    """
    if isinstance(profile, GuestProfile):
        raise NameNeededError(_("Welcome to Nox."), "")
    name = profile.preferences().name or login_name()
    keys = list(profile.keys(server))
    own = next((key for key in keys if name_key(key.name) == name_key(name)), None)
    idle = [key for key in keys if not _in_use(profile, server, key.name)]
    waiting = [k.name for k in idle if k.seated and k is not own]
    if _in_use(profile, server, name):
        reason = _("{name} is already playing from this account.", name=name)
        suggestion = waiting[0] if waiting else variation(name, {key.name for key in keys})
    elif profile.certainty == "guess" and (keys or profile.preferences().name):
        reason = _("{name} last played from another machine.", name=name)
        suggestion = ""
    elif (waiting or _has_shared_seat(keys)) and profile.certainty != "said":
        reason = SEVERAL_PEOPLE
        suggestion = waiting[0] if waiting and not (own and own.seated) else name
    elif keys and own is None and profile.certainty != "said":
        # The name may have been changed on another server, and here it would be a new person's.
        names = commas([key.name for key in keys])
        reason, suggestion = _("This server knows this account as {names}.", names=names), ""
    else:
        return name
    raise NameNeededError(reason, suggestion, [key.name for key in keys])


def solo_name(profile: Profile, server: str) -> str:
    """Raises NameNeededError if the saved game may be somebody else's."""
    name = profile.preferences().name or login_name()
    keys = sorted(
        profile.keys(server), key=lambda k: (not k.seated, name_key(k.name) != name_key(name))
    )
    if _has_shared_seat(keys) and profile.certainty != "said":
        raise NameNeededError(SEVERAL_PEOPLE, keys[0].name, [key.name for key in keys])
    return keys[0].name if keys else name


def _has_shared_seat(keys: list[Key]) -> bool:
    return len(keys) > 1 and any(key.seated for key in keys)


def variation(name: str, avoid: set[str]) -> str:
    """`name` with a number after it."""
    stem = name.rstrip("0123456789 ")[: NAME_CHARACTERS - 3]
    taken = {name_key(other) for other in {name, *avoid}}
    digits = name[len(name.rstrip("0123456789")) :]
    first = int(digits) + 1 if 0 < len(digits) < 3 else 2
    candidates = (f"{stem} {number}".strip() for number in count(first))
    return next(candidate for candidate in candidates if name_key(candidate) not in taken)


def _in_use(profile: Profile, server: str, name: str) -> bool:
    lock = profile.claim(server, name)
    if lock is not None:
        lock.release()
    return lock is None


def login_name() -> str:
    try:
        name = harmless(getpass.getuser())[:NAME_CHARACTERS]
    except (KeyError, OSError):
        name = ""
    return name if is_visible(name) else "Player"
