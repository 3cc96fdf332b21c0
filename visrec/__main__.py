"""`python -m visrec` is the `visrec` command."""

from visrec.ui.command import main

main()
