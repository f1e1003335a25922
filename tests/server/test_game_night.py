from tests.support.world import World


def finish(*people):
    while not people[0].view["winners"]:
        movers = [each for each in people if each.view["active"] == each.view["you"]]
        movers[0].play() if movers else people[0].world.wait(2)
    return people[0].view


def restart(world, *people):
    world.restart()
    for person in people:
        person.come_back()


def test_players_see_who_is_watching():
    world = World()
    ann, _ = world.table("Ann", "Bob")
    cy = world.visitor("Cy")
    cy.ask("watch", table=ann.view["table"])
    assert ann.view["watchers"] == ["Cy"]
    cy.hang_up()
    assert "watchers" not in ann.view


def test_a_latecomer_takes_a_bots_seat_only_if_the_host_agrees_even_across_a_restart():
    world = World()
    ann, bob = world.table("Ann", "Bob", bots=["easy"])
    cy, dee, code = world.visitor("Cy"), world.visitor("Dee"), ann.view["table"]
    dee.ask("watch", table=code)
    assert dee.ask("ask_for_seat", seat=1)["code"] == "not_allowed"
    dee.ask("ask_for_seat", seat=2)
    ann.ask("answer_applicant", name="Dee", agree=False)
    assert dee.ask("ask_for_seat", seat=2)["code"] == "not_allowed"
    cy.ask("watch", table=code)
    cy.ask("ask_for_seat", seat=2)
    restart(world, ann, bob, cy)
    assert cy.ask("watch", table=code)["hand"] == []
    assert ann.view["applicant"] == {"name": "Cy", "seat": 2}
    assert bob.ask("answer_applicant", name="Cy", agree=True)["code"] == "not_allowed"
    ann.ask("answer_applicant", name="Cy", agree=True)
    assert (cy.view["you"], len(cy.view["hand"]), cy.view["seats"][2]["bot"]) == (2, 3, None)
    finish(ann, bob, cy)
    rated = [each["name"] for each in ann.ask("ladder")["standings"] if not each["bot"]]
    assert sorted(rated) == ["Ann", "Bob"]


def test_chat_stays_in_its_room_and_its_latest_lines_survive_a_restart():
    world = World()
    ann, bob = world.table("Ann", "Bob")
    cy = world.visitor("Cy")
    cy.ask("list", follow=True)
    for number in range(55):
        ann.ask("chat", text=f"line {number}")
    assert cy.ask("chat", text="anyone?", lobby=True)["text"] == "anyone?"
    assert [each["text"] for each in cy.received if each["type"] == "chat"] == ["anyone?"]
    restart(world, bob, cy)
    assert [line["text"] for line in bob.ask("recall")["lines"]] == [
        f"line {n}" for n in range(5, 55)
    ]
    assert [line["text"] for line in cy.ask("recall")["lines"]] == ["anyone?"]


def test_a_private_table_needs_its_code_and_its_game_is_shown_only_to_its_players():
    world = World()
    (ann,) = world.table("Ann", start=False, target=20)
    bob, cy, public_code = world.visitor("Bob"), world.visitor("Cy"), ann.view["table"]
    cy.ask("list", follow=True)
    code = ann.ask("configure", private=True)["table"]
    assert bob.ask("join", table=public_code)["code"] == "no_table"
    bob.ask("join", table=code)
    ann.ask("start")
    assert cy.ask("list")["tables"] == []
    game = finish(ann, bob)["game"]
    assert code not in str(cy.received)
    restart(world, bob, cy)
    bob.ask("leave")
    assert (cy.ask("history")["games"], cy.ask("record", game=game)["code"]) == ([], "not_allowed")
    assert [each["game"] for each in bob.ask("history")["games"]] == [game]
    assert bob.ask("record", game=game)["record"]["target"] == 20


def test_the_secret_is_not_revealed_before_the_end():
    world = World()
    ann, _ = world.table("Ann", "Bob")
    assert ann.ask("record", game=ann.view["game"])["code"] == "not_allowed"


