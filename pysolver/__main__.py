import sys

from pysolver.cli.main import main

sys.exit(main())
