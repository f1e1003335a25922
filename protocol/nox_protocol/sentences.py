"""English sentences that keep their values apart, so that a client can translate them."""

Details = dict[str, str | int]


def N_(template: str) -> str:
    """Marks a template for the catalogue, and leaves it in English."""
    return template


def ngettext(one: str, many: str) -> tuple[str, str]:
    """The same for a template whose wording depends on its `{count}`."""
    return one, many


class SentenceError(ValueError):
    """Bad input, explained by a template and a value for each of its placeholders."""

    def __init__(self, template: str, /, **details: str | int) -> None:
        super().__init__(template)
        self.template = template
        self.details: Details = details

    def __str__(self) -> str:
        return self.template.format_map(self.details)
