"""What can be learnt from an example's text without running its snippet."""
