from nox_client.exercises import lesson
from nox_client.language import ENGLISH
from nox_client.tui.playfield.aim import Place
from nox_client.wording.narration import tell_worth
from tests.support.screens import client


async def test_the_tutorial_is_offered_once_and_played_on_the_real_table(
    host, profile, monkeypatch
):
    monkeypatch.setattr(lesson, "REPLY_SECONDS", 0)
    async with client(host.address, profile, "Ann") as ann:
        await ann.click("New to Nox?")
        await ann.sees("Lesson 1 of 6")
        await ann.press("2", "enter")
        await ann.sees("not this lesson's")
        for step in lesson.TASKS:
            topic, text, how = map(ENGLISH.plain, (step.topic, step.text, step.keys))
            await ann.sees(topic, text[:20], *how.split())
            view = ann.app.client.here.view
            await ann.press(str(view.hand.index(step.move.card) + 1))
            keys = {
                at: key for key, at in ann.app.page.body.aiming.aim.keys(view.position()).items()
            }
            await ann.press(keys[Place(step.move.seat, step.move.onto)], "enter")
        await ann.click("Space go on")
        await ann.sees("You win with 45 points", "That is all of Nox", "reaches the target")
        assert ann.app.client.here.view.rounds == ((45, 32),)
        await ann.press("enter")
        await ann.sees("Round 1", "Ann", "Easy bot 2")
        await ann.press("q")
        await ann.click("Abandon it")
        await ann.confirm()
        await ann.sees("Play now", "You are Ann")
        assert "New to Nox?" not in ann.text


def test_the_lesson_explains_the_worth_that_its_table_shows(profile):
    tutorial = lesson.Lesson(profile, ENGLISH)
    tutorial.skip(1)
    shown = ENGLISH.plain(tell_worth(tutorial.view.position().kitties[0]))
    assert shown.startswith("0 (27 with")
    assert shown in ENGLISH.plain(tutorial.text)
