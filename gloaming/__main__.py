import sys

from gloaming.cli import main

sys.exit(main())
