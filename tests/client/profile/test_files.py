from concurrent.futures import ThreadPoolExecutor

from nox_client.profile.profile import Key


def test_a_key_is_always_whole_while_several_clients_write_it(profile):
    def rewrite(token):
        for _ in range(20):
            profile.save_key("server", Key("Ann", token))
            assert profile.key("server", "ANN").token in tokens

    tokens = [letter * 1000 for letter in "abcd"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(rewrite, tokens))
