"""Who is here, and how others can come."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from nox_client.language import Words, _, commas, ngettext
from nox_protocol.wire.people import Invitation, Person


def whereabouts(people: Iterable[Person], count: int) -> Iterator[tuple[Words, ...]]:
    """A heading and the names, for each place. `count` is how many there are, named or not."""
    groups: dict[tuple[str, bool], list[Words]] = {}
    for person in people:
        name = _("{name} (program)", name=person.name) if person.program else person.name
        groups.setdefault((person.table or "", person.watching), []).append(name)
        count -= 1
    for (table, watching), names in sorted(groups.items()):
        where = _("Watching {table}:", table=table) if watching else _("At {table}:", table=table)
        yield (where if table else _("Lobby:"), " ", commas(names))
    if count > 0:
        yield (ngettext("And {count} more", "And {count} more", count),)


def ways_in(invitation: Invitation) -> list[str]:
    return [way for way in (invitation.web, invitation.command, invitation.ssh) if way]


def to_table(invitation: Invitation, code: str) -> Invitation:
    command = f"{invitation.command} --table {code}"
    return replace(invitation, command=command, web=invitation.web and invitation.web + code)
