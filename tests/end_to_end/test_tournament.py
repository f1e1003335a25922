import re

from tests.support.terminal import DOWN, ENTER, LEFT, UP, wait_for_any


def test_a_tournament_from_the_lobby_to_the_podium_and_the_history(machine):
    server = machine.server()
    screen = machine.terminal("nox-client", server.address, "--watch", home="Ann")
    ann, bob = machine.client(server.address, "Ann"), machine.client(server.address, "Bob")
    cy = machine.client(server.address, "Cy", "--plain")
    everyone = [screen, ann, bob, cy]

    def shows(terminal, pattern):
        return wait_for_any(everyone, lambda: re.search(pattern, terminal.text))

    for shown, keys in [("3 here", "t"), ("3 games", DOWN + LEFT * 2), ("1 game", UP + ENTER)]:
        shows(ann, shown)
        ann.type(keys)
    shows(bob, "e enters")
    bob.type("e")
    shows(cy, "Press Enter to enter the tournament")
    cy.type(ENTER)
    shows(ann, "3 entered")
    ann.type(ENTER)
    shows(screen, "Round 1")

    answered = 0

    def due():
        turn = re.compile(rb"Your turn\. Your hand: \w+ (\d+)").search(cy.output, answered)
        if turn:
            return cy, turn[1].decode() + ENTER
        for each in (ann, bob):
            if "End of round" in each.text.partition("\n")[0]:
                return each, " "
            if "YOUR TURN" in each.text and "Pick a card" in each.text:
                return each, f"1{ENTER}"
        return b"the tournament.\r" in cy.output.partition(b"over after")[2]

    while (step := wait_for_any(everyone, due)) is not True:
        terminal, keys = step
        top_line = terminal.text.partition("\n")[0]
        answered = len(cy.output) if terminal is cy else answered
        terminal.type(keys)
        if terminal is not cy:
            wait_for_any(everyone, lambda t=terminal, top=top_line: not t.text.startswith(top))

    champion = shows(cy, r"\w+( and \w+)* (wins|share) the tournament")[0]
    assert server.wait_for(r"is over: (\w+)")[1] == champion.split()[0]
    for terminal in (ann, bob, screen):
        shows(terminal, champion)
    bob.type("q")
    shows(bob, "Play now")
    bob.type("g")
    shows(bob, f"tournament, 3 entered: {champion.split()[0]}")
    bob.type(ENTER)
    shows(bob, champion)


def test_a_watching_client_outlives_its_input(machine):
    server = machine.server()
    screen = machine.terminal("nox-client", server.address, "--watch", "--plain")
    screen.hear("To join: nox-client")
    screen.type("\x04")
    bob = machine.client(server.address, "Bob", "--plain")
    bob.type(f"open{ENTER}bot{ENTER}start{ENTER}")
    screen.hear("Seat 1, Bob")
