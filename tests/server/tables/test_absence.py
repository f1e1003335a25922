from tests.support.world import World


def table_waiting_for_bob(world):
    ann, bob = world.table("Ann", "Bob")
    if ann.view["active"] == 0:
        ann.play()
    return ann, bob


def bobs_seat(view):
    seat = view["seats"][1]
    return seat["connected"], seat.get("away"), seat.get("stand_in", False)


def test_a_bot_stands_in_after_the_grace_period_until_the_player_returns():
    world = World(grace=60)
    ann, bob = table_waiting_for_bob(world)
    turn = ann.view["turn"]
    bob.hang_up()
    world.wait(59)
    assert (bobs_seat(ann.view), ann.view["turn"]) == ((False, "dropped", False), turn)
    world.wait(3)
    assert (bobs_seat(ann.view), ann.view["turn"]) == ((False, "dropped", True), turn + 1)
    bob.come_back()
    ann.play()
    world.wait(600)
    assert (bobs_seat(ann.view), ann.view["turn"]) == ((True, None, False), turn + 2)


def test_a_player_who_left_is_shown_so_and_can_rejoin():
    world = World()
    ann, bob = table_waiting_for_bob(world)
    hand = bob.view["hand"]
    assert bob.ask("leave")["type"] == "left"
    assert bobs_seat(ann.view) == (False, "left", True)
    assert world.visitor("Cy").ask("join", table=ann.view["table"])["code"] == "not_allowed"
    assert bob.ask("join", table=ann.view["table"])["hand"] == hand
    assert bobs_seat(ann.view) == (True, None, False)


def test_a_table_with_nobody_connected_pauses_and_sets_no_timer():
    world = World()
    (ann,) = world.table("Ann", bots=["easy", "easy"])
    ann.play_until(lambda view: view["active"] == 1)
    turn = ann.view["turn"]
    ann.hang_up()
    world.wait(5)
    assert world.clock.due_within(3000) == 0
    world.wait(86_400)
    ann.come_back()
    assert ann.view["turn"] == turn
    world.wait(5)
    assert ann.view["turn"] == turn + 2


def test_after_a_restart_everyone_gets_a_fresh_grace_period():
    world = World(grace=60)
    ann, bob = table_waiting_for_bob(world)
    bob.hang_up()
    world.wait(59)
    world.restart()
    world.wait(500)
    ann.come_back()
    world.wait(59)
    assert bobs_seat(ann.view) == (False, "dropped", False)
    world.wait(2)
    assert bobs_seat(ann.view) == (False, "dropped", True)


def test_a_bot_that_was_standing_in_goes_on_after_a_restart_until_they_are_seen():
    world = World(grace=60)
    ann, bob = table_waiting_for_bob(world)
    bob.hang_up()
    ann.play_until(lambda view, turn=ann.view["turn"]: view["turn"] > turn + 3)
    world.restart()
    ann.come_back()
    assert bobs_seat(ann.view) == (False, "dropped", True)
    bob.come_back()
    bob.hang_up()
    assert bobs_seat(ann.view) == (False, "dropped", False)


def test_a_new_connection_replaces_the_old_one_whose_end_leaves_it_alone():
    world = World()
    ann, old = table_waiting_for_bob(world)
    new = world.visitor("Bob", token=old.welcome["token"])
    assert (old.errors(), old.open) == (["replaced"], False)
    old.hang_up()
    world.wait(600)
    assert new.play()["last"]["by"] == 1
    seen = [message for message in ann.received if message.get("phase") == "playing"]
    assert all(view["seats"][1]["connected"] for view in seen)


def test_a_player_who_returns_as_a_round_is_dealt_gets_the_new_hand_and_the_old_ending():
    world = World(grace=1)
    ann, bob = world.table("Ann", "Bob")
    bob.hang_up()
    ann.play_until(lambda view: view["rounds"])
    bob.come_back()
    assert (bob.view["turn"], len(bob.view["hand"])) == (ann.view["turn"], 3)
    assert max(map(len, bob.view["ending"]["kitties"])) == 6


def test_a_player_who_returns_after_the_end_sees_it_once_even_across_a_restart():
    world = World(grace=1)
    ann, bob = world.table("Ann", "Bob")
    bob.hang_up()
    final = ann.play_until(lambda view: view["winners"])
    ann.ask("leave")
    assert world.server.lobby.tables == {}
    world.restart()
    bob.come_back()
    assert (bob.view["phase"], bob.view["rounds"]) == ("over", final["rounds"])
    bob.ask("leave")
    assert bob.come_back()["table"] is None


def test_the_others_can_start_when_the_host_drops_and_someone_keeps_coming_and_going():
    world = World()
    ann, bob, cy = world.table("Ann", "Bob", "Cy", start=False)
    ann.hang_up()
    world.wait(world.settings.grace)
    assert cy.view["host"] == 1
    restless = world.visitor("Dee")
    for _ in range(30):
        restless.send("join", table=cy.view["table"])
        restless.send("leave")
    world.wait(0.02)
    bob.ask("start")
    assert (cy.view["phase"], bob.errors()) == ("playing", [])


def test_a_play_that_arrives_twice_or_late_is_refused_aloud():
    world = World()
    ann, bob = table_waiting_for_bob(world)
    move = {"turn": bob.view["turn"], "card": bob.view["hand"][0], "seat": 1}
    bob.send("play", **move)
    bob.ask("play", **move)
    ann.play()
    bob.ask("play", **move)
    assert (bob.errors(), bob.view["turn"]) == (["stale_turn"] * 2, move["turn"] + 2)


def test_a_player_cannot_reach_two_tables_through_two_connections():
    world = World()
    codes = [world.table(name, start=False)[0].view["table"] for name in ("Ann", "Bob")]
    old, new = world.visitor("Cy"), world.visitor()
    new.send("hello", protocol=1, name="Cy", token=old.welcome["token"])
    new.send("join", table=codes[1])
    world.wait(0.0015)
    old.ask("join", table=codes[0])
    assert new.errors() == ["not_allowed"]
    tables = world.visitor("Dee").ask("list")["tables"]
    assert sum("Cy" in table["players"] for table in tables) == 1


def test_views_count_down_to_the_stand_in():
    world = World(grace=60)
    ann, bob = table_waiting_for_bob(world)
    bob.hang_up()
    assert [round(seat.get("stand_in_seconds", 0)) for seat in ann.view["seats"]] == [0, 60]
    world.wait(20)
    ann.come_back()
    assert round(ann.view["seats"][1]["stand_in_seconds"]) == 40
    world.wait(41)
    assert "stand_in_seconds" not in ann.view["seats"][1]
