"""Views that several screens use, and that need the services."""
