import sys

from ecs_pong.cli import main

if __name__ == "__main__":
    sys.exit(main())
