from nox_server.cli import main

raise SystemExit(main())
