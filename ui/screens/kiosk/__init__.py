"""What pupils see at a kiosk."""
