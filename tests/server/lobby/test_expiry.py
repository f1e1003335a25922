from tests.support.world import World

DAY = 86_400


def test_abandoned_tables_and_unused_names_expire():
    world = World()
    people = [*world.table("Waiter", start=False), *world.table("Player", bots=["easy"])]
    for person in (*people, world.visitor("Passer-by")):
        person.hang_up()

    def phases():
        return sorted(table.state.phase for table in world.server.lobby.tables.values())

    world.wait(DAY - 60)
    assert phases() == ["playing", "waiting"]
    world.wait(28 * DAY)
    assert phases() == ["playing"]
    assert world.visitor().hello("Passer-by")["code"] == "name_taken"
    world.wait(2 * DAY)
    world.restart()
    assert phases() == []
    assert world.visitor("Passer-by").welcome
    assert world.visitor().hello("Player")["code"] == "name_taken"


def test_a_game_outlives_a_server_that_was_off_for_a_year():
    world = World()
    (ann,) = world.table("Ann", bots=["easy"])
    world.crash()
    world.wait(365 * DAY)
    world.start()
    world.wait(5 * 3600)
    assert ann.come_back()["table"] is not None
