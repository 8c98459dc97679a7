"""The time by which live pictures are paced, in seconds. It is all here, so that tests can advance it."""

import threading
import time

now = time.perf_counter
sleep = time.sleep
wait = threading.Event.wait
"""Given an event and a time, it sleeps until either has come."""
