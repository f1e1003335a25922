from functools import partial

from nox_server.login.throttle import Throttle
from tests.support.world import World


def test_any_number_of_addresses_get_only_so_many_wrong_guesses_a_second():
    world, guessed = World(), []
    throttle = Throttle(world.clock)

    def guess(number, skip_delay):
        guessed.append(number)

    for number in range(30):
        throttle.in_turn(f"10.0.0.{number}", partial(guess, number))
    assert guessed == list(range(21))
    began = world.clock.now()
    world.wait_until(lambda: len(guessed) == 30, step=0.1)
    assert world.clock.now() - began >= 9
