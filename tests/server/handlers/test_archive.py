from tests.support.world import World, finish, restart


def test_the_secret_is_not_revealed_before_the_end():
    world = World()
    ann, _ = world.table("Ann", "Bob")
    assert ann.ask("record", game=ann.view["game"])["code"] == "not_allowed"


def test_the_ladder_counts_a_result_once_and_lists_the_bots():
    world = World()
    ann, bob = people = world.table("Ann", "Bob", target=20)
    view = finish(ann, bob)
    (winner,) = (people[seat] for seat in view["winners"])
    bob.ask("leave")
    restart(world, ann, bob)
    page = ann.ask("player", name=winner.welcome["name"].upper())
    best = max(points[view["winners"][0]] for points in view["rounds"])
    assert (page["games"], page["wins"], page["best_kitty"], len(page["ratings"])) == (
        1,
        1,
        best,
        1,
    )
    ratings = {each["name"]: each["rating"] for each in ann.ask("ladder")["standings"]}
    assert ratings[winner.welcome["name"]] == page["ratings"][0] > 1500
    assert ratings["Easy bot"] < ratings["Medium bot"] < ratings["Hard bot"] < ratings["Expert bot"]


def test_a_game_with_hints_is_unrated():
    (ann,) = World().table("Ann", bots=["easy"], target=20)
    finish(ann)
    page = ann.ask("player", name="Ann")
    assert (page["games"], page["ratings"], page["standing"]["rating"]) == (1, [], None)


def test_leaving_a_rated_game_does_not_dodge_its_result():
    world = World()
    (ann,), (bob,) = (world.table(name, bots=["easy"], hints=False) for name in ("Ann", "Bob"))
    ann.ask("pause", paused=True)
    ann.ask("leave")
    world.restart()
    world.wait(3600)
    cy = world.visitor("Cy")
    assert [len(cy.ask("player", name=name)["ratings"]) for name in ("Ann", "Bob")] == [1, 0]
    cy.hang_up()
    world.wait(31 * 86_400)
    bob.come_back()
    assert len(bob.ask("player", name="Bob")["ratings"]) == 1


def test_a_result_that_was_stored_but_reported_as_failed_counts_once():
    world = World()
    ann, _ = people = world.table("Ann", "Bob", target=10)
    while not ann.view["winners"]:
        mover = people[ann.view["active"]]
        world.database.fault = "failed sync"
        assert mover.play()["code"] == "not_saved"
        world.database.fault = None
        assert mover.play()["type"] == "view"
    page = ann.ask("player", name="Ann")
    assert (page["games"], len(page["ratings"])) == (1, 1)


def test_a_record_has_the_date_of_the_last_move_whoever_leaves_later():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=20)
    game = finish(ann, bob)["game"]
    (summary,) = ann.ask("history")["games"]
    world.wait(3)
    bob.ask("leave")
    at_the_table, from_the_archive = (each.ask("record", game=game) for each in (ann, bob))
    assert at_the_table == from_the_archive
    assert at_the_table["record"]["date"] == summary["date"]
