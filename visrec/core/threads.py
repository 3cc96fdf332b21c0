"""Run many small matrix operations on one thread."""

from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)


def one_thread() -> AbstractContextManager[object]:
    """Keep NumPy's and SciPy's linear algebra on one thread for the length of a `with` block.

    Their threads meet after every small operation. On a busy machine that wait can take far
    longer than the work.
    """
    return _controller().limit(limits=1, user_api="blas")
