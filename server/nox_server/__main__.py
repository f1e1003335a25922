from nox_server.cli import main

# The bots' worker processes import this module too.
if __name__ == "__main__":
    raise SystemExit(main())
