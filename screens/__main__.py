import sys

from screens.cli import main

sys.exit(main())
