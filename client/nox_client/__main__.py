from nox_client.cli import main

raise SystemExit(main())
