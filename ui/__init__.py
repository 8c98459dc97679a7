"""The Qt window: views over the state that `tutor` keeps."""
