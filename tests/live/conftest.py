from tests.live.threads import no_leaked_threads  # noqa: F401
