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


def test_a_table_stays_until_the_disk_has_let_it_go():
    world = World()
    world.table("Ann", start=False)[0].hang_up()
    world.database.fault = "database or disk is full"
    world.wait(2 * DAY)
    assert len(world.server.lobby.tables) == 1
    world.database.fault = None
    world.wait(3600)
    assert not world.server.lobby.tables
    world.restart()
    assert not world.server.lobby.tables
