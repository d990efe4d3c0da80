"""The assembly language: from text to words."""
