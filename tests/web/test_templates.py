import pytest

from nox_client.language import ENGLISH
from nox_client.locales import NAMES, load
from nox_client.web.markup import templates


@pytest.mark.parametrize("name", templates(ENGLISH).list_templates())
def test_the_code_that_languages_share_holds_no_translation(name):
    source, *_ = templates(ENGLISH).loader.get_source(templates(ENGLISH), name)
    languages = [ENGLISH._replace(touch=True), *map(load, NAMES)]
    assert len({templates(each).compile(source, name, raw=True) for each in languages}) == 1
