"""Which of an account's people is at the keyboard. Each has files of their own, and one name.

The address that they ssh from is only a hint: it changes, and may go to somebody else.
"""

import secrets
from contextlib import suppress
from functools import partial
from itertools import product

from msgspec.structs import replace

from nox_client.errors import ClientError, NameNeededError
from nox_client.profile import files
from nox_client.profile.naming import SEVERAL_PEOPLE, login_name
from nox_client.profile.profile import Preferences, Profile, file_name
from nox_client.profile.results import Results
from nox_client.puzzles.missed import Missed
from nox_client.puzzles.progress import Progress
from nox_protocol.wire.text import name_key

# Preferences come last: until they are gone, an interrupted merge is taken up again.
_KINDS: tuple[type[files.Personal], ...] = (Results, Progress, Missed, Preferences)


def settle(profile: Profile) -> NameNeededError | None:
    """Turn `profile` to the likeliest person. Returns what to ask, if that is not sure enough."""
    usual, people = profile.usual_person(), {}
    for name, ids in _everyone(profile).items():
        people[person := usual if usual in ids else ids[0]] = name
        for other in set(ids) - {person}:
            with suppress(OSError, ClientError), profile.writing():
                _merge(profile.of(other), profile.of(person))
    profile.person = usual if usual in people else next(iter(people), usual)
    profile.certainty = "usual" if profile.person == usual else "guess"
    if len(people) < 2:
        return None
    return NameNeededError(SEVERAL_PEOPLE, people.get(usual, ""), sorted(people.values()))


def choose(profile: Profile, name: str, *, new: bool = False) -> None:
    """`name` has been given. If it is nobody's, it is a `new` person's or another of this one's."""
    known = {name_key(each): ids for each, ids in _everyone(profile).items()}
    if ids := known.get(name_key(name)):
        profile.person = profile.person if profile.person in ids else ids[0]
    elif new or (profile.certainty == "guess" and not profile.has_key(name)):
        if known and not profile.preferences().name:
            # Or their files would be taken for the newcomer's.
            profile.prefer(name=login_name())
        profile.person = secrets.token_hex(16)
    if not profile.preferences().name:
        # Or they could not be told from a stranger at their next address.
        profile.prefer(name=name)
    profile.certainty = "said"
    if profile.person != profile.usual_person():
        with suppress(OSError), profile.writing():
            profile.note_machine(file_name(profile.origin))


def hand_over(name: str, account: Profile, guest: Profile) -> None:
    """Releases up to 0.2.0 kept the files of an sshd's guests in its account."""
    for each, ids in _everyone(account).items():
        if name_key(each) == name_key(name):
            for person, kind in product(ids, _KINDS):
                guest.change(kind, partial(_taking_over, account.of(person).own(kind)))


def _taking_over(old: files.Own, own: files.Own) -> files.Own:
    return old.merged(own)


def _everyone(profile: Profile) -> dict[str, list[str]]:
    """The ids of each name, latest first. Releases up to 0.2.0 made one for every address."""
    paths = [path for kind in _KINDS for path in files.named_in(profile.folder / kind.FOLDER)]
    paths += files.named_in(profile.folder / "solo", "")
    with suppress(OSError):
        paths.sort(key=lambda path: -path.stat().st_mtime)
    found = {path.stem: profile.of(path.stem).own(Preferences) for path in paths}
    merged = {folder for each in found.values() for folder in each.other_games}
    names = {name_key(each.name): each.name for each in found.values() if each.name}
    # Somebody who has only played alone has no name.
    nameless = next(iter(names.values())) if len(names) == 1 else login_name()
    people: dict[str, list[str]] = {}
    for person, each in found.items():
        if each.name or person not in merged:
            name = each.name or nameless
            people.setdefault(names.get(name_key(name), name), []).append(person)
    return people


def _merge(other: Profile, into: Profile) -> None:
    """Raises OSError or ClientError, and then nothing is lost."""
    for kind in _KINDS:
        theirs = files.read(other.own_path(kind), kind) or kind()
        if isinstance(theirs, Preferences) and (other.folder / "solo" / other.person).exists():
            games = {other.person: theirs.solo_server} | theirs.other_games
            theirs = replace(theirs, other_games=games)
        own = files.read(into.own_path(kind), kind)
        files.write(into.own_path(kind), (own or kind()).merged(theirs))
        other.own_path(kind).unlink(missing_ok=True)
    into.note_machine(other.person)
