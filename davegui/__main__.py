from davegui.cli import main

raise SystemExit(main())
