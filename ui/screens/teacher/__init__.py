"""The teacher's area: the class, the kiosk's set-up and the reports, behind the PIN."""
