"""Gloaming."""
