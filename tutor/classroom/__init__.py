"""A class at a kiosk: the teacher's PIN, the pupils, their results, and the offline installer."""
