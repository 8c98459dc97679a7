"""How long a hands-free lesson waits before it goes on by itself. All in seconds."""

from tutor.learning.records import Task
from tutor.model.feedback import Verdict

READING = {Verdict.CORRECT: 3, Verdict.CLOSE: 7, Verdict.WRONG: 7, Verdict.NOT_SEEN: 7}
COMPARING, SUMMARY = 12, 15
HESITATION = {Task.RECALL: 15, Task.COPY: 30}
"""With a pupil in view who does not sign. Then a forgotten sign is shown again, and a shown one is passed over."""
