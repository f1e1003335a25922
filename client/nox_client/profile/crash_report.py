"""What a person sees when the client itself has a bug."""

import traceback

from nox_client.language import Words, _, joined
from nox_client.profile.files import write_bytes
from nox_client.profile.profile import Profile


def report_crash(error: Exception, profile: Profile | None) -> Words:
    sentence = _(
        "nox-client hit a bug ({kind}); run it again to get your seat back.",
        kind=type(error).__name__,
    )
    if profile is None:
        return sentence
    path = profile.folder / "crash.txt"
    # Textual wraps what goes wrong in a worker.
    cause = getattr(error, "error", error)
    try:
        with profile.writing():
            write_bytes(path, "".join(traceback.format_exception(cause)).encode(errors="replace"))
    except OSError:
        return sentence
    return joined([sentence, _("The details for a report are in {path}.", path=str(path))])