def test_when_time_runs_out_a_bot_makes_that_one_move():
    world = World()
    people = world.table("Ann", "Bob", timer=30)
    ann = people[0]
    assert ann.view["seconds_left"] == 30
    world.wait(20)
    assert 9 < world.visitor("Cy").ask("watch", table=ann.view["table"])["seconds_left"] < 10
    world.wait(10)
    assert (ann.view["turn"], ann.view["seconds_left"]) == (1, 30)
    people[ann.view["active"]].play()
    restart(world, *people)
    world.wait(29)
    assert ann.view["turn"] == 2
    assert not any(seat.get("stand_in") for seat in ann.view["seats"])


def test_only_the_host_pauses_and_a_pause_stops_people_bots_and_timers():
    world = World()
    ann, bob = people = world.table("Ann", "Bob", timer=15)
    assert bob.ask("pause", paused=True)["code"] == "not_allowed"
    ann.ask("pause", paused=True)
    restart(world, ann, bob)
    world.wait(100)
    assert people[ann.view["active"]].play()["code"] == "not_allowed"
    ann.ask("pause", paused=False)
    assert people[ann.view["active"]].play()["turn"] == 1


def test_somebody_whom_the_host_removes_is_told_and_stays_out():
    world = World()
    ann, bob = world.table("Ann", "Bob", start=False)
    assert ann.ask("remove", name="Ann")["code"] == "not_allowed"
    ann.ask("remove", name="bob")
    assert [each["type"] for each in bob.received[-2:]] == ["error", "left"]
    restart(world, bob)
    assert bob.ask("join", table=ann.view["table"])["code"] == "not_allowed"


def rematch(person):
    commitment = person.ask("rematch")["commitment"]
    person.ask("contribute", commitment=commitment, randomness="ab" * 32)


def test_a_rematch_keeps_people_options_and_chat_and_tallies_the_wins():
    world = World()
    ann, bob = world.table("Ann", "Bob", bots=["easy"], variant="harsh", target=20, timer=60)
    ann.ask("chat", text="good game")
    first = finish(ann, bob)
    rematch(bob)
    assert ann.view["seats"][1]["again"]
    assert world.visitor("Cy").ask("join", table=bob.view["table"])["code"] == "table_full"
    restart(world, ann, bob)
    rematch(ann)
    view = bob.view
    assert (view["phase"], view["variant"], view["target"], view["timer"]) == (
        "playing",
        "harsh",
        20,
        60,
    )
    assert [seat["name"] for seat in view["seats"]] == ["Ann", "Bob", "Easy bot"]
    assert view["commitment"] != first["commitment"]
    assert bob.ask("recall")["lines"][0]["text"] == "good game"
    second = finish(ann, bob)
    assert sum(second["wins"].values()) == len(first["winners"]) + len(second["winners"])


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


def test_a_rematch_keeps_no_seat_for_somebody_who_has_gone():
    world = World()
    ann, bob, cy = world.table("Ann", "Bob", "Cy", target=10)
    finish(ann, bob, cy)
    bob.ask("leave")
    rematch(ann)
    assert ann.view["reserved"] == 1
    cy.ask("leave")
    assert "reserved" not in ann.view
    assert len(ann.ask("add_bot", level="easy")["seats"]) == 2


def test_a_waiting_room_closes_on_its_spectators_when_its_last_person_leaves():
    world = World()
    (ann,), cy = world.table("Ann", start=False), world.visitor("Cy")
    cy.ask("watch", table=ann.view["table"])
    ann.ask("leave")
    assert [each["type"] for each in cy.received] == ["welcome", "view", "left"]
    assert cy.ask("list")["tables"] == []


def test_a_bot_can_have_the_rematch_seat_of_somebody_offline():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=10)
    finish(ann, bob)
    rematch(ann)
    assert ann.ask("add_bot", level="easy")["code"] == "table_full"
    bob.hang_up()
    assert [seat["name"] for seat in ann.ask("add_bot", level="easy")["seats"]] == [
        "Ann",
        "Easy bot",
    ]


def test_a_bot_gives_up_its_name_to_a_person():
    world = World()
    (ann,) = world.table("Ann", bots=["easy", "easy"], start=False)
    seats = world.visitor("EASY BOT").ask("join", table=ann.view["table"])["seats"]
    assert [seat["name"] for seat in seats] == ["Ann", "Easy bot 3", "Easy bot 2", "EASY BOT"]


def test_a_player_cannot_also_watch():
    ann, _ = World().table("Ann", "Bob")
    assert ann.ask("watch", table=ann.view["table"])["code"] == "not_allowed"
