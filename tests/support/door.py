"""A real server with its SSH door open."""


def open_door(machine, *flags, **options):
    server = machine.server("--ssh", 0, *flags, **options)
    return server, int(server.wait_for(r"ssh -p (\d+) NAME@127.0.0.1")[1])


def with_limits(machine, module, **limits):
    """An environment in which the server and its door have other constants in `module`."""
    (machine.folder / "sitecustomize.py").write_text(
        "import importlib, sys\n"
        "if 'nox_client.fork_server' not in sys.orig_argv:\n"
        f"    constants = vars(importlib.import_module({module!r}))\n"
        f"    assert constants.keys() >= {set(limits)!r}\n"
        f"    constants.update({limits!r})\n"
    )
    return machine.environment(PYTHONPATH=str(machine.folder))
