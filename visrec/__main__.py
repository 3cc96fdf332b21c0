"""`python -m visrec` is the `visrec` command."""

from visrec.ui.server.launcher import main

main()
