"""Tracking in coloured gloves: plain ones, or ones with a colour for each fingertip."""
