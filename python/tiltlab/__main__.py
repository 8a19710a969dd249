"""`python -m tiltlab` is the command `tiltlab`, without the window and the commands that draw."""

import os
import sys

from tiltlab import program

os.execv(program, [str(program), *sys.argv[1:]])
