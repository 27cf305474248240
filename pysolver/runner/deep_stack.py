"""Becomes the command in its arguments, with a stack that, as on a judge, only the memory limits.

A larger limit takes effect at the next exec. This script is apart so that little is loaded before that.
"""

import os
import sys

_STACK_BYTES = 2**30

if __name__ == "__main__" and sys.platform != "win32":
    import resource

    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    wanted = _STACK_BYTES if hard == resource.RLIM_INFINITY else min(hard, _STACK_BYTES)
    try:
        resource.setrlimit(resource.RLIMIT_STACK, (wanted, hard))
    finally:  # Where the limit is refused, the usual stack has to do.
        os.execv(sys.argv[1], sys.argv[1:])
